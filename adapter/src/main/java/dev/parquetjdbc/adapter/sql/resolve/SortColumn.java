package dev.parquetjdbc.adapter.sql.resolve;

import dev.parquetjdbc.adapter.sql.algebra.Direction;
import dev.parquetjdbc.adapter.sql.algebra.Meaning;

/** A key of a resolved ORDER BY: an item of the SELECT, counted from 0. */
public record SortColumn(int index, Direction direction) implements Meaning {}
