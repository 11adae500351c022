-- Which one-solution puzzles can be built from my cubes, as they are painted?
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
-- Every repainting is in cube_puzzle_sets, so it does not matter which colour is which digit.
palette(colors) AS MATERIALIZED (
    SELECT group_concat(color, '')
    FROM (SELECT DISTINCT substr(cube, face, 1) AS color FROM typed, faces)
),
-- A second copy of a cube is no use: swapping the two would give a second solution.
owned(label, cube) AS MATERIALIZED (
    SELECT label, min(cube)
    FROM (
        SELECT cube, 'cube_' || min(
                   (instr(colors, substr(cube, substr(label, 5, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 6, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 7, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 8, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 9, 1) + 1, 1)) - 1) ||
                   (instr(colors, substr(cube, substr(label, 10, 1) + 1, 1)) - 1)) AS label
        FROM typed, palette, cube_rotations
        WHERE ludex_require(length(colors) = 4, 'the cubes must have four colours in all, not ' || colors)
        GROUP BY cube
    )
    GROUP BY label
)
SELECT puzzle, a.cube AS cube_1, b.cube AS cube_2, c.cube AS cube_3, d.cube AS cube_4
FROM cube_puzzle_sets AS s
CROSS JOIN owned AS a ON a.label = s.cube_1
CROSS JOIN owned AS b ON b.label = s.cube_2
CROSS JOIN owned AS c ON c.label = s.cube_3
CROSS JOIN owned AS d ON d.label = s.cube_4
ORDER BY 1, 2, 3, 4, 5
