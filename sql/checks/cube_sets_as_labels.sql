-- cube_puzzle_sets with the four cubes of each row spelt as a label is, for the verifier to read.
-- The foreign keys make sure that each is a cube's label.
SELECT puzzle, 'asm' || replace(cube_1 || cube_2 || cube_3 || cube_4, 'cube', '') AS cubes
FROM cube_puzzle_sets;
