-- Which puzzles have the most false trails, of those whose cubes each show all four colours?
-- :top{0..} = 10  how many puzzles to give
SELECT label, subgraphs - 2 AS false_trails, solution
FROM cube_puzzles
ORDER BY subgraphs DESC, label
LIMIT :top
