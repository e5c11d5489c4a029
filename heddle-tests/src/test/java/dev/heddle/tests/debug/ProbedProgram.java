package dev.heddle.tests.debug;

import dev.heddle.tests.random.RandomProgram;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@link RandomProgram} with full debug information, and with probes for a {@link Debugger}. A
 * probe reads no variable, and further variables are assigned but never read, so that much is dead.
 */
final class ProbedProgram {
  /** What the bytes of the {@link #reference} hold before they are assigned. */
  static final byte UNASSIGNED = -91;

  private static final String ONLY_IN_REFERENCE = "; reference: ";
  private static final int UNREAD_VARIABLES = 4;
  private static final Pattern SLOT = Pattern.compile("%(\\w+) = alloca (i8|i32|\\[32 x i8]).*");
  private static final Pattern WORD =
      Pattern.compile(
          "(%t\\d+) = (?:(?:load|add|sub|mul|xor|and|s?.shr|sdiv|call) i32|.* to i32).*");
  private static final String METADATA =
      """
      @probe = addrspace(1) global i32 0
      !llvm.dbg.cu = !{!10}
      !llvm.module.flags = !{!12}
      !10 = distinct !DICompileUnit(language: DW_LANG_C11, file: !11, emissionKind: FullDebug)
      !11 = !DIFile(filename: "a.c", directory: "/")
      !12 = !{i32 2, !"Debug Info Version", i32 3}
      !13 = !DISubroutineType(types: !{null})
      """;

  /**
   * Ways to assign the value X to the unread variable U. Passes flatten the branch and the switch,
   * and make the counter run towards zero. A name that starts with N is new.
   */
  private static final List<String> ASSIGNMENTS =
      List.of(
          """
          %Ntest = icmp sgt i32 X, 3
          br i1 %Ntest, label %Nthen, label %Nend
          Nthen:
          %Nsum = add i32 X, 9
          store i32 %Nsum, ptr %v0
          store i32 X, ptr U
          br label %Nend
          Nend:
          """,
          """
          %Nlow = and i32 X, 3
          switch i32 %Nlow, label %Nend [i32 0, label %Nzero i32 1, label %None]
          Nzero:
          store i32 X, ptr U
          store i32 7, ptr %v1
          br label %Nend
          None:
          store i32 8, ptr %v1
          br label %Nend
          Nend:
          """,
          """
          %Nlow = and i32 X, 3
          %Ntrips = add i32 %Nlow, 1
          store i32 0, ptr U
          br label %Nloop
          Nloop:
          store volatile i32 0, ptr addrspace(1) @probe
          %Nold = load i32, ptr U
          %Nnew = add i32 %Nold, 1
          store i32 %Nnew, ptr U
          %Nmore = icmp ne i32 %Nnew, %Ntrips
          br i1 %Nmore, label %Nloop, label %Nend, !llvm.loop !2
          Nend:
          """);

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder metadata = new StringBuilder(METADATA);
  private int nodes = 100;
  private int line;
  private int subprogram;

  /** How rare probes are in this function. They keep branches and loops from being removed. */
  private int rarity;

  /** Whether the function still has slots to make. They are in scope before that, and unfilled. */
  private boolean declaring;

  ProbedProgram(long seed) {
    random = new Random(seed);
    String program = RandomProgram.forOneThread(seed);
    int start = program.indexOf("define ");
    text.append(program, 0, start);
    program.substring(start).lines().forEach(this::copy);
  }

  String text() {
    return text.toString() + metadata;
  }

  String reference() {
    return text().replace(ONLY_IN_REFERENCE, "");
  }

  private void copy(String original) {
    line++;
    String code = original.strip();
    if (code.startsWith("define ")) {
      beginFunction(code);
    } else if (code.matches(".*[:\\[]|[]}]|i32 .*|.* = phi .*")) {
      text.append(code).append('\n');
    } else {
      instruction(code);
    }
  }

  private void beginFunction(String header) {
    declaring = true;
    rarity = 4 << random.nextInt(5);
    subprogram =
        node(
            "distinct !DISubprogram(name: \"f%d\", file: !11, type: !13, unit: !10,".formatted(line)
                + " spFlags: DISPFlagDefinition)");
    text.append(header.replace(" {", " !dbg !" + subprogram + " {\n"));
    if (header.contains("%copy")) {
      declare("copy", 32);
    }
    for (int i = 0; i < UNREAD_VARIABLES; i++) {
      instruction("%unread" + i + " = alloca i32");
      write("store i32 " + i + ", ptr %unread" + i);
    }
  }

  private void instruction(String code) {
    boolean returns = code.startsWith("ret i32");
    declaring &= !code.contains("@llvm.memset");
    if (!declaring && (returns || random.nextInt(rarity) == 0)) {
      write("store volatile i32 " + line + ", ptr addrspace(1) @probe");
    }
    write(returns && random.nextInt(3) == 0 ? "ret i32 %x" : code);
    Matcher slot = SLOT.matcher(code);
    if (slot.matches()) {
      int size = slot.group(2).equals("i8") ? 1 : slot.group(2).equals("i32") ? 4 : 32;
      declare(slot.group(1), size);
      write(
          "%scall void @llvm.memset.p0.i64(ptr %%%s, i8 %d, i64 %d, i1 false)"
              .formatted(ONLY_IN_REFERENCE, slot.group(1), UNASSIGNED, size));
    }
    Matcher word = WORD.matcher(code);
    if (word.matches() && random.nextInt(3) == 0) {
      assign(word.group(1), "%unread" + random.nextInt(UNREAD_VARIABLES));
    }
  }

  private void assign(String value, String variable) {
    int way = random.nextInt(4 * ASSIGNMENTS.size());
    String code = way < ASSIGNMENTS.size() ? ASSIGNMENTS.get(way) : "store i32 X, ptr U";
    code.replace("X", value)
        .replace("U", variable)
        .replace("N", "n" + line)
        .lines()
        .forEach(this::write);
  }

  private void declare(String name, int size) {
    int type = node("!DIBasicType(name: \"t\", size: " + size * 8 + ", encoding: DW_ATE_signed)");
    int variable =
        node(
            "!DILocalVariable(name: \"%s\", scope: !%d, file: !11, line: %d, type: !%d)"
                .formatted(name, subprogram, line, type));
    text.append(
        "#dbg_declare(ptr %%%s, !%d, !DIExpression(), !%d)\n".formatted(name, variable, here()));
  }

  private void write(String code) {
    text.append(code).append(code.endsWith(":") ? "" : ", !dbg !" + here()).append('\n');
  }

  private int here() {
    return node("!DILocation(line: " + line + ", scope: !" + subprogram + ")");
  }

  private int node(String definition) {
    metadata.append('!').append(++nodes).append(" = ").append(definition).append('\n');
    return nodes;
  }
}
