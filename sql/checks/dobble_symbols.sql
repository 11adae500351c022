-- Each card's rows of dobble_symbols, in order, are its list in dobble_cards.
SELECT CASE WHEN symbols IS NOT (SELECT '[' || group_concat(symbol) || ']'
                                 FROM dobble_symbols AS slots
                                 WHERE slots.deck = cards.deck AND slots.card = cards.card)
            THEN printf('%s, card %d differs', deck, card) END
FROM dobble_cards AS cards

UNION ALL

SELECT 'there are rows left over'
WHERE (SELECT count(*) FROM dobble_symbols) > (SELECT sum(cards * per_card) FROM dobble_decks);
