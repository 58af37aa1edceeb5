package dev.parquetjdbc.engine.function.string;

import static dev.parquetjdbc.vectors.DataType.VARBINARY;
import static dev.parquetjdbc.vectors.DataType.VARCHAR;

import dev.parquetjdbc.engine.function.kernel.Arguments;
import dev.parquetjdbc.engine.function.kernel.Binding;
import dev.parquetjdbc.engine.function.kernel.Row;
import dev.parquetjdbc.engine.function.kernel.Signature;
import dev.parquetjdbc.engine.function.nested.Constructors;
import dev.parquetjdbc.vectors.BytesVector;
import dev.parquetjdbc.vectors.DataType;
import dev.parquetjdbc.vectors.DataType.Kind;
import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Vector;
import dev.parquetjdbc.vectors.VectorBuilder;

/** Joins strings end to end. */
public final class Concatenation {
  private Concatenation() {}

  /** Binds {@code ||}. */
  public static Binding operator(Signature call) {
    if (call.is(0, Kind.ARRAY) || call.is(1, Kind.ARRAY)) {
      return Constructors.concatenate(call);
    }
    DataType type = call.is(0, Kind.VARBINARY) && call.is(1, Kind.VARBINARY) ? VARBINARY : VARCHAR;
    return call.cast(0, type).cast(1, type).cheap().returns(type, Concatenation::join);
  }

  /** Joins the arguments that are not null. */
  static Vector join(Arguments in) {
    int[] starts = in.newInts();
    int[] lengths = in.newInts();
    long total = 0;
    for (int i = 0; i < in.arity(); i++) {
      total += in.bytes(i).totalLength();
    }
    Row.checkBatchSize(total);
    byte[] data = in.scratch().bytes(VectorBuilder.checkedLength(total));
    for (int row = 0, at = 0; row < in.count(); row++) {
      starts[row] = at;
      for (FlatVector argument : in.vectors()) {
        BytesVector part = (BytesVector) argument;
        int length = part.isNull(row) ? 0 : part.lengths()[row];
        System.arraycopy(part.data(), part.starts()[row], data, at, length);
        at += length;
      }
      lengths[row] = at - starts[row];
    }
    return new BytesVector(data, starts, lengths, null, in.count());
  }
}
