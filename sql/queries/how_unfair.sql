-- How far is the usual board, or another, from fair for each horse?
-- :board = board_03_06_08_11_14_17  the board's label
-- :scratches = 4  how many horses are scratched
SELECT horse, steps, win, 11 * win AS times_fair, 1 / win AS one_race_in
FROM horse_lanes
WHERE label = :board AND scratches = :scratches
LIMIT -ludex_require(EXISTS (SELECT 1 FROM horse_boards WHERE label = :board AND scratches = :scratches),
                     'no board has the label ' || quote(:board) || ' and ' || :scratches
                     || ' scratches; a label is written like board_03_06_08_11_14_17')
