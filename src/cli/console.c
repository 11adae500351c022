#include "ludex/cli/console.h"

#include "ludex/base/stop.h"
#include "ludex/base/text.h"
#include "ludex/write/file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

/* In seconds: how long work goes on before its progress shows, and how often that changes. */
static const double progress_delay = 1, progress_interval = 0.1;

/* The state of the terminal, which a signal handler may have to undo. */
static atomic_bool progress_shown, has_prompt;

static const char erase_line[] = "\r\033[K", no_paste_marks[] = "\033[?2004l";

static void restore_terminal(void) {
    if (progress_shown && write(STDERR_FILENO, erase_line, sizeof erase_line - 1) < 0) return;
    if (has_prompt && write(STDERR_FILENO, no_paste_marks, sizeof no_paste_marks - 1) < 0) return;
}

static bool was_interrupted(Context *context) {
    (void)context;
    return stop_signal() != 0;
}

static void clear_progress(void) {
    if (progress_shown) fputs(erase_line, stderr);
    progress_shown = false;
}

static void show_progress(Context *context, const char *work, double share) {
    Console *console = (Console *)context;
    if (!work) clear_progress();
    if (!work || console->quiet) return;
    const double now = seconds_now();
    if (now < console->start + progress_delay || now < console->last_shown + progress_interval)
        return;
    fprintf(stderr, "\r%s: %.0f%%\033[K", work, 100 * share);
    progress_shown = true;
    console->last_shown = now;
}

/* A message may quote a user's text, so it is made safe, which also keeps it to one line. */
static void say(const char *message) {
    AUTO(buffer_free) Buffer line = {0};
    text_add_printable(&line, span_of(message));
    clear_progress();
    fprintf(stderr, "ludex: %s\n", line.failed ? "out of memory" : buffer_text(&line));
}

static void show_note(Context *context, const char *sentence) {
    if (!((Console *)context)->quiet) say(sentence);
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
    /* These two become failed writes, which are handled like any other. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    stop_listen(restore_terminal);
}

void console_start_prompt(void) {
    has_prompt = isatty(STDERR_FILENO);
    stop_survive_ctrl_c();
}

bool console_go_on(Console *console, const Error *error) {
    const int caught = stop_signal();
    if (caught != 0 && caught != SIGINT) return false;
    clear_progress();
    if (error && error->kind != ERROR_PIPE_CLOSED) say(caught ? "interrupted" : error->message);
    console->start = seconds_now();
    console->context.cancelled = console->context.answer_is_no = false;
    if (caught) stop_forget();
    return true;
}

int console_finish(Console *console, const Error *error) {
    context_free(&console->context);
    clear_progress();
    const int caught = stop_signal();
    stop_forget();
    if (error && caught) return STATUS_SIGNAL + caught;
    if (!error || error->kind == ERROR_PIPE_CLOSED)
        return console->context.answer_is_no ? STATUS_NO : STATUS_DONE;
    say(error->message);
    return STATUS_TROUBLE;
}
