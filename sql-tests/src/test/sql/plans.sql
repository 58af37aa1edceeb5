table sales: SELECT i AS id, i % 100 AS shop, i % 7 AS day, (i % 50)::DECIMAL(9,2) AS amount,
  {'city': 'c' || i % 3, 'zip': i} AS place FROM range(50000) t(i)

table shops: SELECT i AS id, 'shop ' || i AS name, i % 5 AS region FROM range(100) t(i)

table regions: SELECT i AS id, 'region ' || i AS title FROM range(5) t(i)

-- Filters reach the scans through projections, unions, group keys and partition keys.
EXPLAIN SELECT * FROM (SELECT shop AS s, count(*) FROM sales GROUP BY shop UNION ALL SELECT id, 1 FROM shops) u WHERE s = 3
----
contains: pushed=[shop = 3]
contains: pushed=[id = 3]
lacks: Filter

EXPLAIN SELECT * FROM (SELECT shop, rank() OVER (PARTITION BY shop ORDER BY id) FROM sales) w WHERE shop = 3
----
contains: pushed=[shop = 3]

-- They pass through views.
CREATE VIEW takings AS SELECT shop AS place, sum(amount) AS total FROM sales GROUP BY shop

EXPLAIN SELECT total FROM takings WHERE place = 3
----
contains: pushed=[shop = 3]
lacks: Filter

-- They cross equalities, and come out of ORs.
EXPLAIN SELECT name FROM sales s JOIN shops h ON s.shop = h.id WHERE h.id = 3
----
contains: pushed=[shop = 3]

EXPLAIN SELECT name FROM sales s, shops h
WHERE (s.shop = h.id AND day = 1 AND region = 2) OR (s.shop = h.id AND day = 5 AND region = 4)
----
contains: pushed=[day IN (1, 5)]
contains: pushed=[region IN (2, 4)]
lacks: NestedLoopJoin

-- Outer joins become inner or anti joins.
EXPLAIN SELECT name FROM shops h LEFT JOIN sales s ON s.shop = h.id WHERE coalesce(day, 0) > 2
----
lacks: LEFT

EXPLAIN SELECT name FROM shops h LEFT JOIN sales s ON s.shop = h.id WHERE s.shop IS NULL
----
contains: ANTI build=left

-- Only the struct fields in use are read.
EXPLAIN SELECT p.city FROM (SELECT place AS p FROM sales) s WHERE p.zip = 7
----
contains: place.city
contains: pushed=[place.zip = 7]

-- A query that can have no rows reads nothing.
EXPLAIN SELECT * FROM sales s JOIN shops h ON s.shop = h.id WHERE 1 = 0
----
lacks: Scan

EXPLAIN SELECT shop, count(*) FROM sales GROUP BY shop LIMIT 0
----
lacks: Scan

-- Tables are joined by their conditions, not in the order written.
EXPLAIN SELECT count(*) FROM sales s, regions r, shops h WHERE s.shop = h.id AND h.region = r.id
----
lacks: NestedLoopJoin

-- Simple sub-queries need no copy of the outer rows, and the smaller side is kept in memory.
EXPLAIN SELECT name FROM shops h WHERE EXISTS (SELECT 1 FROM sales s WHERE s.shop = h.id AND s.day > h.region)
----
contains: SEMI build=left
lacks: Shared

EXPLAIN SELECT name FROM shops h WHERE region < (SELECT avg(day) FROM sales s WHERE s.shop = h.id)
----
contains: Aggregate keys=[shop]
lacks: Shared

EXPLAIN SELECT name FROM shops WHERE region = 1 OR id IN (SELECT shop FROM sales)
----
lacks: MARK

-- Sales are summed before their shops' names are looked up.
EXPLAIN SELECT name, sum(amount) FROM sales s JOIN shops h ON s.shop = h.id GROUP BY name
----
contains: Aggregate keys=[shop]

SELECT title, sum(amount), count(*), avg(amount), min(day), count(*) FILTER (WHERE day = 2)
FROM sales s JOIN shops h ON s.shop = h.id JOIN regions r ON r.id >= h.region GROUP BY ROLLUP (title)
----
as duckdb

SELECT name, count(amount), avg(amount) FROM shops h LEFT JOIN sales s ON s.shop = h.id + 50 GROUP BY name
----
as duckdb

SELECT name, count(*), count(s.id) FROM shops h LEFT JOIN sales s ON s.shop = h.id + 50 GROUP BY name
----
as duckdb

-- Work that a query repeats is done once.
EXPLAIN SELECT (SELECT sum(amount) FROM sales WHERE day = 1), (SELECT count(*) FROM sales WHERE day = 4)
----
contains: pushed=[day IN (1, 4)]

EXPLAIN WITH totals AS (SELECT day, sum(amount) AS total, max(id) AS latest FROM sales GROUP BY day)
SELECT a.total - b.total FROM totals a, totals b WHERE a.day = 1 AND b.day = 4
----
contains: Shared
contains: pushed=[day IN (1, 4)]
lacks: max(

-- A CASE on another table's column does not hold back the first stage of a sum.
EXPLAIN SELECT region, sum(CASE WHEN name LIKE '%7' THEN amount END) FROM sales s JOIN shops h ON s.shop = h.id GROUP BY region
----
contains: Aggregate keys=[shop]

SELECT region, sum(CASE WHEN name LIKE '%7' THEN amount END), count(CASE WHEN day = region THEN amount END),
  avg(amount) FILTER (WHERE name < 'shop 2'), count(*) FILTER (WHERE day = 3)
FROM sales s JOIN shops h ON s.shop = h.id GROUP BY region
----
as duckdb

-- A regular expression among the keys is matched once for each different text.
table visits: SELECT CASE WHEN i % 11 > 0 THEN '/shop/' || i % 30 || '/item/' || i % 900 END AS path,
  i % 3 AS device, i AS millis FROM range(60000) t(i)

EXPLAIN SELECT regexp_extract(path, '/shop/(\d+)', 1) AS shop, count(*) FROM visits GROUP BY shop
----
contains: Aggregate keys=[path]

SELECT regexp_extract(path, '/shop/(\d+)', 1) AS shop, device, count(*), count(path), avg(millis),
  max(millis) FILTER (WHERE device = 1)
FROM visits GROUP BY ROLLUP (shop, device)
----
as duckdb

SELECT regexp_replace(path, '\d+$', '') AS page, count(DISTINCT millis % 7), min(path) FROM visits GROUP BY page
----
as duckdb

-- Queries that differ only in constants share a plan, and each still gets its own answer.
SELECT id FROM sales WHERE id = 7 * 3 AND place.city <> 'c1' ORDER BY id LIMIT 5 OFFSET 0
----
21

SELECT id FROM sales WHERE id = 8 * 3 AND place.city <> 'c2' ORDER BY id LIMIT 4 OFFSET 0
----
24

SELECT id FROM sales WHERE id = 9 * 3 AND place.city <> 'c0' ORDER BY id LIMIT 3 OFFSET 0
----

SELECT id FROM sales WHERE id = 2147483647 * 3 AND place.city <> 'c1' ORDER BY id LIMIT 3 OFFSET 0
----
error: 22003

SELECT id FROM sales WHERE id = 3000000000 * 0 AND place.city <> 'c1' ORDER BY id LIMIT 3 OFFSET 0
----
0

SELECT count(*) FROM sales WHERE id < '2'
----
2

SELECT count(*) FROM sales WHERE id < '2.4'
----
3

-- Constants elsewhere are part of the plan.
SELECT id + 1, 'a' FROM sales WHERE id BETWEEN 1 AND 2 ORDER BY 1 DESC
----
3|a
2|a

SELECT id + 2, 'b' FROM sales WHERE id BETWEEN 2 AND 3 ORDER BY 1 DESC
----
5|b
4|b

SELECT count(*) FROM (SELECT DISTINCT ON (1) shop, day FROM sales) t WHERE day < 7
----
100

SELECT count(*) FROM (SELECT DISTINCT ON (2) shop, day FROM sales) t WHERE day < 8
----
7
