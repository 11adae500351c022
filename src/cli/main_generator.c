/* ludex-gen-FAMILY is `ludex generate FAMILY`. The build names the family. */
#include "ludex/cli/cli.h"
#include "ludex/cli/console.h"

#include <stdlib.h>

int main(int count, char **words) {
    static char command[] = "generate", family[] = FAMILY;
    char **all = calloc((size_t)count + 2, sizeof(char *));
    if (!all) return STATUS_TROUBLE;
    all[0] = command;
    all[1] = family;
    for (int i = 1; i < count; i++) all[i + 1] = words[i];
    const int status = ludex_main(words[0], count + 1, all);
    free(all);
    return status;
}
