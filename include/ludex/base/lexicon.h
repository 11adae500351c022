/* Words numbered from 0 as they first appear. Start from {0}. */
#ifndef LUDEX_BASE_LEXICON_H
#define LUDEX_BASE_LEXICON_H

#include "ludex/base/text.h"

typedef struct {
    Buffer text;    /* each word and a NUL */
    size_t *starts; /* one more than there are words */
    size_t capacity, slots;
    int count;
    int *table;
} Lexicon;

/* The word's number, new or not; -1 on failure. The second ignores letter case and what
 * cannot be seen, and keeps the word in lower case and in Unicode's form NFC. */
int lexicon_add(Lexicon *lexicon, Span word, Error *error);
int lexicon_add_folded(Lexicon *lexicon, Span word, Error *error);

/* Good until the next addition. */
static inline Span lexicon_word(const Lexicon *lexicon, int number) {
    return (Span){lexicon->text.bytes + lexicon->starts[number],
                  lexicon->starts[number + 1] - lexicon->starts[number] - 1};
}

void lexicon_free(Lexicon *lexicon);

/* The 64-bit FNV-1a hash. */
uint64_t fnv1a(Span bytes);

#endif
