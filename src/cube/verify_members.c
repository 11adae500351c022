#include "ludex/cube/verify_members.h"

#include "ludex/cube/turner.h"

enum { ASSEMBLY, POSITION, CUBE };

/* `digits` is where the cube stands in the assembly's label, from its underscore. */
static bool is_member(const Cell *row, const char *label, int position, const char *digits) {
    char cube[] = "cube_000000";
    memcpy(cube + strlen("cube"), digits, 1 + SIDES);
    return same_text(as_text(row[ASSEMBLY]), label) && as_integer(row[POSITION]) == position &&
           same_text(as_text(row[CUBE]), cube);
}

bool verify_members(Audit *audit, Error *error) {
    Check check = {.name = "cube_members lists the cubes in each assembly's label"};
    Cursor *assemblies = audit->read(audit, "cube_assemblies", "label", error);
    if (!assemblies) return false;
    Cursor *members = audit->read(audit, "cube_members", "assembly, position, cube", error);
    const Cell *member = cursor_next(members);
    for (const Cell *assembly; (assembly = cursor_next(assemblies));) {
        const char *label = as_text(assembly[0]), *digits = label + strcspn(label, "_");
        for (int position = 1; strlen(digits) > SIDES; position++, digits += 1 + SIDES) {
            CHECK(&check, member && is_member(member, label, position, digits),
                  "cube %d of %s is missing or wrong", position, label);
            if (member) member = cursor_next(members);
        }
    }
    if (member) check_fail(&check, "there are rows left over");
    const bool ok = cursor_close(members, error);
    return cursor_finish(assemblies, ok, error) && audit_report(audit, &check, error);
}
