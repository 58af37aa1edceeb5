table owners: FROM (VALUES (1, 2), (2, 5), (3, NULL), (4, 1)) t(id, floor)

table pets: FROM (VALUES ('Ace', 1, 2), ('Bo', 1, 7), ('Cy', 2, 5), ('Dot', 9, 0), ('Eve', NULL, 3),
  ('Fay', 3, NULL)) t(name, owner, age)

-- A term that can fail stays above the join or filter that removes the rows on which it would.
SELECT name FROM (SELECT p.name, p.age FROM pets p JOIN owners o ON p.owner = o.id WHERE o.id < 3)
  x WHERE 10 // age > 1
  ORDER BY name
----
Ace
Cy

SELECT name FROM (SELECT name, 10 // age AS share FROM pets WHERE age <> 0) x WHERE share > 1
  ORDER BY name
----
Ace
Cy
Eve

SELECT age FROM (SELECT age FROM pets GROUP BY age HAVING min(name) <> 'Dot') x WHERE 10 // age >
  1
  ORDER BY age
----
2
3
5

-- So does a constant that fails.
SELECT id FROM owners o WHERE id IN (SELECT sum(age) FROM pets p WHERE p.owner = o.id + 100
  AND p.age >= o.floor GROUP BY name HAVING CAST(32767 AS TINYINT) = 1)
UNION ALL SELECT 0
----
0

-- Filters on the padded side of an outer join.
SELECT id, name FROM owners o LEFT JOIN pets p ON p.owner = o.id WHERE p.age > 1 ORDER BY id, name
----
as duckdb

SELECT id, name FROM owners o LEFT JOIN pets p ON p.owner = o.id WHERE p.owner IS NULL
  ORDER BY id, name
----
as duckdb

SELECT id, name FROM owners o LEFT JOIN pets p ON p.owner = o.id WHERE p.age IS NULL
  ORDER BY id, name
----
as duckdb

SELECT id, name FROM owners o LEFT JOIN pets p ON p.owner = o.id AND o.floor > 2 WHERE
  coalesce(p.age, 0) < 3
  ORDER BY id, name
----
as duckdb

SELECT id, name FROM owners o FULL JOIN pets p ON p.owner = o.id WHERE p.age > 2 ORDER BY id, name
----
as duckdb

SELECT id, one FROM owners o LEFT JOIN (SELECT DISTINCT owner, 1 AS one FROM pets) p ON p.owner =
  o.id
  ORDER BY id
----
as duckdb

-- An equality in ON between two columns of the preserved side carries no filter across.
SELECT id, name FROM owners o LEFT JOIN pets p ON p.age > o.id AND o.id = o.floor WHERE o.floor > 1
----
as duckdb

-- Filters do not pass limits, grand totals or other partitions' rows.
SELECT name FROM (SELECT * FROM pets ORDER BY name LIMIT 3) x WHERE age > 2 ORDER BY name
----
as duckdb

SELECT * FROM (SELECT owner, count(*) AS n FROM pets GROUP BY ROLLUP (owner)) x WHERE owner IS
  NULL
  ORDER BY n
----
as duckdb

SELECT * FROM (SELECT name, owner, count(*) OVER (PARTITION BY owner) AS n FROM pets) x WHERE
  owner = 1 AND name = 'Ace'
----
as duckdb

SELECT count(*), max(age) FROM pets WHERE 1 = 0
----
as duckdb

-- Factors of an OR.
SELECT id, name FROM owners o, pets p WHERE (p.owner = o.id AND age = 2) OR (o.id = p.owner AND
  floor = 5)
  ORDER BY id, name
----
as duckdb

-- A WITH item gives the same rows to each use.
WITH r AS (SELECT id, random() AS x FROM owners) SELECT count(*) FROM r a JOIN r b ON a.id = b.id
  AND a.x = b.x
----
as duckdb

WITH n AS (SELECT owner, count(*) AS pets FROM pets GROUP BY owner) SELECT a.pets, b.pets FROM n
  a, n b WHERE a.owner = 1 AND b.owner = 2
----
as duckdb

SELECT count(*) FROM (SELECT random() AS x FROM owners) r WHERE x <> x
----
as duckdb

-- Scalar aggregates over one table.
SELECT (SELECT count(*) FROM pets WHERE age > 2), (SELECT sum(age) FROM pets WHERE owner = 1),
  (SELECT max(name) FROM pets WHERE age > 100)
----
as duckdb

-- A sub-query's order is kept.
SELECT name FROM (SELECT name FROM pets ORDER BY age DESC NULLS LAST, name) x
----
Bo
Cy
Eve
Ace
Dot
Fay

SELECT string_agg(name, '') FROM (SELECT name FROM pets ORDER BY name DESC) x
----
as duckdb

-- Set operations treat NULLs as equal, and ALL counts copies.
SELECT owner FROM pets INTERSECT SELECT floor FROM owners ORDER BY 1
----
as duckdb

SELECT owner FROM pets EXCEPT SELECT id FROM owners ORDER BY 1
----
as duckdb

SELECT owner FROM pets EXCEPT ALL SELECT id FROM owners ORDER BY 1
----
as duckdb

SELECT owner FROM pets INTERSECT ALL SELECT owner FROM pets WHERE age <> 0 ORDER BY 1
----
as duckdb

SELECT owner, age > 2, grouping(owner, age > 2), count(*) FROM pets GROUP BY CUBE (owner, age > 2)
  ORDER BY 3, 1, 2
----
as duckdb

-- A join written first guards a key that can fail, though the other join would be cheaper to do first.
SELECT count(*) FROM (VALUES (1, '7'), (2, 'seven'), (1, '8')) a(kind, text) JOIN (SELECT range % 2 AS id FROM range(1000)) k ON a.kind = k.id JOIN (VALUES (7)) o(n) ON CAST(a.text AS INTEGER) = o.n
----
500

SELECT count(*) FROM (VALUES (1, '7'), (2, 'seven'), (1, '8')) a(kind, text) SEMI JOIN (SELECT range % 2 AS id FROM range(1000)) k ON a.kind = k.id WHERE CAST(a.text AS INTEGER) = (SELECT max(range) FROM range(8))
----
1

SELECT count(*) FROM (SELECT range % 3 AS kind, CASE WHEN range % 3 = 2 THEN 'x' ELSE '7' END AS text FROM range(3000)) a JOIN (VALUES (0), (1)) k(id) ON a.kind = k.id JOIN (VALUES (1, 7)) o(id, n) ON o.id = k.id AND CAST(a.text AS INTEGER) = o.n
----
1000

SELECT count(*) FROM (VALUES (1, '7'), (1, 'seven')) a(kind, text) JOIN (VALUES (1)) k(id) ON a.kind = k.id JOIN (VALUES (7)) o(n) ON CAST(a.text AS INTEGER) = o.n
----
error: Cannot cast 'seven'
