/* The address of a page: a path and the fields of its query, all decoded. */
#ifndef LUDEX_WEB_ADDRESS_H
#define LUDEX_WEB_ADDRESS_H

#include "ludex/web/model.h"

/* A link may be longer than the address of its page: it adds a field such as format=csv, and takes
 * three bytes for a sign that may have come as one. A link that passes LONGEST_ADDRESS therefore
 * has a mark, which is no field, and is held to LONGEST_LINK. Both are in bytes, as sent. */
enum { LONGEST_ADDRESS = 100000, LONGEST_LINK = 4 * LONGEST_ADDRESS };
#define LONG_LINK_MARK "long-link"

typedef struct {
    char *name, *value;
} AddressField;

/* It owns copies of all its text. */
typedef struct {
    char *path;
    AddressField *fields;
    size_t count;
} Address;

Address address_new(const char *format, ...) PRINTF_LIKE(1);
void address_free(Address *address);

void address_add(Address *address, const char *name, const char *value);

/* Removes the first field with this name. There must be one. */
void address_remove(Address *address, const char *name);

/* A copy that lacks some fields, whose names have spaces between them. */
Address address_without(const Address *address, const char *names);

/* The first with this name, or NULL. */
const char *address_value(const Address *address, const char *name);

/* Fields that say how to show an answer, and are no part of the question. */
#define DISPLAY_FIELDS "page as paper format"

/* The empty form beside an example sends this field, which stands for the example's own fields.
 * Anything that the user adds to the question takes the place of them all. */
#define EXAMPLE_FIELD "example"

/* Whether it has any field besides those. */
bool address_has_question(const Address *address);

/* Turns what a form sends into fields named as the flags are, and says whether that changed any:
 *
 *     where=                is dropped, as is any empty field
 *     param.top=5           param=top=5
 *     columns=a&columns=b   columns=a,b
 *     example=1&top=5       top=5 */
bool address_tidy(Address *address);

/* Adds it as it stands in a link. */
void address_format(const Address *address, Buffer *out);

/* Puts it as a link, and frees it. */
void put_address(Model *model, const char *key, Address address);

/* Puts a link to an address without some fields, and then with one more unless `value` is NULL. */
void put_variant(Model *model, const char *key, const Address *address, const char *without,
                 const char *name, const char *value);

#endif
