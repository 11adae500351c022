#!/bin/sh
# objects.sh OBJECT...: fails if object files use each other in a cycle, or if a function is not
# declared in a header of its source's folder.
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
        grep -qrw "$name" "include/ludex/${file%/*}" ||
            echo "src/$file.c: $name is not declared in include/ludex/${file%/*}"
    done
}

found=$(uses | tsort 2>&1 >/dev/null || true; strays)
[ -n "$found" ] || exit 0
echo "$found"
echo "No two files may call each other, and a folder declares its own functions; see docs/architecture.md."
exit 1
