-- The DuckDB SQL that made the folder shop. Every value is made up.
-- To make it again, delete that folder, create it empty, and run this from the folder examples.

COPY (
  FROM (VALUES
    (1, 'Harbour', 'Oslo', DATE '2019-04-01'),
    (2, 'Old Town', 'Tallinn', DATE '2021-09-15'),
    (3, 'Riverside', 'Porto', DATE '2022-06-01')
  ) AS stores (store_id, name, city, opened)
) TO 'shop/stores.parquet';

COPY (
  FROM (VALUES
    (1, 'Kettle', 'kitchen', 39.90, ['steel', 'electric'], {width_cm: 22, height_cm: 25}, MAP {'colour': 'silver'}),
    (2, 'Teapot', 'kitchen', 24.50, ['ceramic'], {width_cm: 20, height_cm: 14}, MAP {'colour': 'blue', 'volume': '1 l'}),
    (3, 'Desk lamp', 'office', 54.00, ['steel', 'electric'], {width_cm: 15, height_cm: 45}, MAP {'colour': 'black'}),
    (4, 'Notebook', 'office', 6.75, ['paper', 'recycled'], {width_cm: 15, height_cm: 21}, MAP {'pages': '96'}),
    (5, 'Watering can', 'garden', 18.00, ['steel'], {width_cm: 40, height_cm: 30}, MAP {'volume': '5 l'}),
    (6, 'Basil seeds', 'garden', 2.95, [], NULL, MAP {})
  ) AS products (product_id, name, category, price, tags, size, details)
) TO 'shop/products.parquet';

COPY (
  SELECT
    n AS order_id,
    TIMESTAMP '2024-01-01 09:00:00' + to_days(n * 3) + to_minutes(n * 37 % 540) AS ordered_at,
    (1 + n * n % 7 % 3)::INTEGER AS store_id,
    (1 + n * 5 % 13 % 6)::INTEGER AS product_id,
    (1 + n * 3 % 11 % 4)::INTEGER AS quantity,
    year(ordered_at) AS year
  FROM range(1, 241) AS numbers (n)
  ORDER BY n
) TO 'shop/orders' (FORMAT parquet, PARTITION_BY (year), FILENAME_PATTERN 'part-{i}');
