"""Ten times the input."""

import random
from collections.abc import Callable, Iterable
from functools import partial

import generate
from inputs import CLEANUP, kept, pipeline
from measure import (SETTINGS, TENON_OPT, WORK, Command, Row, Workloads, megabytes, milliseconds,
                     peak_bytes, ratio, times)

OPTIMIZE = f"func.func({CLEANUP}),symbol-dce"


def function(lines: Iterable[str], name: str = "@f") -> str:
    return "\n".join([f"func.func {name}(%v0: i32, %c: i1) -> i32 {{", *lines, "}\n"])


def huge_block(count: int) -> str:
    ops = ["addi", "muli", "xori"]
    return function([*(f"%v{i + 1} = arith.{ops[i % 3]} %v{i}, %v{i // 2} : i32" for i in range(count)),
                     f"return %v{count} : i32"])


def many_blocks(count: int) -> str:
    blocks = (f"^b{i}(%a{i}: i32):\n%m{i} = arith.muli %a{i}, %v0 : i32\n"
              f"%t{i} = arith.cmpi slt, %m{i}, %v0 : i32\n"
              f"cf.cond_br %t{i}, ^b{i + 1}(%m{i} : i32), ^b{min(i + 2, count)}(%a{i} : i32)"
              for i in range(count))
    return function(["cf.br ^b0(%v0 : i32)", *blocks, f"^b{count}(%r: i32):", "return %r : i32"])


def deep_nesting(depth: int) -> str:
    """Indentation makes the output quadratic, so the nest is dead and goes in the end."""
    opening = (f"scf.for %i{i} = %v0 to %v{i} step %v0 : i32 {{\n%v{i + 1} = arith.muli %v{i}, %i{i} : i32\n"
               '"test.use"() : () -> ()' for i in range(depth))
    return function([*opening, "}\n" * depth, "return %v0 : i32"], "private @f")


def many_uses(count: int) -> str:
    return function([*['"test.use"(%v0) : (i32) -> ()'] * count, "return %v0 : i32"])


def many_operands(count: int) -> str:
    constants = (f"%k{i} = arith.constant {i % 1000} : i32" for i in range(count))
    operands = ", ".join(f"%k{i}" for i in range(count))
    return function([*constants, f'%r = "test.use"({operands}) : ({", ".join(["i32"] * count)}) -> i32',
                     "return %r : i32"])


def dense_constant(size: int) -> str:
    data = random.Random(0).randbytes(size // 2).hex().upper()
    return f'"test.data"() {{value = dense<"0x{data}"> : tensor<{size // 2}xi8>}} : () -> ()\n'


def many_attributes(count: int) -> str:
    return "".join(f'"test.op"() {{a = {i} : i64, b = distinct[{i}]<"s{i}">}} : () -> ()\n' for i in range(count))


def call_chain(count: int) -> str:
    def link(i: int) -> str:
        call = f"%r = func.call @f{i + 1}(%v0, %c) : (i32, i1) -> i32"
        return function([call, "return %r : i32"], f"{'private ' if i else ''}@f{i}")
    return "".join(map(link, range(count))) + function(["return %v0 : i32"], f"private @f{count}")


# name: (the input of a size, the larger size, the passes)
SHAPES: dict[str, tuple[Callable[[int], str], int, str]] = {
    "functions": (lambda count: generate.program(SETTINGS.seed, count), 5000, OPTIMIZE),
    "ops in one block": (huge_block, 1_000_000, OPTIMIZE),
    "blocks": (many_blocks, 100_000, OPTIMIZE),
    "levels of nesting": (deep_nesting, 4000, OPTIMIZE),
    "uses of one value": (many_uses, 1_000_000, OPTIMIZE),
    "operands of one op": (many_operands, 100_000, OPTIMIZE),
    "bytes of one constant": (dense_constant, 100_000_000, "canonicalize,cse"),
    "distinct attributes": (many_attributes, 1_000_000, "canonicalize,cse"),
    "calls in a chain": (call_chain, 100_000, "inline,symbol-dce"),
}


def shape_command(name: str, size: int) -> Command:
    make, _, passes = SHAPES[name]
    source = kept(f"{name.replace(' ', '-')}-{SETTINGS.seed}-{size}.mlir", partial(make, size))
    return [TENON_OPT, source, pipeline(passes), "-o", WORK / "out.mlir"]


def rules_command(count: int) -> Command:
    rules = kept(f"rules-{count}/many.rules", lambda: "".join(
        f"rule r{i} {{ match %r = arith.xori(arith.addi(%x, const {i + 1}), const {i + 1})\n"
        f"  apply %r = arith.muli(%x, const {i + 2}) }}\n" for i in range(count)))
    lines = (f"%k{i} = arith.constant {i + 1} : i32\n%s{i} = arith.addi %v{i}, %k{i} : i32\n"
             f"%v{i + 1} = arith.xori %s{i}, %k{i} : i32" for i in range(count))
    source = kept(f"rules-{count}/input.mlir", lambda: function([*lines, f"return %v{count} : i32"]))
    return [TENON_OPT, source, f"--load-pass-plugin={rules}", "--many", "-o", WORK / "out.mlir"]


def compare(command: Callable[[int], Command], size: int) -> Row:
    small, large = command(size // 10), command(size)
    small_memory, large_memory = peak_bytes(small), peak_bytes(large)
    small_time, large_time = times(small, large)
    return {"a tenth": milliseconds(small_time), "all": milliseconds(large_time),
            "time": ratio(large_time, small_time), "memory": megabytes(large_memory),
            "memory growth": ratio(large_memory, small_memory)}


def workloads() -> Workloads:
    for name, (_, size, _) in SHAPES.items():
        yield f"{size:,} {name}", partial(compare, partial(shape_command, name), size)
    yield "10,000 rules", partial(compare, rules_command, 10_000)
