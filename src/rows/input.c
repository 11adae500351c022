#include "ludex/rows/input.h"

#include "ludex/base/number.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 16, LONGEST_CHARACTER = 4 };

static const char utf8[] = "UTF-8", western[] = "WINDOWS-1252";

const Option encoding_option = {
    .name = "encoding",
    .kind = OPTION_TEXT,
    .value = "NAME",
    .help = "the file's encoding, such as utf-8, utf-16le, windows-1252 or macintosh",
};

bool names_file(const char *word) {
    struct stat status;
    return same_text(word, "-") || (stat(word, &status) == 0 && !S_ISDIR(status.st_mode));
}

static bool use_encoding(Input *input, const char *name, Error *error) {
    input->encoding = same_name(name, "utf8") || same_name(name, utf8) ? utf8 : name;
    if (input->encoding == utf8) return true;
    input->converter = iconv_open(utf8, name);
    input->converting = (intptr_t)input->converter != -1;
    return input->converting ||
           FAIL(error, "--encoding: '%.80s' is not known here; 'iconv --list' names those that are",
                name);
}

void input_from_text(Input *input, Context *context, const char *name, Span text) {
    *input = (Input){.context = context, .name = name, .descriptor = -1, .memory = text, .line = 1};
}

bool input_open(Input *input, Context *context, const char *path, const char *encoding,
                Error *error) {
    const bool standard = same_text(path, "-");
    input_from_text(input, context, standard ? "standard input" : path, span_of(""));
    input->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0)
        return FAIL(error, "cannot read %s: %s", input->name, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return FAIL(error, "cannot read %s: it is a folder, not a file", input->name);
    if (S_ISREG(status.st_mode)) input->size = (double)status.st_size;
    return !encoding || use_encoding(input, encoding, error);
}

void input_close(Input *input) {
    if (input->descriptor > STDERR_FILENO) close(input->descriptor);
    if (input->converting) iconv_close(input->converter);
    buffer_free(&input->raw);
    *input = (Input){.descriptor = -1};
}

/* Always a whole chunk unless the file ends, so that a pipe is judged as a file would be. */
static bool read_chunk(Input *input, Error *error) {
    char *room = buffer_reserve(&input->raw, CHUNK);
    if (!room) return buffer_check(&input->raw, error);
    size_t filled = 0;
    if (input->descriptor < 0) {
        filled = input->memory.length < CHUNK ? input->memory.length : CHUNK;
        if (filled > 0) memcpy(room, input->memory.start, filled);
        input->memory = (Span){input->memory.start + filled, input->memory.length - filled};
    }
    for (ssize_t got = 1; input->descriptor >= 0 && got != 0 && filled < CHUNK;) {
        got = read(input->descriptor, room + filled, CHUNK - filled);
        if (got < 0 && errno != EINTR)
            return FAIL(error, "cannot read %s: %s", input->name, strerror(errno));
        if (!context_continue(input->context, error)) return false;
        filled += got > 0 ? (size_t)got : 0;
    }
    input->raw.length += filled;
    input->taken += (double)filled;
    input->ended = filled < CHUNK;
    return input->size == 0 ||
           context_progress(input->context, "reading", input->taken / input->size, error);
}

static bool begins_with(const Buffer *raw, const char *bytes, size_t length) {
    return raw->length >= length && memcmp(raw->bytes, bytes, length) == 0;
}

static bool check_is_text(const Input *input, Error *error) {
    static const struct {
        const char *start, *what;
    } kinds[] = {
        {"PK\3\4",
         "a workbook or a zip archive; in the spreadsheet program, save the sheet as CSV"},
        {"\xD0\xCF\x11\xE0", "an Excel workbook; in Excel, save the sheet as CSV"},
        {"SQLite format 3", "an SQLite database; export the table as CSV"},
        {"\x1F\x8B", "compressed; unpack it, or pipe it in with gunzip -c and give - as the file"},
        {"%PDF-", "a PDF; copy its text into a CSV or text file"},
        {"{\\rtf", "rich text; save it as plain text"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (begins_with(&input->raw, kinds[i].start, strlen(kinds[i].start)))
            return FAIL(error, "%s is not plain text but %s", input->name, kinds[i].what);
    return true;
}

static const char *marked_encoding(const Buffer *raw) {
    if (begins_with(raw, "\xEF\xBB\xBF", 3)) return utf8;
    if (begins_with(raw, "\xFF\xFE\0\0", 4)) return "UTF-32LE";
    if (begins_with(raw, "\0\0\xFE\xFF", 4)) return "UTF-32BE";
    if (begins_with(raw, "\xFF\xFE", 2)) return "UTF-16LE";
    if (begins_with(raw, "\xFE\xFF", 2)) return "UTF-16BE";
    /* In UTF-16 every digit, comma and line end has a zero byte, always on the same side. */
    size_t zeros[2] = {0};
    for (size_t i = 0; i < raw->length; i++) zeros[i % 2] += raw->bytes[i] == 0;
    if (zeros[1] > raw->length / 8 && zeros[0] <= zeros[1] / 8) return "UTF-16LE";
    return zeros[0] > raw->length / 8 && zeros[1] <= zeros[0] / 8 ? "UTF-16BE" : NULL;
}

/* Where the first character of several bytes is, and the first byte that is no character. */
typedef struct {
    size_t wide, broken,
        whole; /* `whole` leaves out a character that the chunk's end may have cut */
} Survey;

static Survey survey_utf8(const Input *input) {
    const Buffer *raw = &input->raw;
    Survey survey = {SIZE_MAX, SIZE_MAX, raw->length};
    for (size_t at = 0; at < raw->length;) {
        if ((signed char)raw->bytes[at] >= 0) {
            at++;
            continue;
        }
        Span rest = {raw->bytes + at, raw->length - at};
        const bool broken = utf8_next(&rest) == NOT_A_CHARACTER;
        if (broken && !input->ended && raw->length - at < LONGEST_CHARACTER) {
            survey.whole = at;
            break;
        }
        size_t *first = broken ? &survey.broken : &survey.wide;
        if (*first == SIZE_MAX) *first = at;
        at = raw->length - rest.length;
    }
    return survey;
}

static void count_lines(Input *input, const char *bytes, size_t length) {
    int64_t ends = length > 0 && bytes[0] == '\n' && input->after_cr ? -1 : 0;
    for (size_t i = 0; i < length; i++)
        ends += bytes[i] == '\n' || (bytes[i] == '\r' && (i + 1 == length || bytes[i + 1] != '\n'));
    if (length > 0) input->after_cr = bytes[length - 1] == '\r';
    input->line += ends;
}

/* `before` is the text from the last counted line up to the fault. */
static bool fail_after(Input *input, Span before, Error *error) {
    count_lines(input, before.start, before.length);
    return FAIL_AT(error, "%s, line %s", input->name, with_commas(input->line).text);
}

/* Decodes what it can of `raw`, and says in `used` how much that was. */
static bool convert(Input *input, size_t *used, Buffer *text, Error *error) {
    char *from = input->raw.bytes, *start = buffer_reserve(text, LONGEST_CHARACTER * *used),
         *to = start;
    if (!start) return buffer_check(text, error);
    size_t left = *used, room = LONGEST_CHARACTER * left;
    const bool failed = iconv(input->converter, &from, &left, &to, &room) == (size_t)-1 &&
                        (errno != EINVAL || input->ended);
    text->length += (size_t)(to - start);
    *used -= left;
    if (!failed) return true;
    error_set(error, "these bytes are not %s text; name the file's encoding with --encoding",
              input->encoding);
    return fail_after(input, (Span){start, (size_t)(to - start)}, error);
}

static bool decode(Input *input, Buffer *text, Error *error) {
    Buffer *raw = &input->raw;
    size_t used = raw->length;
    if (!input->converting || input->guessed) {
        const Survey survey = survey_utf8(input);
        used = survey.whole;
        if (!input->encoding && survey.wide != survey.broken) {
            input->guessed = true;
            if (!use_encoding(input, survey.wide < survey.broken ? utf8 : western, error))
                return false;
        }
        const size_t stray = input->converting ? survey.wide : survey.broken;
        if (stray != SIZE_MAX) {
            error_set(
                error,
                input->guessed
                    ? "the file has both UTF-8 and another encoding; mend it, or name one with "
                      "--encoding"
                    : "these bytes are not UTF-8 text; name the file's encoding with --encoding");
            return fail_after(input, (Span){raw->bytes, stray}, error);
        }
    }
    if (!input->converting) buffer_add(text, raw->bytes, used);
    else if (!convert(input, &used, text, error)) return false;
    memmove(raw->bytes, raw->bytes + used, raw->length - used);
    raw->length -= used;
    return buffer_check(text, error);
}

bool input_read(Input *input, Buffer *text, Error *error) {
    const bool first = !input->started, was_converting = input->converting;
    const size_t start = text->length;
    input->started = true;
    if (!read_chunk(input, error) || (first && !check_is_text(input, error))) return false;
    const char *marked = first && !input->encoding ? marked_encoding(&input->raw) : NULL;
    if ((marked && !use_encoding(input, marked, error)) || !decode(input, text, error))
        return false;
    if (input->guessed && input->converting && !was_converting)
        context_note(input->context,
                     "%s is not UTF-8, so it was read as Windows-1252; --encoding names another",
                     input->name);
    if (text->length == start) return true;

    char *fresh = text->bytes + start;
    if (first && text->length - start >= 3 && memcmp(fresh, "\xEF\xBB\xBF", 3) == 0) {
        text->length -= 3;
        memmove(fresh, fresh + 3, text->length - start);
    }
    const char *zero = memchr(fresh, 0, text->length - start);
    if (zero) {
        error_set(error, "a zero byte, which text does not have; if this is text, name its "
                         "encoding with --encoding");
        return fail_after(input, (Span){fresh, (size_t)(zero - fresh)}, error);
    }
    count_lines(input, fresh, text->length - start);
    return true;
}

bool input_read_all(Input *input, size_t limit, Buffer *text, Error *error) {
    while (!input->ended) {
        if (!input_read(input, text, error)) return false;
        if (text->length > limit)
            return FAIL(error, "%s is larger than the limit of %zu MB for this command",
                        input->name, limit >> 20);
    }
    return true;
}
