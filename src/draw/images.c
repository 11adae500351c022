/* Reads the user's pictures. */
#include "ludex/draw/symbols.h"

#include "ludex/base/path.h"

#include <dirent.h>
#include <errno.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <librsvg/rsvg.h>

static const double most_pixels = 1e8, most_svg_bytes = 2e7;

static bool list_file(Context *context, const char *folder, const char *name, Lexicon *names,
                      Error *error) {
    const char *dot = strrchr(name, '.');
    if (is_one_of(name, ". ..")) return true;
    if (name[0] == '.' || is_one_of(name, "thumbs.db desktop.ini")) {
        context_note(context, "passed over %s/%s, a hidden or system file", folder, name);
        return true;
    }
    if (dot && is_one_of(dot, ".jpg .jpeg .png .svg"))
        return lexicon_add(names, span_of(name), error) >= 0;
    const char *converter = dot && is_one_of(dot, ".heic .heif") ? "heif-convert" : "convert";
    return FAIL(error,
                "%s/%s is not a JPEG, PNG or SVG; move it away, or convert it, as with: %s '%s' "
                "'%.*s.jpg'",
                folder, name, converter, name, (int)(dot ? dot - name : 200), name);
}

bool images_list(Context *context, const char *folder, const char *output, Lexicon *names,
                 Error *error) {
    if (context->pasted) return FAIL(error, "no folder is read here");
    AUTO(buffer_free) Buffer output_folder = {0};
    path_add_folder(&output_folder, output);
    if (is_same_file(buffer_text(&output_folder), folder))
        return FAIL(error, "-o would put the cards among the pictures in %s; write them elsewhere",
                    folder);
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return FAIL(error, "--images: cannot read the folder %s: %s", folder, strerror(errno));
    int listed = 0;
    while (listed < count && list_file(context, folder, entries[listed]->d_name, names, error))
        listed++;
    for (int i = 0; i < count; i++) free(entries[i]);
    free(entries);
    if (listed < count) return false;
    return names->count > 0 || FAIL(error, "--images: there are no pictures in %s", folder);
}

static cairo_surface_t *surface_of(GdkPixbuf *pixels) {
    const int width = gdk_pixbuf_get_width(pixels), height = gdk_pixbuf_get_height(pixels),
              channels = gdk_pixbuf_get_n_channels(pixels);
    cairo_surface_t *surface = cairo_image_surface_create(
        channels == 4 ? CAIRO_FORMAT_ARGB32 : CAIRO_FORMAT_RGB24, width, height);
    unsigned char *data = cairo_image_surface_get_data(surface);
    for (int y = 0; data && y < height; y++) {
        const guchar *from = gdk_pixbuf_read_pixels(pixels) + y * gdk_pixbuf_get_rowstride(pixels);
        for (int x = 0; x < width; x++, from += channels) {
            const uint32_t alpha = channels == 4 ? from[3] : 255;
            const uint32_t pixel = alpha << 24 | from[0] * alpha / 255 << 16 |
                                   from[1] * alpha / 255 << 8 | from[2] * alpha / 255;
            memcpy(data + y * cairo_image_surface_get_stride(surface) + 4 * x, &pixel,
                   sizeof pixel);
        }
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

static bool is_marker(const guchar *at, int marker) { return at[0] == 0xFF && at[1] == marker; }

/* The decoders paint grey whatever is missing from a file, and say nothing. A JPEG's end marker is
 * sought after its headers, which may hold a whole thumbnail; other data may follow it. */
static bool is_cut_short(Span file) {
    enum { JPEG_START = 0xD8, JPEG_END = 0xD9, JPEG_SCAN = 0xDA };
    const guchar *bytes = (const guchar *)file.start;
    const size_t size = file.length;
    size_t at = 0;
    if (size > 4 && is_marker(bytes, JPEG_START)) {
        for (at = 2; at + 4 <= size && bytes[at] == 0xFF && bytes[at + 1] != JPEG_SCAN;)
            at += bytes[at + 1] == 0xFF ? 1 : 2 + 256 * (size_t)bytes[at + 2] + bytes[at + 3];
        while (at + 2 <= size && !is_marker(bytes + at, JPEG_END)) at++;
        at += 2;
    } else if (size > 4 && memcmp(bytes + 1, "PNG", 3) == 0) {
        while (at + 4 <= size && memcmp(bytes + at, "IEND", 4) != 0) at++;
        at += 4;
    }
    return at > size;
}

static bool refuse_broken(const char *path, const GError *failure, Error *error) {
    return FAIL(error, "%s is broken, or not what its name says: %s", path,
                failure ? failure->message : "it has no pixels");
}

static bool load_pixels(const char *path, Span bytes, int most, Image *image, Error *error) {
    int width = 0, height = 0;
    if (gdk_pixbuf_get_file_info(path, &width, &height) && (double)width * height > most_pixels)
        return FAIL(error, "%s has %d x %d pixels, past the limit of 100 million; scale it down",
                    path, width, height);
    if (is_cut_short(bytes)) return FAIL(error, "%s is broken: it stops before its end", path);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GdkPixbuf) lying =
        width > most || height > most
            ? gdk_pixbuf_new_from_file_at_scale(path, most, most, TRUE, &failure)
            : gdk_pixbuf_new_from_file(path, &failure);
    g_autoptr(GdkPixbuf) upright = lying ? gdk_pixbuf_apply_embedded_orientation(lying) : NULL;
    if (failure || !upright) return refuse_broken(path, failure, error);
    *image = (Image){.surface = surface_of(upright),
                     .size = {gdk_pixbuf_get_width(upright), gdk_pixbuf_get_height(upright)}};
    /* A photograph goes into a PDF or SVG as a JPEG, at a tenth of the size. */
    gchar *jpeg = NULL;
    gsize size = 0;
    if (!ends_with_any_case(path, ".png") && !gdk_pixbuf_get_has_alpha(upright) &&
        gdk_pixbuf_save_to_buffer(upright, &jpeg, &size, "jpeg", NULL, "quality", "90", NULL))
        cairo_surface_set_mime_data(image->surface, CAIRO_MIME_TYPE_JPEG, (unsigned char *)jpeg,
                                    size, g_free, jpeg);
    return true;
}

/* By its width and height, or else its viewBox; a square if it has neither. */
static Point proportions_of(RsvgHandle *drawing) {
    Point size = {0, 0};
    if (rsvg_handle_get_intrinsic_size_in_pixels(drawing, &size.x, &size.y) && size.x > 0 &&
        size.y > 0)
        return size;
    gboolean has_box = FALSE;
    RsvgRectangle box = {0};
    rsvg_handle_get_intrinsic_dimensions(drawing, NULL, NULL, NULL, NULL, &has_box, &box);
    return has_box && box.width > 0 && box.height > 0 ? (Point){box.width, box.height}
                                                      : (Point){1, 1};
}

/* From its bytes alone, so that it can bring in no other file. */
static bool load_drawing(const char *path, Span bytes, Image *image, Error *error) {
    enum { SIDE = 1000 };
    if ((double)bytes.length > most_svg_bytes)
        return FAIL(error, "%s is past the limit of 20 MB for an SVG", path);
    g_autoptr(GError) failure = NULL;
    RsvgHandle *drawing =
        rsvg_handle_new_from_data((const guint8 *)bytes.start, bytes.length, &failure);
    if (!drawing) return refuse_broken(path, failure, error);
    const Point shape = proportions_of(drawing);
    const double longest = fmax(shape.x, shape.y);
    const Point size = {ceil(SIDE * shape.x / longest), ceil(SIDE * shape.y / longest)};
    const cairo_rectangle_t extent = {0, 0, size.x, size.y};
    image->surface = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &extent);
    image->size = size;
    cairo_t *pen = cairo_create(image->surface);
    rsvg_handle_render_document(drawing, pen, &(RsvgRectangle){0, 0, size.x, size.y}, &failure);
    cairo_destroy(pen);
    g_object_unref(drawing);
    return !failure || refuse_broken(path, failure, error);
}

/* Finds the part of it that shows on white paper; false if none does. */
static bool trim_margin(Image *image) {
    enum { SIDE = 128, NEARLY_WHITE = 0xF8F8F8 }; /* a JPEG's white is seldom pure */
    uint32_t pixels[SIDE * SIDE];
    memset(pixels, 0xFF, sizeof pixels);
    cairo_surface_t *paper = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_ARGB32, SIDE, SIDE, SIDE * sizeof(uint32_t));
    cairo_t *pen = cairo_create(paper);
    const Point step = {image->size.x / SIDE, image->size.y / SIDE};
    cairo_scale(pen, 1 / step.x, 1 / step.y);
    cairo_set_source_surface(pen, image->surface, 0, 0);
    cairo_paint(pen);
    cairo_destroy(pen);
    cairo_surface_destroy(paper);
    Point least = {SIDE, SIDE}, most = {0, 0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            if ((pixels[y * SIDE + x] & NEARLY_WHITE) == NEARLY_WHITE) continue;
            /* One more on each side keeps a faint tip. */
            least = (Point){fmin(least.x, fmax(0, x - 1)), fmin(least.y, fmax(0, y - 1))};
            most = (Point){fmax(most.x, fmin(SIDE, x + 2)), fmax(most.y, fmin(SIDE, y + 2))};
        }
    image->corner = (Point){least.x * step.x, least.y * step.y};
    image->shown = (Point){(most.x - least.x) * step.x, (most.y - least.y) * step.y};
    return most.x > 0;
}

/* A picture that lost a wide margin prints larger, so it is read again in more detail. */
static bool sharpen(const char *path, Span bytes, int pixels, Image *image, Error *error) {
    const double least_gain = 1.25, most_gain = 4, side = fmax(image->size.x, image->size.y);
    const double gain = fmin(most_gain, side / fmax(image->shown.x, image->shown.y));
    if (side < pixels || gain < least_gain) return true;
    cairo_surface_destroy(g_steal_pointer(&image->surface));
    if (!load_pixels(path, bytes, (int)(gain * pixels), image, error)) return false;
    return trim_margin(image) || FAIL(error, "%s shows nothing on white paper", path);
}

bool image_load(const char *folder, const char *name, int pixels, Image *image, Error *error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return FAIL(error, "%s is not a file that can be read", path);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &failure);
    if (!file) return refuse_broken(path, failure, error);
    const size_t size = g_mapped_file_get_length(file);
    const Span bytes = {size > 0 ? g_mapped_file_get_contents(file) : "", size};
    const bool svg = ends_with_any_case(name, ".svg");
    if (svg && !load_drawing(path, bytes, image, error)) return false;
    if (!svg && !load_pixels(path, bytes, pixels, image, error)) return false;
    if (!trim_margin(image))
        return FAIL(error, "%s shows nothing on white paper%s", path,
                    svg ? "; an SVG cannot bring in other files" : "");
    if (!svg && !sharpen(path, bytes, pixels, image, error)) return false;
    image->name = name;
    image->fingerprint = fnv1a(bytes);
    /* By this name a picture is embedded once, however many cards have it. */
    char *id = g_steal_pointer(&path);
    cairo_surface_set_mime_data(image->surface, CAIRO_MIME_TYPE_UNIQUE_ID, (unsigned char *)id,
                                strlen(id), g_free, id);
    return true;
}

void image_draw(cairo_t *pen, const Image *image, double radius) {
    const Point shown = image->shown, corner = {-shown.x / 2, -shown.y / 2};
    const double scale = 2 * radius / hypot(shown.x, shown.y);
    cairo_scale(pen, scale, scale);
    cairo_set_source_surface(pen, image->surface, corner.x - image->corner.x,
                             corner.y - image->corner.y);
    cairo_rectangle(pen, corner.x, corner.y, shown.x, shown.y);
    cairo_fill(pen);
}
