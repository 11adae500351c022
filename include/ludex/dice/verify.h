/* Checks the stored dice by other methods than those that made them. */
#ifndef LUDEX_DICE_VERIFY_H
#define LUDEX_DICE_VERIFY_H

#include "ludex/dice/options.h"
#include "ludex/family/family.h"

bool dice_verify(Audit *audit, const Arguments *arguments, Error *error);

/* Unit vectors whose cosine is above this point the same way; no two others come near it. */
#define ALIGNED 0.999

typedef struct {
    Vector axis[3];
} Frame;

/* A rotation or reflection takes one frame to another. */
typedef struct {
    Frame from, to;
    char kind[48];
} Motion;

typedef struct {
    Motion motions[MAX_ROTATIONS + 1]; /* the rotations, and then a reflection */
    int count;
} Group;

Vector motion_move(const Motion *motion, Vector v);

/* Checks the stored rotations, and turns them into motions of space for the rest of the verifier.
 * `groups` is indexed by the number of faces, and starts from {0}. */
bool verify_rotations(Audit *audit, const DiceChoice *choice, Group groups[MAX_FACES + 1],
                      Error *error);

#endif
