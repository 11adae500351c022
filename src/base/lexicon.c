#include "ludex/base/lexicon.h"

#include "ludex/base/memory.h"

#include <uninorm.h>

uint64_t fnv1a(Span bytes) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (size_t i = 0; i < bytes.length; i++)
        hash = (hash ^ (unsigned char)bytes.start[i]) * UINT64_C(0x100000001B3);
    return hash;
}

/* A slot holds one more than a word's number. */
static int *slot_of(const Lexicon *lexicon, Span word) {
    const uint64_t hash = fnv1a(word);
    for (size_t slot = (size_t)(hash ^ hash >> 32);; slot++) {
        int *entry = &lexicon->table[slot & (lexicon->slots - 1)];
        if (*entry == 0) return entry;
        const Span known = lexicon_word(lexicon, *entry - 1);
        if (known.length == word.length && memcmp(known.start, word.start, word.length) == 0)
            return entry;
    }
}

int lexicon_add(Lexicon *lexicon, Span word, Error *error) {
    if (2 * (size_t)lexicon->count >= lexicon->slots) {
        free(lexicon->table);
        lexicon->slots = lexicon->slots ? 2 * lexicon->slots : 256;
        if (!(lexicon->table = allocate(lexicon->slots, sizeof(int), error))) return -1;
        for (int i = 0; i < lexicon->count; i++)
            *slot_of(lexicon, lexicon_word(lexicon, i)) = i + 1;
    }
    int *entry = slot_of(lexicon, word);
    if (*entry != 0) return *entry - 1;
    buffer_add(&lexicon->text, word.start, word.length);
    buffer_add_char(&lexicon->text, '\0');
    if (!buffer_check(&lexicon->text, error) ||
        !grow(&lexicon->starts, &lexicon->capacity, (size_t)lexicon->count + 2, sizeof(size_t),
              error))
        return -1;
    *entry = ++lexicon->count;
    lexicon->starts[lexicon->count] = lexicon->text.length;
    return lexicon->count - 1;
}

/* A soft hyphen, a space of no width, or the choice between an emoji and its plain form. */
static bool is_unseen(int32_t c) { return c == 0xAD || c == 0x200B || c == 0xFE0E || c == 0xFE0F; }

int lexicon_add_folded(Lexicon *lexicon, Span word, Error *error) {
    enum { NO_BREAK_SPACE = 0xA0 };
    Buffer plain = {0};
    while (word.length > 0) {
        const char *start = word.start;
        const int32_t c = utf8_next(&word);
        if (c == NOT_A_CHARACTER) buffer_add_char(&plain, *start);
        else if (!is_unseen(c)) utf8_add(&plain, c == NO_BREAK_SPACE ? ' ' : character_lower(c));
    }
    size_t length = 0;
    char *folded = (char *)u8_normalize(UNINORM_NFC, (const uint8_t *)buffer_text(&plain),
                                        plain.length, NULL, &length);
    plain.failed |= !folded;
    const int number = buffer_check(&plain, error)
                           ? lexicon_add(lexicon, (Span){folded ? folded : "", length}, error)
                           : -1;
    free(folded);
    buffer_free(&plain);
    return number;
}

void lexicon_free(Lexicon *lexicon) {
    buffer_free(&lexicon->text);
    free(lexicon->starts);
    free(lexicon->table);
    *lexicon = (Lexicon){0};
}
