#include "ludex/dice/parse.h"

#include "ludex/base/number_parse.h"
#include "ludex/base/text.h"
#include "ludex/dice/die.h"

#include <stdio.h>

static bool take_mark(Die die, int face, Span text, Marking *marking, Error *error) {
    uint8_t marks[MAX_FACES];
    const int count = die_marks(die, marks);
    int64_t mark = -1;
    whole_parse(text.start, text.length, &mark);
    const StyleRule *rule = die_rule(die);
    const bool lies_one_way =
        rule->aims && mark >= 1 && mark <= die.solid->faces && rule->aims[mark] == AIM_NOTHING;
    if (lies_one_way) mark *= rule->number_scale; /* so its number alone will do */
    if (mark >= 0 && mark < MARK_LIMIT && memchr(marks, (int)mark, (size_t)count)) {
        marking->marks[face] = (uint8_t)mark;
        return true;
    }
    error_set(error, "face %d has '%.*s', and the marks of the style %s are", face,
              SPAN_SHOWN(text), style_name(die.style));
    for (int i = 0; i < count; i++) error_append(error, " %d", marks[i]);
    if (mark == 0 && die_is_numbered(die))
        return FAIL_ALSO(error, "; if your die starts at 0, add 1 to each number");
    return FAIL_ALSO(error, "; 'ludex dice identify --help' explains them");
}

static bool check_numbers(Die die, const Marking *marking, Error *error) {
    for (int face = 0; face < die.solid->faces; face++)
        for (int other = 0; other < face; other++) {
            const int a = mark_number(die, marking->marks[other]),
                      b = mark_number(die, marking->marks[face]);
            if (a == b)
                return FAIL(error, "faces %d and %d both have the number %d", other, face, a);
            if (die_rule(die)->opposites_sum && die.solid->opposite[face] == other &&
                a + b != die.solid->faces + 1)
                return FAIL(error,
                            "faces %d and %d are opposite, and %d + %d is not %d; check the order "
                            "of the faces, or use --style numbers",
                            other, face, a, b, die.solid->faces + 1);
        }
    return true;
}

bool marking_parse(Die die, const char *text, Marking *marking, Error *error) {
    static const char separators[] = " \t\r\n,;_[]()";
    Span pieces[MAX_FACES], rest = span_of(text), piece;
    int count = 0;
    for (; span_next(&rest, separators, &piece); count++)
        if (count < MAX_FACES) pieces[count] = piece;
    if (count == 1 && pieces[0].length <= MAX_FACES) { /* digits run together */
        piece = pieces[0];
        for (count = 0; (size_t)count < piece.length; count++)
            pieces[count] = (Span){piece.start + count, 1};
    }
    if (count != die.solid->faces)
        return FAIL(error, "a %s has %d faces, and '%.80s' has %d mark%s", die.solid->name,
                    die.solid->faces, text, count, plural(count));
    *marking = (Marking){{0}};
    for (int face = 0; face < count; face++)
        if (!take_mark(die, face, pieces[face], marking, error)) return false;
    return !die_is_numbered(die) || check_numbers(die, marking, error);
}

bool die_label_parse(const char *label, Die *die, Marking *marking, Error *error) {
    Span rest = span_of(label), parts[3];
    for (size_t i = 0; i < COUNT_OF(parts); i++) span_next(&rest, "_", &parts[i]);
    char name[200];
    snprintf(name, sizeof name, "%.*s:%.*s", SPAN_SHOWN(parts[1]), SPAN_SHOWN(parts[2]));
    return (die_parse(die, name, error) && marking_parse(*die, rest.start, marking, error)) ||
           FAIL_AT(error, "the label %.100s", label);
}
