/* Rules that every command and every family must keep, checked from their descriptors. */
#include "support.h"

#include "ludex/catalog/families.h"
#include "ludex/catalog/schema.h"
#include "ludex/cli/cli.h"
#include "ludex/cli/command.h"

#include <stdio.h>

enum { MOST_FLAGS = 2048 };

static Commands commands;

static size_t list_flags(const Command *command, const Option **flags) {
    OptionGroup groups[MAX_GROUPS];
    const size_t count = command_groups(command, groups);
    size_t found = 0;
    for (size_t group = 0; group < count; group++)
        for (OptionList list = groups[group].options; list && *list; list++) flags[found++] = *list;
    return found;
}

static void a_flag_takes_a_value_everywhere_or_nowhere(void **state) {
    static const Option *flags[MOST_FLAGS];
    size_t count = 0;
    for (size_t i = 0; command_at(&commands, i); i++) {
        const size_t first = count;
        count += list_flags(command_at(&commands, i), flags + count);
        for (size_t a = first; a < count; a++)
            for (size_t b = 0; b < a; b++) {
                if (!same_text(flags[a]->name, flags[b]->name)) continue;
                if (b >= first)
                    fail_msg("%s has --%s twice", command_at(&commands, i)->usage.name,
                             flags[a]->name);
                assert_int_equal(flags[a]->kind == OPTION_FLAG, flags[b]->kind == OPTION_FLAG);
            }
    }
    assert_true(count > 100);
}

static void every_command_has_an_example_and_every_preset_is_allowed(void **state) {
    for (size_t i = 0; command_at(&commands, i); i++) {
        assert_true(starts_with(command_at(&commands, i)->usage.example.command,
                                command_at(&commands, i)->usage.name));
        const Option *flags[MOST_FLAGS];
        const size_t count = list_flags(command_at(&commands, i), flags);
        Arguments arguments = {0};
        for (size_t flag = 0; flag < count; flag++) {
            assert_non_null(flags[flag]->help);
            assert_int_equal(flags[flag]->value == NULL, flags[flag]->kind == OPTION_FLAG);
            if (flags[flag]->preset)
                OK(arguments_set(&arguments, flags[flag], span_of(flags[flag]->preset),
                                 &last_error));
        }
        arguments_free(&arguments);
    }
}

static void a_family_keeps_to_its_own_names(void **state) {
    for (size_t i = 0; families[i]; i++) {
        char prefix[NAME_SIZE];
        const bool reserved = is_one_of(families[i]->name, "dice dobble cube horse sudoku");
        snprintf(prefix, sizeof prefix, "%s%s_", reserved ? "" : "ludex_", families[i]->name);
        const Schema schema = schema_of(families[i]->name);
        assert_null(schema.unread);
        assert_in_range(schema.count, 2, MAX_OBJECTS - 1);
        for (const SchemaObject *object = schema.objects; object < schema.objects + schema.count;
             object++) {
            assert_true(starts_with(object->name, prefix));
            assert_true(object->kind != OBJECT_VIEW || object->description.length > 0);
        }
        for (const Mention *mention = families[i]->mentions; mention->view; mention++)
            assert_non_null(schema_find(&schema, mention->view));
        for (const Gap *gap = families[i]->gaps; gap && gap->views; gap++)
            for (Span rest = span_of(gap->views), view; span_next(&rest, " ", &view);) {
                char name[64];
                snprintf(name, sizeof name, "%.*s", (int)view.length, view.start);
                assert_non_null(schema_find(&schema, name));
            }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flag_takes_a_value_everywhere_or_nowhere),
        cmocka_unit_test(every_command_has_an_example_and_every_preset_is_allowed),
        cmocka_unit_test(a_family_keeps_to_its_own_names),
    };
    commands.at = ludex_commands(&commands.count, &last_error);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
