-- The private table of the sudoku family. sql/views/sudoku.sql says what the columns mean.

CREATE TABLE sudoku_puzzle_rows (
    place      INTEGER PRIMARY KEY,
    label      TEXT NOT NULL CHECK (label GLOB 'sudoku_*'),
    puzzle     TEXT NOT NULL CHECK (length(puzzle) = 81),
    solution   TEXT NOT NULL CHECK (length(solution) = 81),
    clues      INTEGER NOT NULL CHECK (clues BETWEEN 17 AND 81),
    grade      TEXT NOT NULL,
    grade_rank INTEGER NOT NULL CHECK (grade_rank BETWEEN 1 AND 15),
    level      TEXT NOT NULL,
    hardest    TEXT NOT NULL,
    steps      INTEGER NOT NULL CHECK (steps > 0)
);

CREATE UNIQUE INDEX sudoku_puzzle_by_label ON sudoku_puzzle_rows (label);
