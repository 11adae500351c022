-- Which symbol do two cards of a deck share?
-- :first{1..}  one card's number, from 1
-- :second{1..}  the other card's number
-- :deck = deck_007  the deck's label
SELECT symbol
FROM dobble_symbols
WHERE deck = :deck AND card IN (:first, :second)
GROUP BY symbol
HAVING count(*) = 2
LIMIT -ludex_require(:deck IN (SELECT label FROM dobble_decks),
    'no deck has the label ' || quote(:deck) ||
    iif(:deck GLOB 'deck_[0-9][0-9][0-9]*', ' in a catalog generated with ' || (SELECT options FROM catalog_families WHERE family = 'dobble')
        || '; ludex show ' || :deck || ' says how to add it',
        '; a label is written like deck_007'))
  * ludex_require((SELECT count(*) = 2 FROM dobble_cards WHERE deck = :deck AND card IN (:first, :second)),
    :deck || ' has no two cards ' || :first || ' and ' || :second)
