-- The private tables of the cube family. sql/views/cube.sql says what the columns mean.

CREATE TABLE cube_coloring_rows (
    label      TEXT PRIMARY KEY,
    face_d     INTEGER NOT NULL,
    face_f     INTEGER NOT NULL,
    face_u     INTEGER NOT NULL,
    face_b     INTEGER NOT NULL,
    face_l     INTEGER NOT NULL,
    face_r     INTEGER NOT NULL,
    palette    INTEGER NOT NULL,
    colors     INTEGER NOT NULL,
    symmetries INTEGER NOT NULL,
    chiral     INTEGER NOT NULL,
    mirror     TEXT NOT NULL,
    pairs      TEXT NOT NULL,
    fit        INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE cube_rotation_rows (
    label          TEXT NOT NULL,
    turns          TEXT NOT NULL,
    quarter_turns  INTEGER NOT NULL,
    keeps_solution INTEGER NOT NULL
);

CREATE TABLE cube_assembly_rows (
    label           TEXT NOT NULL,
    size            INTEGER NOT NULL,
    solutions       INTEGER NOT NULL,
    graph_solutions INTEGER NOT NULL,
    subgraphs       INTEGER NOT NULL,
    distinct_cubes  INTEGER NOT NULL,
    orbit_size      INTEGER NOT NULL,
    mirror          TEXT NOT NULL,
    pairs_class     TEXT NOT NULL,
    solution        TEXT
);

CREATE UNIQUE INDEX cube_assembly_by_label ON cube_assembly_rows (label);

-- The numbers 1 to 6, with which cube_members cuts a label into its cubes.
CREATE TABLE cube_position_rows (
    position INTEGER PRIMARY KEY
);

CREATE TABLE cube_puzzle_set_rows (
    puzzle TEXT NOT NULL,
    cube_1 TEXT NOT NULL,
    cube_2 TEXT NOT NULL,
    cube_3 TEXT NOT NULL,
    cube_4 TEXT NOT NULL,
    PRIMARY KEY (puzzle, cube_1, cube_2, cube_3, cube_4)
) WITHOUT ROWID;

CREATE TABLE cube_named_set_rows (
    name        TEXT NOT NULL,
    cubes       TEXT NOT NULL,
    faces       TEXT NOT NULL,
    label       TEXT NOT NULL,
    size        INTEGER NOT NULL,
    solutions   INTEGER NOT NULL,
    pairs_class TEXT NOT NULL
);
