-- The private tables of the cube family. sql/views/cube.sql says what the columns mean.

CREATE TABLE cube_coloring_rows (
    code       INTEGER PRIMARY KEY CHECK (code = CAST(substr(label, 6) AS INTEGER)), -- its six digits as a number
    label      TEXT NOT NULL UNIQUE
               CHECK (label = 'cube_' || face_d || face_f || face_u || face_b || face_l || face_r),
    face_d     INTEGER NOT NULL,
    face_f     INTEGER NOT NULL,
    face_u     INTEGER NOT NULL,
    face_b     INTEGER NOT NULL,
    face_l     INTEGER NOT NULL,
    face_r     INTEGER NOT NULL,
    palette    INTEGER NOT NULL CHECK (palette <= 6),
    colors     INTEGER NOT NULL CHECK (colors BETWEEN 1 AND palette),
    symmetries INTEGER NOT NULL CHECK (24 % symmetries = 0),
    chiral     INTEGER NOT NULL CHECK (chiral = (mirror <> label)),
    mirror     TEXT NOT NULL REFERENCES cube_coloring_rows (label),
    pairs      TEXT NOT NULL,
    fit        INTEGER NOT NULL CHECK (fit IN (0, 1))
);

CREATE TABLE cube_rotation_rows (
    place          INTEGER PRIMARY KEY,
    label          TEXT NOT NULL UNIQUE,
    turns          TEXT NOT NULL,
    quarter_turns  INTEGER NOT NULL CHECK (quarter_turns = length(turns)),
    keeps_solution INTEGER NOT NULL CHECK (keeps_solution IN (0, 1))
);

CREATE TABLE cube_assembly_rows (
    place           INTEGER PRIMARY KEY,
    label           TEXT NOT NULL,
    size            INTEGER NOT NULL CHECK (size BETWEEN 3 AND 6),
    solutions       INTEGER NOT NULL CHECK (solutions % 8 = 0),
    graph_solutions INTEGER NOT NULL CHECK ((graph_solutions > 0) = (solutions > 0)),
    subgraphs       INTEGER NOT NULL CHECK (subgraphs >= 0),
    distinct_cubes  INTEGER NOT NULL CHECK (distinct_cubes BETWEEN 1 AND size),
    orbit_size      INTEGER NOT NULL CHECK (orbit_size >= 1),
    mirror          TEXT NOT NULL REFERENCES cube_assembly_rows (label),
    pairs_class     TEXT NOT NULL REFERENCES cube_assembly_rows (label),
    solution        TEXT CHECK ((solution IS NULL) = (solutions = 0))
);

CREATE UNIQUE INDEX cube_assembly_by_label ON cube_assembly_rows (label);

CREATE UNIQUE INDEX cube_assembly_by_mirror ON cube_assembly_rows (mirror);

CREATE INDEX cube_assembly_by_pairs ON cube_assembly_rows (pairs_class);

CREATE INDEX cube_assembly_is_puzzle ON cube_assembly_rows (place) WHERE size = 4 AND solutions = 8;

-- One cube of one assembly. The key is the order of the view, and also finds an assembly's label.
CREATE TABLE cube_member_rows (
    size     INTEGER NOT NULL,
    assembly TEXT NOT NULL REFERENCES cube_assembly_rows (label),
    position INTEGER NOT NULL CHECK (position BETWEEN 1 AND size),
    cube     TEXT NOT NULL REFERENCES cube_coloring_rows (label),
    PRIMARY KEY (size, assembly, position)
) WITHOUT ROWID;

CREATE INDEX cube_member_by_cube ON cube_member_rows (cube);

CREATE TABLE cube_puzzle_set_rows (
    place  INTEGER PRIMARY KEY,
    puzzle TEXT NOT NULL REFERENCES cube_assembly_rows (label),
    cube_1 TEXT NOT NULL REFERENCES cube_coloring_rows (label),
    cube_2 TEXT NOT NULL REFERENCES cube_coloring_rows (label),
    cube_3 TEXT NOT NULL REFERENCES cube_coloring_rows (label),
    cube_4 TEXT NOT NULL REFERENCES cube_coloring_rows (label),
    CHECK (cube_1 < cube_2 AND cube_2 < cube_3 AND cube_3 < cube_4)
);

CREATE UNIQUE INDEX cube_puzzle_set_by_cubes ON cube_puzzle_set_rows (cube_1, cube_2, cube_3, cube_4);

CREATE INDEX cube_puzzle_set_by_puzzle ON cube_puzzle_set_rows (puzzle);

CREATE INDEX cube_puzzle_set_by_cube_2 ON cube_puzzle_set_rows (cube_2);

CREATE INDEX cube_puzzle_set_by_cube_3 ON cube_puzzle_set_rows (cube_3);

CREATE INDEX cube_puzzle_set_by_cube_4 ON cube_puzzle_set_rows (cube_4);

CREATE TABLE cube_all_puzzle_rows (
    place         INTEGER PRIMARY KEY,
    label         TEXT NOT NULL,
    fewest_colors INTEGER NOT NULL CHECK (fewest_colors BETWEEN 1 AND 4),
    subgraphs     INTEGER NOT NULL CHECK (subgraphs >= 2),
    orbit_size    INTEGER NOT NULL CHECK (24 % orbit_size = 0),
    mirror        TEXT NOT NULL REFERENCES cube_all_puzzle_rows (label),
    solution      TEXT NOT NULL,
    cube_1        TEXT NOT NULL REFERENCES cube_coloring_rows (label),
    cube_2        TEXT NOT NULL REFERENCES cube_coloring_rows (label),
    cube_3        TEXT NOT NULL REFERENCES cube_coloring_rows (label),
    cube_4        TEXT NOT NULL REFERENCES cube_coloring_rows (label)
);

CREATE UNIQUE INDEX cube_all_puzzle_by_label ON cube_all_puzzle_rows (label);

CREATE UNIQUE INDEX cube_all_puzzle_by_mirror ON cube_all_puzzle_rows (mirror);

CREATE INDEX cube_all_puzzle_by_cube_1 ON cube_all_puzzle_rows (cube_1);

CREATE INDEX cube_all_puzzle_by_cube_2 ON cube_all_puzzle_rows (cube_2);

CREATE INDEX cube_all_puzzle_by_cube_3 ON cube_all_puzzle_rows (cube_3);

CREATE INDEX cube_all_puzzle_by_cube_4 ON cube_all_puzzle_rows (cube_4);

-- The labels refer to no row, since a set may be of a size that is not stored.
CREATE TABLE cube_named_set_rows (
    place       INTEGER PRIMARY KEY,
    name        TEXT NOT NULL UNIQUE,
    cubes       TEXT NOT NULL,
    faces       TEXT NOT NULL CHECK (length(faces) = 6),
    label       TEXT NOT NULL,
    size        INTEGER NOT NULL CHECK (size >= 2),
    solutions   INTEGER NOT NULL CHECK (solutions % 8 = 0),
    pairs_class TEXT NOT NULL
);
