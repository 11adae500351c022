-- Which full decks can I make with so many pictures?
-- :pictures{0..}  how many different pictures you have
-- The next prime power after 128 is 131, whose deck has 17,293 pictures.
SELECT printf('deck_%03d', per_card - 1) AS label, per_card, cards, :pictures - symbols_used AS pictures_left
FROM dobble_options
WHERE arg_symbols = max(7, min(:pictures, 17293)) AND symbols_used <= :pictures
  AND cards = per_card * (per_card - 1) + 1 AND symbols_used = cards
ORDER BY cards DESC
LIMIT -ludex_note(iif(:pictures >= 17293, 'larger decks exist, but ludex makes none past 129 symbols a card', NULL))
