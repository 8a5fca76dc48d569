#!/usr/bin/env python3
"""Runs the libFuzzer targets that `./dev fuzz` has built.

A target names the files that seed it in lines `// seeds: GLOB`, from the project's root.
"""

import argparse
import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent.parent
LONGEST_INPUT = 4096


def case_inputs(text: bytes, tenon_opt: Path) -> Iterator[bytes]:
    """Each case of a .mlir file without its comments, and its generic form if it is valid."""
    for case in re.split(rb"(?m)^// (?:====.*|-----)$", text):
        given = re.sub(rb"(?m)^\s*//.*\n", b"", re.split(rb"(?m)^// ---- ", case)[0])
        yield given
        flags = ["--mlir-print-op-generic", "--mlir-print-debuginfo"]
        yield subprocess.run([tenon_opt, *flags], input=given, capture_output=True, check=False).stdout


def write_seeds(name: str, folder: Path, tenon_opt: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for pattern in re.findall(r"(?m)^// seeds: (.*)$", (FOLDER / f"{name}.c").read_text()):
        for path in ROOT.glob(pattern):
            text = path.read_bytes()
            for seed in case_inputs(text, tenon_opt) if path.suffix == ".mlir" else [text]:
                (folder / hashlib.sha256(seed).hexdigest()[:16]).write_bytes(seed)


def fuzz(name: str, build: Path, seconds: int | None) -> bool:
    work = build.with_name(f"{build.name}-fuzz") / "fuzz" / name
    write_seeds(name, work / "seeds", build / "bin" / "tenon-opt")
    # A timed run goes on from what earlier ones have found; the short round starts afresh.
    corpus = work / ("corpus" if seconds else "round")
    if not seconds:
        shutil.rmtree(corpus, ignore_errors=True)
    corpus.mkdir(exist_ok=True)
    length = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", "-runs=20000"]
    command = [str(work.parent.parent / "bin" / f"fuzz-{name}"), *length, f"-max_len={LONGEST_INPUT}",
               "-timeout=20", f"-artifact_prefix={work}/", str(corpus), str(work / "seeds")]
    with (work / "log").open("wb") as log:
        status = subprocess.run(command, stdout=log, stderr=log, check=False).returncode
    lines = (work / "log").read_text(errors="replace").splitlines()
    print(f"fuzz-{name}:", *([line for line in lines[-150:] if not re.match(r"#\d+\t", line)]
                             if status else lines[-1:]), sep="\n" if status else " ")
    return status == 0


def main() -> int:
    names = sorted(path.stem for path in FOLDER.glob("*.c"))
    parser = argparse.ArgumentParser(prog="./dev fuzz", description="Fuzzes Tenon's parsers.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"of {', '.join(names)}; all by default")
    parser.add_argument("--seconds", type=int, help="for each target, in place of a short round with a fixed seed")
    options = parser.parse_args()
    for name in set(options.targets) - set(names):
        parser.error(f"there is no target '{name}'")
    build = Path(os.environ.get("TENON_BUILD", ROOT / "build")).resolve()
    results = [fuzz(name, build, options.seconds) for name in options.targets or names]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
