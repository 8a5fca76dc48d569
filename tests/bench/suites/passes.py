"""Each pass alone, beside its namesake.

The time is what --mlir-timing gives for the pipeline: the pass and the verifier after it.
"""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from inputs import after, c_program, generated, kept
from measure import MLIR_OPT, TENON_OPT, Failure, Row, Workloads, medians, milliseconds, ratio, run


def functions() -> Path:
    return generated(1000)


def duktape() -> Path:
    return c_program("duktape")


def branches() -> Path:
    return after(functions(), "--convert-scf-to-cf")


def repeated(name: str, signature: str, *ops: str) -> Callable[[], Path]:
    """Many functions, for the passes whose ops the generated programs lack."""
    body = "".join(f"  %v{copy}_{i} = {op}\n" for copy in range(20) for i, op in enumerate(ops))
    return lambda: kept(f"{name}.mlir", lambda: "".join(
        f"func.func @f{i}({signature}) {{\n{body}  return\n}}\n" for i in range(1000)))


PASSES: list[tuple[str, Callable[[], Path]]] = [
    *((name, source) for name in ("canonicalize", "cse", "sccp", "mem2reg", "sroa", "symbol-dce",
                                  "loop-invariant-code-motion", "strip-debuginfo", "print-op-stats")
      for source in (functions, duktape)),
    ("inline", lambda: generated(200)),
    ("convert-scf-to-cf", functions),
    ("convert-arith-to-llvm", functions),
    ("convert-func-to-llvm", branches),
    ("convert-cf-to-llvm", branches),
    ("finalize-memref-to-llvm", functions),
    ("convert-to-llvm", branches),
    ("reconcile-unrealized-casts", lambda: after(after(branches(), "--convert-arith-to-llvm"),
                                                 "--finalize-memref-to-llvm")),
    ("arith-expand", repeated("expand", "%a: i32, %x: f32", "arith.ceildivsi %a, %a : i32",
                              "arith.maximumf %x, %x : f32")),
    ("convert-index-to-llvm", repeated("index", "%a: index", "index.add %a, %a", "index.ceildivs %a, %a")),
    ("convert-math-to-llvm", repeated("math", "%x: f32", "math.sqrt %x : f32", "math.log1p %x : f32")),
    ("convert-ub-to-llvm", repeated("ub", "", "ub.poison : i32", "ub.poison : f64")),
]


def pipeline_seconds(tool: Path, name: str, source: Path) -> float:
    report = run([tool, source, f"--{name}", "--mlir-timing", "-o", "/dev/null"]).stderr.decode()
    # The wall time is the last figure of a row, and nested rows have their names indented.
    rows = [re.split(r"%\)  ", line) for line in report.splitlines() if "%)  " in line]
    found = [float(row[-2].split("(")[0]) for row in rows
             if row[-1][0] != " " and row[-1] not in ("Parser", "Output", "Rest", "Total", "Verifier")]
    if not found:
        raise Failure(f"{tool} gave no time for the pass")
    return sum(found)


def compare(name: str, make: Callable[[], Path]) -> Row:
    source = make()
    ours, theirs = medians(*(partial(pipeline_seconds, tool, name, source) for tool in (TENON_OPT, MLIR_OPT)))
    return {"Tenon": milliseconds(ours), "mlir-opt": milliseconds(theirs), "faster": ratio(theirs, ours)}


def workloads() -> Workloads:
    for name, make in PASSES:
        yield name + (" on Duktape" if make is duktape else ""), partial(compare, name, make)
