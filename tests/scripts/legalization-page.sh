#!/usr/bin/env bash
# The examples of docs/legalization.md do what the page says.
source "$(dirname "$0")/../harness/script.sh"

# block NAME prints the fenced block that has that name after its language.
block() { sed -n "/^\`\`\`[a-z]* $1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$SOURCE/docs/legalization.md"; }

for file in sum.mlir tenon.ini expand.rules; do
  # shellcheck disable=SC2094 # the argument names a block of the page
  block "$file" >"$file"
done

expect 0 tenon explain no-subtract
sed -i "s|$PWD/||" out
diff out <(block explained)
expect 0 tenon explain no-subtract --dot
has out '"arith.subi" -> 1'

echo 'func.func @f(%a: i8, %b: i8) -> i8 { %0 = arith.subi %a, %b : i8  return %0 : i8 }' >subtract.mlir
expect 0 tenon run subtract.mlir
has out arith.xori
lacks out arith.subi

sed -i 's/illegal = arith.subi/illegal = arith.sub/' tenon.ini
expect 1 tenon check
has err "tenon.ini:6:"
has err "did you mean 'arith.subi'?"
rm tenon.ini

expect 0 tenon run -p to-llvm sum.mlir
has out "llvm.func @main() -> i32"
command -v mlir-translate-22 clang-22 >tools || true
(($(wc -l <tools) == 2)) || exit 0
expect 0 bash -e <(block run)
has out 45
