-- How many rows of the table ?1 refer to nothing, for each table that it has foreign keys to.
SELECT parent, count(*) FROM pragma_foreign_key_check(?1) GROUP BY parent
