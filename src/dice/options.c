#include "ludex/dice/options.h"

#include "ludex/base/number.h"

enum { USUAL_CLASSES = 2000 };

const Option solid_option = {.name = "solid",
                             .kind = OPTION_CHOICE,
                             .value = SOLID_NAMES,
                             .preset = "d6",
                             .help = "the shape of the die"};
const Option style_option = {.name = "style",
                             .kind = OPTION_CHOICE,
                             .value = MARK_STYLE_NAMES,
                             .help = "what is on each face"};

bool die_of_flags(const Arguments *arguments, Die *die, Error *error) {
    if (!option_text(arguments, &style_option))
        return FAIL(error, "say what is on the faces, with --style %s", MARK_STYLE_NAMES);
    return die_init(die, (SolidName)option_choice(arguments, &solid_option),
                    (MarkStyle)option_choice(arguments, &style_option), error);
}

const Option colors_option = {.name = "colors",
                              .label = "Colours",
                              .kind = OPTION_INTEGER,
                              .value = "K",
                              .least = 1,
                              .most = INT64_MAX,
                              .help = "paint the faces in up to this many colours instead"};
const Option exactly_option = {
    .name = "exactly", .label = "Every colour used", .help = "with --colors: every colour is used"};

bool painting_of_flags(const Arguments *arguments, Painting *painting, Error *error) {
    *painting =
        (Painting){.die.solid = solid_get((SolidName)option_choice(arguments, &solid_option)),
                   .colors = option_integer(arguments, &colors_option),
                   .exactly = option_given(arguments, &exactly_option)};
    if ((option_text(arguments, &style_option) != NULL) == (painting->colors > 0))
        return FAIL(error, "give either --style (%s) or --colors", MARK_STYLE_NAMES);
    if (painting->colors > 0) return true;
    if (painting->exactly) return FAIL(error, "--exactly goes with --colors");
    return die_of_flags(arguments, &painting->die, error);
}

const Option extra_option = {
    .name = "extra",
    .kind = OPTION_TEXT,
    .value = "SOLID:STYLE",
    .repeats = true,
    .help =
        "also list a d10, or a die with over 2,000 classes, up to 10 million, such as d12:arrow",
};

bool dice_choose(const Arguments *arguments, DiceChoice *choice, Error *error) {
    bool extra[MAX_FACES + 1][STYLE_COUNT] = {{false}};
    const char *text = NULL;
    for (size_t nth = 0; (text = option_nth(arguments, &extra_option, nth)); nth++) {
        Die die;
        if (!die_parse(&die, text, error)) return FAIL_AT(error, "--extra");
        if (die_classes(die) > MAX_CLASSES)
            return FAIL(error, "--extra: %s has %s classes, and the catalog lists at most %s", text,
                        with_commas(die_classes(die)).text, with_commas(MAX_CLASSES).text);
        extra[die.solid->faces][die.style] = true;
    }
    choice->count = 0;
    for (SolidName solid = 0; solid < SOLID_COUNT; solid++)
        for (MarkStyle style = 0; style < STYLE_COUNT; style++) {
            Die die;
            Error no_such_die;
            if (!die_init(&die, solid, style, &no_such_die)) continue;
            const bool usual = die.solid->regular && die_classes(die) <= USUAL_CLASSES;
            if (usual || extra[die.solid->faces][style]) choice->dice[choice->count++] = die;
        }
    return true;
}

bool choice_has_solid(const DiceChoice *choice, const Solid *solid) {
    for (int i = 0; i < choice->count; i++)
        if (choice->dice[i].solid == solid) return true;
    return solid->regular;
}
