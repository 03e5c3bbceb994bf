#!/bin/bash
# Prints the licences of all that recursion.exe holds: licences.sh FOLDER-OF-SOURCES
set -euo pipefail
sources=$1

# part TITLE FILE...
part() {
  printf '\n======== %s ========\n\n' "$1"
  cat "${@:2}"
}

cat <<'TEXT'
recursion.exe holds the works below, each under its own licence.

It uses the GNU MP library (GMP), under version 3 of the GNU Lesser General Public License. GMP's
source is gmp-source.tar.gz, which is distributed with this program. You may replace GMP: build
your own libgmp.a for x86_64-w64-mingw32, and in recursion's source run

    make windows GMP_LIBRARY=/path/to/libgmp.a
TEXT

part recursion LICENSE
part Lua "$sources/lua5.4/debian/copyright"
part GMP "$sources"/gmp/{README,COPYING.LESSERv3,COPYINGv3}
part utf8proc "$sources/utf8proc/LICENSE.md"
part libuv "$sources/libuv1/LICENSE"
part luv "$sources/lua-luv/LICENSE.txt"
part libzip "$sources/libzip/LICENSE"
part zlib /usr/share/doc/libz-mingw-w64-dev/copyright
part argparse /usr/share/doc/lua-argparse/copyright
part dkjson /usr/share/doc/lua-dkjson/copyright
part LuaUnit /usr/share/doc/lua-unit/copyright
part "The MinGW-w64 runtime" /usr/share/doc/mingw-w64-common/copyright
