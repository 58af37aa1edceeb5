-- data: iceberg
-- keys: ARROW
SELECT l_orderkey, l_partkey, l_suppkey, l_linenumber FROM lineitem
-- decimals-dates: ARROW
SELECT l_quantity, l_extendedprice, l_discount, l_shipdate FROM lineitem
-- short-strings: ARROW
SELECT l_returnflag, l_shipinstruct, l_shipmode FROM lineitem
-- long-strings: ARROW
SELECT l_comment FROM lineitem
-- everything: ARROW
SELECT * FROM lineitem
