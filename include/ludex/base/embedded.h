/* The files of schema/, sql/, data/ and web/, which the build copies into the program
 * (scripts/embed.sh).
 */
#ifndef LUDEX_BASE_EMBEDDED_H
#define LUDEX_BASE_EMBEDDED_H

typedef struct {
    const char *path; /* as in the source tree: "sql/views/horse.sql" */
    const char *text;
} EmbeddedFile;

/* In order of path, ending with {NULL, NULL}. */
extern const EmbeddedFile embedded_files[];

/* The text of a file, or of FOLDER/NAME.sql; NULL if there is none. */
const char *embedded_text(const char *path);
const char *embedded_sql(const char *folder, const char *name);

#endif
