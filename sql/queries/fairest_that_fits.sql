-- Which boards are fairest among those whose longest lane fits my plank?
-- :steps  the most steps that a lane may have: the holes between start and finish, plus one
-- :scratches = 4  how many horses are scratched
-- :top = 5  how many boards to give
SELECT label, l2, min_win, max_win, total_steps, expected_rolls
FROM horse_boards
WHERE scratches = :scratches AND steps_7 <= :steps
ORDER BY rank_l2
LIMIT :top * ludex_require(typeof(:steps) <> 'text', 'steps must be a number, not ' || :steps)
           * ludex_require(:scratches IN (SELECT scratches FROM horse_frontier),
                           'the catalog has no boards for ' || :scratches || ' scratches')
