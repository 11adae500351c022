#include "ludex/cli/console.h"

#include "ludex/base/text.h"
#include "ludex/write/file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile sig_atomic_t caught;

static void catch_signal(int number) { caught = number; }

static bool was_interrupted(Context *context) {
    (void)context;
    return caught != 0;
}

static void clear_progress(Console *console) {
    if (console->line_shown) fputs("\r\033[K", stderr);
    console->line_shown = false;
}

static void show_progress(Context *context, const char *work, double share) {
    Console *console = (Console *)context;
    if (!work) clear_progress(console);
    const double now = seconds_now();
    if (!work || console->quiet || now < console->start + 1 || now < console->last_shown + 0.1)
        return;
    fprintf(stderr, "\r%s: %.0f%%\033[K", work, 100 * share);
    console->line_shown = true;
    console->last_shown = now;
}

/* A message may quote a user's text, so it is made safe, which also keeps it to one line. */
static void say(Console *console, const char *message) {
    Buffer line = {0};
    text_add_printable(&line, span_of(message));
    clear_progress(console);
    fprintf(stderr, "ludex: %s\n", line.failed ? "out of memory" : buffer_text(&line));
    buffer_free(&line);
}

static void show_note(Context *context, const char *sentence) {
    if (!((Console *)context)->quiet) say((Console *)context, sentence);
}

static void handle_signals(void) {
    caught = 0;
    /* These two become failed writes, which are handled like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* The first of these asks the work to stop and tidy up; a second one ends it at once. */
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = catch_signal, .sa_flags = (int)SA_RESETHAND}, before;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        if (sigaction(stops[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(stops[i], &action, NULL);
}

void console_init(Console *console) {
    /* Were stdout closed, the next file opened would take its number and get its text. */
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0) break;
    *console = (Console){.start = seconds_now()};
    context_init(&console->context);
    console->context.note = show_note;
    console->context.interrupted = was_interrupted;
    if (terminal_width(STDERR_FILENO) > 0) console->context.progress = show_progress;
    handle_signals();
}

bool console_go_on(Console *console, const Error *error) {
    if (caught != 0 && caught != SIGINT) return false;
    clear_progress(console);
    if (error && error->kind != ERROR_PIPE_CLOSED)
        say(console, caught ? "interrupted" : error->message);
    console->start = seconds_now();
    console->context.cancelled = console->context.answer_is_no = false;
    handle_signals();
    return true;
}

int console_finish(Console *console, const Error *error) {
    context_free(&console->context);
    clear_progress(console);
    if (error && caught) return STATUS_SIGNAL + caught;
    if (!error || error->kind == ERROR_PIPE_CLOSED)
        return console->context.answer_is_no ? STATUS_NO : STATUS_DONE;
    say(console, error->message);
    return STATUS_TROUBLE;
}
