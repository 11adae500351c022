-- The private tables of the horse family. sql/views/horse.sql says what the columns mean.

-- The rules under which every board is rated.
CREATE TABLE horse_rule_rows (
    scratches  INTEGER NOT NULL CHECK (scratches BETWEEN 0 AND 10),
    scratch_by TEXT NOT NULL CHECK (scratch_by IN ('dice', 'cards')),
    PRIMARY KEY (scratches, scratch_by)
) WITHOUT ROWID;

CREATE TABLE horse_board_rows (
    place          INTEGER PRIMARY KEY,
    id             TEXT NOT NULL,
    label          TEXT NOT NULL,
    scratches      INTEGER NOT NULL,
    scratch_by     TEXT NOT NULL,
    steps_2        INTEGER NOT NULL CHECK (steps_2 >= 1),
    steps_3        INTEGER NOT NULL CHECK (steps_3 >= steps_2),
    steps_4        INTEGER NOT NULL CHECK (steps_4 >= steps_3),
    steps_5        INTEGER NOT NULL CHECK (steps_5 >= steps_4),
    steps_6        INTEGER NOT NULL CHECK (steps_6 >= steps_5),
    steps_7        INTEGER NOT NULL CHECK (steps_7 >= steps_6),
    win_2          REAL NOT NULL,
    win_3          REAL NOT NULL,
    win_4          REAL NOT NULL,
    win_5          REAL NOT NULL,
    win_6          REAL NOT NULL,
    win_7          REAL NOT NULL,
    l1             REAL NOT NULL CHECK (l1 >= l2),
    l2             REAL NOT NULL CHECK (l2 >= 0),
    kl             REAL NOT NULL,
    rank_l1        INTEGER NOT NULL CHECK (rank_l1 >= 1),
    rank_l2        INTEGER NOT NULL CHECK (rank_l2 >= 1),
    rank_kl        INTEGER NOT NULL CHECK (rank_kl >= 1),
    expected_moves REAL NOT NULL CHECK (expected_moves > 0),
    expected_rolls REAL NOT NULL CHECK (expected_rolls > 0),
    on_frontier    INTEGER NOT NULL CHECK (on_frontier BETWEEN 0 AND 1),
    unscratched    INTEGER REFERENCES horse_board_rows, -- the same board with no scratches, if that is another row
    FOREIGN KEY (scratches, scratch_by) REFERENCES horse_rule_rows
);

-- The large views of boards have no ORDER BY, so every index is in the order of the rows: by the
-- rules, and then by the lanes. SQLite finds a board by looking under each set of rules in turn.
--
-- Each starts with an expression that no condition names. An index that started with scratches would
-- be taken for every join on scratches and, say, a rank, in place of one that SQLite makes for the
-- purpose, and half the table would be read for each row.
--
-- Most questions ask for l2, and having it here spares them the look into the table.
CREATE INDEX horse_board_by_label ON horse_board_rows (
    2 * scratches + (scratch_by = 'cards'), scratches, label, l2
);

CREATE UNIQUE INDEX horse_board_by_id ON horse_board_rows (2 * scratches + (scratch_by = 'cards'), id);

-- After a constant, SQLite can see that the rules narrow the search, so this serves for them alone too.
CREATE INDEX horse_board_by_lanes ON horse_board_rows (
    0, scratches, scratch_by DESC, steps_2, steps_3, steps_4, steps_5, steps_6, steps_7, l2
);

-- These are in another order, so their condition is spelt as only horse_frontier spells it.
CREATE INDEX horse_board_on_frontier ON horse_board_rows (label, scratches) WHERE on_frontier + 0 = 1;

CREATE INDEX horse_board_on_frontier_by_id ON horse_board_rows (id) WHERE on_frontier + 0 = 1;

-- The numbers 2 to 12, with which horse_lanes spreads a board over eleven rows.
CREATE TABLE horse_number_rows (
    horse INTEGER PRIMARY KEY CHECK (horse BETWEEN 2 AND 12)
);

CREATE TABLE horse_scratch_set_rows (
    place       INTEGER PRIMARY KEY,
    scratches   INTEGER NOT NULL,
    scratch_by  TEXT NOT NULL,
    horses      TEXT NOT NULL,
    chance      REAL NOT NULL CHECK (chance > 0 AND chance <= 1),
    numerator   NOT NULL CHECK (typeof(numerator) IN ('integer', 'text')), -- past 64 bits, its digits
    denominator NOT NULL CHECK (typeof(denominator) IN ('integer', 'text')),
    UNIQUE (scratches, scratch_by, horses),
    FOREIGN KEY (scratches, scratch_by) REFERENCES horse_rule_rows
);

-- The label refers to no row, since a board may be longer than those stored.
CREATE TABLE horse_named_board_rows (
    place          INTEGER PRIMARY KEY,
    name           TEXT NOT NULL,
    label          TEXT NOT NULL,
    scratches      INTEGER NOT NULL,
    scratch_by     TEXT NOT NULL,
    total_steps    INTEGER NOT NULL CHECK (total_steps >= 11),
    min_win        REAL NOT NULL CHECK (min_win BETWEEN 0 AND max_win),
    max_win        REAL NOT NULL CHECK (max_win <= 1),
    l1             REAL NOT NULL CHECK (l1 >= l2),
    l2             REAL NOT NULL CHECK (l2 >= 0),
    kl             REAL NOT NULL,
    expected_moves REAL NOT NULL CHECK (expected_moves > 0),
    expected_rolls REAL NOT NULL CHECK (expected_rolls > 0),
    note           TEXT NOT NULL,
    UNIQUE (name, scratches, scratch_by),
    FOREIGN KEY (scratches, scratch_by) REFERENCES horse_rule_rows
);
