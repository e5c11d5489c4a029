package dev.heddle.run.sass.isa;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** The instruction table: each opcode's decoder, and how long its result takes. */
final class Opcodes {
  /** A row. The latency counts only if the instruction sets a scoreboard. */
  record Opcode(Latency latency, Consumer<Decoder> decoder) {}

  private static final Map<String, Opcode> TABLE = new HashMap<>();

  static {
    // An opcode that starts with U works on uniform registers, and otherwise as its namesake does.
    compute("MOV UMOV", IntegerUnit::move);
    compute("SEL USEL", IntegerUnit::select);
    compute("IADD3 UIADD3", IntegerUnit::add);
    compute("IMAD UIMAD", IntegerUnit::multiplyAdd);
    compute("LEA ULEA", IntegerUnit::shiftAdd);
    compute("IABS", IntegerUnit::absolute);
    compute("IMNMX", IntegerUnit::extremum);
    compute("IDP", IntegerUnit::dotProduct);
    compute("VABSDIFF", IntegerUnit::distance);
    compute("VABSDIFF4", IntegerUnit::byteDistances);

    compute("LOP3 ULOP3", BitUnit::logic);
    compute("SHF USHF", BitUnit::shift);
    compute("PRMT UPRMT", BitUnit::permute);
    compute("SGXT USGXT", BitUnit::extend);
    compute("BMSK UBMSK", BitUnit::mask);
    compute("BREV UBREV", BitUnit::reverse);
    compute("POPC UPOPC", BitUnit::count);
    compute("FLO UFLO", BitUnit::findLeading);

    compute("ISETP UISETP", PredicateUnit::compareIntegers);
    compute("FSETP DSETP", PredicateUnit::compareReals);
    compute("FSET", PredicateUnit::compareToNumber);
    compute("HSETP2", PredicateUnit::compareHalves);
    compute("HSET2", PredicateUnit::compareHalvesToNumbers);
    compute("PLOP3 UPLOP3", PredicateUnit::logic);
    compute("P2R UP2UR", PredicateUnit::pack);
    compute("R2P UR2UP", PredicateUnit::unpack);

    compute("FADD DADD", FloatUnit::add);
    compute("FMUL DMUL", FloatUnit::multiply);
    compute("FFMA DFMA", FloatUnit::multiplyAdd);
    compute("FMNMX", FloatUnit::extremum);
    compute("FSEL", FloatUnit::select);
    compute("FCHK", FloatUnit::checkDivision);
    compute("MUFU", FloatUnit::approximate);
    compute("HADD2", HalfUnit::add);
    compute("HMUL2", HalfUnit::multiply);
    compute("HFMA2", HalfUnit::multiplyAdd);
    compute("HMNMX2", HalfUnit::extremum);

    compute("I2F", ConversionUnit::integerToReal);
    compute("F2I", ConversionUnit::realToInteger);
    compute("F2F", ConversionUnit::realToReal);
    compute("FRND", ConversionUnit::round);
    compute("F2FP", ConversionUnit::packReals);
    compute("I2I", ConversionUnit::saturate);
    compute("I2IP", ConversionUnit::packIntegers);

    row("LDG LD", Latency.GLOBAL, MemoryUnit::load);
    row("LDL", Latency.FIRST_LEVEL_CACHE, MemoryUnit::load);
    row("LDS", Latency.SHARED, MemoryUnit::load);
    row("STG ST", Latency.GLOBAL, MemoryUnit::store);
    row("STL", Latency.FIRST_LEVEL_CACHE, MemoryUnit::store);
    row("STS", Latency.SHARED, MemoryUnit::store);
    row("LDC ULDC", Latency.FIRST_LEVEL_CACHE, MemoryUnit::loadConstant);
    row("LDGSTS", Latency.GLOBAL, MemoryUnit::copy);
    row("LDGDEPBAR", Latency.GLOBAL, _ -> {});
    row("MEMBAR", Latency.GLOBAL, MemoryUnit::fence);
    row("CCTL", Latency.FIRST_LEVEL_CACHE, MemoryUnit::controlCache);
    row("QSPC", Latency.SHARED, MemoryUnit::querySpace);
    row("ATOMG ATOM RED", Latency.GLOBAL, AtomicUnit::update);
    row("ATOMS", Latency.SHARED, AtomicUnit::update);
    row("ARRIVES", Latency.SHARED, AtomicUnit::arriveAfterCopies);

    row("SHFL", Latency.SHARED, WarpUnit::shuffle);
    compute("VOTE VOTEU", WarpUnit::vote);
    compute("MATCH", WarpUnit::match);
    compute("REDUX", WarpUnit::reduce);
    compute("R2UR", WarpUnit::toUniform);
    compute("S2R S2UR CS2R", SpecialUnit::read);

    row("LDSM", Latency.SHARED, TensorUnit::load);
    row("MOVM", Latency.SHARED, TensorUnit::transpose);
    compute("HMMA IMMA BMMA DMMA", TensorUnit::multiply);

    compute("BRA", BranchUnit::branch);
    compute("BRX BRXU", BranchUnit::branchIndirectly);
    compute("CALL", BranchUnit::call);
    compute("RET", BranchUnit::leave);
    compute("LEPC ULEPC", BranchUnit::readAddress);
    compute("EXIT", BranchUnit::exit);
    compute("BPT", BranchUnit::trap);

    compute("BSSY", BarrierUnit::enlist);
    compute("BSYNC", BarrierUnit::converge);
    compute("BREAK", BarrierUnit::withdraw);
    compute("BMOV", BarrierUnit::move);
    compute("YIELD NANOSLEEP", BarrierUnit::giveWay);
    compute("WARPSYNC", BarrierUnit::synchronizeWarp);
    compute("BAR", BarrierUnit::synchronizeBlock);
    compute("B2R", BarrierUnit::readResult);
    compute("DEPBAR", Opcodes::waitForScoreboard);
    compute("PMTRIG", d -> d.operands().literal());
    compute("NOP ERRBAR", _ -> {});
  }

  private Opcodes() {}

  static Opcode named(String name) {
    Opcode opcode = TABLE.get(name);
    if (opcode == null) {
      throw new Unsupported("instruction " + name);
    }
    return opcode;
  }

  /** Results are there at once, so the wait matters only to {@link Issue}. */
  private static void waitForScoreboard(Decoder d) {
    d.mnemonic().oneOf("LE");
    while (d.operands().remaining() > 0) {
      d.operands().next();
    }
  }

  private static void compute(String names, Consumer<Decoder> decoder) {
    row(names, Latency.COMPUTATION, decoder);
  }

  private static void row(String names, Latency latency, Consumer<Decoder> decoder) {
    for (String name : names.split(" ", -1)) {
      TABLE.put(name, new Opcode(latency, decoder));
    }
  }
}
