#!/bin/sh
# install.sh install|uninstall BUILT_FILE...: the one list of what goes where.
# The folders come from the environment, as scripts/install.mk sets them.
set -eu

# make leaves a tilde as it is.
home() { case $1 in \~/*) echo "$HOME${1#?}" ;; *) echo "$1" ;; esac }
DESTDIR=$(home "$DESTDIR") BINDIR=$(home "$BINDIR") LIBDIR=$(home "$LIBDIR")
DATADIR=$(home "$DATADIR") ZSHDIR=$(home "$ZSHDIR")

action=$1
shift
docs=$DATADIR/doc/ludex

# place MODE FILE DESTINATION
place() {
    if [ "$action" = uninstall ]; then
        rm -f "$DESTDIR$3"
    else
        (umask 022 && mkdir -p "$(dirname "$DESTDIR$3")") && install -m "$1" "$2" "$DESTDIR$3" && return
        echo "ludex: cannot install $DESTDIR$3; use sudo, or a PREFIX of your own such as PREFIX=\$HOME/.local" >&2
        exit 1
    fi
}

for file in "$@"; do
    case $file in
    *.so) place 644 "$file" "$LIBDIR/${file##*/}" ;;
    *.1) place 644 "$file" "$DATADIR/man/man1/${file##*/}" ;;
    *) place 755 "$file" "$BINDIR/${file##*/}" ;;
    esac
done
place 644 completion/ludex.bash "$DATADIR/bash-completion/completions/ludex"
place 644 completion/_ludex "$ZSHDIR/_ludex"
for file in README.md docs/*.md docs/pictures/*; do
    place 644 "$file" "$docs/$file"
done

if [ "$action" = uninstall ]; then
    rmdir "$DESTDIR$docs/docs/pictures" "$DESTDIR$docs/docs" "$DESTDIR$docs" 2>/dev/null || true
    echo "Removed ludex from $DESTDIR$BINDIR"
else
    echo "Installed ludex in $DESTDIR$BINDIR, and ludex.so in $DESTDIR$LIBDIR"
fi
