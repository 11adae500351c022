-- Each symbol of each card, with its vector, the card's basis and the deck's field.
-- This makes no check itself: src/dobble/verify.c does the arithmetic.
SELECT deck, card, vector, basis, plane_order, polynomial
FROM dobble_decks
JOIN dobble_cards ON deck = label
JOIN dobble_symbols USING (deck, card)
WHERE coalesce(polynomial, basis, vector) IS NOT NULL;
