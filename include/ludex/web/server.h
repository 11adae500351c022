/* The web server: one thread, which only moves bytes between browsers and workers. */
#ifndef LUDEX_WEB_SERVER_H
#define LUDEX_WEB_SERVER_H

#include "ludex/base/context.h"
#include "ludex/web/site.h"

typedef struct Server Server;

/* Listens on 127.0.0.1. If `port` is 0, it is set to a free one. The site needs no memo yet. */
Server *server_open(Site site, int *port, Error *error);

/* Until the context is interrupted. */
bool server_run(Server *server, Context *context, Error *error);

void server_close(Server *server); /* takes NULL too */

#endif
