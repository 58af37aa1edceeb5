package dev.parquetjdbc.adapter.sql.algebra;

import dev.parquetjdbc.adapter.catalog.Table;

/**
 * What the table of a scan unwraps to, unless it holds the latest rows of a recursion.
 *
 * @param number its place among the query's tables
 * @param name for EXPLAIN
 */
public record QueryTable(int number, String name, Table table) {}
