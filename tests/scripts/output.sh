#!/usr/bin/env bash
# Whatever goes wrong with reading or writing, the command ends cleanly and nothing is lost.
source "$(dirname "$0")/../harness/script.sh"

python3 "$SOURCE/tests/bench/generate.py" 1 40 >in.mlir
tenon-opt in.mlir >wanted
mkdir place
echo old >place/out.mlir
is_untouched() { [ "$(cat place/out.mlir)" = old ] && [ "$(ls -A place)" = out.mlir ]; }

# Inputs that cannot be read.
for flag in --cse --split-input-file; do
  expect 1 tenon-opt "$flag" place -o place/out.mlir
  has err "cannot read 'place': Is a directory"
  expect 1 tenon-opt "$flag" none.mlir -o place/out.mlir
  has err "cannot read 'none.mlir': No such file"
done
if ((EUID)); then
  install -m 000 in.mlir secret.mlir
  expect 1 tenon-opt secret.mlir -o place/out.mlir
  has err 'Permission denied'
  install -m 444 place/out.mlir kept.mlir
  expect 1 tenon-opt in.mlir -o kept.mlir
  has kept.mlir old
fi
printf 'module {}\n// -----\nnonsense\n' | expect 1 tenon-opt --split-input-file -o place/out.mlir
is_untouched

# No room, and nowhere to write.
expect 1 tenon-opt in.mlir -o /dev/full
has err 'No space left'
expect 1 bash -c 'tenon-opt in.mlir >/dev/full'
has err 'No space left'
expect 1 tenon-opt in.mlir -o place
has err 'Is a directory'
expect 1 tenon-opt in.mlir -o nowhere/out.mlir
has err 'No such file'
is_untouched

# A reader that leaves.
expect 1 bash -o pipefail -c 'tenon-opt in.mlir | head -c 1'
[ ! -s err ]

# A kill when the first part has been written and the second is under way.
printf 'module {}\n// -----\nfunc.func private @f()\n' >parts.mlir
tenon-opt parts.mlir --split-input-file --load-pass-plugin="$PLUGINS/test-fault.so" \
  --test-fault=kind=hang --mlir-print-ir-before-all -o place/out.mlir 2>progress &
eventually has progress @f
kill -KILL $!
wait $! 2>/dev/null || true
is_untouched

# A disk that fills up in mid-write, and no memory. A sanitizer cannot start under these limits.
if [ -z "$CFLAGS" ]; then
  expect 1 bash -c 'ulimit -f 8; tenon-opt in.mlir -o place/out.mlir'
  has err "cannot write 'place/out.mlir': File too large"
  expect 1 bash -c 'ulimit -v 200000; yes "// filler" | tenon-opt -o place/out.mlir'
  has err 'error: out of memory'
  is_untouched
fi

# Onto the input, through a link, and with the old file's permissions.
install -m 640 in.mlir own.mlir
ln -s own.mlir link.mlir
expect 0 tenon-opt link.mlir -o link.mlir
cmp own.mlir wanted
[ -L link.mlir ]
[ "$(stat -c %a own.mlir)" = 640 ]

# What is not a plain file is written to, and not replaced.
echo first >log
tenon-opt in.mlir -o /dev/stdout >>log
cat <(echo first) wanted | cmp - log
tenon-opt <(cat in.mlir) -o /dev/stdout | cmp - wanted
