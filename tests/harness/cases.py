#!/usr/bin/env python3
"""Runs .mlir cases through tenon-opt. docs/testing.md describes their format."""

import argparse
import difflib
import os
import re
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

BUILD = Path(os.environ.get("TENON_BUILD", Path(__file__).parents[2] / "build")).resolve()
CASE_START = re.compile(r"^(?=// ====)", re.MULTILINE)
SECTION = re.compile(r"^// ---- (output|errors|same)\n", re.MULTILINE)
FLAGS = re.compile(r"^// flags:(.*)$", re.MULTILINE)


@dataclass
class Case:
    line: int
    flags: str
    source: str
    expected: dict[str, str]


def parse(text: str) -> list[Case]:
    cases, line, flags = [], 1, ""
    for piece in filter(None, CASE_START.split(text)):
        source, *sections = SECTION.split(piece)
        flags = " ".join(FLAGS.findall(source) or [flags])
        cases.append(Case(line, flags, source, dict(zip(sections[::2], sections[1::2]))))
        line += piece.count("\n")
    return cases


def without_comments(text: str) -> str:
    return "".join(line for line in text.splitlines(True) if not line.lstrip().startswith("//"))


def run(case: Case, folder: Path) -> subprocess.CompletedProcess[str]:
    flags = [word.replace("$PLUGINS", str(BUILD / "test-plugins")) for word in shlex.split(case.flags)]
    result = subprocess.run([BUILD / "bin/tenon-opt", *flags], input=case.source, cwd=folder,
                            capture_output=True, encoding="utf-8", errors="surrogateescape",
                            timeout=120, check=False)
    result.stderr = result.stderr.replace(str(BUILD.resolve()), "$BUILD").replace(f"{folder.resolve()}/", "")
    return result


def difference(title: str, expected: str, actual: str) -> list[str]:
    return list(difflib.unified_diff(expected.strip("\n").splitlines(), actual.strip("\n").splitlines(),
                                     f"expected {title}", f"actual {title}", lineterm=""))


def problems(case: Case, result: subprocess.CompletedProcess[str]) -> list[str]:
    errors = case.expected.get("errors", "")
    found = difference("errors", errors, result.stderr)
    if "same" in case.expected:
        found += difference("output", without_comments(case.source), without_comments(result.stdout))
    elif "output" in case.expected:
        found += difference("output", case.expected["output"], result.stdout)
    elif not errors.strip() and "verify-diagnostics" not in case.flags:
        found.append("the case expects nothing")
    status = 1 if "error: " in errors else 0
    if result.returncode != status:
        found.append(f"the exit status is {result.returncode}, not {status}")
    return found


def updated(case: Case, result: subprocess.CompletedProcess[str]) -> str:
    text = case.source
    for title in case.expected:
        body = {"output": result.stdout, "errors": result.stderr, "same": ""}[title].strip("\n")
        text += f"// ---- {title}\n" + (body + "\n" if body else "")
    return text + "\n" if case.expected else text


def check_file(path: Path, update: bool) -> list[bool]:
    def cases() -> list[Case]:
        return [case for case in parse(path.read_text("utf-8"))
                if case.expected or without_comments(case.source).strip()]

    if update:
        pieces = [updated(case, run(case, path.parent)) for case in parse(path.read_text("utf-8"))]
        path.write_text("".join(pieces).rstrip("\n") + "\n", "utf-8")
    outcomes = []
    for case in cases():
        found = problems(case, run(case, path.parent))
        if found:
            print(f"{path}:{case.line}: failed: tenon-opt {case.flags.strip()}", *found, sep="\n")
        outcomes.append(not found)
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="write the results into the files")
    parser.add_argument("paths", nargs="+", type=Path, help="files, or folders of them")
    options = parser.parse_args()
    outcomes = []
    for path in options.paths:
        for file in sorted(path.glob("*.mlir")) if path.is_dir() else [path]:
            outcomes += check_file(file, options.update)
    print(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
    return 0 if outcomes and all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
