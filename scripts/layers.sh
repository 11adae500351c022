#!/bin/sh
# layers.sh [FOLDER]: fails if an include runs against the layers of docs/architecture.md, or if
# anything below the command line prints or exits by itself.
set -eu
cd "${1:-.}"

may_include() {
    case $1 in
    base) echo base ;;
    math | rows) echo "base $1" ;;
    read | write) echo "base rows $1" ;;
    family) echo "base rows read family" ;;
    catalog) echo "base rows read family catalog" ;;
    query) echo "base rows read write family catalog query" ;;
    draw) echo "base math rows read write family catalog query draw $families" ;;
    web) echo "base rows read write family catalog query draw web" ;;
    cli) echo "base rows read write family catalog query draw web cli" ;;
    *) echo "base math rows read family $1" ;;
    esac
}

# lines_of LAYER PATTERN
lines_of() { grep -rnE "$2" "src/$1" "include/ludex/$1" || true; }

faults() {
    for folder in src/*/; do
        layer=$(basename "$folder")
        # The list of families is the one place in the catalog that knows them by name.
        lines_of "$layer" '#include "' | grep -vE "\"ludex/($(may_include "$layer" | tr ' ' '|'))/" |
            grep -vE '^src/catalog/families\.c:.*/family\.h"' || true
        [ "$layer" = catalog ] || [ "$layer" = query ] || lines_of "$layer" '#include <sqlite3'
        [ "$layer" = draw ] || lines_of "$layer" '#include <(cairo|pango|gdk|librsvg)'
        [ "$layer" = web ] || lines_of "$layer" '#include <microhttpd'
        # A worker is a process of its own, so it has to end somewhere.
        [ "$layer" = cli ] ||
            lines_of "$layer" '(^|[^_[:alnum:]])((f?printf|f?puts|putchar|perror|exit|abort)\(|std(out|err)[,)])' |
            grep -v '^src/web/worker\.c:.* exit(' || true
    done
}

families=$(cd schema && for file in *.sql; do [ "$file" = catalog.sql ] || echo "${file%.sql}"; done | xargs)
found=$(faults)
[ -n "$found" ] || exit 0
echo "$found"
echo "These lines cross the layers; see docs/architecture.md."
exit 1
