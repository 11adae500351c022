/* ludex-serve, the one program that links libmicrohttpd. `ludex serve` hands over to it. */
#include "ludex/base/stop.h"
#include "ludex/catalog/open.h"
#include "ludex/cli/cli.h"
#include "ludex/cli/command_serve.h"
#include "ludex/web/server.h"
#include "ludex/write/file.h"

#include <glib.h>

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

/* The server is of use without it, so a failure is only a note. */
static void open_browser(Context *context, char *address) {
    static char opener[] = OPENER;
    char *words[] = {opener, address, NULL};
    if (!g_spawn_async(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL,
                       NULL, NULL, NULL))
        context_note(context, "cannot run " OPENER ", so open that address yourself");
}

static bool announce(Call *call, int port, Error *error) {
    char *address = g_strdup_printf("http://127.0.0.1:%d/", port);
    Buffer line = {0};
    buffer_printf(&line, "%s\n", address);
    const bool ok = print_text(&line, error);
    if (ok)
        context_note(call->context, "serving %s at that address; Ctrl-C stops it",
                     call->catalog->path);
    if (ok && option_given(&call->arguments, &open_option)) open_browser(call->context, address);
    buffer_free(&line);
    g_free(address);
    return ok;
}

/* A file that is no catalog is refused at once. A missing one may yet be made. */
static bool check_catalog(Catalog *catalog, Error *error) {
    const bool ok = catalog_open(catalog, ACCESS_READ_IF_THERE, error);
    catalog_close(catalog); /* no connection may be open across a fork */
    return ok;
}

static bool run_server(Call *call, Error *error) {
    const Arguments *arguments = &call->arguments;
    const Site site = {.catalog_path = call->catalog->path,
                       .threads = call->context->threads,
                       .workers = (int)option_integer(arguments, &workers_option),
                       .seconds = option_real(arguments, &time_limit_option),
                       .megabytes = (int)option_integer(arguments, &memory_limit_option)};
    int port = (int)option_integer(arguments, &port_option);
    stop_hold_off(); /* the server never works for long, and must outlive its workers */
    Server *server = check_catalog(call->catalog, error) ? server_open(site, &port, error) : NULL;
    const bool ok =
        server && announce(call, port, error) && server_run(server, call->context, error);
    server_close(server);
    stop_allow();
    return ok;
}

int main(int count, char **words) {
    const Command command = {.usage = serve_command.usage, .run = run_server};
    return cli_main(&(Commands){.at = &command, .count = 1, .by_default = &command}, count - 1,
                    words + 1);
}
