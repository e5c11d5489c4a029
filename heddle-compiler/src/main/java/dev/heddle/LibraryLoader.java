package dev.heddle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.heddle.diag.Sources;
import dev.heddle.expand.Routines;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Library;
import dev.heddle.link.Libraries;
import dev.heddle.link.Libraries.Libdevice;
import dev.heddle.read.LibraryCache;
import dev.heddle.read.ModuleReader;
import dev.heddle.toolkit.Toolkit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens the libraries of one compilation for the linker. */
final class LibraryLoader {
  private final IrModule module;
  private final Sources sources;
  private final LibraryCache cache;

  LibraryLoader(IrModule module, Sources sources, LibraryCache cache) {
    this.module = module;
    this.sources = sources;
    this.cache = cache;
  }

  /** Opens at once each file that the options name, so that a wrong name is always an error. */
  Libraries open(Options.Values options) {
    List<IrModule> modules = new ArrayList<>();
    for (Source whole : options.modules) {
      modules.add(whole.openToLink(sources, module));
    }
    List<IrModule> wholes = List.copyOf(modules);
    for (Source library : options.libraries) {
      modules.add(library.openToLink(sources, module));
    }
    int firstFallback = modules.size();
    for (Source fallback : options.fallbacks) {
      modules.add(fallback.openToLink(sources, module));
    }
    Libdevice named = options.libdevice == null ? null : indexed(options.libdevice);
    boolean searches = named == null && options.searchesLibdevice;
    return new Libraries(
        modules,
        wholes,
        modules.subList(firstFallback, modules.size()),
        () -> searches ? installedLibdevice(options.toolkit()) : named,
        this::routine);
  }

  private @Nullable Libdevice installedLibdevice(Toolkit toolkit) {
    return toolkit.libdevice().map(file -> indexed(Source.of(file))).orElse(null);
  }

  private Libdevice indexed(Source library) {
    Library symbols = cache.open(library.name(), library.file(), library::read, sources, module);
    return new Libdevice(library.name(), symbols);
  }

  private @Nullable Global routine(String name) {
    String text = Routines.source(name);
    return text == null
        ? null
        : ModuleReader.readToLink(name, text.getBytes(ISO_8859_1), sources, module).find(name);
  }
}
