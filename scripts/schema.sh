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

`make docs` writes this page from what the default catalog says of itself. A column is explained once, in the
first view that has it. `ludex describe VIEW` gives all of one view's columns, in order.
END
"$ludex" --quiet list --into listed
"$ludex" --quiet sql --into explained "SELECT view_name, column_name, description,
    first_value(view_name) OVER (PARTITION BY column_name, description ORDER BY place) AS first_view
    FROM (SELECT *, row_number() OVER () AS place FROM catalog_columns) ORDER BY place"
for view in $(sqlite3 -init /dev/null "$LUDEX_DB" 'SELECT view FROM listed'); do
    printf '\n## %s\n\n' "$view"
    sqlite3 -init /dev/null "$LUDEX_DB" "
        SELECT printf('%s. It has %,d rows.', description, \"rows\") FROM listed WHERE view = '$view';
        SELECT printf('As in %s: %s.', first_view, group_concat(char(96) || column_name || char(96), ', '))
        FROM explained WHERE view_name = '$view' AND first_view <> view_name GROUP BY first_view"
    "$ludex" --quiet describe "$view" --into described --replace
    "$ludex" sql --format markdown "SELECT \"column\", type, explained.description
        FROM explained JOIN described ON \"column\" = column_name
        WHERE view_name = '$view' AND first_view = view_name" > "$work/table"
    if [ "$(wc -l < "$work/table")" -gt 2 ]; then # it has more than a header
        echo
        cat "$work/table"
    fi
done

printf '\n## How the views join\n\n'
"$ludex" sql --format markdown "SELECT view_name AS view, target_view AS joins,
    group_concat(iif(column_name = target_column, column_name, column_name || ' = ' || target_column), ', ') AS \"on\"
    FROM catalog_links GROUP BY 1, 2, iif(column_name = target_column, '', column_name) ORDER BY 1, 2, 3"
