#!/usr/bin/env bash
# tenon run, explain and check, in a project.
source "$(dirname "$0")/../harness/script.sh"

cp "$SOURCE/plugin-sdk/examples/example.mlir" a.mlir
for name in default cleanup O1 O2 to-llvm; do
  tenon run -p "$name" a.mlir | tenon-opt >"$name.out"
done
has to-llvm.out llvm.func
lacks to-llvm.out arith.
for example in "$SOURCE"/config/*.ini "$SOURCE"/config/examples/*.ini; do
  expect 0 tenon check "$example"
done

mkdir -p 'my project/plugins' 'my project/deep/down'
cp "$PLUGINS/test-fault.so" 'my project/plugins'
cd 'my project'
cat >tenon.ini <<'END'
[plugins]
path = plugins

[pipeline.default]
passes = cleanup,
         func.func(test-fault{op=ub.poison})

[pass.canonicalize]
max-iterations = 4

[target.plain]
legal = builtin, func, arith
END
cd deep/down
cp ../../../a.mlir .
expect 0 tenon run a.mlir
cmp out ../../../cleanup.out

expect 0 tenon explain default
grep -q 'max-iterations = 4  *\.\./\.\./tenon.ini:9$' out
grep -q 'test-fault  *\.\./\.\./tenon.ini:6$' out
has out "not merged with the above: 'any' takes 'func.func' too"
expect 0 tenon explain canonicalize
has out 'max-iterations = 4'
has out 'one of normal, disabled, aggressive'
expect 0 tenon explain 'any(func.func(cse),func.func(sccp))'
has out 'as text: any(func.func(cse,sccp))'
expect 0 tenon explain plain --dot
has out digraph
expect 1 tenon explain cleanpu
has err "did you mean 'cleanup'?"
expect 0 tenon check a.mlir

# One bad file does not stop the rest, and the reports come in the order of the files.
echo nonsense >b.mlir
printf 'func.func @f() -> i1 {\n  %%0 = ub.poison : i1\n  return %%0 : i1\n}\n' >c.mlir
cp a.mlir d.mlir
expect 1 tenon run a.mlir b.mlir c.mlir missing.mlir d.mlir -j 4 -o new/folder
[ "$(echo new/folder/*)" = 'new/folder/a.mlir new/folder/d.mlir' ]
cmp new/folder/d.mlir ../../../cleanup.out
has err '3 of 5 files failed'
mv err several
expect 1 tenon run a.mlir b.mlir c.mlir missing.mlir d.mlir -j 1 -o new/folder
cmp err several
expect 1 tenon run a.mlir d.mlir
has err 'add -o FOLDER'
expect 1 tenon run a.mlir new/folder/a.mlir -o other
has err 'would both be written'
expect 1 tenon check b.mlir

# On a terminal there is a line of progress.
python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' tenon run a.mlir d.mlir -o other </dev/null >terminal
has terminal '1 of 2 files'

# A file that others could have written is used only if it is named.
cd ../..
chmod o+w tenon.ini
expect 1 tenon run deep/down/a.mlir
has err 'anyone may write to it'
expect 0 tenon run deep/down/a.mlir --config tenon.ini
chmod o-w tenon.ini
if ((EUID == 0)); then
  chown 12345 tenon.ini
  expect 1 tenon check
  has err 'belongs to another user'
  chown 0 tenon.ini
fi

# A mistake anywhere in the file is found before any IR is read.
printf '[pipeline.unused]\npasses = sccpp\n' >>tenon.ini
expect 1 tenon run missing.mlir
has err 'tenon.ini:14:10: error: unknown pass'
lacks err missing.mlir
printf '[plugins]\ndisable = transforms\n' >tenon.ini
expect 0 tenon check
expect 1 tenon run deep/down/a.mlir -p cleanup
has err "unknown pass or pipeline 'cse'"
