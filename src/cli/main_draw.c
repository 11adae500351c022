/* ludex-draw, the one program that links the drawing libraries. `ludex draw` hands over to it. */
#include "ludex/cli/cli.h"
#include "ludex/draw/pictures.h"
#include "ludex/query/host.h"
#include "ludex/read/flags.h"
#include "ludex/write/file.h"

static Command commands[PICTURE_COUNT + 2];

static const OptionList picture_options = OPTIONS(&output_option, PAGE_OPTIONS);

static bool run_picture(Call *call, Error *error) {
    ToolCall tool_call = catalog_tool_call(call->catalog, &call->arguments, NULL);
    const char *path = option_text(&call->arguments, &output_option);
    PictureFormat format = PICTURE_PDF;
    if (!picture_format_of(path, &format, error)) return false;
    Output *output = file_output(call->context, path, error);
    if (!output) return false;
    const Picture *picture = pictures[call->command - commands];
    int pages = 0;
    const bool ok = picture_write(picture, &tool_call, format, output, &pages, error) &&
                    output_finish(output, error);
    if (ok && pages > 1) context_note(call->context, "wrote %d pages to %s", pages, output->name);
    output_close(output);
    return ok;
}

int main(int count, char **words) {
    for (size_t i = 0; i < PICTURE_COUNT; i++)
        commands[i] = (Command){
            .usage = pictures[i]->usage, .picture_options = picture_options, .run = run_picture};
    commands[PICTURE_COUNT] = manual_command;
    commands[PICTURE_COUNT + 1] = complete_command;
    const Commands all = {.at = commands, .count = COUNT_OF(commands), .by_default = commands};
    return cli_main(&all, count - 1, words + 1);
}
