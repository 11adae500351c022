#!/bin/sh
# schema.sh LUDEX: prints docs/schema.md, from what a fresh catalog says about itself.
set -eu
ludex=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LUDEX_DB="$work/ludex.db"
"$ludex" --quiet generate

cat <<'END'
# The views

`make docs` writes this page from the catalog's own `catalog_views` and `catalog_columns`, and
`ludex describe VIEW` gives the same. The rows are those of the default catalog.

END
"$ludex" list --format markdown --columns view,rows,description
for view in $("$ludex" list --columns view | sed 1d); do
    printf '\n## %s\n\n' "$view"
    "$ludex" describe "$view" --format markdown
done
