#include "ludex/read/json.h"

#include "ludex/base/number.h"

#include <jansson.h>
#include <math.h>

enum {
    ONE_VALUE =
        JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL,
    FIRST_TRY = 1 << 12, /* bytes */
};

static const char blanks[] = " \t\r\n";

static const char *after_blanks(const char *text) { return text + strspn(text, blanks); }

/* Passes over what people put before JSON: comments, and the "const games =" of a script. */
static const char *after_preamble(const char *text) {
    for (;;) {
        text = after_blanks(text);
        const char *sign = text;
        while (is_word(*sign) || *sign == ' ' || *sign == '.') sign++;
        if (starts_with(text, "/*") && strstr(text, "*/")) text = strstr(text, "*/") + 2;
        else if (starts_with(text, "//") || starts_with(text, "# ")) text += strcspn(text, "\r\n");
        else if (*sign == '=' && is_letter(*text)) return after_blanks(sign + 1);
        else return text;
    }
}

/* Past text in either kind of quotes, or else a number or a word; and any blanks after it. */
static const char *after_scalar(const char *text) {
    const char quote = *text;
    if (quote != '"' && quote != '\'') {
        while (is_word(*text) || (*text && strchr("+-.", *text))) text++;
        return after_blanks(text);
    }
    for (text++; *text && *text != quote; text++) text += *text == '\\' && text[1];
    return after_blanks(text + (*text != '\0'));
}

bool is_json(Span text, bool whole, bool takes_brackets) {
    const char *start = after_preamble(text.start);
    if (*start != '[' && *start != '{') return false;
    const char *inner = start + strspn(start, "[ \t\r\n");
    if (*inner == '{') {
        /* {"a": is an object, and {"a", is somebody's set. */
        const char *key = after_preamble(inner + 1);
        const bool quoted = *key == '"' || *key == '\'';
        const bool has_colon = *after_scalar(key) == ':';
        if (takes_brackets ? quoted && has_colon : quoted || has_colon || *key == '}') return true;
    }
    if (*start != '[') return false;
    /* [id] may head a column, and [1] number a list. */
    const bool goes_on = *after_scalar(inner) == ',' || *inner == '"' || is_space(start[1]);
    if (goes_on && !takes_brackets) return true;
    json_error_t fault;
    json_t *array = json_loadb(text.start, text.length, JSON_DECODE_INT_AS_REAL, &fault);
    json_decref(array);
    /* The end of a sample may cut a value anywhere. */
    return array || (!whole && (size_t)fault.position + FIRST_TRY > text.length);
}

/* Takes JSON off `rest` up to the end of its next number, and gives that; it is empty if none. */
static Span take_number(Span *rest) {
    const char *at = rest->start, *end = at + rest->length;
    for (bool in_string = false; at < end && (in_string || !(is_digit(*at) || *at == '-')); at++) {
        if (*at == '"') in_string = !in_string;
        else if (*at == '\\' && at + 1 < end) at++;
    }
    const char *start = at;
    while (at < end && (is_digit(*at) || strchr("+-.eE", *at))) at++;
    *rest = (Span){at, (size_t)(end - at)};
    return (Span){start, (size_t)(at - start)};
}

/* A number past the largest double is shown to jansson as a 0 of the same width. */
static json_t *load(Span text, json_error_t *fault) {
    json_t *tree = json_loadb(text.start, text.length, ONE_VALUE, fault);
    if (tree || json_error_code(fault) != json_error_numeric_overflow) return tree;
    AUTO(buffer_free) Buffer copy = {0};
    buffer_add(&copy, text.start, text.length);
    for (Span rest = buffer_span(&copy); rest.length > 0;) {
        const Span number = take_number(&rest);
        double real = 0;
        if (!real_parse(number.start, number.length, '.', &real) || !isinf(real)) continue;
        char *digits = memset((char *)number.start, ' ', number.length);
        digits[0] = '0';
    }
    return copy.failed ? NULL : json_loadb(copy.bytes, copy.length, ONE_VALUE, fault);
}

static bool fail_to_load(const Input *input, const json_error_t *fault, Error *error) {
    /* jansson gives no place when it runs out of memory. */
    if (fault->line < 1)
        return FAIL_ON_LINE(error, input, input->line, "there is not enough memory for this row");
    const int64_t line = input->line + fault->line - 1;
    const enum json_error_code code = json_error_code(fault);
    if (code == json_error_duplicate_key || code == json_error_null_character ||
        code == json_error_stack_overflow)
        return FAIL_ON_LINE(error, input, line, "this is not JSON that ludex can read: %s",
                            fault->text);
    return FAIL_ON_LINE(
        error, input, line,
        "this is not valid JSON: %s; mend it, or if the file is not JSON, name its --delimiter",
        fault->text);
}

bool json_take_value(Input *input, JsonValue *value, Error *error) {
    enum { PAST_THE_END = 2 * LONGEST_CHARACTER }; /* to see that a value has ended */
    for (size_t size = FIRST_TRY; size <= MAX_RECORD_BYTES; size *= 2) {
        const size_t wanted = size + PAST_THE_END;
        if (!input_fill(input, wanted, error)) return false;
        Span text = input->rest;
        if (text.length > wanted) text.length = wanted;
        json_error_t fault;
        json_t *tree = load(text, &fault);
        if ((size_t)fault.position > size) {
            json_decref(tree);
            continue;
        }
        if (!tree) return fail_to_load(input, &fault, error);
        *value = (JsonValue){tree, {text.start, (size_t)fault.position}};
        input_advance(input, value->text.length);
        return true;
    }
    error_set(error,
              "a row is longer than the limit of %d MB; if it holds the records under a key, "
              "import takes --records KEY",
              MAX_RECORD_BYTES >> 20);
    return input_fail_at(input, input->line, error);
}

void json_value_free(JsonValue *value) { json_decref(value->tree); }

/* Whole numbers and very large ones stay as typed, to be judged as in CSV. Other reals are written
 * anew, since CSV would take 12e3 for a code. */
static void add_number(Span typed, double real, Buffer *out) {
    const bool has_exponent = strcspn(typed.start, "eE,]} \t\r\n") < typed.length;
    const bool has_point = memchr(typed.start, '.', typed.length) != NULL;
    if (!isnormal(real) || !(has_exponent || (has_point && fabs(real) < 0x1p53))) {
        buffer_add(out, typed.start, typed.length);
        return;
    }
    char text[NUMBER_SIZE];
    buffer_add(out, text, real_format(real, exact_digits(real), text));
    if (!strpbrk(text, ".e")) buffer_add_text(out, ".0");
}

static int add_dump(const char *bytes, size_t length, void *out) {
    buffer_add(out, bytes, length);
    return 0;
}

static void add_nested(JsonValue *value, const json_t *part, Buffer *out) {
    AUTO(buffer_free) Buffer dump = {0};
    out->failed |= json_dump_callback(part, add_dump, &dump, JSON_COMPACT) != 0 || dump.failed;
    for (Span rest = buffer_span(&dump); rest.length > 0;) {
        const char *start = rest.start;
        const Span stand_in = take_number(&rest);
        buffer_add(out, start, (size_t)(stand_in.start - start));
        if (stand_in.length == 0) return;
        const Span typed = take_number(&value->text);
        buffer_add(out, typed.start, typed.length);
    }
}

void json_add_text(JsonValue *value, const json_t *part, Buffer *out) {
    if (json_is_string(part)) buffer_add_text(out, json_string_value(part));
    else if (json_is_real(part)) add_number(take_number(&value->text), json_real_value(part), out);
    else if (json_is_boolean(part)) buffer_add_integer(out, json_is_true(part));
    else if (!json_is_null(part)) add_nested(value, part, out);
}

bool json_take_string(Span *rest, Buffer *out) {
    json_error_t fault;
    json_t *string =
        *rest->start == '"' ? json_loadb(rest->start, rest->length, ONE_VALUE, &fault) : NULL;
    if (!string) return false;
    buffer_add_text(out, json_string_value(string));
    *rest = span_after(*rest, (size_t)fault.position);
    json_decref(string);
    return true;
}
