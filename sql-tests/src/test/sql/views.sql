table emp: FROM (VALUES (1, 'Ann', 10, 100, DATE '2020-01-15'), (2, 'Bob', 10, 80, DATE '2021-06-01'),
  (3, 'Cy', 20, 80, DATE '2021-07-31'), (4, 'Di', 20, NULL, NULL), (5, 'Ed', NULL, 50, DATE '2023-02-28'))
  t(id, name, dept, pay, hired)

table dept: FROM (VALUES (10, 'ops'), (20, 'dev'), (30, 'law')) t(dept, title)

CREATE VIEW paid AS
  SELECT id, pay FROM emp WHERE pay > 60;

SELECT sum(paid.pay) FROM PAID
----
260

CREATE VIEW paid AS SELECT 1
----
error: 42S01

CREATE VIEW IF NOT EXISTS paid AS SELECT 1

CREATE OR REPLACE VIEW emp AS SELECT 1
----
error: A table named "emp" already exists

CREATE VIEW broken AS SELECT nothing FROM emp
----
error: 42S22

CREATE VIEW "../out" AS SELECT 1
----
error: cannot name one

CREATE TEMPORARY VIEW best (who) AS SELECT id FROM paid WHERE pay = 100

SELECT who FROM best
----
1

SHOW TABLES
----
best
dept
emp
paid

DESCRIBE best
----
who|INTEGER

-- A view sees none of the names of the query that uses it.
WITH emp AS (SELECT 1 x) SELECT count(*) FROM paid
----
3

-- A cached plan follows its views and tables.
CREATE OR REPLACE VIEW paid AS SELECT id + 10 AS id, pay FROM emp

SELECT who FROM best
----
11

table emp: SELECT 100 AS pay, 0.5 AS id

SELECT who FROM best
----
10.5

CREATE OR REPLACE VIEW paid AS SELECT * FROM best
----
error: refers to itself

DROP VIEW paid

SELECT who FROM best
----
error: In view "best"

DROP VIEW paid
----
error: 42S02

DROP VIEW IF EXISTS paid
