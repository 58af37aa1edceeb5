package dev.parquetjdbc.engine.spill;

import dev.parquetjdbc.vectors.FlatVector;
import dev.parquetjdbc.vectors.Scratch;
import dev.parquetjdbc.vectors.Vector;

/** Renumbers the entries of a dictionary that rows use, so that the others can be left behind. */
public final class UsedEntries {
  private final FlatVector dictionary;

  /** For each entry, one more than its new number, or 0 while it is unused. */
  private final int[] numbers;

  public UsedEntries(FlatVector dictionary) {
    this.dictionary = dictionary;
    numbers = new int[dictionary.size()];
  }

  /**
   * Writes new ids for a vector's rows to {@code ids} from {@code offset}, and returns the entries
   * that no earlier row used, which it has numbered from {@code firstNumber}.
   */
  public FlatVector renumber(Vector rows, int firstNumber, int[] ids, int offset) {
    int[] fresh = new int[Math.min(rows.size(), numbers.length)];
    int count = 0;
    for (int row = 0; row < rows.size(); row++) {
      int entry = rows.baseRow(row);
      if (numbers[entry] == 0) {
        fresh[count++] = entry;
        numbers[entry] = firstNumber + count;
      }
      ids[offset + row] = numbers[entry] - 1;
    }
    return dictionary.gather(fresh, count, Scratch.HEAP);
  }
}
