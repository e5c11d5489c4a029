package dev.heddle.intrinsic;

import dev.heddle.intrinsic.InstructionWriter.Form;
import dev.heddle.ir.Body;
import dev.heddle.ir.Op;
import dev.heddle.ir.Type;
import dev.heddle.target.AddressSpace;
import dev.heddle.target.Target;
import java.util.ArrayList;
import java.util.List;

/** The PTX of an intrinsic, as literal text and the places of its results and operands. */
final class Template {
  private enum Kind {
    TEXT,
    END_LINE,
    RESULT,
    OPERAND,
    IMMEDIATE,
    SHARED_POINTER_BITS
  }

  private record Piece(Kind kind, String text, int index, Form form) {}

  private static final String SEPARATOR = ", ";

  private final List<Piece> pieces = new ArrayList<>();
  private final IntrinsicSignature prototype;

  /** A template that declares registers gets a scope of its own. */
  Template(String text, IntrinsicSignature prototype) {
    this.prototype = prototype;
    boolean scoped = text.startsWith(".reg");
    if (scoped) {
      addLine("{");
    }
    for (String statement : TableText.split(text, "; ")) {
      addLine(withoutEmptyGroups(statement) + ";");
    }
    if (scoped) {
      addLine("}");
    }
  }

  void write(Body body, int call, Target target, InstructionWriter out) {
    for (Piece piece : pieces) {
      switch (piece.kind) {
        case TEXT -> out.text(piece.text);
        case END_LINE -> out.endLine();
        case RESULT -> out.result(piece.index);
        case OPERAND -> out.operand(piece.index, acceptedForm(body, call, piece));
        case IMMEDIATE -> out.text(Long.toString(body.immediate(body.operand(call, piece.index))));
        case SHARED_POINTER_BITS ->
            out.text(Integer.toString(AddressSpace.SHARED.pointerBits(target.shortPointers())));
      }
    }
  }

  /**
   * Folding may leave undef, or a number out of range, on a path that never runs. ptxas would
   * refuse the literal.
   */
  private Form acceptedForm(Body body, int call, Piece piece) {
    int value = body.operand(call, piece.index);
    boolean refused =
        body.is(value, Op.UNDEF) || !prototype.operands.get(piece.index).isInRange(body, value);
    return refused && piece.form == Form.VALUE ? Form.REGISTER : piece.form;
  }

  /** A group without operands goes, with its brackets and the comma before it. */
  private String withoutEmptyGroups(String statement) {
    List<String> kept = new ArrayList<>();
    for (String operand : TableText.split(statement, SEPARATOR)) {
      boolean enclosed =
          operand.length() == "[$0]".length() && "[{".indexOf(operand.charAt(0)) >= 0;
      String bare = enclosed ? operand.substring(1, operand.length() - 1) : operand;
      if (bare.length() != 2 || !isGroupAt(bare, 0) || groupSize(bare.charAt(1) - '0') > 0) {
        kept.add(operand);
      }
    }
    return String.join(SEPARATOR, kept);
  }

  private void addLine(String line) {
    int start = 0;
    int at = 0;
    while (at < line.length()) {
      if (line.charAt(at) == '$' || isGroupAt(line, at)) {
        add(Kind.TEXT, line.substring(start, at));
        start = addReference(line, at);
        at = start;
      } else {
        at++;
      }
    }
    add(Kind.TEXT, line.substring(start));
    add(Kind.END_LINE, "");
  }

  /** Adds the pieces of a reference such as {@code $r}, {@code %2} or {@code $1.0}. */
  private int addReference(String line, int at) {
    char name = line.charAt(at + 1);
    if (name == 'w') {
      add(Kind.SHARED_POINTER_BITS, "");
      return at + 2;
    }
    boolean oneMember = line.charAt(at + 2) == '.';
    int first = oneMember ? line.charAt(at + 3) - '0' : 0;
    int count = oneMember ? 1 : name == 'r' ? prototype.resultCount() : groupSize(name - '0');
    for (int member = first; member < first + count; member++) {
      add(Kind.TEXT, member == first ? "" : SEPARATOR);
      if (name == 'r') {
        pieces.add(new Piece(Kind.RESULT, "", member, Form.REGISTER));
      } else {
        int operand = prototype.groupStart(name - '0') + member;
        IntrinsicOperand slot = prototype.operands.get(operand);
        Kind kind = slot.immediate ? Kind.IMMEDIATE : Kind.OPERAND;
        pieces.add(new Piece(kind, "", operand, form(line, at, slot.pieceType())));
      }
    }
    return at + (oneMember ? 4 : 2);
  }

  /**
   * PTX has no literals for predicates and 16-bit floats, and few instructions take them in braces.
   */
  private static Form form(String line, int at, Type type) {
    char sigil = line.charAt(at);
    if (sigil == '@') {
      return Form.HANDLE;
    }
    if (line.charAt(at - 1) == '[' && line.charAt(at + 2) == ']') {
      return Form.ADDRESS;
    }
    boolean inBraces = line.lastIndexOf('{', at) > line.lastIndexOf('}', at);
    boolean hasLiterals =
        (type.isInteger() && type != Type.I1) || type == Type.FLOAT || type == Type.DOUBLE;
    return sigil == '$' && hasLiterals && !inBraces ? Form.VALUE : Form.REGISTER;
  }

  private void add(Kind kind, String text) {
    if (kind != Kind.TEXT || !text.isEmpty()) {
      pieces.add(new Piece(kind, text, 0, Form.VALUE));
    }
  }

  private int groupSize(int group) {
    return prototype.groupStart(group + 1) - prototype.groupStart(group);
  }

  private static boolean isGroupAt(String text, int at) {
    return "$%@".indexOf(text.charAt(at)) >= 0 && Character.isDigit(text.charAt(at + 1));
  }
}
