"""C programs, beside LLVM's opt on the same program as LLVM IR.

The passes are alike, not the same: both read text, promote, simplify, verify and write text.
"""

from functools import partial

from inputs import CLEANUP, c_program, llvm_ir, pipeline
from measure import LLVM, TENON_OPT, WORK, Row, Workloads, milliseconds, ratio, run, times

LIKE_PASSES = "function(mem2reg,instsimplify,simplifycfg,early-cse,sccp,loop-mssa(licm),instsimplify),globaldce"


def compare(program: str, build: str) -> Row:
    ours = [TENON_OPT, c_program(program, build), pipeline(f"llvm.func({CLEANUP}),symbol-dce"),
            "-o", WORK / "out.mlir"]
    theirs = [LLVM / "opt", llvm_ir(program, build), f"-passes={LIKE_PASSES}", "-S", "-o", WORK / "out.ll"]
    run(ours)
    our_time, their_time = times(ours, theirs)
    return {"Tenon": milliseconds(our_time), "opt": milliseconds(their_time),
            "faster": ratio(their_time, our_time)}


def workloads() -> Workloads:
    for program in "duktape", "stb", "vorbis":
        for build in "O0", "O2", "g":
            yield f"{program} -{build}", partial(compare, program, build)
