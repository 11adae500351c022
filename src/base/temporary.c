#include "ludex/base/temporary.h"

#include "ludex/base/stop.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool fail_temporary(Error *error) {
    return FAIL(error, "cannot use a temporary file in %s: %s; TMPDIR names another folder",
                temporary_folder(), strerror(errno));
}

int temporary_file(Buffer *path, Error *error) {
    buffer_printf(path, "%s/ludex-XXXXXX", temporary_folder());
    if (!buffer_check(path, error)) return -1;
    const int descriptor = mkstemp(path->bytes);
    if (descriptor < 0) fail_temporary(error);
    else stop_list_file(path->bytes);
    return descriptor;
}

void temporary_remove(const char *path) {
    unlink(path);
    stop_unlist_file(path);
}
