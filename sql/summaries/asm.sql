-- The title and opening sentences of the page of a set of cubes; src/web/page_show.c says how they are run.
SELECT printf('A set of %d cubes', size) AS title,
       CASE solutions
           WHEN 0 THEN 'It has no solution: no way of turning the cubes shows every colour on each long side.'
           WHEN 8 THEN 'It has one solution, which shows every colour on each long side. The solved row can lie in 8 ways.'
           ELSE printf('There are %,d ways of turning the cubes that show every colour on each long side; '
                       || 'a puzzle with one solution has 8.', solutions)
       END AS sentence
FROM cube_identify(:label);

SELECT name AS title FROM cube_named_sets WHERE label = :label;
