package dev.parquetjdbc.engine.aggregate.holistic;

import dev.parquetjdbc.engine.sort.RowSorter;
import dev.parquetjdbc.vectors.Vector;

/** A function that can also follow a moving frame without starting afresh. */
interface SlidingFinisher extends Finisher {
  Slider slider(Vector values, int frameCount, RowSorter sorter);
}
