-- Which change to one pair of lanes makes my board fairest?
-- :board = board_03_06_08_11_14_17  the board's label
-- :scratches = 4  how many horses are scratched
-- :top = 5  how many boards to give
SELECT new.label, new.l2, old.l2 AS l2_before, new.min_win, new.max_win, new.expected_rolls
FROM horse_boards AS old
CROSS JOIN horse_boards AS new
WHERE old.label = :board AND old.scratches = :scratches
  AND new.scratches = :scratches AND new.rank_l2 < old.rank_l2
  AND (new.steps_2 <> old.steps_2) + (new.steps_3 <> old.steps_3) + (new.steps_4 <> old.steps_4)
    + (new.steps_5 <> old.steps_5) + (new.steps_6 <> old.steps_6) + (new.steps_7 <> old.steps_7) = 1
ORDER BY new.rank_l2
LIMIT :top * ludex_require(EXISTS (SELECT 1 FROM horse_boards WHERE label = :board AND scratches = :scratches),
                           'no board has the label ' || quote(:board) || ' and ' || :scratches
                     || ' scratches; a label is written like board_03_06_08_11_14_17')
