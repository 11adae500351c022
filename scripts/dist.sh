#!/bin/sh
# dist.sh FOLDER NAME: packs the project's source files, as they are now, into FOLDER/NAME.tar.gz.
set -eu

folder=$1
name=$2

# An archive has no git to say which files are the project's, so it carries their list.
sources() {
    if [ -e .git ]; then git ls-files; else cat MANIFEST; fi
}

rm -rf "${folder:?}/$name"
mkdir -p "$folder/$name"
sources >"$folder/$name/MANIFEST"
tar -cf "$folder/$name.tar" -T "$folder/$name/MANIFEST"
tar -xf "$folder/$name.tar" -C "$folder/$name"
tar -czf "$folder/$name.tar.gz" -C "$folder" --owner=0 --group=0 --numeric-owner "$name"
rm -rf "${folder:?}/$name" "$folder/$name.tar"
echo "Wrote $folder/$name.tar.gz"
