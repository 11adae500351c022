/* The address of a page: a path and the fields of its query, all decoded. */
#ifndef LUDEX_WEB_ADDRESS_H
#define LUDEX_WEB_ADDRESS_H

#include "ludex/web/model.h"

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

/* A copy that lacks some fields, whose names have spaces between them. */
Address address_without(const Address *address, const char *names);

/* The first with this name, or NULL. */
const char *address_value(const Address *address, const char *name);

/* Turns what a form sends into fields named as the flags are, and says whether that changed any:
 *
 *     where=            is dropped, as is any empty field
 *     min.l2=0.1        where=l2 >= 0.1; likewise max.l2
 *     param.top=5       param=top=5
 *     columns=a&columns=b   columns=a,b */
bool address_tidy(Address *address);

/* Adds it as it stands in a link. */
void address_format(const Address *address, Buffer *out);

/* Puts it as a link, and frees it. */
void put_address(Model *model, const char *key, Address address);

/* Puts a link to an address without some fields, and then with one more unless `value` is NULL. */
void put_variant(Model *model, const char *key, const Address *address, const char *without,
                 const char *name, const char *value);

#endif
