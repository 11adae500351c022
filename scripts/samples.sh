#!/bin/sh
# samples.sh LUDEX FOLDER: writes the small exports that are kept in git, from a fresh catalog.
# A test compares them with what is there, so that no label can drift unnoticed.
set -eu
ludex=$1
folder=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LUDEX_DB="$work/ludex.db"

"$ludex" --quiet generate dice cube horse
mkdir -p "$folder"
"$ludex" query dice_markings --where "solid = 'd6' AND style = 'line'" -o "$folder/line_dice.csv"
"$ludex" sql 'SELECT solid, style, count(*) AS dice, min(label) AS first, max(label) AS last
              FROM dice_markings GROUP BY solid, style' -o "$folder/dice_styles.csv"
"$ludex" query cube_puzzles --columns label,subgraphs,orbit_size,solution -o "$folder/cube_puzzles.csv"
"$ludex" query horse_boards --where 'rank_l2 <= 20' --order-by 'scratches, rank_l2' --digits 6 \
    --columns id,rank_l2,rank_l1,rank_kl,min_win,max_win,l2,expected_rolls -o "$folder/fairest_boards.csv"
