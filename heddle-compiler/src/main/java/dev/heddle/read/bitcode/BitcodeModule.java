package dev.heddle.read.bitcode;

import dev.heddle.diag.CompileError;
import dev.heddle.frontend.GlobalsBuilder;
import dev.heddle.ir.Global;
import dev.heddle.ir.IrModule;
import dev.heddle.ir.Library;
import org.jspecify.annotations.Nullable;

/** One compilation's view of an indexed bitcode module, with the tables that its bodies share. */
public final class BitcodeModule {
  final ModuleIndex index;
  final int position;
  final GlobalsBuilder builder;
  final Symbols symbols;
  final ConstantTable constants;
  final MetadataReader metadata;
  private final @Nullable AttributeList[] attributeLists;

  private BitcodeModule(ModuleIndex index, int position) {
    this.index = index;
    this.position = position;
    builder = new GlobalsBuilder(new IrModule(index.shortPointers));
    symbols = new Symbols(this, index);
    constants = new ConstantTable(index, symbols);
    metadata = new MetadataReader(index, symbols, constants);
    attributeLists = new AttributeList[index.attributeLists.size() + 1];
  }

  /** Reads all but the bodies. Everything in the module gets the given position. */
  public static IrModule read(ModuleIndex index, int position) {
    try {
      return new BitcodeModule(index, position).readAll();
    } catch (CompileError error) {
      throw error.at(position, null);
    }
  }

  /** A view that makes only the symbols that it is asked for, and reads no named metadata. */
  public static Library library(ModuleIndex index, int position) {
    return new BitcodeModule(index, position)::find;
  }

  AttributeList attributes(long number) {
    int checked = Damage.index(number, attributeLists.length, "attribute list");
    AttributeList list = attributeLists[checked];
    if (list == null) {
      list = new AttributeList(index, checked);
      attributeLists[checked] = list;
    }
    return list;
  }

  /** Applies the {@code !dbg} among a record's pairs of a kind and a node. */
  void describe(Global symbol, BitcodeRecord attachments, int first) {
    for (int at = first; at < attachments.size() && builder.hasDebugInfo(); at += 2) {
      if (attachments.get(at) == index.kinds.debug) {
        GlobalsBuilder.describe(symbol, metadata.node(attachments.get(at + 1)));
      }
    }
  }

  private IrModule readAll() {
    IrModule module = builder.module();
    module.setSourceName(index.sourceName);
    module.setTriple(index.triple);
    module.assembly().setText(index.assembly);
    symbols.addAll(ModuleIndex.VARIABLE);
    symbols.addAll(ModuleIndex.FUNCTION);
    symbols.addAll(ModuleIndex.ALIAS);
    for (String name : GlobalsBuilder.NAMED_METADATA) {
      BitcodeRecord nodes = index.metadata.named.get(name);
      for (int i = 0; nodes != null && i < nodes.size() && builder.wants(name); i++) {
        builder.addNamedMetadata(name, metadata.node(nodes.get(i)));
      }
    }
    symbols.complete();
    for (BitcodeRecord attachments : index.metadata.symbolAttachments) {
      long id = attachments.get(0);
      if (symbols.isSymbol(id) && symbols.intrinsic(id) == null) {
        describe(symbols.global((int) id), attachments, 1);
      }
    }
    return module;
  }

  private @Nullable Global find(String name) {
    try {
      int id = index.find(name);
      Global symbol = id < 0 ? null : symbols.global(id);
      symbols.complete();
      return symbol;
    } catch (CompileError error) {
      throw error.at(position, null);
    }
  }
}
