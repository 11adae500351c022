#include "ludex/horse/entry.h"

#include "ludex/base/number.h"
#include "ludex/horse/board_file.h"

enum { MOST_DICE = 4, UNSAID = -1 };

static const char brackets[] = "[](){} \t\r\n";

const Option scratches_option = {
    .name = "scratches",
    .label = "Horses scratched",
    .kind = OPTION_INTEGER,
    .value = "K",
    .preset = "4",
    .most = INT64_MAX,
    .help = "how many horses are scratched before the race",
};

const Option scratch_by_option = {
    .name = "scratch-by",
    .label = "Scratched by",
    .kind = OPTION_CHOICE,
    .value = SCRATCH_BY_NAMES,
    .preset = "dice",
    .help = "scratch the first totals rolled, or draw cards, so that every horse is as likely",
};

const Option dice_option = {
    .name = "dice",
    .kind = OPTION_TEXT,
    .value = "NdS",
    .preset = "2d6",
    .help = "the dice: up to four of them, with up to 23 totals, as in 2d12 or 3d6",
};

const Option holes_option = {
    .name = "holes",
    .label = "Numbers count holes",
    .help = "the numbers typed count the holes between start and finish, one less than the steps",
};

const Option scratched_option = {
    .name = "scratched",
    .label = "Horses that are out",
    .kind = OPTION_LIST,
    .value = "H,H...",
    .least = 1,
    .most = 63,
    .number_named = court_horse,
    .help = "these horses are out, instead of some chosen by chance",
};

static bool dice_parse(Span text, Dice *dice, Error *error) {
    int64_t count = 1, sides = 0;
    const size_t d = strcspn(text.start, "dD");
    if (d >= text.length || (d > 0 && !integer_parse(text.start, d, &count)) ||
        !integer_parse(text.start + d + 1, text.length - d - 1, &sides))
        return FAIL(error, "dice are written like 2d6, not '%.*s'", SPAN_SHOWN(text));
    if (count < 1 || count > MOST_DICE || sides < 2 || sides > MAX_HORSES ||
        count * (sides - 1) >= MAX_HORSES)
        return FAIL(error,
                    "%.*s is past the limits: 1 to %d dice, with 2 to %d totals, as 2d12 has",
                    SPAN_SHOWN(text), MOST_DICE, MAX_HORSES);
    *dice = dice_of((int)count, (int)sides);
    return true;
}

static bool read_scratched(const Arguments *arguments, Rules *rules, Error *error) {
    const Dice *dice = &rules->dice;
    const uint64_t horses = option_list(arguments, &scratched_option);
    const int least = __builtin_ctzll(horses), greatest = 63 - __builtin_clzll(horses),
              last = dice->count + dice->horses - 1;
    const int count = __builtin_popcountll(horses);
    if (least < dice->count || greatest > last)
        return FAIL(error, "--scratched: there is no horse %d; they run from %d to %d",
                    greatest > last ? greatest : least, dice->count, last);
    if (count == dice->horses) return FAIL(error, "--scratched leaves no horse to race");
    if (option_given(arguments, &scratches_option) &&
        option_integer(arguments, &scratches_option) != count)
        return FAIL(
            error,
            "--scratched names %d horse%s but --scratches says otherwise; leave --scratches out",
            count, plural(count));
    rules->out = (uint32_t)(horses >> dice->count);
    rules->scratches = 0;
    return true;
}

/* `rules` has its dice, and any scratches that an id gave, or else UNSAID. */
static bool finish_rules(const Arguments *arguments, Rules *rules, Error *error) {
    if (option_given(arguments, &scratched_option)) return read_scratched(arguments, rules, error);
    const bool from_id = rules->scratches != UNSAID;
    if (!from_id || option_given(arguments, &scratch_by_option))
        rules->scratch_by = (ScratchBy)option_choice(arguments, &scratch_by_option);
    int64_t scratches = option_integer(arguments, &scratches_option);
    if (from_id && !option_given(arguments, &scratches_option)) scratches = rules->scratches;
    if (scratches >= rules->dice.horses)
        return FAIL(error,
                    "%s scratches leave no horse of the %d to race; --scratches may be at most %d",
                    with_commas(scratches).text, rules->dice.horses, rules->dice.horses - 1);
    rules->scratches = (int)scratches;
    return true;
}

static bool start_rules(const Arguments *arguments, Rules *rules, Error *error) {
    *rules = (Rules){.scratches = UNSAID};
    if (dice_parse(span_of(option_text(arguments, &dice_option)), &rules->dice, error)) return true;
    return FAIL_AT(error, "--dice");
}

bool rules_parse(const Arguments *arguments, Rules *rules, Error *error) {
    return start_rules(arguments, rules, error) && finish_rules(arguments, rules, error);
}

/* The numbers of a board, before it is known whether they are all its lanes or half. */
typedef struct {
    const Dice *dice;
    bool holes;
    int steps[MAX_HORSES];
    int count;
} Lanes;

bool lane_parse(int horse, bool holes, Span text, int *steps, Error *error) {
    const int least = holes ? 0 : 1, most = MAX_STEPS - holes;
    const char *unit = holes ? "holes" : "steps";
    int64_t number = 0;
    if (text.length == 0) return FAIL(error, "lane %d is missing", horse);
    if (!whole_parse(text.start, text.length, &number))
        return FAIL(error, "lane %d is '%.*s', which is not a whole number of %s", horse,
                    SPAN_SHOWN(text), unit);
    if (number < least || number > most)
        return FAIL(error,
                    "lane %d has %.*s %s, and a lane has %d to %d, even if its horse is scratched",
                    horse, SPAN_SHOWN(text), unit, least, most);
    *steps = (int)number + holes;
    return true;
}

static bool add_lane(Lanes *lanes, Span text, Error *error) {
    int steps = 0;
    if (!lane_parse(lanes->dice->count + lanes->count, lanes->holes, text, &steps, error))
        return false;
    if (lanes->count < MAX_HORSES) lanes->steps[lanes->count] = steps;
    lanes->count++;
    return true;
}

static bool read_numbers(const char *text, Lanes *lanes, Error *error) {
    for (bool more = true; more;) {
        Span part = {text, strcspn(text, ",;")}, number;
        text += part.length;
        more = *text++ != '\0';
        const int before = lanes->count;
        while (span_next(&part, brackets, &number))
            if (!add_lane(lanes, number, error)) return false;
        if (more && lanes->count == before) return add_lane(lanes, span_of(""), error);
    }
    return true;
}

static bool read_label(const Arguments *arguments, Span rest, Rules *rules, Lanes *lanes,
                       Error *error) {
    const Dice flagged = rules->dice;
    rules->dice = dice_of(2, 6);
    Span part;
    span_next(&rest, "_", &part);
    for (bool first = true; span_next(&rest, "_", &part); first = false) {
        int64_t scratches = 0;
        if (first && strcspn(part.start, "dD") < part.length) {
            if (!dice_parse(part, &rules->dice, error)) return false;
        } else if (rules->scratches != UNSAID && span_is(part, "cards")) {
            rules->scratch_by = SCRATCH_BY_CARDS;
        } else if (lower_case(part.start[0]) == 'k' &&
                   integer_parse(part.start + 1, part.length - 1, &scratches) && scratches >= 0 &&
                   scratches < MAX_STEPS) {
            rules->scratches = (int)scratches;
        } else if (!add_lane(lanes, part, error)) {
            return false;
        }
    }
    if (!option_given(arguments, &dice_option)) return true;
    if (flagged.count == rules->dice.count && flagged.sides == rules->dice.sides) return true;
    return FAIL(error, "the label is of a board for %dd%d, not for --dice %dd%d", rules->dice.count,
                rules->dice.sides, flagged.count, flagged.sides);
}

static bool board_of_lanes(const Lanes *lanes, Span typed, Board *board, Error *error) {
    const Dice *dice = lanes->dice;
    if (lanes->count != dice->horses && lanes->count != dice_pairs(dice))
        return FAIL(error,
                    "the board '%.*s' has %d lane%s; for %dd%d give all %d, or the first %d of a "
                    "symmetric board",
                    SPAN_SHOWN(typed), lanes->count, plural(lanes->count), dice->count, dice->sides,
                    dice->horses, dice_pairs(dice));
    *board = board_from_half(dice, lanes->steps);
    if (lanes->count == dice->horses) memcpy(board->steps, lanes->steps, sizeof lanes->steps);
    return true;
}

bool board_parse(const Dice *dice, bool holes, const char *text, Board *board, Error *error) {
    const Span typed = span_trim(span_of(text));
    Lanes lanes = {.dice = dice, .holes = holes};
    if (!read_numbers(text, &lanes, error))
        return FAIL_AT(error, "the board '%.*s'", SPAN_SHOWN(typed));
    return board_of_lanes(&lanes, typed, board, error);
}

static bool label_parse(const Arguments *arguments, Span label, Entry *entry, Error *error) {
    Lanes lanes = {.dice = &entry->rules.dice};
    if (!read_label(arguments, label, &entry->rules, &lanes, error))
        return FAIL_AT(error, "the board '%.*s'", SPAN_SHOWN(label));
    return board_of_lanes(&lanes, label, &entry->board, error);
}

bool entry_parse(const Arguments *arguments, const char *text, Entry *entry, Error *error) {
    const Span typed = span_trim(span_of(text));
    if (!start_rules(arguments, &entry->rules, error)) return false;
    if (starts_with_any_case(typed.start, "board_")) {
        if (!label_parse(arguments, typed, entry, error)) return false;
    } else {
        const bool holes = option_given(arguments, &holes_option);
        if (!board_parse(&entry->rules.dice, holes, text, &entry->board, error)) return false;
    }
    return finish_rules(arguments, &entry->rules, error);
}

void entry_describe(const Entry *entry, Buffer *out) {
    const Rules *rules = &entry->rules;
    board_label(&rules->dice, &entry->board, out);
    if (rules->out) {
        buffer_printf(out, ", without horse%s ", plural(__builtin_popcount(rules->out)));
        option_list_format((uint64_t)rules->out << rules->dice.count, out);
        return;
    }
    buffer_printf(out, ", %d scratched", rules->scratches);
    if (rules->scratches > 0) buffer_printf(out, " by %s", scratch_by_name(rules->scratch_by));
}
