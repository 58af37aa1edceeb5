-- The shapes of SQL that Metabase's query builder makes.
table sales: SELECT n AS id, ['north', 'south', NULL][1 + n % 3] AS region, (n * 1.25)::DECIMAL(9,2) AS amount,
  TIMESTAMP '2024-01-01 00:10:00' + to_days(n * 5) AS sold_at FROM range(40) t(n)

SELECT TRUE AS "_" FROM "main"."sales" WHERE 1 <> 1 LIMIT 0
----
labels: _

-- Fingerprints and the values of filters.
SELECT "source"."substring1" AS "substring1", "source"."amount" AS "amount" FROM (
  SELECT "main"."sales"."amount" AS "amount", SUBSTRING("main"."sales"."region", 1, 1234) AS "substring1"
  FROM "main"."sales") AS "source" LIMIT 10000
----
as duckdb

SELECT "main"."sales"."region" AS "region" FROM "main"."sales"
GROUP BY "main"."sales"."region" ORDER BY "main"."sales"."region" ASC LIMIT 1000
----
as duckdb

-- Questions.
SELECT date_trunc('month', "main"."sales"."sold_at") AS "sold_at", COUNT(*) AS "count", SUM("main"."sales"."amount") AS "sum"
FROM "main"."sales" GROUP BY date_trunc('month', "main"."sales"."sold_at")
ORDER BY date_trunc('month', "main"."sales"."sold_at") ASC LIMIT 2000
----
as duckdb

SELECT FLOOR(("main"."sales"."amount" / 12.5)) * 12.5 AS "amount", COUNT(*) AS "count" FROM "main"."sales"
GROUP BY FLOOR(("main"."sales"."amount" / 12.5)) * 12.5
ORDER BY FLOOR(("main"."sales"."amount" / 12.5)) * 12.5 ASC
----
as duckdb

SELECT CAST(SUM(CASE WHEN LOWER("main"."sales"."region") LIKE '%or%' THEN 1 ELSE 0.0 END) AS DOUBLE)
  / NULLIF(CAST(COUNT(*) AS DOUBLE), 0.0) AS "share" FROM "main"."sales"
----
as duckdb

SELECT "source"."region" AS "region", SUM(COUNT(*)) OVER (ORDER BY "source"."region" ASC ROWS UNBOUNDED PRECEDING) AS "count"
FROM (SELECT "main"."sales"."region" AS "region" FROM "main"."sales") AS "source"
GROUP BY "source"."region" ORDER BY "source"."region" ASC
----
as duckdb

SELECT COUNT(*) AS "count" FROM "main"."sales"
WHERE ("main"."sales"."sold_at" >= date_trunc('month', TIMESTAMPADD(MONTH, -1, TIMESTAMP '2024-03-15 10:00:00')))
  AND ("main"."sales"."sold_at" < date_trunc('month', TIMESTAMP '2024-03-15 10:00:00'))
----
5
