CREATE VIEW sudoku_puzzles ( -- A graded sample of sudoku that have one solution, and need every clue for that
    label,     -- sudoku_ and the 64-bit FNV-1a hash of the puzzle
    puzzle,    -- Its 81 cells, row by row, with dots for blanks
    solution,  -- Its one solution
    clues,     -- How many cells are given
    grade,     -- The hardest technique that it needs, or search if the fourteen techniques cannot finish it
    grade_rank -- That technique's number, from 1 for naked_single to 15 for search
) AS
SELECT label, puzzle, solution, clues, grade, grade_rank
FROM sudoku_puzzle_rows AS sudoku_puzzles
ORDER BY place;

CREATE VIEW sudoku_levels ( -- How hard each puzzle of the sample is, from easy to extreme
    label,
    level,   -- easy needs only singles; medium, locked candidates, pairs or triples; hard, fish, quads or wings; expert, chains; extreme, more
    hardest, -- The hardest technique in its explanation: its grade, unless that is search
    steps    -- How many steps that explanation has
) AS
SELECT label, level, hardest, steps
FROM sudoku_puzzle_rows AS sudoku_levels
ORDER BY place;
