-- The private tables of the dice family. sql/views/dice.sql says what the columns mean.

CREATE TABLE dice_marking_rows (
    label          TEXT NOT NULL,
    solid          TEXT NOT NULL,
    style          TEXT NOT NULL,
    marks          TEXT NOT NULL,
    orbit_size     INTEGER NOT NULL,
    symmetries     INTEGER NOT NULL,
    chiral         INTEGER NOT NULL,
    mirror         TEXT NOT NULL,
    parallel_pairs INTEGER,
    opposite_sum   INTEGER,
    imbalance      REAL
);

CREATE UNIQUE INDEX dice_marking_by_label ON dice_marking_rows (label);

CREATE TABLE dice_burnside_rows (
    solid     TEXT NOT NULL,
    style     TEXT NOT NULL,
    rotation  TEXT NOT NULL,
    rotations INTEGER NOT NULL,
    fixed     INTEGER NOT NULL
);

CREATE TABLE dice_rotation_rows (
    solid    TEXT NOT NULL,
    label    TEXT NOT NULL,
    rotation TEXT NOT NULL,
    cycles   TEXT NOT NULL
);

CREATE TABLE dice_line_marking_rows (
    marks TEXT NOT NULL,
    label TEXT NOT NULL
);
