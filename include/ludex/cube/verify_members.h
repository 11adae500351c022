/* Checks cube_members against the labels of the assemblies. */
#ifndef LUDEX_CUBE_VERIFY_MEMBERS_H
#define LUDEX_CUBE_VERIFY_MEMBERS_H

#include "ludex/family/family.h"

bool verify_members(Audit *audit, Error *error);

#endif
