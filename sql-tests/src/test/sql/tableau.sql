-- The shapes of SQL that Tableau sends through "Other Databases (JDBC)".
table sales: SELECT n AS id, ['north', 'south', NULL][1 + n % 3] AS region, n % 4 = 0 AS returned,
  (n * 1.25)::DECIMAL(9,2) AS amount, DATE '2023-12-20' + n::INT AS day,
  TIMESTAMP '2024-01-01 00:10:00' + to_minutes(n * 25) AS sold_at FROM range(40) t(n)

table regions: FROM (VALUES ('north', 'Ann'), (NULL, 'nobody')) t(region, manager)

-- Probes for capabilities. Those that are refused leave the connection usable.
CREATE LOCAL TEMPORARY TABLE "#Tableau_1_1_Connect_Check" ("COL" INTEGER) ON COMMIT PRESERVE ROWS
----
error: 42

DROP TABLE "#Tableau_1_1_Connect_Check"
----
error: 42

SELECT TOP 1 * INTO "#Tableau_1_2_Connect" FROM (SELECT 1 AS COL) AS CHECKTEMP
----
error: 42

SELECT "SUBCOL" AS "COL" FROM (SELECT 1 AS "SUBCOL") "SUBQUERY" GROUP BY 1
----
1

SELECT "SUBCOL" AS "COL" FROM (SELECT 1 AS "SUBCOL") "SUBQUERY" GROUP BY "COL"
----
1

SELECT TOP 1 "COL" FROM (SELECT 1 AS "COL") AS "CHECKTOP"
----
1

select * from "main"."sales" where 1=0
----
labels: id|region|returned|amount|day|sold_at

-- Sheets.
SELECT "sales"."region" AS "none:region:nk", SUM("sales"."amount") AS "sum:amount:ok"
FROM "main"."sales" "sales" GROUP BY 1 ORDER BY 2 DESC NULLS LAST LIMIT 2
----
as duckdb

SELECT SUM(1) AS "cnt:sales:ok", COUNT(DISTINCT "sales"."region") AS "ctd:region:ok"
FROM "main"."sales" "sales" HAVING (COUNT(1) > 0)
----
40|2

SELECT SUM("sales"."amount") AS "sum:amount:ok" FROM "main"."sales" "sales" WHERE "id" < 0 HAVING (COUNT(1) > 0)
----
as duckdb

SELECT COUNT(*) AS "cnt:sales:ok" FROM "main"."sales" "sales" GROUP BY 1.1000000000000001
----
40

SELECT (CASE WHEN "sales"."returned" THEN 1 WHEN NOT "sales"."returned" THEN 0 ELSE NULL END) AS "returned",
  AVG(CAST("sales"."amount" AS DOUBLE PRECISION)) AS "avg:amount:ok" FROM "main"."sales" "sales" GROUP BY 1
----
as duckdb

SELECT "sales"."region", COUNT(*) FROM "main"."sales" "sales" INNER JOIN (
  SELECT "sales"."region", SUM("sales"."amount") AS "$__alias__0" FROM "main"."sales" "sales"
  GROUP BY 1 ORDER BY 2 DESC NULLS LAST, 1 ASC NULLS FIRST LIMIT 2
) "t0" ON (("sales"."region" = "t0"."region") OR (("sales"."region" IS NULL) AND ("t0"."region" IS NULL))) GROUP BY 1
----
as duckdb

SELECT "r"."manager", COUNT(*) FROM (SELECT * FROM sales) "Custom SQL Query"
LEFT JOIN "main"."regions" "r" ON ("Custom SQL Query"."region" IS NOT DISTINCT FROM "r"."region") GROUP BY 1
----
as duckdb

-- The PostgreSQL dialect.
SELECT DATE_TRUNC('HOUR', CAST("sales"."sold_at" AS TIMESTAMP)) AS "thr:sold_at:ok", COUNT(*) FROM "sales" GROUP BY 1
----
as duckdb

SELECT CAST(TRUNC(EXTRACT(YEAR FROM "day")) AS INTEGER), (1 + CAST(EXTRACT(DOW FROM "day") AS INTEGER)),
  CAST(TRUNC(EXTRACT(DOY FROM "day")) AS INTEGER) FROM "sales"
----
as duckdb

SELECT CAST((DATE_TRUNC('DAY', CAST("day" AS DATE)) + (-EXTRACT(DOW FROM "day") * INTERVAL '1 DAY')) AS DATE),
  "sold_at" + "id" * INTERVAL '1 MONTH' FROM "sales"
----
as duckdb

SELECT "id" FROM "sales" WHERE ("sold_at" >= (TIMESTAMP '2024-01-01 12:00:00.000')) AND ("day" <= (DATE '2024-01-25'))
  AND (STRPOS(CAST(LOWER(CAST("region" AS TEXT)) AS TEXT), CAST('nor' AS TEXT)) > 0)
----
as duckdb

-- The SQL-92 dialect, with JDBC escapes.
SELECT {fn CONVERT({fn TRUNCATE(EXTRACT(YEAR FROM {fn TIMESTAMPADD(SQL_TSI_DAY,
  {fn CONVERT((-1 * ({fn DAYOFWEEK("day")} - 1)), SQL_BIGINT)}, {fn CONVERT("day", SQL_DATE)})}), 0)}, SQL_BIGINT)} AS "yr",
  COUNT(*) FROM "sales" GROUP BY 1 ORDER BY 1
----
2023|18
2024|22

SELECT COUNT(*) FROM {oj "sales" LEFT OUTER JOIN "regions" ON ("sales"."region" = "regions"."region")}
WHERE {fn LOCATE('n', {fn LCASE({fn IFNULL("manager", '')})})} > 0 AND "day" >= {d '2024-01-01'}
  AND "sold_at" < {ts '2024-01-02 00:00:00'}
----
10
