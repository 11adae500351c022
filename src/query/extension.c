/* The entry point of ludex.so, and how a tool notices Ctrl-C inside somebody else's program.
 *
 * The sqlite3 shell calls sqlite3_interrupt, which makes any further statement fail. Python only
 * notes the signal and waits for SQLite to return; so while a tool has been running for a moment,
 * a handler of ours stands in front of the program's own, and passes the signal on to it. */
#include "ludex/query/functions.h"

#include <signal.h>
#include <sqlite3ext.h>

SQLITE_EXTENSION_INIT1

static const double SECONDS_BETWEEN_LOOKS = 0.02;

typedef struct {
    Context context;
    sqlite3 *db;
    double next_look;
    bool watching;
    sig_atomic_t signals_before;
} Guest;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int watchers;
static struct sigaction theirs;
static volatile sig_atomic_t signals;

static void pass_signal_on(int number) {
    signals = (signals + 1) % 1000;
    theirs.sa_handler(number);
}

static bool is_plain_handler(const struct sigaction *action) {
    return !(action->sa_flags & SA_SIGINFO) && action->sa_handler != SIG_DFL &&
           action->sa_handler != SIG_IGN;
}

static void watch_signals(bool start) {
    pthread_mutex_lock(&lock);
    if (start && watchers++ == 0 && sigaction(SIGINT, NULL, &theirs) == 0 &&
        is_plain_handler(&theirs)) {
        struct sigaction ours = theirs;
        ours.sa_handler = pass_signal_on;
        sigaction(SIGINT, &ours, NULL);
    }
    struct sigaction now;
    if (!start && --watchers == 0 && sigaction(SIGINT, NULL, &now) == 0 &&
        now.sa_handler == pass_signal_on)
        sigaction(SIGINT, &theirs, NULL);
    pthread_mutex_unlock(&lock);
}

static bool was_interrupted(Context *context) {
    Guest *guest = (Guest *)context;
    if (seconds_now() < guest->next_look) return false;
    guest->next_look = seconds_now() + SECONDS_BETWEEN_LOOKS;
    if (!guest->watching) watch_signals(true);
    guest->watching = true;
    return signals != guest->signals_before ||
           sqlite3_exec(guest->db, "SELECT 1", NULL, NULL, NULL) == SQLITE_INTERRUPT;
}

static bool run_as_guest(void *state, sqlite3 *db, const Tool *tool, ToolCall *call, Error *error) {
    (void)state;
    Guest guest = {
        .db = db, .next_look = seconds_now() + SECONDS_BETWEEN_LOOKS, .signals_before = signals};
    context_init(&guest.context);
    guest.context.interrupted = was_interrupted;
    call->context = &guest.context;
    const bool ok = tool_run(tool, call, error);
    call->context = NULL;
    if (guest.watching) watch_signals(false);
    return ok;
}

__attribute__((visibility("default"))) int sqlite3_ludex_init(sqlite3 *db, char **message,
                                                              const sqlite3_api_routines *api);

int sqlite3_ludex_init(sqlite3 *db, char **message, const sqlite3_api_routines *api) {
    (void)message;
    SQLITE_EXTENSION_INIT2(api)
    return functions_register(db, (Host){.run = run_as_guest, .is_foreign = true});
}
