/* The files of schema/ and sql/, which the build copies into the program (scripts/embed.sh). */
#ifndef LUDEX_BASE_EMBEDDED_H
#define LUDEX_BASE_EMBEDDED_H

typedef struct {
    const char *path; /* as in the source tree: "sql/views/horse.sql" */
    const char *text;
} EmbeddedFile;

/* In order of path, ending with {NULL, NULL}. */
extern const EmbeddedFile embedded_files[];

/* The text of FOLDER/NAME.sql, or NULL. */
const char *embedded_sql(const char *folder, const char *name);

#endif
