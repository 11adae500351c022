#!/bin/sh
# current.sh FOLDER [SQLITE_VERSION]: builds and tests ludex in FOLDER with the newest gcc of
# conda-forge, and its newest SQLite or the one named. The other libraries are the system's.
set -eu

folder=$1
conda=$folder/conda
[ -d "$conda" ] || micromamba create --yes --quiet --prefix "$conda" \
    --override-channels --channel conda-forge gcc "sqlite${2:+=$2}"

# Of conda's programs, headers and libraries, only SQLite's may hide those of the system.
mkdir -p "$folder/bin" "$folder/include" "$folder/lib"
ln -sf "$conda/bin/sqlite3" "$folder/bin"
ln -sf "$conda"/include/sqlite3*.h "$folder/include"
ln -sf "$conda"/lib/libsqlite3.so* "$folder/lib"

# conda's gcc comes with a C library of its own, and its specs file would link against that.
system=$(cc -print-multiarch)
cat >"$folder/bin/newest-gcc" <<END
#!/bin/sh
exec '$conda/bin/gcc' -specs='$folder/specs' --sysroot=/ -isystem '$folder/include' -L'$folder/lib' \\
    -idirafter /usr/include/$system -B/usr/lib/$system -Wl,-rpath-link,/usr/lib/$system "\$@"
END
chmod +x "$folder/bin/newest-gcc"
"$conda/bin/gcc" -dumpspecs >"$folder/specs"

export PATH="$folder/bin:$PATH" LD_LIBRARY_PATH="$folder/lib"
echo "$(newest-gcc --version | head -n 1), SQLite $(sqlite3 --version | cut -d' ' -f1)"
${MAKE:-make} test BUILD="$folder" CC=newest-gcc CFLAGS='-O2 -Werror'
