-- The private tables of the dice family. sql/views/dice.sql says what the columns mean.
-- In every family, `place` is where a row stands in its view, and a unique index is a natural key.

CREATE TABLE dice_marking_rows (
    place          INTEGER PRIMARY KEY,
    label          TEXT NOT NULL CHECK (label GLOB 'die_*'),
    solid          TEXT NOT NULL,
    style          TEXT NOT NULL,
    marks          TEXT NOT NULL,
    orbit_size     INTEGER NOT NULL CHECK (orbit_size >= 1),
    symmetries     INTEGER NOT NULL CHECK (symmetries >= 1),
    chiral         INTEGER NOT NULL CHECK (chiral = (mirror <> label)),
    mirror         TEXT NOT NULL REFERENCES dice_marking_rows (label),
    parallel_pairs INTEGER CHECK (parallel_pairs BETWEEN 0 AND 3),
    opposite_sum   INTEGER CHECK (opposite_sum IN (0, 1)),
    imbalance      REAL CHECK (imbalance >= 0)
);

CREATE UNIQUE INDEX dice_marking_by_label ON dice_marking_rows (label);
CREATE UNIQUE INDEX dice_marking_by_mirror ON dice_marking_rows (mirror);

CREATE TABLE dice_burnside_rows (
    place     INTEGER PRIMARY KEY,
    solid     TEXT NOT NULL,
    style     TEXT NOT NULL,
    rotation  TEXT NOT NULL,
    rotations INTEGER NOT NULL CHECK (rotations >= 1),
    fixed     INTEGER NOT NULL CHECK (fixed >= 0),
    UNIQUE (solid, style, rotation)
);

CREATE TABLE dice_rotation_rows (
    place    INTEGER PRIMARY KEY,
    solid    TEXT NOT NULL,
    label    TEXT NOT NULL UNIQUE CHECK (label GLOB 'rot_*'),
    rotation TEXT NOT NULL,
    cycles   TEXT NOT NULL
);

CREATE TABLE dice_line_marking_rows (
    place INTEGER PRIMARY KEY,
    marks TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL REFERENCES dice_marking_rows (label)
);
