table emp: FROM (VALUES (1, 'Ann', 10, 100, DATE '2020-01-15'), (2, 'Bob', 10, 80, DATE '2021-06-01'),
  (3, 'Cy', 20, 80, DATE '2021-07-31'), (4, 'Di', 20, NULL, NULL), (5, 'Ed', NULL, 50, DATE '2023-02-28'))
  t(id, name, dept, pay, hired)

table dept: FROM (VALUES (10, 'ops'), (20, 'dev'), (30, 'law')) t(dept, title)

table shop: SELECT 1 id, {city: 'Oslo', geo: {lat: 60}} address, ['a', 'b'] tags, MAP {'k': 7} m,
  [{sku: 'x', qty: 2}, {sku: 'y', qty: 3}] lines
  UNION ALL SELECT 2, NULL, [], MAP {}, NULL

table logs/a: SELECT 1 n

table logs/b: SELECT 2 n

-- Joins.
SELECT * FROM emp JOIN dept USING (dept)
----
as duckdb

SELECT * FROM emp NATURAL RIGHT JOIN dept
----
as duckdb

SELECT dept, emp.dept, dept.*, count(*) FROM emp FULL JOIN dept USING (dept) GROUP BY ALL
----
as duckdb

SELECT a.id, b.id, title FROM emp a, emp b RIGHT JOIN dept d ON b.dept = d.dept WHERE a.id = 1
----
as duckdb

SELECT a.id, title FROM emp a LEFT JOIN (emp b JOIN dept d ON b.dept = d.dept) ON a.id = b.id + 1
----
as duckdb

SELECT * FROM dept SEMI JOIN emp USING (dept)
----
as duckdb

SELECT d.title FROM dept d ANTI JOIN emp e ON d.dept = e.dept
----
as duckdb

SELECT a.id, b.id FROM emp a ASOF LEFT JOIN emp b ON a.dept = b.dept AND a.hired > b.hired
----
as duckdb

SELECT a.id, b.id FROM emp a ASOF JOIN emp b MATCH_CONDITION (a.hired > b.hired) ON a.dept = b.dept
----
2|1

SELECT title, n FROM dept d, LATERAL (SELECT count(*) n FROM emp WHERE emp.dept = d.dept)
----
as duckdb

SELECT title, name FROM dept d LEFT JOIN LATERAL (FROM emp WHERE dept = d.dept ORDER BY id LIMIT 1) e ON true
----
as duckdb

SELECT count(*) FROM {oj dept d LEFT OUTER JOIN emp e ON d.dept = e.dept}
----
5

-- Outer columns, wherever a sub-query can stand.
SELECT dept, (SELECT title FROM dept d WHERE d.dept = e.dept), count(*) FROM emp e GROUP BY pay, dept
----
as duckdb

SELECT dept FROM emp e GROUP BY dept HAVING max(pay) > (SELECT min(pay) FROM emp WHERE dept = e.dept)
  AND EXISTS (SELECT 1 FROM dept WHERE dept = e.dept)
----
as duckdb

SELECT id FROM emp e ORDER BY (SELECT title FROM dept WHERE dept = e.dept), id
----
as duckdb

SELECT sum((SELECT count(*) FROM emp WHERE id < e.id)) FROM emp e
----
as duckdb

SELECT id, title FROM emp e LEFT JOIN dept d ON d.dept = (SELECT max(dept) FROM emp WHERE id <= e.id)
----
as duckdb

SELECT id FROM emp a WHERE EXISTS (FROM dept d WHERE EXISTS (FROM emp b WHERE b.dept = d.dept AND b.id < a.id))
----
as duckdb

SELECT id, (WITH c AS (SELECT pay FROM emp WHERE id < e.id) SELECT count(*) FROM c, c d) FROM emp e
----
as duckdb

SELECT dept, dept NOT IN (SELECT dept FROM emp), dept >= ALL (SELECT dept FROM dept), dept < ANY (SELECT dept FROM emp) FROM dept
----
as duckdb

SELECT id FROM emp WHERE (dept, pay) IN (SELECT 10, 80)
----
as duckdb

SELECT ARRAY(SELECT id FROM emp WHERE dept = d.dept ORDER BY id DESC) FROM dept d
----
as duckdb

SELECT id FROM emp WHERE id = ANY ([1, 3]) OR id IN [5]
----
as duckdb

-- Nested values.
SELECT address.city, shop.address.geo.lat, (address).CITY, address['city'], tags[1], m['k'], lines[2].qty FROM shop
----
as duckdb

SELECT address.city, count(*) FROM shop GROUP BY address.city
----
as duckdb

SELECT id, tag, n FROM shop CROSS JOIN UNNEST(tags) WITH ORDINALITY AS t(tag, n)
----
as duckdb

SELECT id, tag FROM shop LEFT JOIN UNNEST(tags) t(tag) ON true ORDER BY 1, 2
----
1|a
1|b
2|NULL

SELECT line.sku FROM shop s, UNNEST(s.lines) AS line
----
x
y

SELECT k, v FROM shop, UNNEST(m) t(k, v)
----
k|7

SELECT id, unnest(tags), unnest(lines).qty FROM shop
----
as duckdb

SELECT sum(range) FROM range(5)
----
as duckdb

-- Reshaping and sampling.
SELECT * FROM (SELECT dept, pay FROM emp) PIVOT (count(*) FOR pay IN (80, 100 AS most))
----
as duckdb

SELECT * FROM (SELECT dept, pay FROM emp) PIVOT (sum(pay) AS s, count(*) AS n FOR dept IN (10))
----
labels: 10_s|10_n

SELECT * FROM emp UNPIVOT (amount FOR what IN (dept, pay AS salary))
----
as duckdb

SELECT id, amount FROM emp UNPIVOT INCLUDE NULLS (amount FOR what IN (dept, pay))
----
as duckdb

SELECT count(e.id) FROM emp e TABLESAMPLE BERNOULLI (100) REPEATABLE (1)
----
5

SELECT count(*) FROM emp TABLESAMPLE (2 ROWS)
----
2

-- Files and what is in them.
SELECT *, _file, _row FROM logs
----
1|a.parquet|0
2|b.parquet|0

SELECT a.n FROM 'logs/a.parquet'
----
1

SELECT sum(n) FROM read_parquet('logs/*.parquet')
----
3

SELECT n FROM read_parquet(['logs/b.parquet', 'logs/a.parquet']) ORDER BY n
----
1
2

SELECT n FROM logs.b
----
2

SELECT count(*) FROM parquet_files(logs)
----
2

SELECT * FROM '../elsewhere.parquet'
----
error: 42501

SHOW TABLES
----
dept
emp
logs
shop

SELECT column_name, column_type FROM (DESCRIBE dept)
----
dept|INTEGER
title|VARCHAR

DESCRIBE SELECT pay / 2 AS half FROM emp
----
half|DOUBLE

SUMMARIZE SELECT pay, name FROM emp
----
pay|INTEGER|5|1|3|50|100|77.5
name|VARCHAR|5|0|5|Ann|Ed|NULL

EXPLAIN SELECT id FROM emp WHERE hired > '2021-01-01'
----
contains: emp
