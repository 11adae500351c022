/* Where written bytes go. Add to `pending`, call output_drain now and then, output_finish once,
 * and output_close always. file.h opens one on a file. */
#ifndef LUDEX_WRITE_OUTPUT_H
#define LUDEX_WRITE_OUTPUT_H

#include "ludex/base/context.h"
#include "ludex/base/text.h"

typedef struct Output Output;

/* An implementation puts an Output first in its own struct. One with no hooks keeps all its bytes
 * in `pending`. */
struct Output {
    bool (*send)(Output *output, Span bytes, Error *error);
    bool (*finish)(Output *output, Error *error);
    void (*close)(Output *output);

    Context *context;
    const char *name;      /* for messages */
    size_t terminal_width; /* 0 when it is no terminal */
    bool never_waits;      /* as a pipe does for its reader */
    Buffer pending;
};

/* Sends what is pending if that is much. */
bool output_drain(Output *output, Error *error);

bool output_finish(Output *output, Error *error);
void output_close(Output *output); /* takes NULL too */

/* Adds text as it is, but on a terminal with all controls except line ends spelt out. */
void output_add_lines(Output *output, const char *text);

#endif
