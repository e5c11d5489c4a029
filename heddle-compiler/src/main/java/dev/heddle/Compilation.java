package dev.heddle;

import dev.heddle.Diagnostic.Severity;
import dev.heddle.diag.CompileError;
import dev.heddle.diag.Sources;
import dev.heddle.emit.Emitted;
import dev.heddle.emit.Emitter;
import dev.heddle.emit.ptx.Names;
import dev.heddle.emit.ptx.ParamSlot;
import dev.heddle.ir.IrModule;
import dev.heddle.link.Libraries;
import dev.heddle.link.Linker;
import dev.heddle.lower.atomic.RelaxedAtomics;
import dev.heddle.pipeline.CheckingLog;
import dev.heddle.pipeline.Pass;
import dev.heddle.pipeline.PassLog;
import dev.heddle.pipeline.Pipeline;
import dev.heddle.pipeline.Preparation;
import dev.heddle.read.LibraryCache;
import dev.heddle.target.Gpu;
import dev.heddle.target.Settings;
import dev.heddle.target.Target;
import dev.heddle.util.Workers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one module through the stages: read, expand, link, optimise, lower, tidy and emit. */
final class Compilation {
  private final Source source;
  private final Options.Values options;
  private final Settings settings;
  private final PassLog listener;
  private final LibraryCache libraryCache;
  private final Sources sources = new Sources();
  private final List<Diagnostic> warnings = new ArrayList<>();

  Compilation(Source source, Options.Values options, PassLog log, LibraryCache libraryCache) {
    this.source = source;
    this.libraryCache = libraryCache;
    this.options = options;
    listener = log;
    settings = options.settings();
  }

  Ptx run(int threads) {
    try (Workers workers = new Workers(threads)) {
      return compile(workers);
    } catch (CompileError error) {
      throw new CompileException(
          diagnostic(Severity.ERROR, error.position(), error.function(), error.reason()));
    }
  }

  private Ptx compile(Workers workers) {
    IrModule module = source.open(sources, options.shortPointers);
    listener.ran(Pass.READ, module);
    Target chosen = targetFor(module);
    Libraries libraries = new LibraryLoader(module, sources, libraryCache).open(options);
    libraries.modules().forEach(library -> module.statePtx(library.statedPtx()));
    Target target = chosen.withStatedPtx(module.statedPtx());
    PassLog log = options.verifyEach ? new CheckingLog(listener, target, sources) : listener;
    Linker.link(
            module,
            libraries,
            Names::spelling,
            new Preparation(module, target, settings, sources, log))
        .forEach(this::warn);
    source.checkLinked(module);
    log.ran(Pass.LINK, module);
    var pipeline = new Pipeline(module, target, settings, options.effort(), workers, log);
    pipeline.optimize();
    warn(RelaxedAtomics.warning(module, settings));
    pipeline.lower();
    Emitted emitted = Emitter.emit(module, target, settings, workers);
    log.ran(Pass.EMIT, module);
    List<Kernel> kernels = new ArrayList<>();
    for (Emitted.Entry entry : emitted.kernels()) {
      kernels.add(kernel(entry));
    }
    PtxVersion version = PtxVersion.of(emitted.version());
    return new Ptx(
        source.name(), emitted.text(), target.gpu().toString(), version, kernels, warnings);
  }

  private void warn(@Nullable CompileError doubt) {
    if (doubt != null) {
      warnings.add(
          diagnostic(Severity.WARNING, doubt.position(), doubt.function(), doubt.reason()));
    }
  }

  private static Kernel kernel(Emitted.Entry entry) {
    List<Kernel.Parameter> parameters = new ArrayList<>();
    for (ParamSlot slot : entry.parameters()) {
      Kernel.Kind kind =
          switch (slot.type().kind()) {
            case INTEGER -> Kernel.Kind.INTEGER;
            case FLOAT -> Kernel.Kind.FLOAT;
            case POINTER -> Kernel.Kind.POINTER;
            default -> Kernel.Kind.AGGREGATE;
          };
      parameters.add(new Kernel.Parameter(kind, (int) slot.size(), slot.alignment()));
    }
    return new Kernel(entry.name(), parameters);
  }

  private Target targetFor(IrModule module) {
    if (options.triple != null) {
      module.setTriple(options.triple);
    }
    try {
      if (!module.triple().isEmpty()) {
        Options.checkTriple(module.triple());
      }
      Target target = Target.of(gpuFor(module)).withShortPointers(module.hasShortPointers());
      return options.ptx == 0 ? target : target.withPtx(options.ptx);
    } catch (IllegalArgumentException e) {
      throw new CompileError(String.valueOf(e.getMessage()));
    }
  }

  private Gpu gpuFor(IrModule module) {
    if (options.gpu != null) {
      return options.gpu;
    }
    return module.targetCpu().isEmpty() ? Gpu.DEFAULT : Options.gpuNamed(module.targetCpu());
  }

  private Diagnostic diagnostic(
      Severity severity, int position, @Nullable String function, String message) {
    Sources.Place place = sources.place(position);
    return new Diagnostic(severity, place.file(), place.line(), place.column(), function, message);
  }
}
