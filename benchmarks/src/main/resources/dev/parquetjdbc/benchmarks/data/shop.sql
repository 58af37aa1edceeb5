-- A shop's documents, in DuckDB's dialect: a table of nested columns, and a tiny one.
CREATE MACRO pick(i, salt, n) AS (hash(i * 64 + salt) % n::UBIGINT)::BIGINT;
COPY (
  SELECT
    i AS id,
    list_transform(range(pick(i, 1, 9)), lambda k: pick(i, 20 + k, 100000)) AS viewed,
    list_transform(range(pick(i, 2, 4)), lambda k: 'tag ' || pick(i, 30 + k, 300)) AS tags,
    {'city': 'city ' || pick(i, 3, 5000), 'zip': pick(i, 4, 90000)::INT, 'floor': nullif(pick(i, 5, 9), 0)} AS address,
    list_transform(range(1 + pick(i, 6, 4)), lambda k: {
      'sku': 'sku-' || pick(i, 40 + k, 1000000), 'quantity': pick(i, 45 + k, 20)::INT,
      'price': (pick(i, 50 + k, 50000) / 100)::DECIMAL(9, 2)}) AS items,
    MAP {'clicks': pick(i, 7, 50), 'page ' || pick(i, 8, 99): pick(i, 9, 1000)} AS counters
  FROM range($ROWS // 50) t(i)
) TO '$DIR/baskets.parquet' (FORMAT parquet);
COPY (
  SELECT i AS id, 'store ' || i AS name, 'region ' || i % 5 AS region, DATE '2020-01-01' + i::INT AS opened
  FROM range(100) t(i)
) TO '$DIR/stores.parquet' (FORMAT parquet);
