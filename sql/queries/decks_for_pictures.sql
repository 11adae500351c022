-- Which full decks can I make with so many pictures?
-- :pictures  how many different pictures you have
SELECT label, per_card, cards, :pictures - symbols AS pictures_left
FROM dobble_decks
WHERE symbols <= :pictures AND plane = 'desarguesian'
ORDER BY cards DESC
LIMIT -ludex_require(typeof(:pictures) = 'integer', 'pictures must be a whole number, not ' || :pictures)
