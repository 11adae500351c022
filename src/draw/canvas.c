#include "ludex/draw/canvas.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <zlib.h>

static const double fineness = 10; /* recorded units to the millimetre: cairo keeps 1/256 of one */
static const double heading_room = 10; /* above pages that are not the whole picture */

bool picture_format_of(const char *path, PictureFormat *format, Error *error) {
    static const char *const extensions[] = {".pdf", ".svg", ".png"};
    for (*format = PICTURE_PDF; path && *format <= PICTURE_PNG; ++*format)
        if (ends_with_any_case(path, extensions[*format])) return true;
    return FAIL(error, "name the picture with -o FILE.pdf, FILE.svg or FILE.png");
}

static Page page_new(Point size) {
    const cairo_rectangle_t extent = {0, 0, ceil(size.x * fineness), ceil(size.y * fineness)};
    return (Page){.recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extent),
                  .size = size};
}

static bool check_page_count(size_t pages, Error *error) {
    if (pages <= MAX_PAGES) return true;
    return FAIL(error, "that is more than the limit of %d pages; draw less at a time", MAX_PAGES);
}

/* `size` is that of all the pages together. */
static bool fits_file(const Canvas *canvas, Point size) {
    const double most_across = 32000, most_pixels = 1e8,
                 scale = canvas->dots_per_inch / MM_PER_INCH;
    if (canvas->format != PICTURE_PNG) return true;
    return fmax(size.x, size.y) * scale <= most_across &&
           size.x * size.y * scale * scale <= most_pixels;
}

static bool fail_png_size(Error *error) {
    return FAIL(
        error, "a PNG of just one such page would be past the limit of 32,000 pixels a side or 100 "
               "million in all; write a PDF, or lower --dpi");
}

/* The size of the first pages together, and unless that is NULL their `corners`. They go one under
 * another; but those of a preview side by side, as screens are wide. */
static Point stack_pages(const Canvas *canvas, int count, Point *corners) {
    Point size = {0, 0};
    for (int i = 0; i < count; i++) {
        const Point page = canvas->pages[i].size;
        const Point corner = canvas->preview ? (Point){size.x, 0} : (Point){0, size.y};
        size = (Point){fmax(size.x, corner.x + page.x), fmax(size.y, corner.y + page.y)};
        if (corners) corners[i] = corner;
    }
    return size;
}

bool canvas_check_room(const Canvas *canvas, size_t pages, Point size, Error *error) {
    if (!check_page_count((size_t)canvas->page_count + pages, error)) return false;
    /* The pages of a preview are cut down, to a size that is not yet known. */
    return canvas->preview || fits_file(canvas, size) || fail_png_size(error);
}

bool canvas_is_full(const Canvas *canvas) {
    if (canvas->preview) return canvas->page_count >= canvas->preview;
    return !fits_file(canvas, stack_pages(canvas, canvas->page_count, NULL));
}

void canvas_set_part(Canvas *canvas, int64_t shown, int64_t all, const char *things) {
    Page *page = &canvas->pages[canvas->page_count - 1];
    page->part[0] = '\0';
    if (shown < all)
        g_snprintf(page->part, sizeof page->part, "%s of %s %s", with_commas(shown).text,
                   with_commas(all).text, things);
}

static void take_up_pen(Canvas *canvas, const Page *page) {
    cairo_destroy(canvas->pen);
    canvas->pen = cairo_create(page->recording);
    cairo_scale(canvas->pen, fineness, fineness);
    cairo_set_line_join(canvas->pen, CAIRO_LINE_JOIN_ROUND);
}

void canvas_new_page(Canvas *canvas, Point size) {
    if (!check_page_count((size_t)canvas->page_count + 1, &canvas->error)) {
        canvas->failed = true;
        return;
    }
    Page *page = &canvas->pages[canvas->page_count++];
    *page = page_new(size);
    take_up_pen(canvas, page);
}

double start_titled_page(Canvas *canvas, double title_height, const char *title, const char *text) {
    const double title_y = 18, gap = 4, width = canvas->paper.x - 2 * TEXT_MARGIN;
    const Lettering lettering = {.height = title_height, .widest = width, .bold = true};
    canvas_new_page(canvas, canvas->paper);
    draw_text(canvas, (Point){TEXT_MARGIN, title_y}, lettering, "%s", title);
    if (!text) return TITLED_TOP;
    draw_paragraph(canvas, (Point){TEXT_MARGIN, TITLED_TOP}, body_text, width, text);
    return TITLED_TOP + gap + paragraph_height(canvas, body_text, width, text);
}

static cairo_status_t add_bytes(void *state, const unsigned char *bytes, unsigned length) {
    Canvas *canvas = state;
    buffer_add(&canvas->output->pending, bytes, length);
    if (!canvas->failed) canvas->failed = !output_drain(canvas->output, &canvas->error);
    return canvas->failed ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

static void put_big_endian(unsigned char *at, uint32_t value) {
    for (int i = 0; i < 4; i++) at[i] = (unsigned char)(value >> (24 - 8 * i));
}

/* The chunk that gives a PNG its size on paper: its length and name, the dots a metre across and
 * down, 1 for "metre", and a checksum of all but the length. */
static cairo_status_t add_png_size(Canvas *canvas) {
    unsigned char chunk[21] = {0, 0, 0, 9, 'p', 'H', 'Y', 's', [16] = 1};
    const uint32_t dots = (uint32_t)lround(canvas->dots_per_inch * 1000 / MM_PER_INCH);
    put_big_endian(chunk + 8, dots);
    put_big_endian(chunk + 12, dots);
    put_big_endian(chunk + 17, (uint32_t)crc32(0, chunk + 4, 13));
    return add_bytes(canvas, chunk, sizeof chunk);
}

/* cairo writes no size, so it is put in after the header, which comes in pieces of its own. */
static cairo_status_t add_png_bytes(void *state, const unsigned char *bytes, unsigned length) {
    enum { HEADER_BYTES = 33 };
    Canvas *canvas = state;
    const cairo_status_t status = add_bytes(canvas, bytes, length);
    canvas->png_bytes += length;
    if (status != CAIRO_STATUS_SUCCESS || canvas->png_bytes != HEADER_BYTES) return status;
    return add_png_size(canvas);
}

static void replay(cairo_surface_t *surface, const Page *page, Point at, double scale) {
    cairo_t *pen = cairo_create(surface);
    cairo_rectangle(pen, at.x * scale, at.y * scale, page->size.x * scale, page->size.y * scale);
    if (cairo_surface_get_type(surface) != CAIRO_SURFACE_TYPE_PDF) fill_with(pen, WHITE);
    /* For pixels cairo rounds a plain scale to 1/256, which would move lines away from the text.
     * It keeps one with a skew exact. */
    const double skew = cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE ? 1e-9 : 0;
    cairo_transform(pen,
                    &(cairo_matrix_t){.xx = scale / fineness, .yy = scale / fineness, .xy = skew});
    cairo_set_source_surface(pen, page->recording, at.x * fineness, at.y * fineness);
    cairo_paint(pen);
    cairo_destroy(pen);
}

static cairo_surface_t *write_pdf(Canvas *canvas) {
    const double points = 72 / MM_PER_INCH;
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(add_bytes, canvas, 1, 1);
    /* A fixed date gives the same bytes each time. */
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
    for (const Page *page = canvas->pages; page < canvas->pages + canvas->page_count; page++) {
        cairo_pdf_surface_set_size(surface, page->size.x * points, page->size.y * points);
        replay(surface, page, (Point){0, 0}, points);
        cairo_surface_show_page(surface);
    }
    return surface;
}

static cairo_surface_t *write_stack(Canvas *canvas) {
    const bool svg = canvas->format == PICTURE_SVG;
    const double scale = svg ? 1 : canvas->dots_per_inch / MM_PER_INCH;
    Point corners[MAX_PAGES] = {{0, 0}};
    const Point size = stack_pages(canvas, canvas->page_count, corners);
    if (!fits_file(canvas, size)) {
        fail_png_size(&canvas->error);
        canvas->failed = true;
        return NULL;
    }
    cairo_surface_t *surface =
        svg ? cairo_svg_surface_create_for_stream(add_bytes, canvas, size.x, size.y)
            : cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)(size.x * scale),
                                         (int)(size.y * scale));
    if (svg) cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_MM);
    for (int i = 0; i < canvas->page_count; i++)
        replay(surface, &canvas->pages[i], corners[i], scale);
    if (!svg) cairo_surface_write_to_png_stream(surface, add_png_bytes, canvas);
    return surface;
}

/* Gives the page another size, and moves what is on it by `shift`, in recorded units. */
static void reframe(Page *page, Point size, Point shift) {
    cairo_surface_t *recording = page_new(size).recording;
    cairo_t *pen = cairo_create(recording);
    cairo_set_source_surface(pen, page->recording, shift.x, shift.y);
    cairo_paint(pen);
    cairo_destroy(pen);
    cairo_surface_destroy(page->recording);
    page->recording = recording;
    page->size = size;
}

static void crop(Page *page) {
    const double border = 3 * fineness;
    cairo_rectangle_t ink;
    cairo_recording_surface_ink_extents(page->recording, &ink.x, &ink.y, &ink.width, &ink.height);
    reframe(page,
            (Point){(ink.width + 2 * border) / fineness, (ink.height + 2 * border) / fineness},
            (Point){border - ink.x, border - ink.y});
}

static void drop_pages_after(Canvas *canvas, int kept) {
    while (canvas->page_count > kept)
        cairo_surface_destroy(canvas->pages[--canvas->page_count].recording);
}

static void add_heading(Canvas *canvas, const char *text) {
    Page *page = &canvas->pages[0];
    const int on_top = canvas->preview ? canvas->page_count : 1;
    for (int i = 0; i < on_top; i++)
        reframe(&page[i], moved(page[i].size, 0, heading_room),
                (Point){0, heading_room * fineness});
    take_up_pen(canvas, page);
    Lettering lettering = centred(0.7 * heading_room, DARK_GREY);
    lettering.widest = page->size.x;
    draw_text(canvas, (Point){page->size.x / 2, 0.6 * heading_room}, lettering, "%s", text);
}

/* Leaves the pages that a preview or a PNG has room for, and says so above them. */
static void keep_first_pages(Canvas *canvas) {
    const int all = canvas->page_count + canvas->pages_skipped;
    if (canvas->preview) drop_pages_after(canvas, canvas->preview);
    for (int i = 0; canvas->preview && i < canvas->page_count; i++) crop(&canvas->pages[i]);
    const int wanted = canvas->page_count;
    int kept = wanted;
    while (kept > 1 && !fits_file(canvas, moved(stack_pages(canvas, kept, NULL), 0,
                                                kept < all ? heading_room : 0)))
        kept--;
    if (kept == all) return;
    drop_pages_after(canvas, kept);
    const char *part = canvas->pages[kept - 1].part;
    /* A puzzle is whole without the one page of its answer. */
    if (!*part && all == 2 && kept == wanted) return;
    if (!*part) canvas_set_part(canvas, kept, all, "pages");
    add_heading(canvas, part);
    if (kept < wanted)
        context_note(canvas->output->context,
                     "the PNG has room for only %s; a PDF has them all, and a lower --dpi more",
                     part);
}

void canvas_paste(Canvas *canvas, Canvas *other, Point corner, Point box) {
    if (other->failed && !canvas->failed) canvas->error = other->error;
    canvas->failed |= other->failed;
    keep_first_pages(other);
    const Page *page = &other->pages[0];
    const double scale = fmin(box.x / page->size.x, box.y / page->size.y);
    cairo_save(canvas->pen);
    cairo_translate(canvas->pen, corner.x + (box.x - scale * page->size.x) / 2,
                    corner.y + (box.y - scale * page->size.y) / 2);
    cairo_scale(canvas->pen, scale / fineness, scale / fineness);
    cairo_set_source_surface(canvas->pen, page->recording, 0, 0);
    cairo_paint(canvas->pen);
    cairo_restore(canvas->pen);
}

bool canvas_finish(Canvas *canvas, Error *error) {
    cairo_status_t status = canvas->pen ? cairo_status(canvas->pen) : CAIRO_STATUS_SUCCESS;
    keep_first_pages(canvas);
    cairo_surface_t *surface = NULL;
    if (!canvas->failed && canvas->page_count > 0)
        surface = canvas->format == PICTURE_PDF ? write_pdf(canvas) : write_stack(canvas);
    if (surface) {
        cairo_surface_finish(surface);
        if (status == CAIRO_STATUS_SUCCESS) status = cairo_surface_status(surface);
        cairo_surface_destroy(surface);
    }
    if (canvas->failed) {
        *error = canvas->error;
        return false;
    }
    if (status == CAIRO_STATUS_SUCCESS) return true;
    return FAIL(error, "cannot draw %s: %s", canvas->output->name, cairo_status_to_string(status));
}

void canvas_close(Canvas *canvas) {
    cairo_destroy(canvas->pen);
    drop_pages_after(canvas, 0);
    if (canvas->fonts) g_object_unref(canvas->fonts);
}

bool tiling_of(const Canvas *canvas, Point cell, Tiling *tiling, Error *error) {
    const double slack = 0.01; /* so that rounding does not lose a cell that just fits */
    const Point paper = canvas->paper, room = moved(within_margins(paper), slack, slack);
    const int columns = (int)(room.x / cell.x), rows = (int)(room.y / cell.y);
    const Point origin = {(paper.x - columns * cell.x) / 2, (paper.y - rows * cell.y) / 2};
    *tiling = (Tiling){cell, origin, columns, columns * rows};
    if (tiling->per_page > 0) return true;
    return FAIL(error, "%.0f x %.0f mm does not fit the paper; ask for a smaller size", cell.x,
                cell.y);
}

bool tiling_check_room(const Canvas *canvas, const Tiling *tiling, size_t things, Error *error) {
    const size_t per_page = (size_t)tiling->per_page;
    return canvas_check_room(canvas, (things + per_page - 1) / per_page, canvas->paper, error);
}

Point tiling_place(Canvas *canvas, const Tiling *tiling, int number) {
    const int place = number % tiling->per_page, row = place / tiling->columns;
    if (place == 0) canvas_new_page(canvas, canvas->paper);
    return moved(tiling->origin, place % tiling->columns * tiling->cell.x, row * tiling->cell.y);
}
