/* Which page answers which path, of those that need a worker. */
#ifndef LUDEX_WEB_ROUTES_H
#define LUDEX_WEB_ROUTES_H

#include "ludex/web/address.h"
#include "ludex/web/site.h"

/* Writes the whole reply to a descriptor, and closes that. It takes over the address. It returns
 * false if the reply was cut short. */
bool route_answer(const Site *site, Address address, int descriptor);

#endif
