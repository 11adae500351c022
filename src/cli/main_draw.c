/* ludex-draw, the one program that links the drawing libraries. `ludex draw` hands over to it. */
#include "ludex/base/memory.h"
#include "ludex/cli/cli.h"
#include "ludex/cli/command.h"
#include "ludex/cli/command_tool.h"
#include "ludex/draw/pictures.h"
#include "ludex/read/flags.h"
#include "ludex/write/file.h"

static Command commands[PICTURE_COUNT + 2];

static const Option paper_option = {.name = "paper",
                                    .kind = OPTION_CHOICE,
                                    .value = "a4|letter",
                                    .preset = "a4",
                                    .help = "the size of a page"};
static const Option dpi_option = {.name = "dpi",
                                  .kind = OPTION_INTEGER,
                                  .value = "N",
                                  .preset = "120",
                                  .least = 10,
                                  .most = 1200,
                                  .help = "the dots per inch of a PNG"};
static const OptionList picture_options =
    OPTIONS(&output_option, &paper_option, &dpi_option, READER_OPTIONS);

static bool run_picture(Call *call, Error *error) {
    const Arguments *arguments = &call->arguments;
    Canvas *canvas = allocate(1, sizeof(Canvas), error);
    if (!canvas) return false;
    canvas->paper =
        option_choice(arguments, &paper_option) == 0 ? (Point){210, 297} : (Point){215.9, 279.4};
    canvas->dots_per_inch = (double)option_integer(arguments, &dpi_option);
    canvas->alone = true;
    ToolCall tool_call = tool_call_of(call);
    const char *path = option_text(arguments, &output_option);
    const bool ok = picture_format_of(path, &canvas->format, error) &&
                    (canvas->output = file_output(call->context, path, error)) &&
                    pictures[call->command - commands]->draw(&tool_call, canvas, error) &&
                    canvas_finish(canvas, error) && output_finish(canvas->output, error);
    if (ok && canvas->page_count > 1)
        context_note(call->context, "wrote %d pages to %s", canvas->page_count,
                     canvas->output->name);
    canvas_close(canvas);
    output_close(canvas->output);
    free(canvas);
    return ok;
}

int main(int count, char **words) {
    for (size_t i = 0; i < PICTURE_COUNT; i++)
        commands[i] = (Command){
            .usage = pictures[i]->usage, .more_options = picture_options, .run = run_picture};
    commands[PICTURE_COUNT] = manual_command;
    commands[PICTURE_COUNT + 1] = complete_command;
    const Commands all = {.at = commands, .count = COUNT_OF(commands), .by_default = commands};
    return cli_main(&all, count - 1, words + 1);
}
