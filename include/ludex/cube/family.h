/* Cubes: colourings up to rotation, and the Instant Insanity assemblies made from them. */
#ifndef LUDEX_CUBE_FAMILY_H
#define LUDEX_CUBE_FAMILY_H

#include "ludex/family/family.h"

extern const Family cube_family;
extern const Guide cube_guide;
extern const Tool *const cube_tools[];
extern const Tool coloring_tool;

#endif
