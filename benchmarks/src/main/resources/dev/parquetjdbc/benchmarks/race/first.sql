-- data: tpch
-- count
SELECT count(*) FROM lineitem
-- lookup
SELECT * FROM orders WHERE o_orderkey = 4000001
-- group
SELECT l_returnflag, sum(l_extendedprice * (1 - l_discount)) FROM lineitem GROUP BY 1 ORDER BY 1
-- join
SELECT c_mktsegment, sum(o_totalprice) FROM orders JOIN customer ON c_custkey = o_custkey GROUP BY 1 ORDER BY 1
-- top
SELECT o_orderkey, o_comment FROM orders WHERE o_comment LIKE '%special%' ORDER BY o_totalprice DESC, 1 LIMIT 10
