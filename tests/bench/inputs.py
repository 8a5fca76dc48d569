"""The benchmark's inputs. Each is made on first use, and kept in build/bench."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import generate
from measure import BUILD, LLVM, MLIR_OPT, SETTINGS, WORK, Command, run

PROGRAMS = Path(__file__).parent / "programs"
BUILDS = {"O0": ["-O0", "-Xclang", "-disable-O0-optnone"], "O2": ["-O2"],
          "g": ["-g", "-O0", "-Xclang", "-disable-O0-optnone"]}
GENERIC = "--mlir-print-op-generic"
CLEANUP = "mem2reg,canonicalize,cse,sccp,loop-invariant-code-motion,canonicalize"


def pipeline(passes: str) -> str:
    return f"--pass-pipeline=builtin.module({passes})"


def kept(name: str, make: Callable[[], str | bytes]) -> Path:
    path = WORK / name
    if not path.exists():
        text = make()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def output_of(name: str, command: Command) -> Path:
    return kept(name, lambda: run(command).stdout)


@cache
def plugin(program: str) -> Path:
    path = WORK / f"{program}.so"
    run(["cc", "-O2", "-shared", "-fPIC", f"-I{BUILD}/include", PROGRAMS / f"{program}.c", "-o", path])
    return path


def generated(functions: int, statements: int = 24) -> Path:
    return kept(f"generated-{SETTINGS.seed}-{functions}-{statements}.mlir",
                lambda: generate.program(SETTINGS.seed, functions, statements))


def llvm_ir(program: str, build: str = "O0") -> Path:
    return output_of(f"{program}-{build}.ll", [LLVM / "clang", "-w", *BUILDS[build], "-S", "-emit-llvm",
                                               PROGRAMS / f"{program}.c", "-o", "-"])


def c_program(program: str, build: str = "O0") -> Path:
    """A C program in the llvm dialect."""
    return output_of(f"{program}-{build}.mlir",
                     [LLVM / "mlir-translate", "--import-llvm", llvm_ir(program, build)])


def after(source: Path, flag: str) -> Path:
    """What mlir-opt makes of an input with one flag."""
    return output_of(f"{source.stem}{flag}.mlir", [MLIR_OPT, flag, source])


def fortran_routine(number: int) -> str:
    return f"""
subroutine relax{number}(grid, weights, n, residual)
  integer, intent(in) :: n
  real(8), intent(inout) :: grid(n, n)
  real(8), intent(in) :: weights(:)
  real(8), intent(out) :: residual
  real(8), allocatable :: before(:, :)
  integer :: i, j
  before = grid
  do j = 2, n - 1
    do i = 2, n - 1
      grid(i, j) = weights(mod(i, {number + 2}) + 1) * (before(i - 1, j) + before(i, j + 1)) / {number + 1}.5d0
    end do
  end do
  residual = sqrt(sum((grid - before) ** 2))
  if (residual > {number}) print *, 'step {number}', residual
end subroutine
"""


def fortran(routines: int = 300) -> Path:
    """Flang's FIR in generic form, a dialect that neither Tenon nor mlir-opt knows."""
    source = kept(f"fortran-{routines}.f90", lambda: "".join(map(fortran_routine, range(routines))))
    return output_of(f"fortran-{routines}.mlir",
                     [LLVM / "flang", "-fc1", "-emit-fir", "-mmlir", GENERIC, source, "-o", "-"])
