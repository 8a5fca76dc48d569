"""Measures Tenon beside mlir-opt and LLVM's opt, and prints Markdown tables.

Each file in suites/ is one table: its docstring is the title, and its `workloads()` yields pairs of a
name and a function that measures and returns the row.
"""

import argparse
import importlib
import os
import platform
import re
import sys
from pathlib import Path

from measure import SETTINGS, SOURCE, WORK, Failure


def run_suite(suite: str, pattern: str, only_names: bool) -> bool:
    module = importlib.import_module(f"suites.{suite}")
    chosen = [(name, row) for name, row in module.workloads() if re.search(pattern, f"{suite}/{name}")]
    if only_names:
        print("".join(f"{suite}/{name}\n" for name, _ in chosen), end="")
        return True
    columns: list[str] = []
    has_succeeded = True
    for name, measure_row in chosen:
        try:
            row = measure_row()
        except Failure as failure:
            print(f"{suite}/{name}: {failure}", file=sys.stderr)
            has_succeeded = False
            continue
        if not columns:
            columns = list(row)
            print(f"\n### {module.__doc__.splitlines()[0].rstrip('.')}\n")
            print(f"| {suite} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
        print(f"| {name} | {' | '.join(row.get(column, '') for column in columns)} |", flush=True)
    return has_succeeded


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("utf-8"))
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    return f"Measured on {len(os.sched_getaffinity(0))} cores of {model[1] if model else platform.machine()}, {system}."


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__.splitlines()[0])
    parser.add_argument("pattern", nargs="?", default="", help="a regular expression for SUITE/NAME")
    parser.add_argument("--list", action="store_true", help="only name the workloads")
    parser.add_argument("--runs", type=int, default=SETTINGS.runs, help="how many to take the median of")
    parser.add_argument("--seed", type=int, default=SETTINGS.seed, help="of the generated programs")
    parser.add_argument("--cpu", action="store_true", help="count processor time, for a busy machine")
    options = parser.parse_args(namespace=SETTINGS)
    WORK.mkdir(parents=True, exist_ok=True)
    os.chdir(WORK)
    if not options.list:
        print(describe_machine())
    suites = sorted(path.stem for path in (SOURCE / "tests/bench/suites").glob("*.py"))
    return 0 if all([run_suite(suite, options.pattern, options.list) for suite in suites]) else 1


if __name__ == "__main__":
    sys.exit(main())
