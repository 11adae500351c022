/* One request as the server sees it: it is refused, or handed to a worker whose reply is passed on.
 * Nothing here ever waits. A visit that has nothing to send yet is suspended until its pipe has. */
#ifndef LUDEX_WEB_VISIT_H
#define LUDEX_WEB_VISIT_H

#include "ludex/web/worker.h"

#include <microhttpd.h>

typedef struct {
    const Site *site;
    int port;
    struct MHD_Connection *connection;
    size_t address_size;
    bool has_nul;
    bool judged;
    Worker worker;
    Buffer unsent; /* of what the worker wrote */
    bool suspended;
} Visit;

/* `target` is the address as it was sent. */
Visit *visit_new(const Site *site, int port, struct MHD_Connection *connection, const char *target);
void visit_free(Visit *visit);

/* For libmicrohttpd's handler, which is called until there is a response. */
enum MHD_Result visit_answer(Visit *visit, const char *method, const char *path, bool has_body);

void visit_resume(Visit *visit);

#endif
