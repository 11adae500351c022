#include "ludex/base/memory.h"

#include <stdint.h>
#include <string.h>

static void out_of_memory(size_t count, size_t size, Error *error) {
    error_set(error, "out of memory: could not get %.0f MB more",
              (double)count * (double)size / 1e6 + 0.5);
}

void *allocate(size_t count, size_t size, Error *error) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) out_of_memory(count, size, error);
    return memory;
}

char *copy_text(const char *text, size_t length, Error *error) {
    char *copy = allocate(length + 1, 1, error);
    if (copy) memcpy(copy, text, length);
    return copy;
}

bool grow(void *array, size_t *capacity, size_t needed, size_t size, Error *error) {
    if (needed <= *capacity) return true;
    const size_t wanted = needed + needed / 2 + 8;
    char *items = NULL;
    memcpy(&items, array, sizeof items);
    items = wanted > needed && wanted <= SIZE_MAX / size ? realloc(items, wanted * size) : NULL;
    if (!items) {
        out_of_memory(needed, size, error);
        return false;
    }
    memset(items + *capacity * size, 0, (wanted - *capacity) * size);
    memcpy(array, &items, sizeof items);
    *capacity = wanted;
    return true;
}

void free_pointer(void *pointer) {
    void *memory = NULL;
    memcpy(&memory, pointer, sizeof memory);
    free(memory);
}
