"""Running commands, and taking their time and memory."""

import argparse
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TENON_BUILD", SOURCE / "build")).resolve()
WORK = BUILD / "bench"
TENON, TENON_OPT = BUILD / "bin/tenon", BUILD / "bin/tenon-opt"
LLVM = Path(shutil.which("mlir-opt-22") or "/usr/bin/mlir-opt").resolve().parent
MLIR_OPT = LLVM / "mlir-opt"
SETTINGS = argparse.Namespace(runs=5, seed=1, cpu=False)

Command = Sequence[str | Path]
Row = dict[str, str]
Workloads = Iterator[tuple[str, Callable[[], Row]]]


class Failure(Exception):
    """A workload could not be measured."""


def run(command: Command, folder: Path = WORK) -> subprocess.CompletedProcess[bytes]:
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=900, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Failure(error) from error
    if done.returncode:
        raise Failure(f"{command[0]} ended with {done.returncode}: {done.stderr[:300].decode(errors='replace')}")
    return done


def seconds(command: Command) -> float:
    """One whole process. posix_spawn adds the least to a run of a millisecond."""
    arguments = [str(word) for word in command]
    silence = [(os.POSIX_SPAWN_OPEN, descriptor, os.devnull, os.O_WRONLY, 0) for descriptor in (1, 2)]
    environment = dict(os.environ)
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(arguments[0], arguments, environment, file_actions=silence), 0)
    elapsed = time.perf_counter() - start
    if status:
        raise Failure(f"{command[0]} ended with {os.waitstatus_to_exitcode(status)}")
    return usage.ru_utime + usage.ru_stime if SETTINGS.cpu else elapsed


def medians(*samplers: Callable[[], float]) -> list[float]:
    """The samplers take turns, so that a change in the machine's load hits all alike."""
    rounds = [[sample() for sample in samplers] for _ in range(SETTINGS.runs)]
    if max(rounds[0]) < 0.1:
        rounds += [[sample() for sample in samplers] for _ in range(9 * SETTINGS.runs)]
    return [statistics.median(column) for column in zip(*rounds)]


def times(*commands: Command) -> list[float]:
    return medians(*(lambda command=command: seconds(command) for command in commands))


def peak_bytes(command: Command) -> int:
    """It goes through GNU time, since a child of Python starts with Python's own peak."""
    return int(run(["time", "-f", "%M", *command]).stderr.split()[-1]) * 1024


def milliseconds(duration: float) -> str:
    return f"{duration * 1000:,.{1 if duration < 0.1 else 0}f} ms"


def megabytes(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e5 else f"{size / 1e3:.0f} kB"


def ratio(larger: float, smaller: float) -> str:
    return f"{larger / smaller:.1f}x" if smaller else "-"
