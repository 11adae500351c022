-- The private table of the sudoku family. sql/views/sudoku.sql says what the columns mean.

CREATE TABLE sudoku_puzzle_rows (
    label      TEXT NOT NULL,
    puzzle     TEXT NOT NULL,
    solution   TEXT NOT NULL,
    clues      INTEGER NOT NULL,
    grade      TEXT NOT NULL,
    grade_rank INTEGER NOT NULL
);

CREATE UNIQUE INDEX sudoku_puzzle_by_label ON sudoku_puzzle_rows (label);
