#!/usr/bin/env bash
# Each link in the README and the manual, also as installed, leads to a file and its heading.
source "$(dirname "$0")/../harness/script.sh"

anchors() { sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

expect 0 cmake --install "$BUILD" --prefix installed
for page in "$SOURCE/README.md" "$SOURCE"/docs/*.md installed/share/doc/tenon/docs/*.md; do
  grep -o '](\([^) ]*\))' "$page" | sed 's/^](//; s/)$//; /:/d' >links || true
  while IFS='#' read -r file anchor; do
    target=${file:+$(dirname "$page")/$file}
    [ -e "${target:=$page}" ] || fail "$page links to $file, which is not there"
    [ -z "$anchor" ] || grep -qxF -- "$anchor" <(anchors "$target") ||
      fail "$page links to $file#$anchor, which is no heading"
  done <links
done
