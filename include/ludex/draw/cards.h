/* A Dobble deck that is ready to print, and its pages. */
#ifndef LUDEX_DRAW_CARDS_H
#define LUDEX_DRAW_CARDS_H

#include "ludex/dobble/pile.h"
#include "ludex/draw/plan_card.h"
#include "ludex/draw/symbols.h"

typedef struct {
    Canvas *canvas;
    Pile pile;
    const char *label;  /* of a deck that was given by it; or NULL */
    const char *folder; /* of the user's pictures; or NULL */
    Lexicon files;      /* in that folder */
    Image *images;      /* by symbol; or NULL */
    bool words;         /* the symbols are their names, not pictographs */
    bool paired; /* each is its name on some cards, and on the others its image or translation */
    CardShape shape;
    double size, bleed;
    int players;
    bool upright, black, backs;
    Random random;

    bool *forms; /* if paired: for each slot of the pile, whether it shows the second form */
    bool turned; /* as CardSheet says */
    const char *tiny_word; /* one that came out under LEAST_FONT */
} Printing;

enum { LEAST_FONT = 2 }; /* mm */

bool draw_cards(Context *context, Printing *job, Error *error);

/* A list of every symbol that is on some card: its picture, its name and its translation. */
bool draw_key(Printing *job, Error *error);

#endif
