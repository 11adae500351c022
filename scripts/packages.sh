#!/bin/sh
# The one list of what ludex needs from the system, by purpose.
#
#   packages.sh check PURPOSE...     name whatever is missing and fail; installs nothing
#   packages.sh install PURPOSE...   install whatever is missing, or say how to
set -eu

# purpose | how to look for it | Debian and Ubuntu | Fedora | Homebrew
needs() {
    cat <<'END'
build|header stdio.h|libc6-dev|glibc-devel|
build|header sqlite3.h|libsqlite3-dev|sqlite-devel|sqlite
build|header gmp.h|libgmp-dev|gmp-devel|gmp
build|header uninorm.h|libunistring-dev|libunistring-devel|libunistring
build|header csv.h|libcsv-dev|libcsv-devel|libcsv
build|header jansson.h|libjansson-dev|jansson-devel|jansson
build|header pcre2posix.h|libpcre2-dev|pcre2-devel|pcre2
build|header histedit.h|libedit-dev|libedit-devel|libedit
build|header xlsxwriter.h|libxlsxwriter-dev|libxlsxwriter-devel|libxlsxwriter
draw|program pkg-config|pkg-config|pkgconf|pkg-config
draw|module cairo|libcairo2-dev|cairo-devel|cairo
draw|module pangocairo|libpango1.0-dev|pango-devel|pango
draw|module gdk-pixbuf-2.0|libgdk-pixbuf-2.0-dev|gdk-pixbuf2-devel|gdk-pixbuf
draw|module librsvg-2.0|librsvg2-dev|librsvg2-devel|librsvg
draw|module zlib|zlib1g-dev|zlib-devel|zlib
draw|program fc-list|fontconfig|fontconfig|fontconfig
draw|font DejaVuSans|fonts-dejavu-core|dejavu-sans-fonts|font-dejavu
draw|font Symbola|fonts-symbola|gdouros-symbola-fonts|font-symbola
serve|module libmicrohttpd|libmicrohttpd-dev|libmicrohttpd-devel|libmicrohttpd
test|program pdfinfo|poppler-utils|poppler-utils|poppler
shell|program sqlite3|sqlite3|sqlite|sqlite
test|header cmocka.h|libcmocka-dev|libcmocka-devel|cmocka
test|program zsh|zsh|zsh|zsh
test|program groff|groff-base|groff-base|groff
test|file /usr/share/i18n/locales/de_DE|locales|glibc-locale-source|
test|python unittest,sqlite3|python3|python3|python
lint|program clang-format|clang-format|clang-tools-extra|clang-format
lint|program clang-tidy|clang-tidy|clang-tools-extra|llvm
lint|program flake8|flake8|python3-flake8|flake8
lint|program mypy|mypy|python3-mypy|mypy
lint|program shellcheck|shellcheck|ShellCheck|shellcheck
browser|program chromium|chromium|chromium|chromium
browser|program chromedriver|chromium-driver|chromedriver|chromedriver
browser|python selenium|python3-selenium|python3-selenium|
bench|python sqlite3|python3|python3|python
bench|program qqwing|qqwing|qqwing|qqwing
bench|program /usr/bin/time|time|time|gnu-time
bench|program djpeg|libjpeg-turbo-progs|libjpeg-turbo-utils|jpeg-turbo
deb|program dpkg-shlibdeps|dpkg-dev|dpkg-dev|dpkg
distcheck|program clang|clang|clang|llvm
distcheck|program gcc|gcc|gcc|gcc
distcheck|program git|git|git|git
distcheck|program dpkg-shlibdeps|dpkg-dev|dpkg-dev|dpkg
coverage|program gcovr|gcovr|gcovr|gcovr
fuzz|program clang|clang|clang|llvm
fuzz|fuzzer libFuzzer|libclang-rt-dev|compiler-rt|llvm
spreadsheets|program localc|libreoffice-calc|libreoffice-calc|libreoffice
END
}

present() {
    case $1 in
    header)
        # shellcheck disable=SC2086 # both may hold several words
        echo "#include <$2>" | ${CC:-cc} ${CPPFLAGS:-} -E -x c - ;;
    fuzzer) ls "$(clang -print-resource-dir)"/lib/*/libclang_rt.fuzzer*.a ;;
    file) test -e "$2" ;;
    module) pkg-config --exists "$2" ;;
    font) fc-list | grep -q "$2" ;;
    program) command -v "$2" ;;
    python) "${PYTHON:-python3}" -c "import $2" ;;
    esac >/dev/null 2>&1
}

# Prints the lines of the list that are wanted and absent.
missing() {
    needs | while IFS='|' read -r purpose probe names; do
        case " $* " in *" $purpose "*) ;; *) continue ;; esac
        present "${probe% *}" "${probe#* }" </dev/null || echo "$probe|$names"
    done
}

column() { echo "$absent" | cut -d'|' -f"$1" | sort -u | xargs; }

explain() {
    {
        echo "$absent" | sed 's/^\([^|]*\)|\([^|]*\)|.*/ludex: missing \1 (package \2)/'
        echo "$1"
        echo "  Debian, Ubuntu:  sudo apt-get install $(column 2)"
        echo "  Fedora:          sudo dnf install $(column 3)"
        echo "  Homebrew:        brew install $(column 4)"
    } >&2
    exit 1
}

action=$1
shift
absent=$(missing "$@")
[ -n "$absent" ] || exit 0
[ "$action" = install ] || explain "Put 'setup' before your targets, as in 'make setup test', or install by hand:"
command -v apt-get >/dev/null || explain "This system has no apt-get, so install them by hand:"

sudo=
if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || explain "This system has no sudo, so ask its administrator for:"
    sudo=sudo
fi
packages=$(column 2)
echo "Installing $packages"
# One unreachable source makes the update fail, though the packages may be had from the others.
$sudo apt-get update -qq || true
# shellcheck disable=SC2086 # a list of words
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages

absent=$(missing "$@")
[ -z "$absent" ] || explain "They are still missing after the installation:"
