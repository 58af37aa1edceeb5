table emp: FROM (VALUES (1, 'Ann', 10, 100, DATE '2020-01-15'), (2, 'Bob', 10, 80, DATE '2021-06-01'),
  (3, 'Cy', 20, 80, DATE '2021-07-31'), (4, 'Di', 20, NULL, NULL), (5, 'Ed', NULL, 50, DATE '2023-02-28'))
  t(id, name, dept, pay, hired)

table dept: FROM (VALUES (10, 'ops'), (20, 'dev'), (30, 'law')) t(dept, title)

-- Aliases, positions and stars.
SELECT id, pay * 2 AS twice, twice + 1 more FROM emp WHERE twice > 100 ORDER BY more DESC, 1;
----
as duckdb

SELECT -id AS id FROM emp ORDER BY id
----
as duckdb

SELECT -id AS id FROM emp ORDER BY id + 0
----
as duckdb

SELECT name FROM emp ORDER BY pay DESC NULLS FIRST, id DESC
----
as duckdb

SELECT dept, name FROM emp ORDER BY ALL DESC
----
as duckdb

SELECT * EXCLUDE (hired, pay) REPLACE (upper(name) AS name) FROM emp
----
as duckdb

SELECT e.* EXCLUDE hired, d.title FROM emp e, dept d WHERE e.dept = d.dept
----
as duckdb

FROM dept
----
as duckdb

SELECT title, FROM dept
----
as duckdb

SELECT * FROM (SELECT id, id, name FROM emp)
----
labels: id|id_1|name

SELECT "main"."emp"."id", EMP.NAME FROM "main"."emp" WHERE id = 1
----
1|Ann

SELECT ID, count(*), sum(pay), pay + 1, -pay, hired::text, 'x', pay IS NULL FROM emp GROUP BY ALL
----
labels: id|count_star()|sum(pay)|(pay + 1)|-(pay)|CAST(hired AS VARCHAR)|'x'|(pay IS NULL)

SELECT 1 WHERE 0
----
as duckdb

-- Grouping.
SELECT dept AS d, count(*) n FROM emp GROUP BY d HAVING n > 1 ORDER BY sum(pay)
----
as duckdb

SELECT dept + 1, max(pay) FROM emp GROUP BY dept + 1
----
as duckdb

SELECT dept, sum(pay) AS pay FROM emp GROUP BY 1 HAVING pay > 90
----
as duckdb

SELECT year(hired) AS hired, count(*) FROM emp GROUP BY year(hired) ORDER BY year(hired)
----
as duckdb

SELECT 1, round(avg(pay), 1) FROM emp GROUP BY 1
----
as duckdb

SELECT count(*) FROM emp GROUP BY 1.1000000000000001
----
5

SELECT count(*) FROM emp HAVING (COUNT(1) > 0)
----
as duckdb

SELECT dept, pay, count(*), grouping(dept, pay) FROM emp GROUP BY ROLLUP (dept, pay)
----
as duckdb

SELECT dept, pay, name, count(*) FROM emp GROUP BY name, CUBE (dept, pay)
----
as duckdb

SELECT dept, pay, count(*) FROM emp GROUP BY GROUPING SETS ((dept, pay), dept, dept, ())
----
as duckdb

SELECT count(*) FILTER (WHERE pay > 60), count(DISTINCT pay), string_agg(name, '' ORDER BY id DESC) FROM emp
----
as duckdb

SELECT percentile_cont(0.25) WITHIN GROUP (ORDER BY pay DESC), mode() WITHIN GROUP (ORDER BY pay) FROM emp
----
as duckdb

SELECT DISTINCT pay, pay FROM emp ORDER BY 1
----
as duckdb

SELECT DISTINCT dept FROM emp ORDER BY -dept
----
as duckdb

SELECT DISTINCT ON (dept) dept, name FROM emp ORDER BY dept, pay DESC
----
as duckdb

-- Windows.
SELECT id, sum(pay) OVER w, rank() OVER (w ORDER BY pay) FROM emp WINDOW w AS (PARTITION BY dept)
----
as duckdb

SELECT id, sum(id) OVER (ORDER BY pay GROUPS BETWEEN 1 PRECEDING AND CURRENT ROW EXCLUDE TIES) FROM emp
----
as duckdb

SELECT id, count(*) OVER (ORDER BY hired RANGE INTERVAL 3 MONTH PRECEDING) FROM emp
----
as duckdb

SELECT id, lag(pay IGNORE NULLS) OVER (ORDER BY id), count(*) FILTER (WHERE pay = 80) OVER () FROM emp
----
as duckdb

SELECT lag(pay) IGNORE NULLS OVER (ORDER BY id) FROM emp ORDER BY id DESC LIMIT 1
----
80

SELECT dept, sum(pay) / sum(sum(pay)) OVER () FROM emp GROUP BY dept
----
as duckdb

SELECT name FROM emp QUALIFY row_number() OVER (PARTITION BY dept ORDER BY id DESC) = 1
----
as duckdb

SELECT name, rank() OVER (ORDER BY pay) r FROM emp QUALIFY r < 3 ORDER BY r, id DESC
----
as duckdb

-- Every way to limit.
SELECT id FROM emp ORDER BY id LIMIT 1 + 1 OFFSET 1
----
as duckdb

SELECT id FROM emp ORDER BY id OFFSET 3 LIMIT ALL
----
as duckdb

SELECT id FROM emp ORDER BY id OFFSET 1 ROWS FETCH NEXT 2 ROWS ONLY
----
as duckdb

SELECT id FROM emp ORDER BY id FETCH FIRST ROW ONLY
----
as duckdb

SELECT id FROM emp ORDER BY id LIMIT 3, 1
----
4

SELECT TOP 1 id FROM emp ORDER BY id DESC
----
5

SELECT COUNT(*) FROM (SELECT * FROM emp LIMIT 2
) dbvrcnt
----
as duckdb

SELECT TRUE AS "_" FROM main.emp WHERE 1 <> 1 LIMIT 0
----

-- Set operations and WITH.
SELECT dept FROM emp UNION SELECT dept FROM dept ORDER BY dept DESC LIMIT 2
----
as duckdb

SELECT dept FROM emp EXCEPT ALL SELECT dept FROM dept
----
as duckdb

SELECT 1 UNION ALL SELECT 2.5 INTERSECT SELECT 2.5 UNION ALL SELECT NULL
----
as duckdb

SELECT * FROM ((SELECT id FROM emp ORDER BY id LIMIT 1) UNION ALL (SELECT 7) ORDER BY 1) t
----
as duckdb

WITH a(x) AS (SELECT id FROM emp), b AS MATERIALIZED (SELECT x + 1 y FROM a) SELECT * FROM a JOIN b ON x = y ORDER BY x
----
as duckdb

WITH emp AS (SELECT id FROM main.emp WHERE id < 3) SELECT * FROM emp
----
1
2

WITH r AS (SELECT random() x FROM emp) SELECT count(*) FROM r a JOIN r b USING (x)
----
5

WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5) SELECT sum(i) FROM n
----
as duckdb

WITH RECURSIVE n(i) AS (SELECT 0 UNION SELECT (i + 1) % 3 FROM n) FROM n
----
as duckdb

VALUES (1, 'a'), (2.5, NULL)
----
as duckdb

SELECT first_value(count(*) IGNORE NULLS) OVER (), [1, 2] @> [1], [1] && [2] FROM emp
----
as duckdb
