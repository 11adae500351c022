-- The private tables of the dobble family. sql/views/dobble.sql says what the columns mean.

CREATE TABLE dobble_deck_rows (
    deck_id     INTEGER PRIMARY KEY,
    label       TEXT NOT NULL UNIQUE,
    plane_order INTEGER NOT NULL CHECK (plane_order >= 2),
    plane       TEXT NOT NULL,
    per_card    INTEGER NOT NULL CHECK (per_card = plane_order + 1),
    cards       INTEGER NOT NULL CHECK (cards = plane_order * per_card + 1),
    symbols     INTEGER NOT NULL CHECK (symbols = cards),
    polynomial  TEXT CHECK ((polynomial IS NOT NULL) = (plane = 'desarguesian')),
    UNIQUE (plane_order, plane),
    UNIQUE (deck_id, label)
);

-- A card has its deck's label too, so that its view is of one table.
CREATE TABLE dobble_card_rows (
    place   INTEGER PRIMARY KEY,
    deck_id INTEGER NOT NULL,
    deck    TEXT NOT NULL,
    card    INTEGER NOT NULL CHECK (card >= 1),
    symbols TEXT NOT NULL,
    basis   TEXT,
    UNIQUE (deck_id, card),
    UNIQUE (deck, card),
    FOREIGN KEY (deck_id, deck) REFERENCES dobble_deck_rows (deck_id, label)
);

CREATE TABLE dobble_symbol_rows (
    deck_id INTEGER NOT NULL REFERENCES dobble_deck_rows,
    symbol  INTEGER NOT NULL CHECK (symbol >= 1),
    vector  TEXT,
    PRIMARY KEY (deck_id, symbol),
    UNIQUE (deck_id, symbol, vector)
) WITHOUT ROWID;

-- One symbol on one card. It repeats the vector, since looking that up triples the time of a scan.
CREATE TABLE dobble_slot_rows (
    deck_id INTEGER NOT NULL,
    card    INTEGER NOT NULL,
    symbol  INTEGER NOT NULL,
    vector  TEXT,
    PRIMARY KEY (deck_id, card, symbol),
    FOREIGN KEY (deck_id, card) REFERENCES dobble_card_rows (deck_id, card),
    FOREIGN KEY (deck_id, symbol) REFERENCES dobble_symbol_rows,
    FOREIGN KEY (deck_id, symbol, vector) REFERENCES dobble_symbol_rows (deck_id, symbol, vector)
) WITHOUT ROWID;

CREATE INDEX dobble_slot_by_symbol ON dobble_slot_rows (deck_id, symbol);

CREATE TABLE dobble_order_rows (
    plane_order INTEGER PRIMARY KEY CHECK (plane_order >= 2),
    status      TEXT NOT NULL CHECK (status IN ('exists', 'impossible', 'open')),
    reason      TEXT NOT NULL
);

CREATE TABLE dobble_best_rows (
    per_card     INTEGER NOT NULL,
    symbols      INTEGER NOT NULL,
    cards        INTEGER NOT NULL CHECK (cards BETWEEN 1 AND upper_bound),
    upper_bound  INTEGER NOT NULL,
    optimal      INTEGER NOT NULL CHECK (optimal = (cards = upper_bound)),
    symbols_used INTEGER NOT NULL CHECK (symbols_used BETWEEN per_card AND symbols),
    method       TEXT NOT NULL,
    deck         TEXT NOT NULL,
    PRIMARY KEY (per_card, symbols)
);
