-- Which cubes are in the most puzzles whose cubes each show all four colours, in any repainting?
-- :top{0..} = 10  how many cubes to give
SELECT cube, count(DISTINCT puzzle) AS puzzles
FROM (
    SELECT puzzle, cube_1 AS cube FROM cube_puzzle_sets
    UNION ALL SELECT puzzle, cube_2 FROM cube_puzzle_sets
    UNION ALL SELECT puzzle, cube_3 FROM cube_puzzle_sets
    UNION ALL SELECT puzzle, cube_4 FROM cube_puzzle_sets
)
GROUP BY cube
ORDER BY puzzles DESC, cube
LIMIT :top
