/* The web server: one thread, which only moves bytes between browsers and workers. */
#ifndef LUDEX_WEB_SERVER_H
#define LUDEX_WEB_SERVER_H

#include "ludex/base/context.h"
#include "ludex/web/site.h"

#include <glib.h>

/* The caller sets `port`, and all of `site` but its memo. */
typedef struct {
    Site site;
    int port;
    struct MHD_Daemon *daemon;
    GList *visits; /* in the order of their coming */
} Server;

/* Listens on 127.0.0.1. A port of 0 is set to a free one. Close the server in any case. */
bool server_open(Server *server, Error *error);

/* Until the context is interrupted. */
bool server_run(Server *server, Context *context, Error *error);

void server_close(Server *server);

#endif
