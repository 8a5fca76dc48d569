"""Many rules beside ten, on 1,000 generated functions.

The time is the whole process, with loading the rules. Their roots and inner ops are common in the
input, and their constants are not.
"""

from functools import partial

from inputs import generated, kept
from measure import TENON_OPT, WORK, Command, Row, Workloads, milliseconds, ratio, times

OPS = ["addi", "muli", "xori", "subi", "andi"]


def rule(number: int) -> str:
    root, inner = OPS[number % len(OPS)], OPS[number // len(OPS) % len(OPS)]
    return (f"rule r{number} {{ match %r = arith.{root}(arith.{inner}(%x, const {100_003 + number}), const 7)\n"
            f"  apply %r = arith.ori(%x, const {number}) }}\n")


def command(count: int) -> Command:
    rules = kept(f"shared-roots-{count}/many.rules", lambda: "".join(map(rule, range(count))))
    return [TENON_OPT, generated(1000), f"--load-pass-plugin={rules}", "--many", "-o", WORK / "out.mlir"]


def compare(count: int) -> Row:
    few, many = times(command(10), command(count))
    return {"ten": milliseconds(few), "all": milliseconds(many), "time": ratio(many, few)}


def workloads() -> Workloads:
    for count in (1000, 10_000):
        yield f"{count:,} rules", partial(compare, count)
