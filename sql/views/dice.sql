CREATE VIEW dice_markings ( -- Every different die of each solid and style, up to rotation
    label,          -- The solid, the style and the least list of marks over all rotations
    solid,          -- d4, d6, d8, d10, d12 or d20
    style,          -- line, diagonal, arrow, corner, pips, numbers or standard
    marks,          -- The mark on each face, as a JSON array; a d6 runs bottom, front, top, back, left, right
    orbit_size,     -- How many different markings its rotations give
    symmetries,     -- How many rotations leave it looking the same, the identity included
    chiral,         -- 1 if its mirror image is another die
    mirror,         -- The label of its mirror image
    parallel_pairs, -- How many pairs of opposite faces have parallel strokes; NULL unless the style is line
    opposite_sum,   -- 1 if opposite faces sum to one more than the number of faces; NULL without numbers
    imbalance       -- How far the high numbers gather on one side, 0 being even; NULL without numbers
) AS
SELECT label, solid, style, marks, orbit_size, symmetries, chiral, mirror, parallel_pairs, opposite_sum,
       imbalance
FROM dice_marking_rows AS dice_markings
ORDER BY place;

CREATE VIEW dice_burnside ( -- Burnside's table: sum(rotations * fixed) / sum(rotations) counts the dice
    solid,
    style,
    rotation,  -- The kind of rotation, by its angle and its axis
    rotations, -- How many rotations are of this kind
    fixed      -- How many markings each of them leaves looking the same
) AS
SELECT solid, style, rotation, rotations, fixed
FROM dice_burnside_rows AS dice_burnside
ORDER BY place;

CREATE VIEW dice_rotations ( -- Every rotation of each solid
    solid,
    label,    -- For each face in order, the face that the rotation brings there
    rotation,
    cycles    -- Where each face moves: in (1 5 3 4), 1 goes to 5, 5 to 3, 3 to 4 and 4 to 1
) AS
SELECT solid, label, rotation, cycles
FROM dice_rotation_rows AS dice_rotations
ORDER BY place;

CREATE VIEW dice_line_markings ( -- All 64 ways to draw a stroke on each face of a d6, each with its die
    marks, -- For each face, 0 if its stroke runs towards its lowest-numbered neighbour, else 1
    label  -- The die in dice_markings that this marking is a rotation of
) AS
SELECT marks, label
FROM dice_line_marking_rows AS dice_line_markings
ORDER BY place;
