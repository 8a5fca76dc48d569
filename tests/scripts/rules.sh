#!/usr/bin/env bash
# Rule files as their authors use them, and the examples of docs/rules.md.
# shellcheck source=tests/harness/script.sh
source "$(dirname "$0")/../harness/script.sh"

# The blocks of one language in the manual.
blocks() { awk -v fence="\`\`\`$1" '$0 == "```" { on = 0 } on; $0 == fence { on = 1 }' "$SOURCE/docs/rules.md"; }

# Each rule in the manual is right, and can be evaluated.
blocks rules >manual.rules
expect 0 tenon check manual.rules
[ ! -s err ] || fail "$(cat err)"

# Its sessions are true: `cat` shows a file to make, and any other command what it prints.
blocks console >session
awk '/^\$ / { file = $2 == "cat" ? $3 : ""; next } file { print >file }' session
while IFS= read -r command; do
  echo "$command"
  bash -c "${command#\$ }" 2>&1 </dev/null || true
done < <(grep '^\$ ' session) >replayed
diff session replayed
expect 1 tenon check halve.rules

# Its plugin in C builds, and a rule file can use the function.
blocks c >toy.c
# shellcheck disable=SC2086 # several flags
cc -Wall -Wextra -Werror $CFLAGS -shared -fPIC -I"$SOURCE/plugin-sdk/include" toy.c -o toy.so
cat >toy.mlir <<'END'
%short = arith.constant 3 : i32
%long = arith.constant 300 : i32
"toy.wait"(%short) : (i32) -> ()
"toy.wait"(%long) : (i32) -> ()
"toy.trace"() : () -> ()
"toy.trace"() {keep} : () -> ()
END
expect 0 tenon-opt toy.mlir --load-pass-plugin=toy.so --canonicalize=explain=drop-trace
lacks out '%c3_i32'
has out '"toy.wait"(%c300_i32)'
has err "toy.mlir:6:1: remark: 'drop-trace' did not fire: it is marked to be kept"
[ "$(grep -c toy.trace out)" = 1 ]
echo 'use canonicalize/toy rule long { match toy.wait(const C) where !is_small(C) apply erase }' >long.rules
expect 0 tenon-opt toy.mlir --load-pass-plugin=toy.so --load-pass-plugin=long.rules --long
lacks out '%c300_i32'
has out '"toy.wait"(%c3_i32)'

# A file from another editor gives the same result.
mkdir plugins
cat >chain.mlir <<'END'
func.func @f(%x: i32) -> i32 {
  %c8 = arith.constant 8 : i32
  %a = arith.muli %x, %c8 : i32
  %b = arith.xori %a, %x : i32
  %c = arith.muli %c8, %b : i32
  return %c : i32
}
END
cp manual.rules plugins/tidy.rules
{ printf '\xEF\xBB\xBF' && sed 's/^  */\t/; s/$/\r/' manual.rules; } >plugins/untidy.rules
expect 0 tenon-opt chain.mlir --plugin-dir=plugins --tidy -o tidy.mlir
expect 0 tenon-opt chain.mlir --plugin-dir=plugins --untidy --mlir-pass-statistics -o untidy.mlir
has tidy.mlir 'arith.shli'
cmp tidy.mlir untidy.mlir
grep -Eq '\(S\) +2 multiply-to-shift' err

# A project's check covers its rule files, and each mistake in a file is reported.
printf '[plugins]\npath = plugins\n' >tenon.ini
rm plugins/*
cp halve.rules plugins
expect 1 tenon check
has err counterexample
printf 'rule a { match %%r = arith.addi(%%x %%y) apply %%r = %%x }\nrule b { match %%r = arith.addi(%%x, %%y) apply %%r = %%z }\n' >plugins/broken.rules
for command in 'tenon check plugins/broken.rules' 'tenon-opt chain.mlir --plugin-dir=plugins --broken'; do
  # shellcheck disable=SC2086 # a command with its arguments
  expect 1 $command
  has err "broken.rules:1:35: error: expected ')'"
  has err "broken.rules:2:51: error: '%z' is neither matched nor defined"
done
expect 1 tenon check absent.rules
has err absent.rules

# Rules in two files that undo each other are named.
echo 'rule there { match %r = arith.muli(%x, const 8) apply %r = arith.shli(%x, const 3) }' >plugins/there.rules
echo 'rule back { match %r = arith.shli(%x, const 3) apply %r = arith.muli(%x, const 8) }' >plugins/back.rules
expect 1 tenon-opt chain.mlir --plugin-dir=plugins --combine=rules=there,back
has err 'endless loop'
has err 'there.rules:1:6: note:'
has err 'back.rules:1:6: error:'
grep -q '^chain.mlir:.* note: .* is caught in the loop' err
for name in f g h; do
  echo "func.func @$name(%x: i8) -> i8 { %c = arith.constant 8 : i8 %r = arith.muli %x, %c : i8 return %r : i8 }"
done >three.mlir
expect 1 tenon-opt three.mlir --plugin-dir=plugins --combine=rules=there,back
[ "$(grep -c 'endless loop' err)" = 1 ] || fail "the loop is reported for each function"
[ "$(grep -c 'the same error comes again' err)" = 1 ] || fail "the repetitions are not mentioned once"
expect 1 tenon-opt chain.mlir --plugin-dir=plugins --combine=rules=there,bakc
has err "did you mean 'back'?"

# The bundled rules are right.
rm tenon.ini
expect 0 tenon check "$BUILD"/lib/tenon/plugins/*.so
