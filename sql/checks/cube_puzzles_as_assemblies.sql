-- cube_all_puzzles with the columns of cube_assemblies that it leaves out because they never vary,
-- so that one verifier checks both.
SELECT *, 8 AS solutions, 1 AS graph_solutions, 4 AS distinct_cubes FROM cube_all_puzzles;
