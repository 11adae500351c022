-- dobble_best runs from the three cards that the fewest symbols give up to a whole plane, and more
-- symbols never give fewer cards. There is no plane with 7 symbols a card, where the list ends with
-- the 31 cards of 6, each given a symbol of its own.
WITH RECURSIVE ends (per_card, symbols, cards) AS (
    VALUES (3, 7, 7), (4, 13, 13), (5, 21, 21), (6, 31, 31),
           (7, 62, 31), (8, 57, 57), (9, 73, 73), (10, 91, 91)
),
wanted (per_card, symbols, last) AS (
    SELECT per_card, 3 * per_card - 3, symbols FROM ends
    UNION ALL
    SELECT per_card, symbols + 1, last FROM wanted WHERE symbols < last
)

SELECT CASE WHEN cards >= lag(cards, 1, 3) OVER (PARTITION BY per_card ORDER BY symbols) THEN NULL
            ELSE printf('%d a card from %d symbols is missing, or has too few cards',
                        per_card, symbols) END
FROM wanted LEFT JOIN dobble_best USING (per_card, symbols)

UNION ALL

SELECT CASE WHEN deck IS NULL THEN printf('%d a card does not end with a whole plane', per_card) END
FROM ends LEFT JOIN dobble_best USING (per_card, symbols, cards)

UNION ALL

SELECT 'there are rows left over'
WHERE (SELECT count(*) FROM dobble_best) > (SELECT count(*) FROM wanted);
