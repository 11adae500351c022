-- Which one-solution puzzles of four cubes can be built from my cubes, as they are painted?
-- :cubes  the cubes with spaces between, each six letters or digits for bottom, front, top, back, left, right
WITH RECURSIVE
split(cube, rest) AS (
    SELECT NULL, trim(upper(replace(replace(:cubes, 'cube_', ''), ',', ' '))) || ' '
    UNION ALL
    SELECT substr(rest, 1, instr(rest, ' ') - 1), ltrim(substr(rest, instr(rest, ' ')))
    FROM split WHERE rest <> ''
),
typed(cube) AS MATERIALIZED (
    SELECT cube FROM split
    WHERE ludex_require(cube IS NULL OR length(cube) = 6, 'a cube has six faces, unlike ' || cube)
      AND cube IS NOT NULL
),
faces(face) AS (VALUES (1), (2), (3), (4), (5), (6)),
palette(colors) AS MATERIALIZED (
    SELECT group_concat(color, '')
    FROM (SELECT DISTINCT substr(cube, face, 1) AS color FROM typed, faces)
),
-- A second copy of a cube is no use: swapping the two would give a second solution.
owned(digits, cube) AS MATERIALIZED (
    SELECT digits, min(cube)
    FROM (
        SELECT cube, min(
                   (instr(colors, substr(cube, substr(label, 5, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 6, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 7, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 8, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 9, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 10, 1) + 1, 1)) - 1)) AS digits
        FROM typed, palette, cube_rotations
        WHERE ludex_require(length(colors) = 4, 'the cubes must have four colours in all, not ' || colors)
        GROUP BY cube
    )
    GROUP BY digits
),
-- A puzzle is stored in one painting, so the cubes are tried in all 24 orders of the colours.
paints(paint) AS (
    SELECT ''
    UNION ALL
    SELECT paint || (face - 1) FROM paints, faces WHERE face <= 4 AND NOT instr(paint, face - 1)
),
-- mine is a cube's six digits, which sort it, and then the cube as typed.
painted(paint, label, mine) AS MATERIALIZED (
    SELECT paint, 'cube_' || min(
               substr(paint, substr(digits, substr(label, 5, 1) + 1, 1) + 1, 1) ||
               substr(paint, substr(digits, substr(label, 6, 1) + 1, 1) + 1, 1) ||
               substr(paint, substr(digits, substr(label, 7, 1) + 1, 1) + 1, 1) ||
               substr(paint, substr(digits, substr(label, 8, 1) + 1, 1) + 1, 1) ||
               substr(paint, substr(digits, substr(label, 9, 1) + 1, 1) + 1, 1) ||
               substr(paint, substr(digits, substr(label, 10, 1) + 1, 1) + 1, 1)), digits || cube
    FROM paints, owned, cube_rotations
    WHERE length(paint) = 4
    GROUP BY paint, cube
),
found(puzzle, low_1, high_1, low_2, high_2) AS (
    SELECT p.label, min(a.mine, b.mine), max(a.mine, b.mine), min(c.mine, d.mine), max(c.mine, d.mine)
    FROM painted AS a
    CROSS JOIN cube_all_puzzles AS p ON p.cube_1 = a.label
    CROSS JOIN painted AS b ON b.paint = a.paint AND b.label = p.cube_2
    CROSS JOIN painted AS c ON c.paint = a.paint AND c.label = p.cube_3
    CROSS JOIN painted AS d ON d.paint = a.paint AND d.label = p.cube_4
)
-- The two sorted pairs are merged, so that four cubes found in two paintings give one row.
SELECT DISTINCT puzzle,
       substr(min(low_1, low_2), 7) AS cube_1,
       substr(min(max(low_1, low_2), high_1, high_2), 7) AS cube_2,
       substr(max(low_1, low_2, min(high_1, high_2)), 7) AS cube_3,
       substr(max(high_1, high_2), 7) AS cube_4
FROM found
ORDER BY 1, 2, 3, 4, 5
