"""The SDK's calls from a plugin, over the ops of 1,000 functions."""

from functools import partial

from inputs import generated, plugin
from measure import TENON_OPT, Row, Workloads, medians, run

CALLS = {"walk": "`tn_walk`, for each op", "attribute": "`tn_op_attr`", "create": "`tn_create`",
         "replace": "`tn_replace`", "clone": "`tn_clone`"}


def nanoseconds(call: str) -> float:
    done = run([TENON_OPT, generated(1000), f"--load-pass-plugin={plugin('sdk_calls')}", "--sdk-calls", "-o", "/dev/null"])
    return float(dict(line.split("=") for line in done.stderr.decode().split())[call])


def row(call: str) -> Row:
    return {"time": f"{medians(partial(nanoseconds, call))[0]:.0f} ns"}


def workloads() -> Workloads:
    for call, title in CALLS.items():
        yield title, partial(row, call)
