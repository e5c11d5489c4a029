package dev.heddle.run.sim.race;

import dev.heddle.run.sim.machine.Site;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Gives each site a small number, which a history has room for. */
final class Sites {
  private final IdentityHashMap<Site, Integer> numbers = new IdentityHashMap<>();
  private final List<Site> sites = new ArrayList<>();

  int numberOf(Site site) {
    Integer number = numbers.get(site);
    if (number == null) {
      number = sites.size();
      numbers.put(site, number);
      sites.add(site);
    }
    return number;
  }

  /** Returns the site of a history's entry. */
  Site of(int[] history, int entry) {
    return sites.get(History.siteOf(history[entry + History.DEED]));
  }
}
