-- data: shop
-- all
SELECT * FROM stores
-- count
SELECT count(*) FROM stores
-- lookup
SELECT name, opened FROM stores WHERE id = $RUN
-- group
SELECT region, count(*), max(opened) FROM stores WHERE id > $RUN GROUP BY region ORDER BY region
-- join
SELECT a.name, b.name FROM stores a JOIN stores b ON b.id = a.id + $RUN ORDER BY a.id LIMIT 10
