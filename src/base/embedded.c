#include "ludex/base/embedded.h"

#include "ludex/base/text.h"

#include <stdio.h>

const char *embedded_text(const char *path) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (same_text(file->path, path)) return file->text;
    return NULL;
}

const char *embedded_sql(const char *folder, const char *name) {
    char path[256];
    snprintf(path, sizeof path, "%s/%s.sql", folder, name);
    return embedded_text(path);
}
