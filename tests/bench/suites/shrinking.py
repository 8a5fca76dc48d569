"""Shrinking a failure, and reporting on a run."""

import re
from functools import partial

from inputs import c_program, generated, pipeline
from measure import BUILD, TENON, TENON_OPT, WORK, Row, Workloads, medians, milliseconds, run, seconds

FAULT = f"--load-pass-plugin={BUILD}/test-plugins/test-fault.so"


def reduce(kind: str, op: str) -> Row:
    big, small = WORK / "big.mlir", WORK / "small.mlir"
    run([TENON_OPT, generated(60), "-o", "/dev/null", f"--mlir-generate-reproducer={big}", pipeline("func.func(cse)")])
    passes = f"func.func(cse,test-fault{{kind={kind} op={op}}},canonicalize),symbol-dce"
    big.write_text(big.read_text().replace("func.func(cse)", passes))
    took = medians(partial(seconds, [TENON, "reduce", big, FAULT, "--pass-timeout=0.1", "-o", small]))[0]
    generic = run([TENON_OPT, small, "--mlir-print-op-generic"]).stdout.decode()
    left = len(re.findall(r'^    .*\w"\(', generic, re.M))
    return {"time": milliseconds(took), "result": f"{left} ops in the function"}


def report() -> Row:
    page = WORK / "report.html"
    took = medians(partial(seconds, [TENON, "report", "-p", "O2", c_program("duktape"), "-o", page]))[0]
    return {"time": milliseconds(took), "result": f"a page of {page.stat().st_size / 1e6:.0f} MB"}


def workloads() -> Workloads:
    for kind, op in ("segv", "arith.remsi"), ("fail", "scf.while"), ("hang", "memref.load"):
        yield f"`tenon reduce`, 60 functions, {kind} at `{op}`", partial(reduce, kind, op)
    yield "`tenon report`, O2 on Duktape", report
