#!/bin/sh
# deb.sh FOLDER VERSION: packs the files installed under FOLDER/debian/ludex, and puts the package
# beside FOLDER. Its libraries, and their least versions, are read from the programs themselves.
set -eu
umask 022

version=$2
package=ludex_${version}_$(dpkg --print-architecture).deb
cd "$1"
root=debian/ludex
mkdir -p $root/DEBIAN
strip --strip-unneeded $root/usr/bin/* $root/usr/lib/ludex.so
gzip -9n $root/usr/share/man/man1/*

cat >debian/control <<END
Source: ludex
Maintainer: ${DEBFULLNAME:-ludex maintainers}${DEBEMAIL:+ <$DEBEMAIL>}

Package: ludex
Architecture: any
END
libraries=$(dpkg-shlibdeps -O $root/usr/bin/* $root/usr/lib/ludex.so)

cat >$root/DEBIAN/control <<END
Package: ludex
Version: $version
Architecture: $(dpkg --print-architecture)
$(grep Maintainer debian/control)
Installed-Size: $(du -sk $root | cut -f1)
Depends: ${libraries#*=}, fonts-dejavu-core, fonts-symbola
Suggests: sqlite3, bash-completion
Section: math
Priority: optional
Description: catalog of the mathematics behind tabletop games
 Enumerates dice markings, Dobble decks, Instant Insanity puzzles, horse-race
 boards and graded sudoku into one SQLite file, to query, export and print.
END
(cd $root && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build $root "../$package" >/dev/null
echo "Wrote $(dirname "$1")/$package"
