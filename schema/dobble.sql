-- The private tables of the dobble family. sql/views/dobble.sql says what the columns mean.

CREATE TABLE dobble_deck_rows (
    deck_id     INTEGER PRIMARY KEY,
    label       TEXT NOT NULL,
    plane_order INTEGER NOT NULL,
    plane       TEXT NOT NULL,
    per_card    INTEGER NOT NULL,
    cards       INTEGER NOT NULL,
    symbols     INTEGER NOT NULL,
    polynomial  TEXT
);

CREATE TABLE dobble_card_rows (
    deck_id INTEGER NOT NULL,
    card    INTEGER NOT NULL,
    symbols TEXT NOT NULL,
    basis   TEXT,
    PRIMARY KEY (deck_id, card)
) WITHOUT ROWID;

CREATE TABLE dobble_symbol_rows (
    deck_id INTEGER NOT NULL,
    symbol  INTEGER NOT NULL,
    vector  TEXT,
    PRIMARY KEY (deck_id, symbol)
) WITHOUT ROWID;

-- One symbol on one card.
CREATE TABLE dobble_slot_rows (
    deck_id INTEGER NOT NULL,
    card    INTEGER NOT NULL,
    symbol  INTEGER NOT NULL,
    PRIMARY KEY (deck_id, card, symbol)
) WITHOUT ROWID;

CREATE TABLE dobble_order_rows (
    plane_order INTEGER PRIMARY KEY,
    status      TEXT NOT NULL,
    reason      TEXT NOT NULL
);

CREATE TABLE dobble_best_rows (
    per_card     INTEGER NOT NULL,
    symbols      INTEGER NOT NULL,
    cards        INTEGER NOT NULL,
    upper_bound  INTEGER NOT NULL,
    optimal      INTEGER NOT NULL,
    symbols_used INTEGER NOT NULL,
    method       TEXT NOT NULL,
    deck         TEXT NOT NULL
);
