package dev.heddle.run.sim.machine;

import dev.heddle.run.Fault;
import dev.heddle.run.sim.machine.Site.Role;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Space;
import java.util.Locale;

/**
 * Where one lane may make an access, and the words for where it may not.
 *
 * @param misalignment the low bits that an address must not have
 */
record AccessRules(Site site, int misalignment, Warp warp, int lane) {
  /** Returns the region at a location, or throws the access's fault. */
  Region check(Location location) {
    Region found = location.region();
    boolean inside = found != null && found.holds(location.address(), site.bytes());
    if (found == null || (!inside && !mayOverhang(found, location.address()))) {
      throw location.outOfBounds(lane, describe());
    }
    if ((location.address() & misalignment) != 0) {
      throw misaligned(location, found);
    }
    checkSpace(location, found);
    return found;
  }

  String describe() {
    String operation = site.operation().name().toLowerCase(Locale.ROOT);
    return operation + " of " + site.bytes() + (site.bytes() == 1 ? " byte" : " bytes");
  }

  /** A sub-word atomic works on the aligned word, of which its variable may fill only a part. */
  private boolean mayOverhang(Region found, long address) {
    return (site.role() == Role.GUESS || site.role() == Role.MASKABLE)
        && site.bytes() == Integer.BYTES
        && found.isLive()
        && address + Integer.BYTES > found.base()
        && address < found.base() + found.size();
  }

  private Halt misaligned(Location location, Region found) {
    Halt fault = location.fault(Fault.Kind.MISALIGNED, lane, "misaligned " + describe());
    if (((location.address() - found.base()) & misalignment) != 0) {
      return fault;
    }
    String advice = "the access relies on more alignment than the variable declares";
    if (found.space() == Space.SHARED && !warp.grid().options().ptxasSharedLayout()) {
      advice += ", which it may get with --shared-layout ptxas or withPtxasSharedLayout";
    }
    return fault.adding(advice);
  }

  private void checkSpace(Location location, Region found) {
    Space reached = found.space();
    if (site.writes()
        && (reached == Space.CONST || reached == Space.PARAM || found.isProtected())) {
      String memory =
          switch (reached) {
            case CONST -> "constant memory";
            case PARAM -> "a kernel's parameter";
            default -> "the host's segment";
          };
      throw location.fault(
          Fault.Kind.READ_ONLY, lane, "write to " + memory + ", which is read-only: " + describe());
    }
    if (reached == Space.LOCAL && site.writes() && site.operation() != Site.Operation.STORE) {
      throw location.fault(Fault.Kind.OTHER, lane, "local memory has no atomics: " + describe());
    }
  }
}
