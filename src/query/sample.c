/* One quantile needs no sorting: split the values about one of them, chosen at random, and go on
 * in the part that has the wanted place (quickselect). A window asks after every row, so there the
 * values stay sorted, and each comes and goes by binary search. */
#include "ludex/query/statistics.h"

#include <stdlib.h>

static double *values_of(const NumberSample *sample) {
    return (double *)(void *)sample->values.bytes;
}
static size_t count_of(const NumberSample *sample) {
    return sample->values.length / sizeof(double);
}

static double value_of(Cell number) {
    return number.type == CELL_INTEGER ? (double)number.integer : number.real;
}

/* In a sorted sample, how many values are no greater than this. */
static size_t place_after(const NumberSample *sample, double value) {
    size_t low = 0, high = count_of(sample);
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (values_of(sample)[middle] <= value) low = middle + 1;
        else high = middle;
    }
    return low;
}

bool sample_add(NumberSample *sample, Cell number, Error *error) {
    if (!buffer_reserve(&sample->values, sizeof(double)))
        return buffer_check(&sample->values, error);
    const double value = value_of(number);
    double *values = values_of(sample);
    const size_t count = count_of(sample);
    const size_t place = sample->sorted ? place_after(sample, value) : count;
    if (place < count) memmove(values + place + 1, values + place, (count - place) * sizeof value);
    values[place] = value;
    sample->values.length += sizeof value;
    return true;
}

void sample_remove(NumberSample *sample, Cell number) {
    sample_keep_sorted(sample);
    const size_t after = place_after(sample, value_of(number));
    if (after == 0) return;
    double *values = values_of(sample);
    memmove(values + after - 1, values + after, (count_of(sample) - after) * sizeof(double));
    sample->values.length -= sizeof(double);
}

void sample_free(NumberSample *sample) {
    buffer_free(&sample->values);
    *sample = (NumberSample){0};
}

static int compare_values(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

void sample_keep_sorted(NumberSample *sample) {
    if (!sample->sorted && count_of(sample) > 1)
        qsort(values_of(sample), count_of(sample), sizeof(double), compare_values);
    sample->sorted = true;
}

/* Puts at `place` the value that sorting would, with none greater before it and none less after. */
static void select_place(double *values, ptrdiff_t count, ptrdiff_t place) {
    uint64_t random = 0;
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        random = random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        const double pivot = values[low + (ptrdiff_t)(random >> 33) % (high - low + 1)];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot) left++;
            while (values[right] > pivot) right--;
            if (left > right) break;
            const double moved = values[left];
            values[left++] = values[right];
            values[right--] = moved;
        }
        if (right < place) low = left;
        if (place < left) high = right;
    }
}

Cell sample_quantile(NumberSample *sample, double fraction, bool discrete) {
    const size_t count = count_of(sample);
    if (count == 0) return cell_null();
    double *values = values_of(sample);
    const double position = fraction * (double)(count - 1);
    const size_t place = (size_t)position;
    if (!sample->sorted) select_place(values, (ptrdiff_t)count, (ptrdiff_t)place);
    const double below = values[place], share = position - (double)place;
    if (discrete || share == 0) return cell_real(below);
    double above = values[place + 1];
    for (size_t i = place + 2; !sample->sorted && i < count; i++)
        if (values[i] < above) above = values[i];
    if (isinf(above - below)) return cell_real(below * (1 - share) + above * share);
    return cell_real(below + (above - below) * share);
}
