#!/usr/bin/env python3
"""Turns docs/tutorial.md into a script for a test that has sourced script.sh.

A block of `sh` is run, and a block of output after it must be among what it printed. `sh watch` goes
on in the background. `diff FILE` is an edit, and a plain `diff` is what the watch must then show.
Of the blocks `sh deb` and `sh source`, only the one that the second argument names is run.
"""

import re
import shlex
import sys
from pathlib import Path


def edit(file: str, lines: list[str]) -> str:
    steps = (f"text=${{text/{shlex.quote(old[1:])}/{shlex.quote(new[1:])}}}\n"
             for old, new in zip(lines[::2], lines[1::2]))
    return f'text=$(cat {file})\n{"".join(steps)}echo "$text" >{file}\n'


def expect_lines(file: str, lines: list[str]) -> str:
    return "".join(f'eventually has "$SCRATCH/{file}" {shlex.quote(line)}\n' for line in lines)


def translate(kind: list[str], text: str, way: str) -> str:
    match kind:
        case ["sh"]:
            return f'{{\n{text}}} >"$SCRATCH/printed"\n'
        case ["sh", "watch"]:
            return f'{text.strip()} >"$SCRATCH/watched" 2>&1 &\n' + expect_lines("watched", [" passes; "])
        case ["sh", chosen]:
            return f'{text}cd "$SCRATCH"\n' if chosen == way else ""
        case ["diff", file]:
            return edit(file, text.splitlines())
        case ["diff"]:
            return expect_lines("watched", text.splitlines())
        case _:
            return expect_lines("printed", text.splitlines())


def main(page: str, way: str = "") -> None:
    for kind, text in re.findall(r"^```(.*)\n((?:.*\n)*?)```$", Path(page).read_text("utf-8"), re.MULTILINE):
        print(translate(kind.split(), text, way))


if __name__ == "__main__":
    main(*sys.argv[1:])
