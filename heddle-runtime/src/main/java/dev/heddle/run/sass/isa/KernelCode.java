package dev.heddle.run.sass.isa;

import dev.heddle.run.Fault;
import dev.heddle.run.sass.cubin.Listing.Line;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.isa.StraightRun;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A kernel's machine code, with the functions that it calls, decoded once for all its launches.
 *
 * <p>The first step sets up the stack. Then each instruction is one step, or two when it is timed.
 */
public final class KernelCode {
  private static final int STACK_ALIGNMENT = 16;
  private static final Pattern STACK_POINTER = Pattern.compile("\\bR1\\b");

  /** Half of an address: {@code 32@lo(table)}, or {@code 32@hi((f + .L_x_0@srel))} for a label. */
  private static final Pattern RELOCATED =
      Pattern.compile("32@(lo|hi)\\(+(?:\\S+ \\+ (?=\\.L))?([\\w$.]+)(?:@srel| \\+ (0x\\w+))?\\)+");

  private final Environment environment;
  private final boolean timed;
  private final RegisterFile file = new RegisterFile();
  private final List<Instruction> code = new ArrayList<>();
  private final List<Statement> origins = new ArrayList<>();
  private final Map<Long, Integer> stepsByAddress = new HashMap<>();
  private final BitSet jumpTargets = new BitSet();
  private boolean exclusive;

  /**
   * Decodes instructions, of which the first is the kernel's entry.
   *
   * @param statementAt gives the PTX at a line
   */
  public KernelCode(
      List<Line> lines,
      Environment environment,
      IntFunction<Statement> statementAt,
      boolean timed) {
    this.environment = environment;
    this.timed = timed;
    for (int i = 0; i < lines.size(); i++) {
      stepsByAddress.put((long) lines.get(i).address(), 1 + (timed ? 2 * i : i));
    }
    add(prologue(lines), statementAt.apply(lines.getFirst().ptxLine()).renamed(""));
    lines.forEach(line -> decode(line, statementAt.apply(line.ptxLine())));
  }

  public Routine routine() {
    Instruction[] steps = code.toArray(new Instruction[0]);
    return new Routine(
        origins, steps, StraightRun.find(steps, jumpTargets, file), file.layout(environment));
  }

  Environment environment() {
    return environment;
  }

  RegisterFile file() {
    return file;
  }

  /** Notes that the code from here on runs in groups, and returns the slot for their masks. */
  int beginExclusive() {
    exclusive = true;
    return exclusiveMask();
  }

  void endExclusive() {
    exclusive = false;
  }

  /** Returns a slot in which the lanes agree that act together at this place in the code. */
  int exclusiveMask() {
    return exclusive ? file.target("exclusive mask") : file.constant(Lanes.ALL);
  }

  /** Returns the address of an operand such as {@code `(.L_x_3)} or {@code 0x0}. */
  long addressOf(Token target) {
    String text = target.name();
    if (target.isInteger()) {
      return target.integer();
    }
    return addressOf(text.startsWith("`(") ? text.substring(2, text.length() - 1) : text);
  }

  private long addressOf(String symbol) {
    return environment.addressOf(symbol).orElseThrow(() -> new Unsupported("symbol " + symbol));
  }

  /** Returns the first step of the instruction that a branch names. */
  int target(Token label) {
    Integer step = stepsByAddress.get(addressOf(label));
    if (step == null) {
      throw new Unsupported("branch to " + label.name());
    }
    jumpTargets.set(step);
    return step;
  }

  /** Returns the first step of the instruction at an address that a lane has computed. */
  int stepAt(long address, int lane) {
    Integer step = stepsByAddress.get(address);
    if (step == null) {
      String cause = "jump to 0x" + Long.toHexString(address) + ", where there is no instruction";
      throw new Halt(Fault.Kind.OTHER, lane, cause);
    }
    return step;
  }

  /** Every kernel loads the stack pointer first. Only one that names it again needs a stack. */
  private Instruction prologue(List<Line> lines) {
    int top = file.target(Arguments.STACK_TOP);
    if (lines.stream().skip(1).noneMatch(line -> STACK_POINTER.matcher(line.text()).find())) {
      return Instruction.sequence(List.of());
    }
    return Lanewise.each((warp, r, lane) -> {
      long bytes = environment.stackBytes(warp.grid()) & -STACK_ALIGNMENT;
      Region stack = warp.stack(lane).push("the stack", bytes, STACK_ALIGNMENT);
      r[top + lane] = stack.base() + bytes;
    });
  }

  private void decode(Line line, Statement source) {
    List<String> words = words(line.text());
    Token guard = Token.of(line.text().startsWith("@") ? words.removeFirst().substring(1) : "PT");
    Mnemonic mnemonic = new Mnemonic(words.getFirst());
    Statement origin = source.renamed(mnemonic.opcode());
    Latency latency = Latency.COMPUTATION;
    Instruction instruction;
    try {
      Opcodes.Opcode opcode = Opcodes.named(mnemonic.opcode());
      latency = opcode.latency();
      Steps steps = new Steps(file);
      var operands = new Arguments(words.subList(1, words.size()), line.literal(), file, steps);
      opcode
          .decoder()
          .accept(new Decoder(this, origin, line.address(), guard, mnemonic, operands, steps));
      mnemonic.finish();
      operands.finish();
      instruction = steps.finish();
    } catch (Unsupported unknown) {
      instruction = refusal(unknown, line);
    }
    int predicate = file.source(guard.name());
    boolean negated = guard.prefix() == '!';
    if (!BranchUnit.readsOwnGuard(words.getFirst())) {
      instruction.guardBy(predicate, negated);
    }
    if (timed) {
      add(new Issue(line.control(), words, latency, predicate, negated), source.renamed(""));
    }
    add(instruction, origin);
  }

  private List<String> words(String text) {
    String linked = text.contains("32@") ? RELOCATED.matcher(text).replaceAll(this::link) : text;
    List<String> words = new ArrayList<>();
    for (var tokens = new StringTokenizer(linked, " ,{}"); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    return words;
  }

  /** A symbol that is not known becomes a word that no instruction takes. */
  private String link(MatchResult half) {
    long addend = half.group(3) == null ? 0 : Long.decode(half.group(3));
    int shift = half.group(1).equals("hi") ? Integer.SIZE : 0;
    return environment.addressOf(half.group(2)).stream()
        .mapToObj(address -> "0x" + Integer.toHexString((int) ((address + addend) >>> shift)))
        .findFirst()
        .orElse("unresolved");
  }

  private void add(Instruction step, Statement origin) {
    code.add(step);
    origins.add(origin);
  }

  private static Instruction refusal(Unsupported unknown, Line line) {
    String cause = "the sass device has no " + unknown.getMessage() + ": " + line.text();
    return Lanewise.once((_, _, lanes) -> {
      throw new Halt(Fault.Kind.UNSUPPORTED, Lanes.first(lanes), cause);
    });
  }
}
