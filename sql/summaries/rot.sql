-- The title and opening sentences of a rotation's page; src/web/page_show.c says how they are run.
SELECT 'A rotation of the cube' AS title,
       printf('It takes %d quarter turn%s.', quarter_turns, iif(quarter_turns = 1, '', 's')) AS sentence
FROM cube_rotations
WHERE label = :label;

SELECT printf('A rotation of the %s: %s', solid, rotation) AS title,
       printf('It moves the faces in the cycles %s.', cycles) AS sentence
FROM dice_rotations
WHERE label = :label;
