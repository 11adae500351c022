-- Each card's rows of dobble_symbols, in order, are its list in dobble_cards; there are no others.
WITH listed AS (
    SELECT deck, card, '[' || group_concat(symbol) || ']' AS symbols
    FROM dobble_symbols
    GROUP BY deck, card
)

SELECT CASE WHEN listed.deck IS NULL
            THEN printf('%s, card %d differs', cards.deck, cards.card) END
FROM dobble_cards AS cards LEFT JOIN listed USING (deck, card, symbols)

UNION ALL

SELECT 'there are rows left over'
WHERE (SELECT count(*) FROM listed) > (SELECT count(*) FROM dobble_cards);
