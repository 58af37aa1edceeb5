-- data: shop
-- lists-objects: NESTED
SELECT viewed, tags FROM baskets
-- struct-objects: NESTED
SELECT address FROM baskets
-- structs-objects: NESTED
SELECT items FROM baskets
-- map-objects: NESTED
SELECT counters FROM baskets
-- lists-strings: NESTED_STRINGS
SELECT viewed, tags FROM baskets
-- struct-strings: NESTED_STRINGS
SELECT address FROM baskets
-- structs-strings: NESTED_STRINGS
SELECT items FROM baskets
-- map-strings: NESTED_STRINGS
SELECT counters FROM baskets
-- lists-arrow: ARROW
SELECT viewed, tags FROM baskets
-- struct-arrow: ARROW
SELECT address FROM baskets
-- structs-arrow: ARROW
SELECT items FROM baskets
-- map-arrow: ARROW
SELECT counters FROM baskets
