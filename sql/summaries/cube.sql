-- The title and opening sentences of a cube's page; src/web/page_show.c says how they are run.
SELECT 'A coloured cube' AS title;

SELECT printf('A cube in %d colour%s', colors, iif(colors = 1, '', 's')) AS title,
       printf('It looks different in %d of the 24 ways that it can lie, and it %s its mirror image.%s',
              24 / symmetries, iif(chiral, 'differs from', 'is the same as'),
              iif(fit, '', ' It can be in no puzzle that has just one solution.')) AS sentence
FROM cube_colorings
WHERE label = :label;
