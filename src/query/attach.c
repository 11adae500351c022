#include "ludex/query/attach.h"

#include "ludex/base/memory.h"
#include "ludex/base/path.h"
#include "ludex/catalog/import.h"
#include "ludex/catalog/open.h"
#include "ludex/catalog/permit.h"
#include "ludex/catalog/schema.h"
#include "ludex/catalog/statement.h"
#include "ludex/catalog/user_table.h"

const Option attach_option = {
    .name = "attach",
    .kind = OPTION_TEXT,
    .value = "NAME=FILE",
    .repeats = true,
    .help = "read an SQLite file as the schema NAME, or a CSV or JSON file as the table NAME; may "
            "be repeated",
};

enum { MOST_DATABASES = 10 }; /* SQLite's own limit */

typedef struct {
    char name[NAME_SIZE];
    const char *path;
    bool is_database, is_read;
    Import import;
} Attachment;

typedef struct {
    Attachment *each;
    size_t count;
} Attachments;

static void attachments_free(Attachments *all) {
    for (size_t i = 0; all->each && i < all->count; i++)
        if (all->each[i].is_read) import_free(&all->each[i].import);
    free(all->each);
}

static bool name_attachment(Attachment *attachment, const char *setting, Error *error) {
    const size_t length = strcspn(setting, "=");
    if (length == 0 || setting[length] != '=' || !setting[length + 1])
        return FAIL(error, "it takes NAME=FILE, as in shop=shop.csv");
    if (length >= NAME_SIZE || memchr(setting, '.', length))
        return FAIL(error, "a name has no dot, and at most %d bytes", NAME_SIZE - 1);
    memcpy(attachment->name, setting, length);
    attachment->path = setting + length + 1;
    attachment->is_database = is_database_file(attachment->path);
    return attachment->is_database || check_name_is_users(attachment->name, error);
}

static bool read_files(Context *context, const Arguments *arguments, Attachments all,
                       Error *error) {
    for (Attachment *one = all.each; one < all.each + all.count; one++) {
        if (one->is_database || one->is_read) continue;
        one->is_read = true;
        if (!import_read(&one->import, context, one->path, arguments, error)) return false;
    }
    return true;
}

static bool attach_database(Catalog *catalog, const Attachment *attachment, Error *error) {
    if (catalog->access >= ACCESS_WRITE && is_same_file(attachment->path, catalog->path))
        return FAIL(error, "that is the catalog itself, which --write has open");
    AUTO(buffer_free) Buffer address = {0};
    buffer_add_text(&address, attachment->path[0] == '/' ? "file://" : "file:./");
    for (const char *c = attachment->path; *c; c++) {
        if (strchr("%?#", *c)) buffer_printf(&address, "%%%02X", (unsigned)*c);
        else buffer_add_char(&address, *c);
    }
    buffer_add_text(&address, "?mode=ro");
    if (!buffer_check(&address, error)) return false;
    const char *catalog_path = catalog->path;
    catalog->path = attachment->path; /* so that a failure names this file */
    sqlite3_limit(catalog->db, SQLITE_LIMIT_ATTACHED, MOST_DATABASES);
    const Values values = VALUES(cell_buffer(&address), cell_text(attachment->name));
    const bool ok = catalog_run(catalog, "ATTACH ?1 AS ?2", values, error);
    sqlite3_limit(catalog->db, SQLITE_LIMIT_ATTACHED, 0);
    catalog->path = catalog_path;
    return ok;
}

static bool attach_table(Catalog *catalog, Attachment *attachment, Error *error) {
    bool taken = false;
    if (!catalog_has(catalog, attachment->name, &taken, error)) return false;
    if (taken)
        return FAIL(error, "there is a table or view %s already; choose another name",
                    attachment->name);
    buffer_add(&catalog->borrowed, attachment->name, strlen(attachment->name) + 1);
    return buffer_check(&catalog->borrowed, error) &&
           deliver_temporary(catalog, attachment->name, &attachment->import.delivery, error);
}

bool catalog_open_with(Catalog *catalog, Access access, const Arguments *arguments, Error *error) {
    AUTO(attachments_free) Attachments all = {0};
    while (option_nth(arguments, &attach_option, all.count)) all.count++;
    if (all.count == 0) return catalog_open(catalog, access, error);
    all.each = allocate(all.count, sizeof(Attachment), error);
    if (!all.each) return false;
    for (size_t i = 0; i < all.count; i++) {
        const char *setting = option_nth(arguments, &attach_option, i);
        if (!name_attachment(&all.each[i], setting, error))
            return FAIL_AT(error, "--attach %.200s", setting);
    }
    /* The files are read before the lock is taken, since one may be a pipe from another ludex. */
    if (!catalog->attached && !read_files(catalog->context, arguments, all, error)) return false;
    if (!catalog_open(catalog, access == ACCESS_READ ? ACCESS_READ_IF_THERE : access, error))
        return false;
    if (catalog->attached) return true;
    /* A shell loses its tables when the catalog has been replaced, which only opening shows. */
    if (!read_files(catalog->context, arguments, all, error)) return false;
    for (Attachment *one = all.each; one < all.each + all.count; one++) {
        const bool ok = one->is_database ? attach_database(catalog, one, error)
                                         : attach_table(catalog, one, error);
        if (!ok) return FAIL_AT(error, "--attach %s=%.200s", one->name, one->path);
    }
    catalog->attached = true;
    if (access < ACCESS_WRITE || catalog->missing) return true;
    /* Else undoing a write that fails would take the tables too. */
    return catalog_commit(catalog, error) && catalog_open(catalog, access, error);
}
