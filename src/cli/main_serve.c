/* ludex-serve, the one program that links libmicrohttpd. `ludex serve` hands over to it. */
#include "ludex/base/stop.h"
#include "ludex/catalog/open.h"
#include "ludex/cli/cli.h"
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
    g_autofree char *address = g_strdup_printf("http://127.0.0.1:%d/", port);
    AUTO(buffer_free) Buffer line = {0};
    buffer_printf(&line, "%s\n", address);
    if (!print_text(&line, error)) return false;
    context_note(call->context, "serving %s at that address; Ctrl-C stops it", call->catalog->path);
    if (option_given(&call->arguments, &open_option)) open_browser(call->context, address);
    return true;
}

static bool serve(Call *call, Error *error) {
    /* A file that is no catalog is refused at once. A missing one may yet be made. */
    if (!catalog_open(call->catalog, ACCESS_READ_IF_THERE, error)) return false;
    catalog_close(call->catalog); /* no connection may be open across a fork */
    const Arguments *arguments = &call->arguments;
    const Site site = {.catalog_path = call->catalog->path,
                       .threads = call->context->threads,
                       .workers = (int)option_integer(arguments, &workers_option),
                       .seconds = option_real(arguments, &time_limit_option),
                       .megabytes = (int)option_integer(arguments, &memory_limit_option)};
    AUTO(server_close) Server server = {site, .port = (int)option_integer(arguments, &port_option)};
    return server_open(&server, error) && announce(call, server.port, error) &&
           server_run(&server, call->context, error);
}

static bool run_server(Call *call, Error *error) {
    stop_hold_off(); /* the server never works for long, and must outlive its workers */
    const bool ok = serve(call, error);
    stop_allow();
    return ok;
}

int main(int count, char **words) {
    const Command command = {.usage = serve_command.usage, .run = run_server};
    return cli_main(&(Commands){.at = &command, .count = 1, .by_default = &command}, count - 1,
                    words + 1);
}
