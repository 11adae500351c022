#include "ludex/cube/set_words.h"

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
    unsigned forms = 0;
    for (int i = 0; i < set->assembly.size; i++) forms |= 1U << set->form[i];
    const bool labels = forms == 1U << CUBE_LABEL;
    for (int place = 0; place < FACES; place++) {
        buffer_separate(&names, ", ");
        buffer_add_text(&names, face_names[labels ? (Face)place : set->order.at[place]]);
    }
    context_note(call->context, "read the faces as %s (%s)%s",
                 labels ? faces_option.preset : set->order.letters, buffer_text(&names),
                 labels ? ", as labels always are" : "; --faces gives another order");
    if (forms >> CUBE_PAIRS & 1)
        context_note(call->context, "pairs filled those faces and their opposites in turn; they "
                                    "cannot tell a cube from its mirror "
                                    "image, so go by the solved faces rather than the turns, and "
                                    "by pairs_class rather than label");
    buffer_free(&names);
}

bool set_read(ToolCall *call, CubeSet *set, Error *error) {
    const Arguments *arguments = call->arguments;
    *set = (CubeSet){0};
    bool ok = face_order_parse(option_text(arguments, &faces_option), &set->order, error);
    for (size_t i = 0; ok && i < arguments->word_count; i++) {
        const char *word = arguments->words[i];
        ok = tool_word_is_file(call, word)
                 ? set_add_file(set, call, word, error)
                 : set_add_text(set, span_of(word), arguments->word_count == 1, error) ||
                       tool_word_failed(call, word, error);
    }
    ok = ok && check_set(set, error);
    if (ok) tell_order(call, set);
    return ok;
}
