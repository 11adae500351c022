#include "ludex/web/listing.h"

#include "ludex/query/query.h"
#include "ludex/write/writer.h"

#include <glib.h>

enum { MOST_COUNTED = 10000 }; /* past the page: a query may have no end */

static const Option page_option = {
    .name = "page", .kind = OPTION_INTEGER, .preset = "1", .least = 1, .most = INT32_MAX};
static const Option as_option = {
    .name = "as", .kind = OPTION_CHOICE, .value = "table|gallery|plot"};

static bool keep_columns(Sink *sink, const Column *columns, Error *error) {
    return sink_begin(&((Listing *)sink)->page.sink, columns, sink->width, error);
}

/* Whole, a page of long cells might not fit in a worker's memory. */
static bool keep_shortened(Table *page, const Cell *cells, Error *error) {
    const size_t width = page->sink.width;
    g_autofree Cell *shortened = g_new(Cell, width);
    g_autofree Buffer *rooms = g_new0(Buffer, width);
    for (size_t i = 0; i < width; i++) shortened[i] = cell_shortened(cells[i], &rooms[i]);
    const bool ok = sink_row(&page->sink, shortened, width, error);
    for (size_t i = 0; i < width; i++) buffer_free(&rooms[i]);
    return ok;
}

static bool keep_row(Sink *sink, const Cell *cells, Error *error) {
    Listing *listing = (Listing *)sink;
    const int64_t place = listing->is_query ? sink->rows : sink->rows - listing->first;
    sink->full = place >= MOST_COUNTED;
    if (listing->guide && listing->guide->object) {
        const Row row = {listing->page.columns, cells, sink->width};
        const char *object = row_text(row, listing->guide->object);
        if (*object) buffer_printf(&listing->objects, "%s\n", object);
    }
    return place < 0 || place >= PAGE_ROWS || keep_shortened(&listing->page, cells, error);
}

static void free_nothing(Sink *sink) { (void)sink; }

static Sink *open_download(Listing *listing, Error *error) {
    static const char *const types[] = {
        [FORMAT_TABLE] = "text/plain; charset=utf-8",
        [FORMAT_CSV] = "text/csv; charset=utf-8",
        [FORMAT_TSV] = "text/tab-separated-values; charset=utf-8",
        [FORMAT_JSON] = "application/json",
        [FORMAT_JSONL] = "application/jsonl",
        [FORMAT_MARKDOWN] = "text/markdown; charset=utf-8",
        [FORMAT_XLSX] = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    };
    Reply *reply = &listing->request->reply;
    const Style style = style_of_flags(&listing->invocation->arguments);
    Sink *writer = style_check(&style, error) ? writer_open(&reply->body, style, error) : NULL;
    if (writer && listing->is_query) writer_set_title(writer, listing->title);
    reply_start(reply, HTTP_OK, types[style.format]);
    reply_as_file(reply, listing->title, format_extension(style.format));
    return writer;
}

static bool read_own_fields(Listing *listing, Error *error) {
    AUTO(arguments_free) Arguments own = {0};
    for (OptionList list = OPTIONS(&page_option, &as_option); *list; list++) {
        const char *value = address_value(&listing->request->address, (*list)->name);
        if (value && !arguments_set(&own, *list, span_of(value), error)) return false;
    }
    listing->first = (option_integer(&own, &page_option) - 1) * PAGE_ROWS;
    return true;
}

bool listing_open(Listing *listing, Request *request, const Invocation *invocation, Error *error) {
    const Arguments *arguments = &invocation->arguments;
    listing->request = request;
    listing->invocation = invocation;
    listing->sink =
        (Sink){.begin = keep_columns, .row = keep_row, .free = free_nothing, .takes_extras = true};
    listing->page = table_new();
    listing->downloads = option_given(arguments, &format_option);
    if (!style_check_flags(arguments, error) || !read_own_fields(listing, error)) return false;
    listing->rows = listing->downloads ? open_download(listing, error) : &listing->sink;
    if (listing->rows && !listing->is_query)
        listing->rows = trim_as_flagged(listing->rows, arguments, error);
    return listing->rows != NULL;
}

static void put_page_link(Model *model, const char *key, const Address *address, int64_t page) {
    char number[NUMBER_SIZE];
    integer_format(page, number);
    put_variant(model, key, address, "page", "page", page > 1 ? number : NULL);
}

static void put_paging(Model *model, const Listing *listing, const Address *address) {
    const int64_t total = listing->total, page = listing->first / PAGE_ROWS + 1,
                  last = (total + PAGE_ROWS - 1) / PAGE_ROWS;
    const bool endless = listing->sink.full;
    if (last <= 1) {
        put_format(model, "count", "%s row%s", with_commas(total).text, plural(total));
        return;
    }
    put_format(model, "count", "Rows %s to %s of %s%s", with_commas(listing->first + 1).text,
               with_commas(listing->first + (int64_t)listing->page.height).text,
               endless ? "more than " : "", with_commas(total - endless).text);
    Model *paging = put_part(model, "paging");
    put_text(paging, "page", with_commas(page).text);
    if (!endless) put_text(paging, "pages", with_commas(last).text);
    if (page > 1) put_page_link(paging, "first", address, 1);
    if (page > 1) put_page_link(paging, "previous", address, page - 1);
    if (page < last) put_page_link(paging, "next", address, page + 1);
    if (page < last && !endless) put_page_link(paging, "last", address, last);
}

bool listing_finish(Listing *listing, Error *error) {
    Request *request = listing->request;
    if (listing->rows->width == 0)
        return FAIL(error, "the last statement gives no rows; end with a SELECT");
    if (!sink_end(listing->rows, error)) return false;
    if (listing->downloads) return true;
    if (!listing->is_query) listing->total = listing->sink.rows;
    if (listing->first > 0 && listing->page.height == 0) {
        error_set(error, "that page is past the last of the %s rows",
                  with_commas(listing->total).text);
        return fail_not_found(request);
    }
    Model *model = put_part(request->model, "listing");
    put_text(model, "title", listing->title);
    put_paging(model, listing, &request->address);
    put_command(model, request, listing->invocation, "");
    const Arguments *arguments = &listing->invocation->arguments;
    lead_columns(&listing->page, listing->guide, arguments);
    const RowLayout layout = {request,
                              &listing->page,
                              arguments,
                              listing->meanings,
                              listing->guide,
                              &request->address,
                              .is_query = listing->is_query};
    return put_rows(model, &layout, error);
}

void listing_free(Listing *listing) {
    sink_free(listing->rows);
    table_free(&listing->page);
    buffer_free(&listing->objects);
}
