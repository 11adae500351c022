/* Some of the cubes in n colours, numbered in order, with every repainting as a table.
 * This is the fast way through the classes of assemblies; assembly.h is the plain one. */
#ifndef LUDEX_CUBE_PALETTE_H
#define LUDEX_CUBE_PALETTE_H

#include "ludex/cube/assembly.h"

enum { MAX_PALETTE = 100, MAX_REPAINTINGS = 720, PUZZLE_SIZE = 4, ONE_SOLUTION = 8 };

/* An assembly as the numbers of its cubes, in rising order; 0 past the last. */
typedef struct {
    uint8_t cubes[MAX_LABELLED];
} Pick;

typedef struct {
    uint8_t image[MAX_REPAINTINGS][MAX_PALETTE];
    uint8_t least[MAX_PALETTE]; /* each cube's least image, and the repaintings that give it */
    uint16_t best[MAX_PALETTE][MAX_REPAINTINGS], best_count[MAX_PALETTE];
} Repaintings;

/* The cubes that show every colour, for a size of 3 to MAX_LABELLED; or, for PUZZLE_SIZE, all those
 * that are fit. Repainting or mirroring a cube keeps it in either. */
typedef enum { COLORFUL_CUBES, FIT_CUBES } Stock;

typedef struct {
    Stock stock;
    int size, count, repaintings;
    Cube cubes[MAX_PALETTE];
    uint8_t mirror[MAX_PALETTE];
    Repaintings plain, mirror_blind;
    uint8_t leaders[MAX_PALETTE]; /* the cubes that are the least of their repaintings */
    size_t leader_count;
} Palette;

/* Release it with free(). */
Palette *palette_new(int size, Stock stock, Error *error);

Assembly pick_assembly(const Palette *palette, Pick pick);
Pick pick_repainted(const Palette *palette, Pick pick, int repainting);
Pick pick_mirror_class(const Palette *palette, Pick pick);
Pick pick_pairs_class(const Palette *palette, Pick pick);

/* The different repaintings of a pick, in order. Returns how many. */
int pick_orbit(const Palette *palette, Pick pick, Pick orbit[MAX_REPAINTINGS]);

typedef bool ClassVisitor(void *state, Pick pick, int orbit_size, Error *error);

/* The classes are split into parts for threads; visiting the parts in order gives them in order. */
size_t palette_parts(const Palette *palette);
bool palette_classes(const Palette *palette, size_t part, ClassVisitor *visit, void *state,
                     Error *error);

#endif
