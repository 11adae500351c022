#!/bin/sh
# pictures.sh LUDEX FOLDER: draws the README's pictures. None of them needs a catalog.
set -eu
ludex=$1 folder=$2
mkdir -p "$folder"
"$ludex" draw deck --per-card 8 --cards 6 -q --dpi 36 -o "$folder/cards.png"
"$ludex" draw dice --solid d6 --style line --dpi 36 -o "$folder/dice.png"
"$ludex" draw cubes BRRRGY RGYGBB RBGRYY GBRYGY --faces ULFRBD -q --dpi 36 -o "$folder/cubes.png"
"$ludex" draw odds 3,6,8,11,14,17 4,6,8,10,12,13 --dpi 70 -o "$folder/odds.png"
