/* Leaving a command to another of ludex's programs, so that `ludex` itself loads no heavy library.
 */
#ifndef LUDEX_CLI_HAND_OVER_H
#define LUDEX_CLI_HAND_OVER_H

#include "ludex/cli/command.h"

/* Becomes the program beside this one, with the same words. It returns only if that is missing, and
 * then names the `packages` that building it needs. */
bool hand_over(const Call *call, const char *program, const char *packages, Error *error);

#endif
