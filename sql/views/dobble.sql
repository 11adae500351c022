CREATE VIEW dobble_decks ( -- Full Dobble decks: any two cards share exactly one symbol
    label,       -- deck_ and the order, then the plane's name unless it is desarguesian
    plane_order, -- The order q of the projective plane
    plane,       -- Which plane of that order: desarguesian is the one over the field GF(q)
    per_card,    -- Symbols on each card, q + 1
    cards,       -- Cards in the deck, q^2 + q + 1
    symbols,     -- Different symbols in the deck, as many as cards
    polynomial   -- The irreducible polynomial that GF(q) is built on; NULL for other planes
) AS
SELECT label, plane_order, plane, per_card, cards, symbols, polynomial
-- With no index the rows come as they are stored. Behind an ORDER BY, some versions of SQLite read
-- all of dobble_symbols again for each deck.
FROM dobble_deck_rows AS dobble_decks NOT INDEXED;

CREATE VIEW dobble_cards ( -- The cards of every deck, a row a card
    deck,    -- The deck's label
    card,    -- The card's number, from 1
    symbols, -- Its symbols, numbered from 1, as a JSON array
    basis    -- The two vectors that span it, in reduced echelon form; NULL if the plane has no vectors
) AS
SELECT deck, card, symbols, basis
FROM dobble_card_rows AS dobble_cards
ORDER BY place;

CREATE VIEW dobble_symbols ( -- The same in long form: a row for each symbol of each card
    deck,
    card,
    symbol, -- The symbol's number, from 1
    vector  -- Its vector in GF(q)^3, a coordinate's base-p digits being a polynomial's coefficients
) AS
SELECT label, card, symbol, vector
FROM dobble_deck_rows
JOIN dobble_slot_rows AS dobble_symbols USING (deck_id)
ORDER BY dobble_deck_rows.deck_id, card, symbol;

CREATE VIEW dobble_orders ( -- For each order from 2 to 64, whether a full deck exists
    plane_order,
    status,   -- exists, impossible, or open if nobody knows
    reason,   -- How that is known
    per_card,
    cards     -- Cards that a full deck has or would have
) AS
SELECT plane_order, status, reason, plane_order + 1, plane_order * plane_order + plane_order + 1
FROM dobble_order_rows AS dobble_orders
ORDER BY plane_order;

CREATE VIEW dobble_best ( -- The largest deck known when symbols are short, with no symbol on every card
    per_card,     -- Symbols on each card
    symbols,      -- How many symbols there are to use
    cards,        -- Cards in the largest deck known
    upper_bound,  -- No deck can have more cards than this
    optimal,      -- 1 if it meets the bound
    symbols_used, -- How many of the symbols it uses
    method,       -- How it was made
    deck          -- Its cards, as a JSON array of arrays
) AS
SELECT per_card, symbols, cards, upper_bound, optimal, symbols_used, method, deck
FROM dobble_best_rows AS dobble_best
ORDER BY per_card, symbols;
