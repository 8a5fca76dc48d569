#!/usr/bin/env bash
# The SDK's examples in C, built as their comments say.
source "$(dirname "$0")/../harness/script.sh"

examples=$SOURCE/plugin-sdk/examples
# pkg-config quotes for a shell.
eval "flags=($CFLAGS $(PKG_CONFIG_PATH=$BUILD/lib/pkgconfig pkg-config --cflags --libs tenon))"
# shellcheck disable=SC2154
compile() { cc -Wall -Wextra -Werror "$@" "${flags[@]}"; }

compile -shared -fPIC "$examples/c-pass/count_ops.c" -o count-ops.so
expect 0 tenon-opt --load-pass-plugin=count-ops.so --count-ops=attribute=size "$examples/example.mlir"
has out "@square(%arg0: i32) -> i32 attributes {size = 2 : i64}"

# The embedder takes up a plugin that is compiled again while it runs.
compile "$examples/embedder/embedder.c" -o embedder
mkfifo names
./embedder 'builtin.module(func.func(count-ops))' . <names >results &
exec 3>names
result_has() { echo "$examples/example.mlir" >&3 && has results "$1"; }
eventually result_has "op_count = 2"
sed s/op_count/reloaded/ "$examples/c-pass/count_ops.c" >edited.c
compile -shared -fPIC edited.c -o count-ops.so
eventually result_has "reloaded = 2"
exec 3>&-
wait $!

# A plugin in C++ has unique symbols, so it is never unloaded; it is replaced all the same.
cat >resident.cc <<'END'
#include <tenon/tenon.h>
inline int &runs() { static int count; return count; }
static bool run(tn_pass *pass, tn_op *op) {
  runs()++;
  tn_set_attr(tn_pass_rewriter(pass), op, NAME, tn_unit_attr(tn_pass_context(pass)));
  return true;
}
static tn_pass_def pass = {sizeof(pass), sizeof(tn_option_def), "resident", "", run};
TN_PLUGIN("resident", "1", "pass:resident") { return tn_register_pass(plugin, &pass); }
END
build_resident() { c++ -shared -fPIC "-DNAME=\"$1\"" resident.cc "${flags[@]}" -o resident.so; }
build_resident test.first
./embedder 'builtin.module(resident)' . <names >results &
exec 3>names
eventually result_has test.first
build_resident test.second
eventually result_has test.second
exec 3>&-
wait $!
