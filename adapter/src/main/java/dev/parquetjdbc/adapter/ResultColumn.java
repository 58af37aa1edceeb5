package dev.parquetjdbc.adapter;

import dev.parquetjdbc.vectors.Field;

/**
 * A column of a result, and the table and column it comes straight from; those are empty if none.
 */
public record ResultColumn(Field field, String schema, String table, String column) {}
