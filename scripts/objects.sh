#!/bin/sh
# objects.sh OBJECT...: fails if object files use each other in a cycle, or if a function is
# declared anywhere but in the header named after its source.
set -eu
symbols=$(nm -A -P -g "$@" | sed 's|^[^:]*src/\([^:]*\)\.o:|\1|')

# "USER DEFINER" for every symbol that one file takes from another.
uses() {
    echo "$symbols" | awk '
        $3 == "U" { wanted[$1 " " $2] }
        $3 != "U" { home[$2] = $1 }
        END { for (use in wanted) { split(use, part); if (part[2] in home) print part[1], home[part[2]] } }'
}

strays() {
    echo "$symbols" | awk '$3 == "T" && $2 != "main" { print $1, $2 }' | while read -r file name; do
        grep -qsw "$name" "include/ludex/$file.h" || echo "src/$file.c: $name is not declared in $file.h"
    done
}

found=$(uses | tsort 2>&1 >/dev/null || true; strays)
[ -n "$found" ] || exit 0
echo "$found"
echo "No two files may call each other, and a header and its source share a name; see docs/architecture.md."
exit 1
