#!/usr/bin/env bash
# Follows docs/tutorial.md with the files of the Debian package; and tries a moved tarball.
#
# With the argument `source` it starts from a fresh clone, and also follows the steps that install.
# With `deb` it does the same, which installs the package on this machine.
source "$(dirname "$0")/../harness/script.sh"

[ -z "$CFLAGS" ] || skip "a sanitized build is not for shipping"
command -v dpkg-deb >/dev/null || skip "there is no dpkg"

# The tutorial's unquoted $(pkg-config ...) needs a prefix without spaces.
prefix=$(mktemp -d)
trap 'clean_up; rm -rf "$prefix"' EXIT
unpack_packages() {
  expect 0 cpack --config "$BUILD/CPackConfig.cmake" -B packages
  has <(dpkg-deb --field packages/tenon_*.deb Depends) libinih1
  dpkg-deb --extract packages/tenon_*.deb "$prefix"

  mkdir moved
  tar -xf packages/tenon-*.tar.gz -C moved --strip-components=1
  expect 0 moved/bin/tenon list passes
  has out "$PWD/moved/lib/tenon/plugins/"
  expect 0 moved/bin/tenon run moved/share/tenon/examples/example.mlir
  if grep -rlF -e "$BUILD" -e "$SOURCE/" moved; then
    fail "those files name the folders that they were built in"
  fi

  export PATH=$prefix/usr/bin:$PATH PKG_CONFIG_PATH=$prefix/usr/lib/pkgconfig
}

PATH=${PATH#"$BUILD/bin:"}
if (($#)); then
  git clone -q "file://$SOURCE" clone
  cd clone
  unset TENON_BUILD
  # shellcheck disable=SC2317 # the steps call it
  ((EUID)) || sudo() { "$@"; }
  [ "$1" = deb ] || export HOME=$prefix
else
  unpack_packages
fi
"$SOURCE/tests/harness/tutorial.py" "$SOURCE/docs/tutorial.md" "$@" >steps.sh
# shellcheck disable=SC1091
source steps.sh

sed -i s/divui/divsi/\;s/shrui/shrsi/ strength.rules
expect 1 tenon check strength.rules
has err divide-to-shift
