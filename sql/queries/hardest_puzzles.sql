-- Which puzzles have the most false trails?
-- :top = 10  how many puzzles to give
SELECT label, subgraphs - 2 AS false_trails, solution
FROM cube_puzzles
ORDER BY subgraphs DESC, label
LIMIT :top
