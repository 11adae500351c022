/* regexp(PATTERN, TEXT), which SQLite calls for TEXT REGEXP PATTERN; by PCRE2. */
#include "ludex/query/functions.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

static bool fail_in_pcre(int code, Error *error) {
    PCRE2_UCHAR reason[256];
    pcre2_get_error_message(code, reason, sizeof reason);
    return FAIL(error, "%s", (const char *)reason);
}

static pcre2_code *compile(Span pattern, Error *error) {
    const uint32_t unicode =
        PCRE2_UTF | PCRE2_UCP | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C;
    int code = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code *compiled =
        pcre2_compile((PCRE2_SPTR)pattern.start, pattern.length, unicode, &code, &offset, NULL);
    if (compiled) return compiled;
    fail_in_pcre(code, error);
    error_append(error, ", after '%.*s'", SPAN_SHOWN(((Span){pattern.start, offset})));
    return NULL;
}

static bool search(const pcre2_code *compiled, Span text, bool *found, Error *error) {
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    const int code =
        match ? pcre2_match(compiled, (PCRE2_SPTR)text.start, text.length, 0, 0, match, NULL)
              : PCRE2_ERROR_NOMEMORY;
    pcre2_match_data_free(match);
    *found = code >= 0;
    return *found || code == PCRE2_ERROR_NOMATCH || fail_in_pcre(code, error);
}

static void free_compiled(void *compiled) { pcre2_code_free(compiled); }

void regexp_call(sqlite3_context *call, int count, sqlite3_value **values) {
    for (int i = 0; i < count; i++)
        if (sqlite3_value_type(values[i]) == SQLITE_NULL) return;
    Error error;
    /* SQLite keeps a constant pattern's code from row to row. */
    pcre2_code *kept = sqlite3_get_auxdata(call, 0);
    const Span pattern = text_of_value(values[0]);
    pcre2_code *compiled = kept ? kept : compile(pattern, &error);
    bool found = false;
    if (compiled && search(compiled, text_of_value(values[1]), &found, &error)) {
        sqlite3_result_int(call, found);
    } else {
        error_place(&error, "the pattern '%.*s'", SPAN_SHOWN(pattern));
        function_fail(call, &error);
    }
    if (compiled && !kept) sqlite3_set_auxdata(call, 0, compiled, free_compiled);
}
