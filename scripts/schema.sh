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

`make docs` writes this page from the catalog's own `catalog_views`, `catalog_columns` and `catalog_links`, and
`ludex describe VIEW` gives the same. The rows are those of the default catalog.

END
"$ludex" list --format markdown --columns view,rows,description
for view in $("$ludex" list --columns view | sed 1d); do
    printf '\n## %s\n\n' "$view"
    "$ludex" describe "$view" --format markdown
done

printf '\n## How the views join\n\n'
"$ludex" sql --format markdown "SELECT view_name AS view, target_view AS joins,
    group_concat(iif(column_name = target_column, column_name, column_name || ' = ' || target_column), ', ') AS \"on\"
    FROM catalog_links GROUP BY 1, 2, iif(column_name = target_column, '', column_name) ORDER BY 1, 2, 3"
