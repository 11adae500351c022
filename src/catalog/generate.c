#include "ludex/catalog/generate.h"

#include "ludex/base/job.h"
#include "ludex/base/memory.h"
#include "ludex/base/number.h"
#include "ludex/catalog/dependents.h"
#include "ludex/catalog/install.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/statement.h"
#include "ludex/rows/relay.h"

#include <libgen.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct {
    char text[NUMBER_SIZE + 4];
} SizeText;

/* "52 MB" */
static SizeText size_text(double bytes) {
    const bool large = bytes >= 1e10;
    SizeText size;
    snprintf(size.text, sizeof size.text, "%s %s",
             with_commas(llround(ceil(bytes / (large ? 1e9 : 1e6)))).text, large ? "GB" : "MB");
    return size;
}

/* The machine's, or less under ulimit. */
static double memory_allowed(void) {
    const double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double bytes = machine > 0 ? machine : INFINITY;
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0) bytes = fmin(bytes, (double)cap.rlim_cur);
    if (getrlimit(RLIMIT_DATA, &cap) == 0) bytes = fmin(bytes, (double)cap.rlim_cur);
    return bytes;
}

/* The program itself, a stack for each thread, SQLite's cache and the rows that wait to be stored;
 * and what sorting an index takes, while the next generator has its own memory. */
static double memory_needed(int threads, double bytes, double generator) {
    const double program = 28e6, cache = fmin(bytes, 36e6); /* see sql/internal/begin_writing.sql */
    const double waiting = threads > 1 ? fmin(bytes, STORING_BACKLOG * RELAY_BATCH_BYTES) : 0;
    const double sorting = fmin(bytes, cache * fmin(threads, 3));
    return program + (double)THREAD_STACK * (threads + 2) + cache + waiting + generator + sorting;
}

/* glibc sets 64 MB of addresses aside for each thread, which `ulimit -v` counts though unused. */
static void spare_addresses(void) {
#ifdef __GLIBC__
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0 && cap.rlim_cur != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
#endif
}

/* Fails unless the disk has room for `bytes` more, and the generator can have its `memory`. */
static bool check_room(const Catalog *catalog, double bytes, double memory, Error *error) {
    AUTO(free_pointer) char *path = copy_text(catalog->path, strlen(catalog->path), error);
    if (!path) return false;
    struct statvfs disk;
    double room = INFINITY;
    if (statvfs(dirname(path), &disk) == 0) room = (double)disk.f_bavail * (double)disk.f_frsize;
    if (bytes > room)
        return FAIL(
            error,
            "that takes about %s, and the disk of %s has %s free; ask for less, or make room",
            size_text(bytes).text, catalog->path, size_text(room).text);
    spare_addresses();
    memory = memory_needed(catalog->context->threads, bytes, memory);
    if (memory < memory_allowed()) return true;
    return FAIL(error,
                "that takes about %s of memory, and ludex may use %s here; ask for less, or for "
                "fewer --threads",
                size_text(memory).text, size_text(memory_allowed()).text);
}

typedef struct {
    Catalog *catalog;
    Arguments *arguments;
    bool chosen[MAX_FAMILIES];
    Plan plans[MAX_FAMILIES];
    Buffer dropped; /* the earlier options that this replaces */
} Generation;

static void generation_free(Generation *generation) {
    catalog_close(generation->catalog);
    for (size_t i = 0; families[i]; i++) buffer_free(&generation->plans[i].completeness);
    buffer_free(&generation->dropped);
}

/* Takes one row of catalog_families, and marks its family as `found`. */
static bool adopt_family(Generation *generation, Row recorded, bool *found, Error *error) {
    const bool all = generation->arguments->word_count == 0;
    for (size_t i = 0; families[i]; i++) {
        if (!same_text(families[i]->name, row_text(recorded, "family"))) continue;
        found[i] = true;
        generation->chosen[i] |= all;
        if (!generation->chosen[i]) return true;
        const char *options = row_text(recorded, "options");
        return arguments_parse(generation->arguments, families[i]->options, options, error);
    }
    return !all || family_find(row_text(recorded, "family"), error);
}

static bool adopt_options(Generation *generation, Catalog *like, Error *error) {
    static const char sql[] = "SELECT family, options FROM catalog_families";
    AUTO(cursor_release) Cursor *rows = catalog_select(like, sql, NO_VALUES, error);
    bool found[MAX_FAMILIES] = {false}, any = false;
    for (Row row; cursor_row(rows, &row); any = true)
        if (!adopt_family(generation, row, found, error)) return false;
    if (!cursor_check(rows, error)) return false;
    if (!any) return FAIL(error, "it holds no family");
    for (size_t i = 0; families[i]; i++)
        if (generation->chosen[i] && !found[i])
            return FAIL(error, "it does not hold the family %s", families[i]->name);
    return true;
}

static bool read_like(Generation *generation, const char *path, Error *error) {
    const Catalog *own = generation->catalog;
    AUTO(catalog_close) Catalog like = {own->context, path, .patience = own->patience};
    if (!catalog_open(&like, ACCESS_READ, error)) return FAIL_AT(error, "--like");
    return adopt_options(generation, &like, error) || FAIL_AT(error, "--like %s", path);
}

/* All that can be known to be wrong is found here, before the file is touched. */
static bool make_plans(Generation *generation, Error *error) {
    double bytes = 0, memory = 0;
    for (size_t i = 0; families[i]; i++) {
        const Family *family = families[i];
        const Option *given = first_given(generation->arguments, family->options);
        Plan *plan = &generation->plans[i];
        if (!generation->chosen[i] && given)
            return FAIL(error, "--%s is an option of %s, which is not being generated; name it too",
                        given->name, family->name);
        if (!generation->chosen[i]) continue;
        if (!family->plan(generation->arguments, plan, error)) return false;
        if (given)
            context_note(generation->catalog->context, "%s will take about %s. %s", family->name,
                         size_text(plan->bytes).text, buffer_text(&plan->completeness));
        bytes += plan->bytes;
        memory = fmax(memory, plan->memory);
    }
    return check_room(generation->catalog, bytes, memory, error);
}

static bool note_dropped_options(Generation *generation, const Family *family, Error *error) {
    static const char sql[] =
        "SELECT options FROM catalog_family_rows WHERE family = ?1 AND options NOT IN (?2, ?3)";
    AUTO(buffer_free) Buffer usual = {0}, now = {0}, dropped = {0};
    arguments_format(&(Arguments){0}, family->options, &usual);
    arguments_format(generation->arguments, family->options, &now);
    const Values values = VALUES(cell_text(family->name), cell_buffer(&usual), cell_buffer(&now));
    if (!catalog_text(generation->catalog, sql, values, &dropped, error)) return false;
    if (dropped.length == 0) return true;
    buffer_separate(&generation->dropped, ", ");
    buffer_printf(&generation->dropped, "%s (%s)", family->name, buffer_text(&dropped));
    return true;
}

static bool write_families(Generation *generation, Error *error) {
    Catalog *catalog = generation->catalog;
    const double start = seconds_now();
    /* This mends the catalog's own tables if they are gone. */
    if (!catalog->missing && !install_self(catalog, error)) return false;
    AUTO(breakage_free) Breakage breakage = {0};
    if (!breakage_begin(&breakage, catalog, "", error)) return false;
    AUTO(buffer_free) Buffer names = {0};
    for (size_t i = 0; families[i]; i++) {
        if (!generation->chosen[i]) continue;
        if (!note_dropped_options(generation, families[i], error)) return false;
        buffer_separate(&names, ", ");
        buffer_add_text(&names, families[i]->name);
    }
    if (!install_families(catalog, generation->chosen, generation->plans, generation->arguments,
                          error))
        return false;
    if (!install_self(catalog, error)) return false;
    if (!breakage_find(&breakage, error) || !catalog_commit(catalog, error)) return false;
    breakage_tell(&breakage);
    if (generation->dropped.length > 0)
        context_note(catalog->context,
                     "this dropped the earlier options of %s; next time --like %s keeps them",
                     buffer_text(&generation->dropped), catalog->path);
    context_note(catalog->context, "wrote %s to %s in %.1f s", buffer_text(&names), catalog->path,
                 seconds_now() - start);
    return true;
}

bool catalog_generate(Catalog *catalog, Arguments *arguments, const char *like, Error *error) {
    AUTO(generation_free) Generation generation = {.catalog = catalog, .arguments = arguments};
    for (size_t i = 0; families[i]; i++) generation.chosen[i] = arguments->word_count == 0 && !like;
    if (!families_choose(arguments, generation.chosen, error)) return false;
    if (like && !read_like(&generation, like, error)) return false;
    if (!make_plans(&generation, error)) return false;
    return catalog_open(catalog, ACCESS_CREATE, error) && write_families(&generation, error);
}
