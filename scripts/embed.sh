#!/bin/sh
# embed.sh FILE...: prints the C source of embedded_files (include/ludex/base/embedded.h).
set -eu

echo '#include "ludex/base/embedded.h"'
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "static const unsigned char text_${number}[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done

echo 'const EmbeddedFile embedded_files[] = {'
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "    {\"$file\", (const char *)text_$number},"
done
echo '    {0, 0}};'
