#include "ludex/cube/set.h"

#include "ludex/base/nearest.h"
#include "ludex/cube/set_file.h"

static bool check_set(const CubeSet *set, Error *error) {
    const int size = set->assembly.size;
    if (size < 2)
        return FAIL(error, "a puzzle has 2 to %d cubes, and this has %d", MAX_CUBES, size);
    if (set->color_count <= size) return true;
    error_set(error, "%d cubes may have at most %d colours, and these have %d", size, size,
              set->color_count);
    for (int color = 0; color < set->color_count; color++) {
        int faces = 0;
        for (int i = 0; i < size * FACES; i++)
            faces += set->assembly.cubes[i / FACES].color[i % FACES] == color;
        error_append(error, "%s %s (%d)", color ? "," : "; their faces:", set->colors[color],
                     faces);
    }
    return false;
}

static void tell_order(const ToolCall *call, const CubeSet *set) {
    Buffer names = {0};
    const bool labels = set->forms == 1U << CUBE_LABEL;
    for (int place = 0; place < FACES; place++) {
        buffer_separate(&names, ", ");
        buffer_add_text(&names, face_names[labels ? (Face)place : set->order.at[place]]);
    }
    context_note(call->context, "read the faces as %s (%s)%s",
                 labels ? faces_option.preset : set->order.letters, buffer_text(&names),
                 labels ? ", as labels always are" : "; --faces gives another order");
    const bool pairs = set->forms >> CUBE_PAIRS & 1;
    if (pairs && set->list)
        context_note(call->context,
                     "pairs filled those faces and their opposites in turn; they "
                     "cannot tell a cube from its mirror image, which may have another label");
    else if (pairs)
        context_note(call->context, "pairs filled those faces and their opposites in turn; they "
                                    "cannot tell a cube from its mirror "
                                    "image, so go by the solved faces rather than the turns, and "
                                    "by pairs_class rather than label");
    buffer_free(&names);
}

/* "yellow,red,..." is one cube, where "BRRRGY,RGYGBB,..." is six. A puzzle is never one cube. */
static bool is_color_words(const char *text) {
    if (strpbrk(text, "0123456789/[")) return false;
    for (Span rest = span_of(text), piece; span_next(&rest, ", ", &piece);)
        if (piece.length != FACES || piece.start[1] != upper_case(piece.start[1])) return true;
    return false;
}

static bool add_word(ToolCall *call, const char *word, CubeSet *set, Error *error) {
    if (tool_word_is_file(call, word)) return set_add_file(set, call, word, error);
    const bool alone = call->arguments->word_count == 1 && !(set->list && is_color_words(word));
    if (set_add_text(set, span_of(word), alone, error)) return true;
    Nearest nearest = nearest_to(span_of(word));
    for (const NamedSet *named = named_sets; named->name; named++)
        nearest_offer(&nearest, named->name);
    nearest_suggest(&nearest, "the set ", error);
    return tool_word_failed(call, word, error);
}

/* The set that the words name together, with quotes or without; or NULL. */
static const NamedSet *set_named_by(const ToolCall *call) {
    const Arguments *arguments = call->arguments;
    Buffer name = {0};
    for (size_t i = 0; i < arguments->word_count; i++) {
        buffer_separate(&name, " ");
        buffer_add_text(&name, arguments->words[i]);
    }
    const bool is_file = tool_word_is_file(call, buffer_text(&name));
    const NamedSet *named = is_file ? NULL : named_set_find(buffer_span(&name));
    buffer_free(&name);
    return named;
}

static bool add_words(ToolCall *call, CubeSet *set, Error *error) {
    const Arguments *arguments = call->arguments;
    const NamedSet *named = set_named_by(call);
    const bool own_order = named && !option_given(arguments, &faces_option);
    const char *letters = own_order ? named->faces : option_text(arguments, &faces_option);
    if (!face_order_parse(letters, &set->order, error)) return false;
    if (named) return set_add_text(set, span_of(named->name), true, error);
    for (size_t i = 0; i < arguments->word_count; i++)
        if (!add_word(call, arguments->words[i], set, error)) return false;
    return true;
}

bool set_read(ToolCall *call, CubeSet *set, Error *error) {
    *set = (CubeSet){0};
    if (!add_words(call, set, error) || !check_set(set, error)) return false;
    tell_order(call, set);
    return true;
}

bool set_read_list(ToolCall *call, CubeSet *set, CubeList *list, Error *error) {
    *set = (CubeSet){.list = list};
    if (!add_words(call, set, error)) return false;
    if (list->count == 0) return FAIL(error, "there is no cube here; give one such as 112301");
    tell_order(call, set);
    return true;
}
