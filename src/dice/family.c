#include "ludex/dice/family.h"

#include "ludex/base/number.h"
#include "ludex/dice/burnside.h"
#include "ludex/dice/classes.h"
#include "ludex/dice/options.h"
#include "ludex/dice/verify.h"

enum { BYTES_PER_CLASS = 250 };

static bool plan_dice(const Arguments *arguments, Plan *plan, Error *error) {
    DiceChoice choice;
    if (!dice_choose(arguments, &choice, error)) return false;
    buffer_add_text(&plan->completeness, "Complete for each die listed");
    for (int i = 0; i < choice.count; i++) {
        const Die die = choice.dice[i];
        buffer_printf(&plan->completeness, "%s %s %s (%s)", i ? "," : ":", die.solid->name,
                      style_name(die.style), with_commas(die_classes(die)).text);
        plan->bytes += (double)die_classes(die) * BYTES_PER_CLASS;
    }
    buffer_add_char(&plan->completeness, '.');
    return true;
}

static bool store_rotations(const Solid *solid, Store *store, Error *error) {
    for (int i = 0; i < solid->order; i++) {
        const Symmetry *rotation = &solid->rotations[i];
        AUTO(buffer_free) Buffer label = {0}, cycles = {0};
        rotation_label(solid, rotation, &label);
        symmetry_cycles(solid, rotation, &cycles);
        if (!buffer_check(&label, error) || !buffer_check(&cycles, error)) return false;
        if (!STORE_ROW(store, "dice_rotation_rows", error, {"solid", cell_text(solid->name)},
                       {"label", cell_buffer(&label)},
                       {"rotation", cell_text(solid->kinds[rotation->kind].name)},
                       {"cycles", cell_buffer(&cycles)}))
            return false;
    }
    return true;
}

static bool store_line_markings(Store *store, Error *error) {
    const Die die = {solid_get(SOLID_D6), STYLE_LINE};
    const int faces = die.solid->faces;
    for (int bits = 0; bits < 1 << faces; bits++) {
        Marking marking = {{0}};
        for (int face = 0; face < faces; face++)
            marking.marks[face] = (uint8_t)(bits >> (faces - 1 - face) & 1);
        const Marking canonical = marking_canonical(die, &marking);
        AUTO(buffer_free) Buffer marks = {0}, label = {0};
        marking_format(die, &marking, &marks);
        marking_label(die, &canonical, &label);
        if (!buffer_check(&marks, error) || !buffer_check(&label, error)) return false;
        if (!STORE_ROW(store, "dice_line_marking_rows", error, {"marks", cell_buffer(&marks)},
                       {"label", cell_buffer(&label)}))
            return false;
    }
    return true;
}

static const Column marking_columns[] = {MARKING_COLUMNS};

/* A sink that stores each cell of a class under the name of its column. */
typedef struct {
    Sink sink;
    Store *store;
} ClassStore;

static bool store_class(Sink *sink, const Cell *cells, Error *error) {
    Store *store = ((ClassStore *)sink)->store;
    NamedCell named[COUNT_OF(marking_columns)];
    for (size_t i = 0; i < COUNT_OF(named); i++)
        named[i] = (NamedCell){marking_columns[i].name, cells[i]};
    return store->add(store, "dice_marking_rows", named, COUNT_OF(named), error);
}

static bool store_die(Context *context, Die die, Store *store, Error *error) {
    ClassStore classes = {{.row = store_class, .width = COUNT_OF(marking_columns)}, store};
    if (!die_enumerate(context, die, &classes.sink, error)) return false;
    for (int i = 0; i < die.solid->kind_count; i++) {
        const RotationKind *kind = &die.solid->kinds[i];
        const int64_t fixed = die_fixed(die, &die.solid->rotations[kind->example]);
        if (!STORE_ROW(
                store, "dice_burnside_rows", error, {"solid", cell_text(die.solid->name)},
                {"style", cell_text(style_name(die.style))}, {"rotation", cell_text(kind->name)},
                {"rotations", cell_integer(kind->rotations)}, {"fixed", cell_integer(fixed)}))
            return false;
    }
    return true;
}

static bool generate_dice(Context *context, const Arguments *arguments, Store *store,
                          Error *error) {
    DiceChoice choice;
    if (!dice_choose(arguments, &choice, error)) return false;
    for (int i = 0; i < choice.count; i++)
        if (!store_die(context, choice.dice[i], store, error)) return false;
    for (SolidName name = 0; name < SOLID_COUNT; name++) {
        const Solid *solid = solid_get(name);
        if (choice_has_solid(&choice, solid) && !store_rotations(solid, store, error)) return false;
    }
    return store_line_markings(store, error);
}

static const Link links[] = {
    {"dice_markings", "mirror", "dice_markings", "label"},
    {"dice_line_markings", "label", "dice_markings", "label"},
    {"dice_burnside", "solid", "dice_markings", "solid"},
    {"dice_burnside", "style", "dice_markings", "style"},
    {"dice_burnside", "solid", "dice_rotations", "solid"},
    {"dice_burnside", "rotation", "dice_rotations", "rotation"},
    {0},
};

static bool read_label(const char *text, LabelFacts *facts, Error *error) {
    if (starts_with(text, "rot_"))
        return FAIL(error, "%.80s is no rotation; the view dice_rotations lists them", text);
    Die die;
    Marking marking;
    if (!die_label_parse(text, &die, &marking, error)) return false;
    marking = marking_canonical(die, &marking);
    marking_label(die, &marking, &facts->label);
    if (die_classes(die) > MAX_CLASSES) facts->reason = "that die has too many markings to list";
    else buffer_printf(&facts->options, "--extra %s:%s", die.solid->name, style_name(die.style));
    facts->tool = "dice identify";
    return true;
}

static const Start starts[] = {
    {"The eight dice with a stroke on each face",
     EXAMPLE("query", WORD("dice_markings"), WHERE("solid", "'d6'"), WHERE("style", "'line'"),
             ON_PAGE("as", "gallery"))},
    {"The best-balanced numberings of a d8",
     EXAMPLE("query", WORD("dice_markings"), WHERE("solid", "'d8'"), WHERE("style", "'standard'"),
             FLAG("rank-by", "imbalance"))},
    {"Count dice by Burnside's lemma", {.command = "dice working"}},
    {0},
};

const Family dice_family = {
    .name = "dice",
    .summary = "The ways of marking the faces of a die, up to rotation",
    .definition = "Each face of a Platonic solid gets a mark: a stroke, an arrow, a dot in a "
                  "corner, pips or a number. Two markings are the same die when a rotation, which "
                  "moves the faces and turns the marks on them, takes one to the other. Mirror "
                  "images stay distinct.",
    .checked_against = "Burnside's lemma against the enumerated classes, and each die turned in "
                       "space by rotation matrices.",
    .version = 2,
    .options = OPTIONS(&extra_option),
    .things = "dice",
    .label_columns = "label",
    .mentions = (const Mention[]){{"die_", "dice_markings", "label"},
                                  {"rot_", "dice_rotations", "label"},
                                  {0}},
    .links = links,
    .gaps =
        (const Gap[]){
            {.views = "dice_markings dice_burnside dice_rotations",
             .more = "'ludex generate dice --extra SOLID:STYLE' adds a die of up to 10 million "
                     "classes, and 'ludex dice count', 'identify' and 'design' need no catalog"},
            {0}},
    .starts = starts,
    .emblem = EXAMPLE("draw", WORD("die_d6_line_001101")),
    .tools = dice_tools,
    .guide = &dice_guide,
    .read_label = read_label,
    .plan = plan_dice,
    .generate = generate_dice,
    .verify = dice_verify,
};
