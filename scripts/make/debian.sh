#!/bin/bash
# Unpacks files of Debian's into a folder, and installs nothing. It does nothing if the folder exists.
#
#   debian.sh FOLDER source PACKAGE        a source package, with Debian's patches applied
#   debian.sh FOLDER ARCHITECTURE PACKAGE...   binary packages and all that they depend on
#
# PACKAGE/RELEASE takes it from another release. apt runs on private lists, of this machine's mirrors.
set -euo pipefail

folder=$(realpath -m "$1") kind=$2 packages=("${@:3}")
mkdir -p "$(dirname "$folder")"
exec 9>"$folder.lock" # two ports may ask at once
flock 9
[ ! -e "$folder" ] || exit 0

work=$(mktemp -d "$folder.XXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{lists/partial,archives/partial}
cd "$work"

# "ADDRESS RELEASE main", of the release itself: its updates and backports are on fewer mirrors.
mirrors() {
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Component: main' |
    awk -v own="$(. /etc/os-release && echo "$VERSION_CODENAME")" '$1 ~ /debian/ && $2 == own' | sort -u
}

private_apt() {
  apt-get -qq -o Acquire::Retries=3 -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$work" \
    -o Dir::Etc::SourceList="$work/list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$work/lists" -o Dir::State::Status=/dev/null "$@"
}

unpack_source() {
  local package=${packages[0]}
  mirrors | awk -v package="$package" 'split(package, parts, "/") > 1 { $2 = parts[2] } { print "deb-src", $0 }' >list
  private_apt update
  private_apt source --download-only "${package%/*}"
  dpkg-source --no-check --extract ./*.dsc unpacked >/dev/null # apt has checked it
}

unpack_binaries() {
  local foreign=(-o APT::Architecture="$kind" -o APT::Architectures="$kind")
  mirrors | sed 's/^/deb /' >list
  private_apt "${foreign[@]}" update
  private_apt "${foreign[@]}" install --yes --download-only --no-install-recommends "${packages[@]}"
  for archive in archives/*.deb; do dpkg-deb --extract "$archive" unpacked; done
}

if [ -z "$(mirrors)" ]; then
  echo "This needs ${packages[*]} from Debian, but this machine's apt has no mirror of Debian." >&2
  exit 1
fi
echo "Fetching ${packages[*]} ($kind) from Debian"
if [ "$kind" = source ]; then unpack_source; else unpack_binaries; fi
mv unpacked "$folder"
