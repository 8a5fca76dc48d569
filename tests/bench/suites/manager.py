"""The pass manager, on 1,000 functions."""

import json
from functools import partial

from inputs import CLEANUP, generated, pipeline, plugin
from measure import TENON_OPT, WORK, Command, Row, Workloads, medians, milliseconds, run, times

FUNCTIONS = 1000
OPTIMIZE = pipeline(f"func.func({CLEANUP})")


def command(*flags: str) -> Command:
    return [TENON_OPT, generated(FUNCTIONS), *flags, "-o", "/dev/null"]


def pipeline_seconds(*flags: str) -> float:
    """All that --mlir-timing does not put down to reading or writing."""
    rows = json.loads(run(command(*flags, "--mlir-timing", "--mlir-output-format=json")).stderr)
    wall = {row["name"]: float(row["wall"]["duration"]) for row in rows}
    return wall["Total"] - wall["Parser"] - wall["Output"]


def idle_pass() -> Row:
    """Clocks would cost more than the passes do, so this compares whole runs with very many."""
    count = 10_000
    load = f"--load-pass-plugin={plugin('nothing')}"
    one, many = times(*(command(load, "-j1", pipeline(f"func.func({','.join(['nothing'] * n)})"))
                        for n in (1, count + 1)))
    return {"without": milliseconds(one), "with": milliseconds(many),
            "result": f"{(many - one) / count / FUNCTIONS * 1e9:.0f} ns for each function"}


def compare_threads(one: float, two: float) -> Row:
    return {"without": milliseconds(one), "with": milliseconds(two), "result": f"{one / two:.2f}x as fast"}


def threads_in_pipeline() -> Row:
    return compare_threads(*medians(*(partial(pipeline_seconds, OPTIMIZE, f"-j{n}") for n in (1, 2))))


def threads_in_process() -> Row:
    return compare_threads(*times(*(command(OPTIMIZE, f"-j{n}") for n in (1, 2))))


def reproducers() -> Row:
    off, on = times(command(OPTIMIZE), command(OPTIMIZE, f"--mlir-pass-pipeline-crash-reproducer={WORK}/case.mlir",
                                               "--mlir-pass-pipeline-local-reproducer"))
    return {"without": milliseconds(off), "with": milliseconds(on), "result": f"{on / off - 1:+.1%}"}


def workloads() -> Workloads:
    yield "10,000 passes that do nothing", idle_pass
    yield "a second thread, in the pipeline", threads_in_pipeline
    yield "a second thread, in the whole process", threads_in_process
    yield "reproducers switched on", reproducers
