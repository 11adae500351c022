/* Allocation that reports failure like everything else. Release with free(). */
#ifndef LUDEX_BASE_MEMORY_H
#define LUDEX_BASE_MEMORY_H

#include "ludex/base/error.h"

#include <stdlib.h>

/* Zeroed room for count items; a count of 0 is allowed. */
void *allocate(size_t count, size_t size, Error *error);

char *copy_text(const char *text, size_t length, Error *error);

/* Makes an array hold at least `needed` items, zeroing the new ones. `array` is the address of the
 * pointer to it. On failure the array is as it was. */
bool grow(void *array, size_t *capacity, size_t needed, size_t size, Error *error);

/* For AUTO: takes the address of a pointer, and frees what that points to. */
void free_pointer(void *pointer);

#endif
