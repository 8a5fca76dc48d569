#!/usr/bin/env bash
# Mistakes in a dialect's table are reported by `tenon check`, and by a run that meets the entry.
source "$(dirname "$0")/../harness/script.sh"

cat >bad.c <<'END'
#include <tenon/tenon.h>
#define GIVES(name, type, ...) (const tn_interface[]){{name, &(const type){__VA_ARGS__}}, {0}}
static bool parse(tn_parser *parser) { return parser; }
static const tn_op_def ops[] = {
    {"fine", .operands = "a: T, b: T", .format = "operands attr-dict `:` type($a)"},
    {"fine"},
    {"bad.prefixed"},
    {"ods", .operands = "a: I32, b: I32"},
    {"lonely", .operands = "a: Number"},
    {"idle", .operands = "a: i1", .where = "T: float"},
    {"twins", .operands = "a: i1", .results = "a: i1"},
    {"forgetful", .operands = "a: i1, b: i1", .format = "$a attr-dict"},
    {"bare", .operands = "a: i1", .format = "$a"},
    {"pure", .traits = TN_PURE, .effects = "write"},
    {"jump", .successors = "target"},
    {"function", .traits = TN_FUNCTION},
    {"constant", .results = "a: i1", .traits = TN_CONSTANT},
    {"half", .parse = parse},
    {"typed", .operands = "a: !bad.pear"},
    {"loop", .regions = "body: block ends yield"},
    {"child", .parents = "bad.fin"},
    {"sizeless", .interfaces = GIVES(TN_LOOP_INTERFACE, tn_loop_interface, 0)},
    {"slot", .interfaces = GIVES(TN_SLOT_INTERFACE, tn_slot_interface, sizeof(tn_slot_interface))},
    {"call", .operands = "arguments: any...", .attributes = "callee: symbol",
     .interfaces = GIVES(TN_CALL_INTERFACE, tn_call_interface, sizeof(tn_call_interface), "calee",
                         "arguments")},
    {0}};
static const tn_dialect_def dialect = {
    TN_DIALECT_SIZES, .name = "bad", .ops = (const tn_op_def *const[]){ops, NULL},
    .types = (const tn_data_def[]){{"pair", "a: i64, b: i64", "`<` $a `>`"}, {0}},
    .enums = (const tn_enum_def[]){{"Mode", "on, off"}, {0}},
    .interfaces = GIVES(TN_INLINE_INTERFACE, tn_inline_interface, sizeof(tn_inline_interface),
                        .jump = "bad.jmp")};
TN_PLUGIN("bad", "1", "dialect:bad") { return tn_register_dialect(plugin, &dialect); }
END
cc -w -shared -fPIC -I"$BUILD/include" bad.c -o bad.so

expect 1 tenon check bad.so
while read -r mistake; do
  has err "bad.so has a mistake in its table for $mistake"
done <<'END'
'bad': the enum 'Mode' needs cases with only spaces between them
'bad': it names 'bad.jmp', which is not defined
'bad.fine': it is defined twice
'bad.bad.prefixed': an entry's name must leave out the dialect's
'bad.ods': 'I32' would be a type variable
'bad.lonely': 'Number' would be a type variable
'bad.idle': `where` names 'T', which no field has
'bad.twins': two fields are called 'a'
'bad.forgetful': $b is missing
'bad.bare': attr-dict is missing
'bad.pure': it has `effects`, but also
'bad.jump': it has successors, but not TN_TERMINATOR
'bad.function': TN_FUNCTION needs TN_SYMBOL
'bad.constant': TN_CONSTANT needs an attribute
'bad.half': it needs both `parse` and `print`
'bad.typed': it names 'bad.pear', which is not defined
'bad.loop': 'yield' needs its dialect's name in front
'bad.child': it names 'bad.fin', which is not defined
'bad.sizeless': its table for the interface 'tenon.loop' lacks `size`
'bad.slot': its table for the interface 'tenon.slot' lacks `content_type`
'bad.call': its call interface names the attribute 'calee'
'bad.pair': $b is missing
END
test "$(wc -l <err)" = 22

expect 1 tenon-opt --load-pass-plugin=bad.so <<<'"bad.pure"() : () -> ()'
has err "<stdin>:1:1: error: the plugin that defines 'bad.pure' has a mistake in its table"

expect 0 tenon check "$PLUGINS"/{calc,cells,toy}.so
