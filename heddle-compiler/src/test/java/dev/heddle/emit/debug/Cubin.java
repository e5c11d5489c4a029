package dev.heddle.emit.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What llvm-dwarfdump finds in assembled PTX. */
final class Cubin {
  private static final Pattern ENTRY = Pattern.compile("DW_TAG_(\\w+)\\n((?: +\\S.*\\n)*)");
  private static final Pattern ROW = Pattern.compile("(?m)^0x\\w{16} +([1-9]\\d*) ");
  private static final Pattern ERRORS = Pattern.compile("occurred (\\d+) time");

  /** The attributes that say what a thing is, and not where it ended up. */
  private static final Pattern MEANING =
      Pattern.compile(
          "DW_AT_(name|type|containing_type|import|encoding|count|bit_size|bit_offset|"
              + "data_member_location|discr_value|virtuality|vtable_elem_location|decl_line|"
              + "lower_bound|upper_bound|byte_stride|data_location|associated|allocated|rank|string_length)"
              + "\\s+\\((?:0x\\w{8}\\b)?(.*)\\)");

  private static final Pattern NAMELESS = Pattern.compile("array_type|string_type|.*subrange.*");
  private static final Pattern NAME = Pattern.compile("DW_AT_name\\s+\\((.*)\\)");

  private final Path file;
  private final String dump;

  Cubin(String ptx, Path folder) throws IOException {
    Path source = Files.writeString(Files.createTempFile(folder, "m", ".ptx"), ptx);
    file = Files.createTempFile(folder, "m", ".cubin");
    String mode = ptx.contains(", debug") ? "-g" : "-lineinfo";
    Tools.run(Tools.program("ptxas"), "-arch=sm_80", mode, source, "-o", file);
    dump = Tools.run(Tools.llvm("llvm-dwarfdump"), file);
  }

  String dump() {
    return dump;
  }

  /** A line for each named function, variable, type and member, and for each array and bound. */
  Set<String> declarations() {
    Set<String> declarations = new TreeSet<>();
    for (Matcher entry = ENTRY.matcher(dump); entry.find(); ) {
      Set<String> meaning = new TreeSet<>();
      MEANING.matcher(entry.group(2)).results().forEach(m -> meaning.add(m.group(1) + m.group(2)));
      if (entry.group(2).contains("DW_AT_name") || NAMELESS.matcher(entry.group(1)).matches()) {
        declarations.add(entry.group(1) + meaning);
      }
    }
    return declarations;
  }

  /** The names of the variables that have a location. */
  Set<String> located() {
    Set<String> names = new TreeSet<>();
    for (Matcher entry = ENTRY.matcher(dump); entry.find(); ) {
      if (entry.group(2).contains("DW_AT_location")) {
        NAME.matcher(entry.group(2)).results().forEach(name -> names.add(name.group(1)));
      }
    }
    return names;
  }

  Set<String> lines() {
    Set<String> lines = new TreeSet<>();
    String table = Tools.run(Tools.llvm("llvm-dwarfdump"), "--debug-line", file);
    ROW.matcher(table).results().forEach(row -> lines.add(row.group(1)));
    return lines;
  }

  /** Never 0 with several functions, since each starts at address 0 of a section of its own. */
  int errors() throws IOException {
    Process verifier =
        new ProcessBuilder(Tools.llvm("llvm-dwarfdump").toString(), "--verify", file.toString())
            .redirectErrorStream(true)
            .start();
    String report = new String(verifier.getInputStream().readAllBytes(), UTF_8);
    return ERRORS.matcher(report).results().mapToInt(m -> Integer.parseInt(m.group(1))).sum();
  }
}
