#!/bin/bash
# Runs a Windows program. Where that would be lua.exe on the command's script, it is recursion.exe.
export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
if [[ $1 = */lua.exe && ${2-} = */scripts/recursion ]]; then
  set -- "${1%/bin/lua.exe}/recursion.exe" "${@:3}"
fi
exec /usr/lib/wine/wine64 "$@"
