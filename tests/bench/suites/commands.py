"""Each command."""

import shutil
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from inputs import generated, kept, pipeline
from measure import (BUILD, TENON, TENON_OPT, WORK, Command, Row, Workloads, medians, milliseconds,
                     seconds)

OUT, PROJECT = WORK / "out.mlir", WORK / "new-project"
FAULT = f"--load-pass-plugin={BUILD}/test-plugins/test-fault.so"


def reproducer() -> Path:
    path = WORK / "reproducer.mlir"
    subprocess.run([TENON_OPT, generated(100), FAULT, pipeline("func.func(cse,test-fault{op=scf.while})"),
                    f"--mlir-pass-pipeline-crash-reproducer={path}"], capture_output=True, check=False)
    return path


def marked_program() -> Path:
    """So that the test of `bisect` passes on the input, and fails on the result."""
    function = "func.func @g(%x: i32) -> i32 {\n%y = arith.subi %x, %x {marked} : i32\nreturn %y : i32\n}\n"
    return kept("bisect.mlir", lambda: generated(100).read_text() + function)


COMMANDS: dict[str, Callable[[], Command]] = {
    "`tenon-opt`, an empty file": lambda: [TENON_OPT, "/dev/null"],
    "`tenon-opt --help`": lambda: [TENON_OPT, "--help"],
    "`tenon run`, 100 functions": lambda: [TENON, "run", generated(100), "-o", OUT],
    "`tenon list`": lambda: [TENON, "list"],
    "`tenon explain O2`": lambda: [TENON, "explain", "O2"],
    "`tenon new pass`": lambda: [TENON, "new", "pass", PROJECT.name],
    "`tenon check`": lambda: [TENON, "check"],
    "`tenon check`, the rules of arith": lambda: [TENON, "check", BUILD / "lib/tenon/plugins/arith.so"],
    "`tenon report`, 100 functions": lambda: [TENON, "report", generated(100), "-o", WORK / "report.html"],
    "`tenon reduce`, 100 functions": lambda: [TENON, "reduce", reproducer(), FAULT, "-o", OUT],
    "`tenon bisect`, 100 functions": lambda: [TENON, "bisect", marked_program(), "--test", "grep -q marked"],
}


def row(make: Callable[[], Command]) -> Row:
    def sample() -> float:
        shutil.rmtree(PROJECT, ignore_errors=True)
        return seconds(command)

    command = make()
    return {"time": milliseconds(medians(sample)[0])}


def workloads() -> Workloads:
    for name, make in COMMANDS.items():
        yield name, partial(row, make)
