#include "ludex/read/input.h"

#include "ludex/base/number.h"
#include "ludex/base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <unistr.h>

enum { CHUNK = 1 << 16 };

static const char western[] = "WINDOWS-1252";

bool names_file(const Context *context, const char *word) {
    struct stat status;
    if (same_text(word, "-")) return true;
    return !context->pasted && stat(word, &status) == 0 && !S_ISDIR(status.st_mode);
}

static bool use_encoding(Input *input, const char *name, Error *error) {
    input->converter = iconv_open("UTF-8", name);
    if ((intptr_t)input->converter == -1)
        return FAIL(error, "--encoding: '%.80s' is not known here; 'iconv -l' names those that are",
                    name);
    input->encoding = name;
    return true;
}

void input_from_text(Input *input, Context *context, const char *name, Span text) {
    *input = (Input){.context = context,
                     .name = name,
                     .descriptor = -1,
                     .memory = text,
                     .decoded_line = 1,
                     .rest = {"", 0},
                     .line = 1};
}

bool input_open(Input *input, Context *context, const char *path, const char *encoding,
                Error *error) {
    const bool standard = same_text(path, "-");
    if (context->pasted) {
        input_from_text(input, context, "the pasted text", span_of(context->pasted));
        return standard || FAIL(error, "no file is read here; paste the text of %.200s", path);
    }
    input_from_text(input, context, standard ? "standard input" : path, span_of(""));
    input->descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (input->descriptor < 0 || fstat(input->descriptor, &status) != 0)
        return FAIL(error, "cannot read %s: %s", input->name, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return FAIL(error, "cannot read %s: it is a folder, not a file", input->name);
    buffer_add(&context->files_read, &(FileId){status.st_dev, status.st_ino}, sizeof(FileId));
    if (S_ISREG(status.st_mode)) input->size = (double)status.st_size;
    return !encoding || use_encoding(input, encoding, error);
}

void input_close(Input *input) {
    if (input->descriptor > STDERR_FILENO) close(input->descriptor);
    if (input->encoding) iconv_close(input->converter);
    buffer_free(&input->raw);
    buffer_free(&input->text);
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

static size_t count_ascii(const Buffer *raw) {
    size_t count = 0;
    while (count < raw->length && (unsigned char)raw->bytes[count] < 0x80) count++;
    return count;
}

/* Names the encoding of the bytes at hand; NULL for as long as they are plain ASCII. */
static const char *encoding_of(const Input *input) {
    const Buffer *raw = &input->raw;
    if (!input->started) {
        if (begins_with(raw, "\xFF\xFE\0\0", 4)) return "UTF-32LE";
        if (begins_with(raw, "\0\0\xFE\xFF", 4)) return "UTF-32BE";
        if (begins_with(raw, "\xFF\xFE", 2)) return "UTF-16LE";
        if (begins_with(raw, "\xFE\xFF", 2)) return "UTF-16BE";
        /* In UTF-16 every digit, comma and line end has a zero byte, always on the same side. */
        size_t zeros[2] = {0};
        for (size_t i = 0; i < raw->length; i++) zeros[i % 2] += raw->bytes[i] == 0;
        if (zeros[1] > raw->length / 8 && zeros[0] <= zeros[1] / 8) return "UTF-16LE";
        if (zeros[0] > raw->length / 8 && zeros[1] <= zeros[0] / 8) return "UTF-16BE";
    }
    Span rest = span_after(buffer_span(raw), count_ascii(raw));
    const bool may_be_cut = rest.length < LONGEST_CHARACTER && !input->ended;
    if (rest.length == 0 || may_be_cut) return NULL;
    return utf8_next(&rest) == NOT_A_CHARACTER ? western : "UTF-8";
}

static void count_lines(Input *input, Span text) {
    for (size_t i = 0; i < text.length; i++) {
        const char c = text.start[i];
        if (c == '\r' || (c == '\n' && !input->after_cr)) input->decoded_line++;
        input->after_cr = c == '\r';
    }
}

/* `before` is the text from the last counted line up to the fault. */
static bool fail_after(Input *input, Span before, Error *error) {
    count_lines(input, before);
    return input_fail_at(input, input->decoded_line, error);
}

/* Adds the text of the raw bytes, and says in `used` how many were whole characters. */
static bool convert(Input *input, size_t *used, Buffer *text, Error *error) {
    size_t left = input->raw.length, room = LONGEST_CHARACTER * (left + 1);
    char *from = input->raw.bytes, *start = buffer_reserve(text, room), *to = start;
    if (!start) return buffer_check(text, error);
    const bool stopped = iconv(input->converter, &from, &left, &to, &room) == (size_t)-1;
    const bool only_cut = stopped && errno == EINVAL && !input->ended;
    /* Some encodings hold back a letter in case an accent follows. */
    if (input->ended) iconv(input->converter, NULL, NULL, &to, &room);
    text->length += (size_t)(to - start);
    *used = input->raw.length - left;
    /* glibc lets numbers past the end of Unicode through. */
    const char *bad = (const char *)u8_check((const uint8_t *)start, (size_t)(to - start));
    if (!bad && (!stopped || only_cut)) return true;
    error_set(error,
              "these bytes are not %s text; mend them, or name the file's encoding with --encoding",
              input->encoding);
    return fail_after(input, (Span){start, (size_t)((bad ? bad : to) - start)}, error);
}

static bool decode(Input *input, Buffer *text, Error *error) {
    Buffer *raw = &input->raw;
    const char *found = input->encoding ? NULL : encoding_of(input);
    if (found && !use_encoding(input, found, error)) return false;
    if (found == western)
        context_note(input->context,
                     "%s is not UTF-8, so it was read as Windows-1252; --encoding names another",
                     input->name);
    size_t used = 0;
    if (input->encoding) {
        if (!convert(input, &used, text, error)) return false;
    } else {
        used = count_ascii(raw);
        buffer_add(text, raw->bytes, used);
    }
    memmove(raw->bytes, raw->bytes + used, raw->length - used);
    raw->length -= used;
    return buffer_check(text, error);
}

/* Adds some more text, or sets `ended`. A byte-order mark is left out. */
static bool read_more(Input *input, Buffer *text, Error *error) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const bool first = !input->started;
    const size_t start = text->length;
    if (!read_chunk(input, error)) return false;
    if (first && !check_is_text(input, error)) return false;
    if (!decode(input, text, error)) return false;
    input->started = true;
    if (first && starts_with(buffer_text(text) + start, byte_order_mark)) {
        text->length -= strlen(byte_order_mark);
        memmove(text->bytes + start, text->bytes + start + strlen(byte_order_mark),
                text->length - start);
    }
    const Span fresh = span_after(buffer_span(text), start);
    if (strlen(fresh.start) < fresh.length) {
        error_set(error, "a zero byte, which text does not have; if this is text, name its "
                         "encoding with --encoding");
        return fail_after(input, span_of(fresh.start), error);
    }
    count_lines(input, fresh);
    return true;
}

bool input_read_all(Input *input, size_t limit, Buffer *text, Error *error) {
    while (!input->ended) {
        if (!read_more(input, text, error)) return false;
        if (text->length > limit)
            return FAIL(error, "%s is larger than the limit of %zu MB for this command",
                        input->name, limit >> 20);
    }
    return true;
}

bool input_fill(Input *input, size_t wanted, Error *error) {
    if (input->rest.length >= wanted || input->ended) return true;
    if (input->rest.length > 0) memmove(input->text.bytes, input->rest.start, input->rest.length);
    input->text.length = input->rest.length;
    while (!input->ended && input->text.length < wanted)
        if (!read_more(input, &input->text, error)) return false;
    input->rest = buffer_span(&input->text);
    return true;
}

void input_advance(Input *input, size_t bytes) {
    for (const char *at = input->rest.start; at < input->rest.start + bytes; at++)
        input->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    input->rest = span_after(input->rest, bytes);
}

bool input_take_line(Input *input, size_t longest, Span *line, Error *error) {
    size_t length = strcspn(input->rest.start, "\r\n");
    /* One byte more than the line end is needed, to tell CR from CRLF. */
    while (length + 1 >= input->rest.length && !input->ended && length <= longest) {
        if (!input_fill(input, 2 * input->rest.length + 1, error)) return false;
        length = strcspn(input->rest.start, "\r\n");
    }
    if (length > longest)
        return FAIL(error, "%s, line %s is longer than the limit of %zu MB", input->name,
                    with_commas(input->line).text, longest >> 20);
    *line = (Span){0};
    if (input->rest.length == 0) return true;
    char *end = (char *)input->rest.start + length;
    const size_t end_length = starts_with(end, "\r\n") ? 2 : *end != '\0';
    *line = (Span){input->rest.start, length};
    *end = '\0';
    input->rest = span_after(input->rest, length + end_length);
    input->line++;
    return true;
}

bool input_fail_at(const Input *input, int64_t line, Error *error) {
    return FAIL_AT(error, "%s, line %s", input->name, with_commas(line).text);
}
