-- The title and opening sentences of a deck's page; src/web/page_show.c says how they are run.
WITH plane(plane_order) AS (SELECT CAST(substr(:label, length('deck_') + 1) AS INTEGER)),
deck(per_card, cards) AS (SELECT plane_order + 1, plane_order * (plane_order + 1) + 1 FROM plane)
SELECT printf('A deck with %d symbols a card', per_card) AS title,
       printf('It has %,d cards and as many symbols, and any two cards share exactly one symbol.', cards) AS sentence
FROM deck;

SELECT 'No renaming of the symbols turns it into the usual deck of that size.' AS sentence
FROM dobble_decks
WHERE label = :label AND plane <> 'desarguesian';
