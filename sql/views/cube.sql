CREATE VIEW cube_colorings ( -- Every way to colour a cube with up to six colours, up to rotation
    label,      -- cube_ and the least rotation's colours: bottom, front, top, back, left, right
    face_d,     -- The colour of the bottom face, from 0
    face_f,     -- The colour of the front face
    face_u,     -- The colour of the top face
    face_b,     -- The colour of the back face
    face_l,     -- The colour of the left face
    face_r,     -- The colour of the right face
    palette,    -- The highest colour plus one
    colors,     -- How many different colours it shows
    symmetries, -- How many rotations leave it looking the same, the identity included
    chiral,     -- 1 if its mirror image is another colouring
    mirror,     -- The label of its mirror image
    pairs,      -- The colours of its three pairs of opposite faces, sorted
    fit         -- 0 if every way of turning it shows the same four sides as another, so that it is in no one-solution puzzle
) AS
SELECT label, face_d, face_f, face_u, face_b, face_l, face_r, palette, colors, symmetries, chiral,
       mirror, pairs, fit
FROM cube_coloring_rows AS cube_colorings
ORDER BY code;

CREATE VIEW cube_rotations ( -- The 24 ways to turn a cube
    label,         -- rot_ and, for each face in order, the face that the rotation brings there
    turns,         -- A shortest spelling: X brings left to front, Y top to right, Z front to top; lower case turns back
    quarter_turns, -- How many quarter turns that is
    keeps_solution -- 1 if doing it to every cube of a solved row leaves the row solved
) AS
SELECT label, turns, quarter_turns, keeps_solution
FROM cube_rotation_rows AS cube_rotations
ORDER BY place;

CREATE VIEW cube_assemblies ( -- Every set of n cubes that each show all n colours, up to repainting
    label,           -- asm_ and the least sorted list of its cubes over all repaintings
    size,            -- How many cubes, and so how many colours
    solutions,       -- How many ways of turning the cubes solve it; one solution counts as 8
    graph_solutions, -- How many pairs of subgraphs with no edge in common its graph has
    subgraphs,       -- How many subgraphs take an edge from each cube and meet each colour twice; those past two are false trails
    distinct_cubes,  -- How many of its cubes differ
    orbit_size,      -- How many different sets its repaintings give
    mirror,          -- The label of the assembly with every cube mirrored
    pairs_class,     -- The least label reached by mirroring any of its cubes; all such sets have the same graph
    solution         -- One solved row, the cubes as turned; NULL if there is none
) AS
SELECT label, size, solutions, graph_solutions, subgraphs, distinct_cubes, orbit_size, mirror,
       pairs_class, solution
FROM cube_assembly_rows AS cube_assemblies
ORDER BY place;

CREATE VIEW cube_puzzles -- The one-solution puzzles of four cubes that each show all four colours; cube_all_puzzles has the rest too
AS
SELECT label, size, solutions, graph_solutions, subgraphs, distinct_cubes, orbit_size, mirror,
       pairs_class, solution
FROM cube_assembly_rows AS cube_puzzles
WHERE size = 4 AND solutions = 8
ORDER BY place;

CREATE VIEW cube_members ( -- The cubes of every assembly, a row each
    assembly, -- The assembly's label
    position, -- The cube's place in that label, from 1
    cube      -- The cube's label in cube_colorings
) AS
SELECT assembly, position, cube
FROM cube_member_rows AS cube_members
ORDER BY size, assembly, position;

CREATE VIEW cube_puzzle_sets ( -- Every repainting of each of cube_puzzles: what can be built from which cubes
    puzzle, -- The puzzle's label
    cube_1, -- The first of the four cubes, in order of label
    cube_2, -- The second cube
    cube_3, -- The third cube
    cube_4  -- The fourth cube
) AS
SELECT puzzle, cube_1, cube_2, cube_3, cube_4
FROM cube_puzzle_set_rows AS cube_puzzle_sets
ORDER BY place;

CREATE VIEW cube_named_sets ( -- Sets that have been sold, with their classes
    name,  -- What the set is called
    cubes, -- Its cubes, a letter for each colour
    faces, -- The order of the faces in cubes: D bottom, F front, U top, B back, L left, R right
    label, -- Its class in cube_assemblies
    size,
    solutions,
    pairs_class
) AS
SELECT name, cubes, faces, label, size, solutions, pairs_class
FROM cube_named_set_rows AS cube_named_sets
ORDER BY place;

CREATE VIEW cube_all_puzzles ( -- Every set of four cubes with exactly one solution, up to repainting, even if a cube lacks a colour
    label,         -- asm_ and the least sorted list of its cubes over all repaintings
    fewest_colors, -- The fewest colours that one of its cubes shows; those with 4 are cube_puzzles
    subgraphs,     -- How many subgraphs take an edge from each cube and meet each colour twice; those past two are false trails
    orbit_size,    -- How many different sets its repaintings give
    mirror,        -- The label of the puzzle with every cube mirrored
    solution,      -- The solved row, the cubes as turned
    cube_1,        -- The first cube of the label, as in cube_colorings
    cube_2,        -- The second cube
    cube_3,        -- The third cube
    cube_4         -- The fourth cube
) AS
SELECT label, fewest_colors, subgraphs, orbit_size, mirror, solution, cube_1, cube_2, cube_3, cube_4
FROM cube_all_puzzle_rows AS cube_all_puzzles
ORDER BY place;
