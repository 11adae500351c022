#include "ludex/rows/big.h"

#include "ludex/base/number.h"

Cell cell_big(const mpz_t value, Buffer *digits) {
    digits->length = 0;
    char *room = buffer_reserve(digits, mpz_sizeinbase(value, 10) + 2);
    if (!room) return cell_null();
    digits->length = strlen(mpz_get_str(room, 10, value));
    int64_t small = 0;
    return integer_parse(room, digits->length, &small) ? cell_integer(small) : cell_buffer(digits);
}
