-- The title and opening sentences of a sudoku's page; src/web/page_show.c says how they are run.
SELECT printf('%s %s sudoku with %d clues', iif(level GLOB 'e*', 'An', 'A'), level, clues) AS title,
       printf('It has one solution, which takes %d steps. The hardest technique that it needs is the %s.',
              steps, replace(hardest, '_', ' ')) AS sentence
FROM sudoku_puzzles, sudoku_rate(sudoku_puzzles.puzzle)
WHERE label = :label;
