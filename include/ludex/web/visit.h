/* One request as the server sees it: it is refused, or queued until the server gives it a place and
 * then handed to a worker, whose reply is passed on. Nothing here ever waits. A visit that has
 * nothing to send yet is suspended. */
#ifndef LUDEX_WEB_VISIT_H
#define LUDEX_WEB_VISIT_H

#include "ludex/web/worker.h"

#include <microhttpd.h>

typedef enum {
    VISIT_NEW,
    VISIT_ALLOWED,  /* its headers pass */
    VISIT_QUEUED,   /* suspended until it has a place */
    VISIT_ADMITTED, /* it holds a place until it is freed */
    VISIT_DROPPED,  /* its browser left while it was queued */
} VisitStage;

typedef struct {
    const Site *site;
    int port;
    struct MHD_Connection *connection;
    size_t address_size, address_limit;
    bool has_nul;
    VisitStage stage;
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

/* For a queued visit: drops it if its browser has left, or else admits it if it may. */
void visit_review(Visit *visit, bool place_is_free);

#endif
