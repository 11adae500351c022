-- Which boards are fairest among those whose race takes at most so many rolls?
-- :rolls  the most rolls that a race may take on average
-- :scratches = 4  how many horses are scratched
-- :top = 5  how many boards to give
SELECT label, l2, min_win, max_win, expected_rolls
FROM horse_boards
WHERE scratches = :scratches AND expected_rolls <= :rolls
ORDER BY rank_l2
LIMIT :top * ludex_require(typeof(:rolls) <> 'text', 'rolls must be a number, not ' || :rolls)
           * ludex_require(:scratches IN (SELECT scratches FROM horse_frontier),
                           'the catalog has no boards for ' || :scratches || ' scratches')
