-- Which cards of a deck carry this symbol?
-- :symbol  the symbol's number, from 1
-- :deck = deck_007  the deck's label
SELECT c.card, c.symbols
FROM dobble_symbols AS s
JOIN dobble_cards AS c USING (deck, card)
WHERE s.deck = :deck AND s.symbol = :symbol
ORDER BY c.card
LIMIT -ludex_require(EXISTS (SELECT 1 FROM dobble_symbols WHERE deck = :deck AND symbol = :symbol),
                     'no deck has the label ' || quote(:deck) || ' and a symbol ' || :symbol
                     || '; a label is written like deck_007')
