#!/usr/bin/env bash
# tenon report shows what changed and no more, and text from the IR stays text.
source "$(dirname "$0")/../harness/script.sh"

input='<b>&.mlir'
cat >"$input" <<'END'
func.func @"</pre><script>document.title='hacked'</script>"(%a: i32, %b: i32) -> i32 {
  %dead = arith.muli %a, %b : i32
  %0 = arith.shli %a, %b : i32
  %1 = arith.subi %0, %b : i32
  %2 = arith.xori %1, %b : i32
  %3 = arith.divui %2, %a : i32
  %4 = arith.divsi %3, %a : i32
  %5 = arith.remui %4, %a : i32
  %6 = arith.remsi %5, %a : i32
  return %6 : i32
}
func.func @untouched() {
  return
}
END
cat >undo.rules <<'END'
rule simplify {
  match %r = arith.xori(arith.subi(%a, %b), %b)
  apply %r = arith.ori(%a, %b)
}
END
pipeline=(--load-pass-plugin=undo.rules --pass-pipeline='builtin.module(func.func(cse,undo),symbol-dce)')
expect 0 tenon report "$input" "${pipeline[@]}" -o run.html
has run.html "From 13 ops to 11"
has run.html "+0 &minus;1</small>" # all values after the dead one would have been renumbered
has run.html "<td class=number>1<td><code>simplify</code>"
lacks run.html "@untouched"
lacks run.html "<script"
lacks run.html "<b>&"

expect 1 tenon report "$input" --load-pass-plugin="$PLUGINS/test-fault.so" -o failed.html \
  --pass-pipeline='builtin.module(cse,test-fault{kind=invalid-ir})'
has failed.html "test-fault</a></code> failed"
has failed.html "left invalid IR"

browser=$(command -v chromium) || exit 0
expect 0 env HOME="$PWD" "$browser" --headless --no-sandbox --disable-gpu --disable-background-networking \
  --dump-dom "file://$PWD/run.html"
has out "<title>&lt;b&gt;&amp;.mlir · Tenon</title>"
has out "@&lt;/pre&gt;&lt;script&gt;"
