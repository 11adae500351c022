#!/bin/sh
# The one list of what ludex needs from the system, by purpose.
#
#   packages.sh check PURPOSE...     name whatever is missing and fail; installs nothing
#   packages.sh install PURPOSE...   install whatever is missing, or say how to
set -eu

# purpose | how to look for it | Debian and Ubuntu | Fedora | Alpine | Homebrew
# A name is left empty where the system has the thing already, or has no package of it.
needs() {
    cat <<'END'
build|header stdio.h|libc6-dev|glibc-devel|musl-dev|
build|header sqlite3.h|libsqlite3-dev|sqlite-devel|sqlite-dev|sqlite
build|header gmp.h|libgmp-dev|gmp-devel|gmp-dev|gmp
build|header uninorm.h|libunistring-dev|libunistring-devel|libunistring-dev|libunistring
build|header csv.h|libcsv-dev|libcsv-devel|libcsv-dev|libcsv
build|header jansson.h|libjansson-dev|jansson-devel|jansson-dev|jansson
build|header pcre2posix.h|libpcre2-dev|pcre2-devel|pcre2-dev|pcre2
build|header histedit.h|libedit-dev|libedit-devel|libedit-dev|libedit
build|header xlsxwriter.h|libxlsxwriter-dev|libxlsxwriter-devel|libxlsxwriter-dev|libxlsxwriter
draw|program pkg-config|pkg-config|pkgconf|pkgconf|pkg-config
draw|module cairo|libcairo2-dev|cairo-devel|cairo-dev|cairo
draw|module pangocairo|libpango1.0-dev|pango-devel|pango-dev|pango
draw|module gdk-pixbuf-2.0|libgdk-pixbuf-2.0-dev|gdk-pixbuf2-devel|gdk-pixbuf-dev|gdk-pixbuf
draw|module librsvg-2.0|librsvg2-dev|librsvg2-devel|librsvg-dev|librsvg
draw|module zlib|zlib1g-dev|zlib-devel|zlib-dev|zlib
draw|program fc-list|fontconfig|fontconfig|fontconfig|fontconfig
draw|font DejaVuSans|fonts-dejavu-core|dejavu-sans-fonts|font-dejavu|font-dejavu
draw|font Symbola|fonts-symbola|gdouros-symbola-fonts||font-symbola
serve|module libmicrohttpd|libmicrohttpd-dev|libmicrohttpd-devel|libmicrohttpd-dev|libmicrohttpd
test|program pdfinfo|poppler-utils|poppler-utils|poppler-utils|poppler
shell|program sqlite3|sqlite3|sqlite|sqlite|sqlite
test|header cmocka.h|libcmocka-dev|libcmocka-devel|cmocka-dev|cmocka
test|program zsh|zsh|zsh|zsh|zsh
test|program groff|groff-base|groff-base|groff|groff
test|program bash|bash|bash|bash|bash
test|locale de_DE|locales|glibc-locale-source||
test|python unittest,sqlite3|python3|python3|python3|python
format|program clang-format|clang-format|clang-tools-extra|clang-extra-tools|clang-format
lint|program clang-format|clang-format|clang-tools-extra|clang-extra-tools|clang-format
lint|program clang-tidy|clang-tidy|clang-tools-extra|clang-extra-tools|llvm
lint|program flake8|flake8|python3-flake8|py3-flake8|flake8
lint|program mypy|mypy|python3-mypy|py3-mypy|mypy
lint|program shellcheck|shellcheck|ShellCheck|shellcheck|shellcheck
browser|program chromium|chromium|chromium|chromium|chromium
browser|program chromedriver|chromium-driver|chromedriver|chromium-chromedriver|chromedriver
browser|python selenium|python3-selenium|python3-selenium||
bench|python sqlite3|python3|python3|python3|python
bench|program qqwing|qqwing|qqwing||qqwing
bench|program /usr/bin/time|time|time||gnu-time
bench|program djpeg|libjpeg-turbo-progs|libjpeg-turbo-utils|libjpeg-turbo-utils|jpeg-turbo
deb|program dpkg-shlibdeps|dpkg-dev|dpkg-dev|dpkg-dev|dpkg
distcheck|program clang|clang|clang|clang|llvm
distcheck|program gcc|gcc|gcc|gcc|gcc
distcheck|program git|git|git|git|git
distcheck|program dpkg-shlibdeps|dpkg-dev|dpkg-dev|dpkg-dev|dpkg
coverage|program gcovr|gcovr|gcovr|gcovr|gcovr
fuzz|program clang|clang|clang|clang|llvm
fuzz|fuzzer libFuzzer|libclang-rt-dev|compiler-rt|compiler-rt|llvm
spreadsheets|program localc|libreoffice-calc|libreoffice-calc|libreoffice-calc|libreoffice
END
}

present() {
    case $1 in
    header)
        # shellcheck disable=SC2086 # both may hold several words
        echo "#include <$2>" | ${CC:-cc} ${CPPFLAGS:-} -E -x c - ;;
    fuzzer) ls "$(clang -print-resource-dir)"/lib/*/libclang_rt.fuzzer*.a ;;
    # Only glibc makes locales from such files; elsewhere the test that needs one is skipped.
    locale) test -e "/usr/share/i18n/locales/$2" || ! getconf GNU_LIBC_VERSION ;;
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
        echo "  Alpine:          sudo apk add $(column 4)"
        echo "  Homebrew:        brew install $(column 5)"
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
