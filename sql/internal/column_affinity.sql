-- What the column ?2 of the table ?1 turns values into, by SQLite's rules of affinity, as a CellType:
-- 0 nothing, 1 integers, 2 reals, 3 text, 4 numbers where it can.
SELECT CASE
           WHEN type LIKE '%INT%' THEN 1
           WHEN type LIKE '%CHAR%' OR type LIKE '%CLOB%' OR type LIKE '%TEXT%' THEN 3
           WHEN type LIKE '%BLOB%' OR type = '' THEN 0
           WHEN type LIKE '%REAL%' OR type LIKE '%FLOA%' OR type LIKE '%DOUB%' THEN 2
           ELSE 4
       END
FROM pragma_table_xinfo(?1)
WHERE name = ?2
