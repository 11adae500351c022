#include "ludex/draw/picture.h"

const Option paper_option = {.name = "paper",
                             .kind = OPTION_CHOICE,
                             .value = "a4|letter",
                             .preset = "a4",
                             .help = "the size of a page"};
const Option dpi_option = {.name = "dpi",
                           .label = "Dots per inch",
                           .kind = OPTION_INTEGER,
                           .value = "N",
                           .preset = "120",
                           .least = 10,
                           .most = 1200,
                           .help = "the dots per inch of a PNG"};
const Option preview_option = {
    .name = "preview",
    .kind = OPTION_INTEGER,
    .value = "N",
    .least = 1,
    .most = MAX_PAGES,
    .help =
        "for a screen or a slide: the first N pages side by side, each cut down to what is on it"};

bool picture_write(const Picture *picture, ToolCall *call, PictureFormat format, Output *output,
                   int *pages, Error *error) {
    const Arguments *arguments = call->arguments;
    const Point a4 = {210, 297}, letter = {215.9, 279.4};
    AUTO(canvas_close)
    Canvas canvas = {.output = output,
                     .format = format,
                     .paper = option_choice(arguments, &paper_option) == 0 ? a4 : letter,
                     .dots_per_inch = (double)option_integer(arguments, &dpi_option),
                     .preview = (int)option_integer(arguments, &preview_option),
                     .alone = true};
    if (!picture->draw(call, &canvas, error) || !canvas_finish(&canvas, error)) return false;
    *pages = canvas.page_count;
    return true;
}
