package dev.heddle.run.sass.isa;

import static dev.heddle.run.sass.cubin.Listing.INSTRUCTION_BYTES;

import dev.heddle.run.Fault;
import dev.heddle.run.sass.cubin.Listing;
import dev.heddle.run.sim.isa.Lanewise;
import dev.heddle.run.sim.isa.StraightRun;
import dev.heddle.run.sim.machine.Halt;
import dev.heddle.run.sim.machine.Instruction;
import dev.heddle.run.sim.machine.Lanes;
import dev.heddle.run.sim.machine.Routine;
import dev.heddle.run.sim.memory.Region;
import dev.heddle.run.sim.ptx.Statement;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;
import java.util.function.IntFunction;

/**
 * A kernel's machine code, with the functions that it calls, decoded once for all its launches.
 *
 * <p>The first step sets up the stack. Then each instruction is one step, or two when it is timed.
 */
public final class KernelCode {
  private static final int STACK_ALIGNMENT = 16;

  private final Listing.Code listing;
  private final Environment environment;
  private final int stepsPerInstruction;
  private final RegisterFile file = new RegisterFile();
  private final List<Instruction> code = new ArrayList<>();
  private final List<Statement> origins = new ArrayList<>();
  private boolean exclusive;

  /** Decodes a listing, whose encodings give the literals and the timing. */
  public KernelCode(
      Listing.Code listing,
      ByteBuffer encodings,
      Environment environment,
      IntFunction<Statement> statementAt,
      boolean timed) {
    this.listing = listing;
    this.environment = environment;
    stepsPerInstruction = timed ? 2 : 1;
    add(prologue(), statementAt.apply(listing.lines().getFirst().ptxLine()).renamed(""));
    for (int i = 0; i < listing.lines().size(); i++) {
      Listing.Line line = listing.lines().get(i);
      decode(line, statementAt.apply(line.ptxLine()), i * INSTRUCTION_BYTES, encodings);
    }
  }

  public Routine routine() {
    Instruction[] steps = code.toArray(new Instruction[0]);
    var labelled = new BitSet();
    listing.labels().values().forEach(address -> labelled.set(stepOf(address)));
    return new Routine(
        origins, steps, StraightRun.find(steps, labelled, file), file.layout(environment));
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

  /** Returns the address of an operand such as {@code `(.L_x_3)}. */
  int addressOf(Token label) {
    String text = label.name();
    Integer address =
        text.startsWith("`(") ? listing.labels().get(text.substring(2, text.length() - 1)) : null;
    if (address == null) {
      throw new Unsupported("target " + text);
    }
    return address;
  }

  /** Returns the first step of the instruction at an address, to which a lane jumps. */
  int stepAt(long address, int lane) {
    long index = address / INSTRUCTION_BYTES;
    if (address < 0 || index >= listing.lines().size() || address % INSTRUCTION_BYTES != 0) {
      String cause = "jump to 0x" + Long.toHexString(address) + ", where there is no instruction";
      throw new Halt(Fault.Kind.OTHER, lane, cause);
    }
    return stepOf((int) address);
  }

  private int stepOf(int address) {
    return 1 + address / INSTRUCTION_BYTES * stepsPerInstruction;
  }

  private Instruction prologue() {
    int top = file.target(Arguments.STACK_TOP);
    if (listing.lines().stream().noneMatch(line -> movesStackPointer(line.text()))) {
      return Instruction.sequence(List.of());
    }
    return Lanewise.each((warp, r, lane) -> {
      long bytes = environment.stackBytes(warp.grid()) & -STACK_ALIGNMENT;
      Region stack = warp.stack(lane).push("the stack", bytes, STACK_ALIGNMENT);
      r[top + lane] = stack.base() + bytes;
    });
  }

  /** R1 is the stack pointer. Every kernel loads it, and only those that use it name it again. */
  private static boolean movesStackPointer(String text) {
    return text.contains(" R1, R1") || text.contains(", R1,");
  }

  private void decode(Listing.Line line, Statement source, int address, ByteBuffer encodings) {
    List<String> words = new ArrayList<>();
    for (Object word : Collections.list(new StringTokenizer(line.text(), " ,{}"))) {
      words.add(word.toString());
    }
    Token guard = Token.of(line.text().startsWith("@") ? words.removeFirst().substring(1) : "PT");
    Mnemonic mnemonic = new Mnemonic(words.getFirst());
    Statement origin = source.renamed(mnemonic.opcode());
    Steps steps = new Steps(file);
    Latency latency = Latency.COMPUTATION;
    Instruction instruction;
    try {
      Opcodes.Opcode opcode = Opcodes.named(mnemonic.opcode());
      latency = opcode.latency();
      int literal = encodings.getInt(address + Integer.BYTES);
      Arguments operands = new Arguments(words.subList(1, words.size()), literal, file, steps);
      opcode.decoder().accept(new Decoder(this, origin, address, guard, mnemonic, operands, steps));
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
    if (stepsPerInstruction > 1) {
      long control = encodings.getLong(address + Long.BYTES);
      add(new Issue(control, words, latency, predicate, negated), source.renamed(""));
    }
    add(instruction, origin);
  }

  private void add(Instruction step, Statement origin) {
    code.add(step);
    origins.add(origin);
  }

  private static Instruction refusal(Unsupported unknown, Listing.Line line) {
    String cause = "the sass device has no " + unknown.getMessage() + ": " + line.text();
    return Lanewise.once((_, _, lanes) -> {
      throw new Halt(Fault.Kind.UNSUPPORTED, Lanes.first(lanes), cause);
    });
  }
}
