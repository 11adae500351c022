-- The private tables of the horse family. sql/views/horse.sql says what the columns mean.

CREATE TABLE horse_board_rows (
    label          TEXT NOT NULL,
    scratches      INTEGER NOT NULL,
    scratch_by     TEXT NOT NULL,
    steps_2        INTEGER NOT NULL,
    steps_3        INTEGER NOT NULL,
    steps_4        INTEGER NOT NULL,
    steps_5        INTEGER NOT NULL,
    steps_6        INTEGER NOT NULL,
    steps_7        INTEGER NOT NULL,
    win_2          REAL NOT NULL,
    win_3          REAL NOT NULL,
    win_4          REAL NOT NULL,
    win_5          REAL NOT NULL,
    win_6          REAL NOT NULL,
    win_7          REAL NOT NULL,
    l1             REAL NOT NULL,
    l2             REAL NOT NULL,
    kl             REAL NOT NULL,
    rank_l1        INTEGER NOT NULL,
    rank_l2        INTEGER NOT NULL,
    rank_kl        INTEGER NOT NULL,
    expected_moves REAL NOT NULL,
    expected_rolls REAL NOT NULL,
    on_frontier    INTEGER NOT NULL
);

-- For look-ups by label, and the join in horse_comparison.
CREATE UNIQUE INDEX horse_board_by_label ON horse_board_rows (label, scratches);

-- For look-ups by id. SQLite uses it only while this is the very expression in horse_boards.
CREATE UNIQUE INDEX horse_board_by_id ON horse_board_rows (
    label || '_k' || scratches || CASE scratch_by WHEN 'dice' THEN '' ELSE '_' || scratch_by END
);

-- For "the fairest boards". The rank leads so that a filter on scratches alone, which keeps half
-- the rows, reads the table in its own order instead.
CREATE INDEX horse_board_by_rank ON horse_board_rows (rank_l2, scratches);

CREATE INDEX horse_board_on_frontier ON horse_board_rows (scratches, expected_rolls) WHERE on_frontier = 1;

-- The numbers 2 to 12, with which horse_lanes spreads a board over eleven rows.
CREATE TABLE horse_number_rows (
    horse INTEGER PRIMARY KEY
);

CREATE TABLE horse_named_board_rows (
    name           TEXT NOT NULL,
    label          TEXT NOT NULL,
    scratches      INTEGER NOT NULL,
    scratch_by     TEXT NOT NULL,
    total_steps    INTEGER NOT NULL,
    min_win        REAL NOT NULL,
    max_win        REAL NOT NULL,
    l1             REAL NOT NULL,
    l2             REAL NOT NULL,
    kl             REAL NOT NULL,
    expected_moves REAL NOT NULL,
    expected_rolls REAL NOT NULL,
    note           TEXT NOT NULL
);
