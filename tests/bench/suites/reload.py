"""From a save to the new result in `tenon watch`, and starting among many plugins."""

import itertools
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from inputs import CLEANUP, c_program, generated, kept
from measure import (BUILD, TENON, TENON_OPT, WORK, Failure, Row, Workloads, medians, milliseconds,
                     ratio, run, times)

MARK = BUILD / "test-plugins/mark0000.so"


def latency(folder: Path, source: Path | str, save: Callable[[int], object]) -> float:
    """Until the line that follows the diff, by when the output file has been written too."""
    with subprocess.Popen([TENON, "watch", source, "-o", "out.mlir"], cwd=folder, text=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as watch:
        def await_result() -> None:
            line = next((line for line in watch.stderr or [] if line.startswith("tenon: ") and " ms" in line), "")
            if "ran " not in line:
                raise Failure(f"tenon watch said: {line}")

        def sample() -> float:
            time.sleep(0.2)
            start = time.perf_counter()
            save(next(versions))
            await_result()
            return time.perf_counter() - start

        versions = itertools.count(1)
        try:
            await_result()
            return medians(sample)[0]
        finally:
            watch.terminate()


def empty_folder(name: str) -> Path:
    shutil.rmtree(WORK / name, ignore_errors=True)
    (WORK / name).mkdir(parents=True)
    return WORK / name


def edit_source() -> Row:
    folder = empty_folder("edit")
    run([TENON, "new", "pass", "shift"], folder)
    folder /= "shift"
    run(["cmake", "-B", "build"], folder)
    run(["cmake", "--build", "build"], folder)
    text = (folder / "shift.c").read_text()
    took = latency(folder, "example.mlir", lambda version: (folder / "shift.c").write_text(
        text.replace("arith.shli", ["arith.shli", "arith.shrui"][version % 2])))
    return {"time": milliseconds(took), "a full run": "", "faster": ""}


def edit_rules() -> Row:
    folder = empty_folder("edit")
    run([TENON, "new", "rules", "shift"], folder)
    rules = folder / "shift/shift.rules"
    text = rules.read_text()
    took = latency(rules.parent, "example.mlir", lambda version: rules.write_text(
        text.replace("arith.shli", ["arith.shli", "arith.shrui"][version % 2])))
    return {"time": milliseconds(took), "a full run": "", "faster": ""}


def replace_plugin(source: Path, earlier_passes: str) -> Row:
    folder = empty_folder("edit")
    (folder / "tenon.ini").write_text(
        f"[plugins]\npath = .\n[pipeline.default]\npasses = {earlier_passes}, mark0000\n")
    image = MARK.read_bytes()
    (folder / "mark.so").write_bytes(image)
    took = latency(folder, source, lambda version: (folder / "mark.so").write_bytes(
        image.replace(b"MARK:first", b"MARK:%05d" % version)))
    full, = times([TENON, "run", f"--config={folder}/tenon.ini", source, "-o", folder / "out.mlir"])
    return {"time": milliseconds(took), "a full run": milliseconds(full), "faster": ratio(full, took)}


def many_plugins() -> Row:
    folder = empty_folder("many-plugins")
    image = MARK.read_bytes()
    for number in range(1000):
        (folder / f"mark{number:04}.so").write_bytes(image.replace(b"mark0000", b"mark%04d" % number))
    source = kept("empty.mlir", lambda: "module {}\n")
    took, = times([TENON_OPT, source, f"--plugin-dir={folder}", "--mark0500"])
    return {"time": milliseconds(took), "a full run": "", "faster": ""}


def workloads() -> Workloads:
    yield "the C source of `tenon new pass` is saved", edit_source
    yield "a rule file is saved", edit_rules
    yield "a `.so` is replaced", lambda: replace_plugin(generated(2, 8), "canonicalize")
    long_pipeline = f"inline, llvm.func(sroa,{CLEANUP}), symbol-dce, llvm.func({CLEANUP})"
    yield "the last of 16 passes on Duktape is replaced", lambda: replace_plugin(c_program("duktape"), long_pipeline)
    yield "a run that uses one of 1,000 plugins", many_plugins
