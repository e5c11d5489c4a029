package dev.heddle.cli;

import dev.heddle.Binary;
import dev.heddle.Heddle;
import dev.heddle.Ptx;
import dev.heddle.Source;
import dev.heddle.cli.common.Arguments;
import dev.heddle.cli.common.CompileFlags;
import dev.heddle.cli.common.OutputFile;
import dev.heddle.cli.common.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The values of {@code -filetype}. */
enum FileType {
  ASM("asm", ".s"),
  OBJ("obj", ".cubin"),
  FATBIN("fatbin", ".fatbin"),
  NULL("null", "");

  private final String word;
  final String extension;

  FileType(String word, String extension) {
    this.word = word;
    this.extension = extension;
  }

  static FileType of(Arguments option) {
    return values()[option.choice(ASM.word, OBJ.word, FATBIN.word, NULL.word)];
  }

  /** The type to write: a name that promises machine code never gets anything else. */
  static FileType forOutput(String name, @Nullable FileType asked) {
    for (FileType promised : List.of(OBJ, FATBIN)) {
      if (name.endsWith(promised.extension) && asked != NULL) {
        if (asked != null && asked != promised) {
          throw new UsageException(
              "-filetype=%s does not suit the output '%s'; use -filetype=%s, or another name"
                  .formatted(asked.word, name, promised.word));
        }
        return promised;
      }
    }
    return asked == null ? ASM : asked;
  }

  /** Compiles a module to a file of this type. */
  OutputFile.Contents make(Heddle heddle, Source source, CompileFlags flags, Consumer<String> log) {
    if (this == ASM || this == NULL) {
      return flags.compile(heddle, source, log)::writeTo;
    }
    Binary binary =
        this == OBJ
            ? heddle.cubin(flags.compile(heddle, source, log), flags.options())
            : fatbin(heddle, source, flags.forEachGpu(), log);
    log.accept(binary.log());
    return binary::writeTo;
  }

  private static Binary fatbin(
      Heddle heddle, Source source, List<CompileFlags> targets, Consumer<String> log) {
    // A pipe can be read only once.
    Source loaded = source.loaded();
    var variants = new ArrayList<Ptx>();
    for (CompileFlags target : targets) {
      variants.add(target.compile(heddle, loaded, log));
    }
    return heddle.fatbin(variants, targets.getFirst().options());
  }
}
