#include "ludex/web/site.h"

#include "ludex/base/number.h"
#include "ludex/web/address.h"

void put_limits(Model *model, const Site *site) {
    put_text(model, "bytes", with_commas(LONGEST_ADDRESS).text);
    put_format(model, "seconds", "%g", site->seconds);
    put_text(model, "megabytes", with_commas(site->megabytes).text);
    put_format(model, "workers", "%d", site->workers);
    put_text(model, "all_megabytes", with_commas((int64_t)site->workers * site->megabytes).text);
}
