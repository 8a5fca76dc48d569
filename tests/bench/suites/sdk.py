"""The SDK's calls from a plugin, over the ops of 1,000 functions."""

from functools import cache, partial
from pathlib import Path

from inputs import PROGRAMS, generated
from measure import BUILD, TENON_OPT, WORK, Row, Workloads, medians, run

CALLS = {"walk": "`tn_walk`, for each op", "attribute": "`tn_op_attr`", "create": "`tn_create`",
         "replace": "`tn_replace`", "clone": "`tn_clone`"}


@cache
def plugin() -> Path:
    path = WORK / "sdk-calls.so"
    run(["cc", "-O2", "-shared", "-fPIC", f"-I{BUILD}/include", PROGRAMS / "sdk_calls.c", "-o", path])
    return path


def nanoseconds(call: str) -> float:
    done = run([TENON_OPT, generated(1000), f"--load-pass-plugin={plugin()}", "--sdk-calls", "-o", "/dev/null"])
    return float(dict(line.split("=") for line in done.stderr.decode().split())[call])


def row(call: str) -> Row:
    return {"time": f"{medians(partial(nanoseconds, call))[0]:.0f} ns"}


def workloads() -> Workloads:
    for call, title in CALLS.items():
        yield title, partial(row, call)
