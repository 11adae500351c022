/* Stands in for libFuzzer in `make test`: gives a target each file named, once. */
#include "target.h"

#include <stdio.h>

int main(int count, char **paths) {
    static uint8_t bytes[1 << 20];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        if (!file) abort();
        const size_t size = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        LLVMFuzzerTestOneInput(bytes, size);
    }
    printf("%s: replayed %d inputs\n", paths[0], count - 1);
    return count < 2;
}
