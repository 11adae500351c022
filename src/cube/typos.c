/* Whether a set is one on sale, but for one face. */
#include "ludex/cube/set.h"

/* How many colours are on one face, on two and so on, which no turning or repainting changes. */
typedef struct {
    uint8_t colors_on[MAX_CUBES * FACES + 1];
} Profile;

static Profile profile_of(const Assembly *assembly) {
    int faces[MAX_CUBES] = {0};
    for (int i = 0; i < assembly->size * FACES; i++)
        faces[assembly->cubes[i / FACES].color[i % FACES]]++;
    Profile profile = {{0}};
    for (int color = 0; color < assembly->size; color++) profile.colors_on[faces[color]]++;
    return profile;
}

static bool is_same_class(const Assembly *a, const Assembly *b, bool mirror_blind) {
    const Profile first = profile_of(a), second = profile_of(b);
    if (memcmp(&first, &second, sizeof first) != 0) return false;
    return same_text(class_label(a, mirror_blind).text, class_label(b, mirror_blind).text);
}

static void note_typos_of(Context *context, const CubeSet *set, const NamedSet *named) {
    const Assembly sold = named_set_assembly(named);
    /* Opposite pairs cannot tell a cube from its mirror image. */
    const bool pairs = set->forms >> CUBE_PAIRS & 1;
    if (sold.size != set->assembly.size) return;
    Assembly mended = set->assembly;
    for (int i = 0; i < sold.size * FACES; i++) {
        uint8_t *color = &mended.cubes[i / FACES].color[i % FACES];
        const uint8_t typed = *color;
        for (*color = 0; *color < set->color_count; ++*color)
            if (*color != typed && is_same_class(&mended, &sold, pairs))
                context_note(
                    context,
                    "these are one face from %s: the %s of cube %d (%s) would be %s, not %s",
                    named->name, face_names[i % FACES], i / FACES + 1, set->typed[i / FACES],
                    set->colors[*color], set->colors[typed]);
        *color = typed;
    }
}

void note_likely_typos(Context *context, const CubeSet *set) {
    const bool heard = context->note && !context->muted;
    const bool typed = set->forms != 1U << CUBE_LABEL;
    for (const NamedSet *named = named_sets; heard && typed && named->name; named++)
        note_typos_of(context, set, named);
}
