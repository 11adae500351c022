/* Each command that writes the catalog meets each kind of fault at each of its writes in turn. */
#include "faulty_disk.h"
#include "support.h"

#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/cli/cli.h"
#include "ludex/cli/parse.h"
#include "ludex/rows/digest.h"

#include <limits.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_UNTOUCHED = 71, NO_CATALOG = 0 };

static char folder[] = "/tmp/ludex-faults-XXXXXX";

static Buffer read_file(const char *name) {
    Buffer bytes = {0};
    FILE *file = fopen(name, "rb");
    char block[4096];
    for (size_t count; file && (count = fread(block, 1, sizeof block, file)) > 0;)
        buffer_add(&bytes, block, count);
    if (file) fclose(file);
    return bytes;
}

static void write_file(const char *name, Span bytes) {
    FILE *file = fopen(name, "wb");
    OK(file && fwrite(bytes.start, 1, bytes.length, file) == bytes.length && fclose(file) == 0);
}

/* Runs ludex in a process of its own, with its messages going to the file `said`. */
static int run(const char *command, Fault fault, int at_write) {
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        alarm(DEADLINE_SECONDS); /* a child does not inherit its parent's */
        Line line;
        if (!freopen("said", "w", stderr) || !line_split(command, &line, &last_error)) abort();
        faulty_disk_install(fault, at_write);
        const int status = ludex_main("ludex", line.count, line.words);
        line_free(&line);
        exit(status == 0 && !faulty_disk_was_reached() ? STATUS_UNTOUCHED : status);
    }
    int status = 0;
    OK(waitpid(child, &status, 0) == child && WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void run_well(const char *command) {
    assert_int_equal(run(command, FAULT_ONCE, INT_MAX), STATUS_UNTOUCHED);
}

/* A digest of every table, the schema too, as the next reader finds them. */
static uint64_t catalog_state(void) {
    Catalog catalog = {.context = &quiet_context, .path = "ludex.db"};
    OK(catalog_open(&catalog, ACCESS_READ_IF_THERE, &last_error));
    int64_t sound = 0, rows = 0;
    OK(catalog_integer(&catalog, "SELECT integrity_check = 'ok' FROM pragma_integrity_check",
                       NO_VALUES, &sound, &last_error));
    assert_true(sound);
    uint64_t digest = NO_CATALOG;
    Cursor *tables = catalog_select(&catalog,
                                    "SELECT name FROM sqlite_master WHERE type = 'table'"
                                    " UNION SELECT 'sqlite_master'",
                                    NO_VALUES, &last_error);
    for (const Cell *row; (row = cursor_next(tables));)
        OK(digest_cursor(
            catalog_select_named(&catalog, "SELECT * FROM ", as_text(row[0]), "", &last_error),
            as_text(row[0]), &digest, &rows, &last_error));
    OK(cursor_close(tables, &last_error));
    catalog_close(&catalog);
    return digest;
}

static void put_back(const Buffer *catalog) {
    unlink("ludex.db-journal");
    unlink("ludex.db");
    if (catalog->length > 0) write_file("ludex.db", (Span){catalog->bytes, catalog->length});
}

static void fail_at_every_write(const char *command) {
    Buffer original = read_file("ludex.db");
    const uint64_t old = catalog_state();
    run_well(command);
    const uint64_t new = catalog_state();
    assert_int_not_equal(old, new);
    for (Fault fault = 0; fault < FAULT_KINDS; fault++) {
        int failures = 0;
        for (int at = 0, status = 0; status != STATUS_UNTOUCHED; at++) {
            put_back(&original);
            status = run(command, fault, at);
            Buffer said = read_file("said");
            const bool done = status == 0 || status == STATUS_UNTOUCHED;
            const bool told = status == 2 && strstr(buffer_text(&said), "cannot write ludex.db: ");
            if (!(done || told || status == STATUS_CRASHED) ||
                catalog_state() != (done ? new : old))
                fail_msg("fault %d at write %d: status %d, %s", fault, at, status,
                         buffer_text(&said));
            failures += !done;
            buffer_free(&said);
        }
        assert_true(failures >= 5);
    }
    buffer_free(&original);
}

static int start_afresh(void **state) {
    put_back(&(Buffer){0});
    write_file("mine.csv", span_of("name,lanes\nusual,3 6 8 11 14 17\nshort,3 4 5 6 7 8\n"));
    return 0;
}

static int start_with_a_catalog(void **state) {
    start_afresh(state);
    run_well("generate dobble --max-order 3");
    run_well("import mine.csv --into mine");
    run_well("query dobble_symbols --into kept");
    return 0;
}

static void generate_is_all_or_nothing(void **state) {
    fail_at_every_write("generate dobble --max-order 4");
}

static void import_is_all_or_nothing(void **state) {
    fail_at_every_write("import mine.csv --into kept --replace");
}

static void into_is_all_or_nothing(void **state) {
    fail_at_every_write("query dobble_best --into best");
    fail_at_every_write("query dobble_symbols --into kept --append");
}

static void drop_is_all_or_nothing(void **state) { fail_at_every_write("drop kept"); }

static void a_first_write_leaves_a_whole_catalog_or_none(void **state) {
    assert_int_equal(catalog_state(), NO_CATALOG);
    fail_at_every_write("import mine.csv --into mine");
}

static int enter_folder(void **state) { return !mkdtemp(folder) || chdir(folder) != 0; }

static int leave_folder(void **state) {
    put_back(&(Buffer){0});
    return unlink("mine.csv") || unlink("said") || rmdir(folder);
}

int main(void) {
    unsetenv("LUDEX_DB");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(generate_is_all_or_nothing, start_with_a_catalog),
        cmocka_unit_test_setup(import_is_all_or_nothing, start_with_a_catalog),
        cmocka_unit_test_setup(into_is_all_or_nothing, start_with_a_catalog),
        cmocka_unit_test_setup(drop_is_all_or_nothing, start_with_a_catalog),
        cmocka_unit_test_setup(a_first_write_leaves_a_whole_catalog_or_none, start_afresh),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
