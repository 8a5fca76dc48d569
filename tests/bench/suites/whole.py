"""Whole process, beside mlir-opt."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from inputs import CLEANUP, GENERIC, after, c_program, fortran, generated, pipeline
from measure import (MLIR_OPT, TENON_OPT, WORK, Row, Workloads, megabytes, milliseconds, peak_bytes,
                     ratio, times)

OPTIMIZE = pipeline(f"func.func({CLEANUP}),symbol-dce")
OPTIMIZE_C = pipeline(f"llvm.func({CLEANUP}),symbol-dce")
INLINE = pipeline(f"inline,func.func({CLEANUP}),symbol-dce")
LOWER = pipeline("convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts")

WORKLOADS: dict[str, tuple[Callable[[], Path], list[str]]] = {
    "small file, optimize": (lambda: generated(2, 8), [OPTIMIZE]),
    "1,000 functions, optimize": (lambda: generated(1000), [OPTIMIZE]),
    "1,000 functions, lower": (lambda: generated(1000), [LOWER]),
    "200 functions, inline": (lambda: generated(200), [INLINE]),
    "one huge function, optimize": (lambda: generated(2, 6000), [OPTIMIZE]),
    "Duktape, generic form": (lambda: after(c_program("duktape"), GENERIC), [GENERIC]),
    "Duktape, custom form": (lambda: c_program("duktape"), []),
    "Duktape, optimize": (lambda: c_program("duktape"), [OPTIMIZE_C]),
    "Duktape -O2, optimize": (lambda: c_program("duktape", "O2"), [OPTIMIZE_C]),
    "stb, optimize": (lambda: c_program("stb"), [OPTIMIZE_C]),
    "stb -g, custom form": (lambda: c_program("stb", "g"), ["--mlir-print-debuginfo"]),
    "vorbis -O2, optimize": (lambda: c_program("vorbis", "O2"), [OPTIMIZE_C]),
    "Fortran, generic form": (fortran, ["--allow-unregistered-dialect", GENERIC]),
}


def compare(make: Callable[[], Path], flags: list[str]) -> Row:
    source = make()
    ours, theirs = ([tool, source, *flags, "-o", WORK / "out.mlir"] for tool in (TENON_OPT, MLIR_OPT))
    our_memory, their_memory = peak_bytes(ours), peak_bytes(theirs)
    our_time, their_time = times(ours, theirs)
    return {"input": megabytes(source.stat().st_size), "Tenon": milliseconds(our_time),
            "mlir-opt": milliseconds(their_time), "faster": ratio(their_time, our_time),
            "Tenon's memory": megabytes(our_memory), "mlir-opt's": megabytes(their_memory)}


def workloads() -> Workloads:
    for name, (make, flags) in WORKLOADS.items():
        yield name, partial(compare, make, flags)
