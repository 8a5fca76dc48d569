#!/usr/bin/env bash
# abi.sh LIBRARY [--update] compares the SDK's ABI with plugin-sdk/libtenon.abi, or rewrites that.
#
# libabigail is shown a stand-in for libtenon, which is made from the headers alone. In the library
# itself it would see the inside of opaque types, and miss the tables that are passed as `void *`.
set -euo pipefail
library=$(realpath "$1")
root=$(realpath "$(dirname "$0")/..")
recorded=$root/plugin-sdk/libtenon.abi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export LC_ALL=C CPATH=$root/plugin-sdk/include

(cd "$CPATH" && printf '#include <%s>\n' tenon/*.h) >sdk.c
gcc -fsyntax-only -aux-info prototypes sdk.c
gcc -E -P sdk.c >expanded
{
  sed -n 's|^/\*.*/tenon/.*:NC \*/ extern \(.*\);$|\1 { __builtin_trap(); }|p' prototypes
  # A function that takes each struct and enum makes those count too.
  sed -n 's/^typedef \(struct\|enum\) \(tn_[a-z_]*\) {.*/void tn_abi_of_\2(\2 *pointer) {}/p' expanded
  # Flags are in enums without a name, so each is recorded as the size of an array.
  grep -oE '\bTN_[A-Z_0-9]+ =' expanded | sed 's/\(.*\) =/char tn_abi_one_more_than_\1[\1 + 1];/'
} >>sdk.c
gcc -std=gnu2x -g -shared -fPIC sdk.c -o libtenon.so.1 \
  -Wl,-soname,libtenon.so.1 -Wl,--version-script="$root/host/libtenon.map"

exports() { nm -D --defined-only "$1" | awk '$3 ~ /^tn_/ && $3 !~ /^tn_abi_/ { print $3 }'; }
if ! diff --label declared --label exported -U0 <(exports libtenon.so.1) <(exports "$library"); then
  echo "abi: the library does not export just what the headers declare" >&2
  exit 1
fi

abidw --no-corpus-path --no-comp-dir-path --no-show-locs --no-architecture --no-elf-needed \
  --no-parameter-names --type-id-style hash --out-file current.abi libtenon.so.1
if [ "${2:-}" = --update ]; then
  cp current.abi "$recorded"
elif ! abidiff "$recorded" current.abi; then
  echo "abi: it has changed. If old plugins still work, raise TN_ABI_VERSION and run" \
    "./dev abi --update" >&2
  exit 1
fi
