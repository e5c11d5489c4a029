package dev.heddle.run.sim.async;

import dev.heddle.run.sim.machine.Port;
import dev.heddle.run.sim.machine.Span;
import dev.heddle.run.sim.memory.Windows;
import dev.heddle.run.sim.tensor.Bits;
import dev.heddle.run.sim.tensor.Chunks;
import dev.heddle.run.sim.tensor.Element;
import dev.heddle.run.sim.tensor.Matrix;
import dev.heddle.run.sim.tensor.MatrixDescriptor;

/** Rows of a matrix in shared memory that an instruction has reached, and reads later. */
public final class SharedMatrix {
  /**
   * How the elements are stored.
   *
   * @param padded whether each 16 elements take a whole chunk, however narrow they are
   * @param transposed whether a chunk runs across the rows, and not along one
   * @param k how many elements each row has
   */
  public record Form(Element element, boolean padded, boolean transposed, int k) {
    int perChunk() {
      return padded ? Chunks.BYTES : Chunks.BITS / element.bits();
    }
  }

  /** Is given each element's bits. */
  public interface Reader {
    void accept(int row, int k, int bits);
  }

  private final Form form;
  private final int rows;

  /** How many elements of a transposed line's first chunk come before the first row. */
  private final int lead;

  private final int chunksPerLine;
  private final Span[] chunks;

  /** Checks some rows of the matrix in the shared memory of the block with a rank. */
  public SharedMatrix(
      Port port, int lane, int rank, MatrixDescriptor descriptor, Form form, int first, int rows) {
    this.form = form;
    this.rows = rows;
    int per = form.perChunk();
    lead = form.transposed ? first % per : 0;
    chunksPerLine = Math.ceilDiv(form.transposed ? lead + rows : form.k, per);
    chunks = new Span[chunksPerLine * (form.transposed ? form.k : rows)];
    for (int i = 0; i < chunks.length; i++) {
      int line = i / chunksPerLine;
      int chunk = i % chunksPerLine;
      long address =
          form.transposed
              ? descriptor.acrossRows(line, first / per + chunk)
              : descriptor.alongRow(first + line, chunk);
      chunks[i] = port.span(port.reachAt(lane, Windows.inBlock(rank, address)));
    }
  }

  /** Reads the matrix as a factor A. */
  public Matrix readRows() {
    Matrix a = new Matrix(rows, form.k);
    read((row, k, bits) -> a.set(row, k, form.element.value(bits)));
    return a;
  }

  /** Reads the matrix into columns of a factor B. */
  public void readColumns(Matrix b, int first) {
    read((row, k, bits) -> b.set(k, first + row, form.element.value(bits)));
  }

  public void read(Reader reader) {
    int per = form.perChunk();
    int width = form.element.bits();
    long[] chunk = new long[2];
    for (int i = 0; i < chunks.length; i++) {
      Transfer.load(chunks[i], chunk);
      chunks[i].complete();
      int line = i / chunksPerLine;
      int along = i % chunksPerLine * per - lead;
      for (int j = 0; j < per; j++, along++) {
        int bits = (int) Bits.get(chunk, j * width, width);
        if (!form.transposed) {
          reader.accept(line, along, bits);
        } else if (along >= 0 && along < rows) {
          reader.accept(along, line, bits);
        }
      }
    }
  }
}
