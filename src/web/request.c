#include "ludex/web/request.h"

#include "ludex/base/path.h"
#include "ludex/catalog/open.h"
#include "ludex/query/host.h"

#include <glib.h>

/* A tool and its picture often say the same. */
static void keep_note(Context *context, const char *sentence) {
    Model *model = ((Request *)context)->model;
    if (model_find(json_object_get(model, "notes"), "text", sentence)) return;
    put_text(put_item(model, "notes"), "text", sentence);
    /* In case the worker is stopped before it can show them. */
    char *path = g_build_filename(temporary_folder(), NOTES_FILE, NULL);
    json_dump_file(json_object_get(model, "notes"), path, 0);
    g_free(path);
}

void request_init(Request *request, const Site *site, Address address) {
    *request = (Request){.site = site,
                         .address = address,
                         .is_bare = address.count == 0,
                         .model = model_new(),
                         .failure = HTTP_BAD_REQUEST};
    context_init(&request->context);
    request->context.note = keep_note;
    request->context.threads = site->threads;
    /* The time limit is what ends a wait for the lock. */
    request->catalog =
        catalog_with_functions(&request->context, site->catalog_path, 2 * site->seconds);
    request->catalog.slow_seconds = MIN(request->catalog.slow_seconds, site->seconds / 2);
    request->labels.catalog = &request->catalog;
}

void request_release(Request *request) {
    label_test_free(&request->labels);
    catalog_close(&request->catalog);
}

void request_free(Request *request) {
    output_close(&request->reply.body);
    json_decref(request->model);
    address_free(&request->address);
    context_free(&request->context);
}

bool fail_not_found(Request *request) {
    request->failure = HTTP_NOT_FOUND;
    return false;
}
