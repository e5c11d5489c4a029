package dev.heddle.read.text;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.GlobalsBuilder;
import dev.heddle.frontend.PointerWidth;
import dev.heddle.ir.DebugLocation;
import dev.heddle.ir.IrModule;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A module of LLVM assembly, with the parsers that its bodies share. */
public final class TextModule {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  final Lexer in;
  final GlobalsBuilder builder;
  final TypeParser types;
  final ConstantParser constants;
  final AttributeParser attributes;
  final MetadataParser metadata;
  private final Outline outline;

  /** The location that each numbered node stands for, once an instruction has used it. */
  private final @Nullable DebugLocation[] locations;

  private TextModule(Lexer in, PointerWidth width) {
    this.in = in;
    outline = new Outline(in);
    boolean shortPointers = width.isShort(outline.layout);
    builder = new GlobalsBuilder(new IrModule(shortPointers, outline.symbols.size()));
    types = new TypeParser(in, outline.types, shortPointers);
    constants = new ConstantParser(in, outline, types);
    attributes = new AttributeParser(in, types, outline.attributeGroups);
    metadata = new MetadataParser(in, outline.metadata, types, constants);
    locations = new DebugLocation[outline.metadata.size()];
  }

  /** Reads all but the bodies of a text whose first byte has the given position. */
  public static IrModule read(byte[] text, int position, PointerWidth width) {
    int mark = BYTE_ORDER_MARK.length;
    var in = new Lexer(text, position);
    in.seek(
        Arrays.equals(text, 0, Math.min(mark, text.length), BYTE_ORDER_MARK, 0, mark) ? mark : 0);
    return new TextModule(in, width).read();
  }

  private IrModule read() {
    IrModule module = builder.module();
    module.setSourceName(outline.sourceName);
    module.setTriple(outline.triple);
    module.assembly().setText(outline.assembly.toString());
    try {
      var symbols = new SymbolParser(this);
      symbols.declare(outline.symbols);
      for (String name : GlobalsBuilder.NAMED_METADATA) {
        if (builder.wants(name)) {
          namedMetadata(name);
        }
      }
      symbols.complete();
      return module;
    } catch (CompileError error) {
      throw withProducer(error.at(in.position(), null));
    }
  }

  /** Parses the location of an instruction. */
  @Nullable DebugLocation location() {
    int index =
        in.kind == Token.METADATA && in.number != Scanner.NAMED ? outline.metadata.find(in) : -1;
    if (index < 0) {
      return metadata.location(metadata.node());
    }
    if (locations[index] == null) {
      locations[index] = metadata.location(metadata.node());
    } else {
      in.next();
    }
    return locations[index];
  }

  /** An unknown word may be a newer LLVM's, so an error at a word names the producer. */
  CompileError withProducer(CompileError error) {
    if (in.kind != Token.WORD
        || in.position() != error.position()
        || !error.reason().startsWith("expected")) {
      return error;
    }
    try {
      namedMetadata("llvm.ident");
    } catch (CompileError unreadable) {
      return error;
    }
    String note = GlobalsBuilder.versionNote(builder.module().producer());
    return new CompileError(error.position(), error.function(), error.reason() + note);
  }

  private void namedMetadata(String name) {
    for (int i = 0; i < outline.namedMetadata.size(); i++) {
      in.seek(outline.namedMetadata.get(i));
      if (in.isNamed(name)) {
        in.next();
        in.expect('=');
        in.expect('!');
        in.expect('{');
        for (boolean more = in.kind != '}'; more; more = in.accept(',')) {
          builder.addNamedMetadata(name, metadata.node());
        }
        in.expect('}');
      }
    }
  }
}
