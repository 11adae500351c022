/* The list of families. */
#ifndef LUDEX_CATALOG_FAMILIES_H
#define LUDEX_CATALOG_FAMILIES_H

#include "ludex/family/family.h"

enum { MAX_FAMILIES = 16 };

extern const Family *const families[]; /* ends with NULL */

/* The catalog describes its own views as it does a family's, under this name. */
#define SELF_NAME "catalog"
extern const Family self_family;

/* NULL if there is none; the second then says which there are. */
const Family *family_named(const char *name);
const Family *family_find(const char *name, Error *error);

/* The tools of all the families, from 0; NULL after the last. */
const Tool *tool_numbered(size_t number);

/* The first family whose labels start as this text does, or NULL. */
const Family *family_of_label(const char *text);

/* Returns false, saying that the catalog at `path` lacks the family and how to add it. */
bool fail_no_family(const Family *family, const char *path, Error *error);

/* Marks the families that the words name. */
bool families_choose(const Arguments *arguments, bool chosen[MAX_FAMILIES], Error *error);

#endif
