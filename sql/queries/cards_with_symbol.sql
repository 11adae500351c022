-- Which cards of a deck carry this symbol?
-- :symbol{1..}  the symbol's number, from 1
-- :deck = deck_007  the deck's label
SELECT c.card, c.symbols
FROM dobble_symbols AS s
JOIN dobble_cards AS c USING (deck, card)
WHERE s.deck = :deck AND s.symbol = :symbol
ORDER BY c.card
LIMIT -ludex_require(:deck IN (SELECT label FROM dobble_decks),
    'no deck has the label ' || quote(:deck) ||
    iif(:deck GLOB 'deck_[0-9][0-9][0-9]*', ' in a catalog generated with ' || (SELECT options FROM catalog_families WHERE family = 'dobble')
        || '; ludex show ' || :deck || ' says how to add it',
        '; a label is written like deck_007'))
  * ludex_require(EXISTS (SELECT 1 FROM dobble_symbols WHERE deck = :deck AND symbol = :symbol),
    :deck || ' has no symbol ' || :symbol)
