#include "ludex/rows/spool.h"

#include "ludex/base/memory.h"
#include "ludex/base/path.h"

#include <unistd.h>

enum { BLOCK_BYTES = 2 << 20 };

static bool open_file(Spool *spool, Error *error) {
    AUTO(buffer_free) Buffer path = {0};
    const int descriptor = temporary_file(&path, error);
    if (descriptor < 0) return false;
    temporary_remove(path.bytes);
    spool->file = fdopen(descriptor, "w+b");
    if (spool->file) return true;
    close(descriptor);
    return fail_temporary(error);
}

static bool write_block(Spool *spool, Error *error) {
    if (!spool->file && !open_file(spool, error)) return false;
    const size_t length = spool->block.length;
    spool->block.length = 0;
    if (fwrite(&length, sizeof length, 1, spool->file) != 1) return fail_temporary(error);
    return fwrite(spool->block.bytes, 1, length, spool->file) == length || fail_temporary(error);
}

bool spool_add(Spool *spool, const Cell *cells, size_t width, Error *error) {
    Buffer *block = &spool->block;
    if (block->length >= BLOCK_BYTES && !write_block(spool, error)) return false;
    for (size_t i = 0; i < width; i++) {
        buffer_add_char(block, (char)cells[i].type);
        if (cell_has_bytes(cells[i])) {
            /* SQLite's values are under 2 GB. */
            const uint32_t length = (uint32_t)cells[i].text.length;
            buffer_add(block, &length, sizeof length);
            buffer_add(block, cells[i].text.start, length);
        } else if (cells[i].type != CELL_NULL) {
            buffer_add(block, &cells[i].integer, sizeof cells[i].integer);
        }
    }
    spool->width = width;
    spool->rows++;
    return buffer_check(block, error);
}

static bool read_block(Spool *spool, Error *error) {
    size_t length = 0;
    spool->block.length = spool->taken = 0;
    if (fread(&length, sizeof length, 1, spool->file) != 1)
        return !ferror(spool->file) || fail_temporary(error);
    char *room = buffer_reserve(&spool->block, length);
    if (!room) return FAIL(error, "out of memory");
    spool->block.length = length;
    return fread(room, 1, length, spool->file) == length || fail_temporary(error);
}

bool spool_next(Spool *spool, const Cell **row, Error *error) {
    *row = NULL;
    if (!spool->cells) {
        spool->cells = allocate(spool->width, sizeof(Cell), error);
        if (!spool->cells) return false;
        if (spool->file && !write_block(spool, error)) return false;
        if (spool->file && fseek(spool->file, 0, SEEK_SET) != 0) return fail_temporary(error);
    }
    if (spool->file && spool->taken == spool->block.length && !read_block(spool, error))
        return false;
    if (spool->taken == spool->block.length || !spool->block.bytes) return true;
    const char *at = spool->block.bytes + spool->taken;
    for (Cell *cell = spool->cells; cell < spool->cells + spool->width; cell++) {
        cell->type = (CellType)*at++;
        if (cell_has_bytes(*cell)) {
            uint32_t length = 0;
            memcpy(&length, at, sizeof length);
            cell->text = (Span){at + sizeof length, length};
            at += sizeof length + length;
        } else if (cell->type != CELL_NULL) {
            memcpy(&cell->integer, at, sizeof cell->integer);
            at += sizeof cell->integer;
        }
    }
    spool->taken = (size_t)(at - spool->block.bytes);
    *row = spool->cells;
    return true;
}

void spool_rewind(Spool *spool) {
    if (!spool->cells) return;
    spool->taken = 0;
    if (!spool->file) return;
    spool->block.length = 0;
    rewind(spool->file);
}

void spool_free(Spool *spool) {
    if (spool->file) fclose(spool->file);
    buffer_free(&spool->block);
    free(spool->cells);
    *spool = (Spool){0};
}
