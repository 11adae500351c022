-- cube_named_sets has the sets that were sold, in order, with their published numbers of solutions.
WITH sold (place, name, faces, solutions) AS (
    VALUES (1, 'Instant Insanity', 'ULFRBD', 8),
           (2, 'Schossow''s patent of 1900', 'UFRBLD', 8),
           (3, 'Drive Ya Crazy', 'ULFRBD', 88)
),
listed AS (SELECT row_number() OVER () AS place, name, faces, solutions FROM cube_named_sets)

SELECT CASE WHEN listed.place IS NULL THEN sold.name || ' is missing or wrong' END
FROM sold LEFT JOIN listed USING (place, name, faces, solutions)

UNION ALL

SELECT printf('%s is left over', name) FROM listed WHERE place NOT IN (SELECT place FROM sold);
