"""The programs of the capture study, and the running of commands and gates on them."""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
HALF_THE_CORES = str(max(len(os.sched_getaffinity(0)) // 2, 1))  # as hetsched gives PoCL
# Libraries' caches of binaries are off, so that a capture has the source.
SETTINGS = {
    "PYOPENCL_NO_CACHE": "1",
    "OPENCV_OPENCL_CACHE_ENABLE": "0",
    "CACHELEVEL": "0",  # tinygrad's
    "OPENBLAS_NUM_THREADS": "1",
    "POCL_CPU_MAX_CU_COUNT": HALF_THE_CORES,
    "POCL_MAX_PTHREAD_COUNT": HALF_THE_CORES,
}


@dataclass(frozen=True)
class Side:
    """An environment in which programs find one device first."""

    kind: str
    variables: dict[str, str]

    @staticmethod
    def of(words: Sequence[str]) -> "Side":
        return Side(words[0], dict(word.split("=", 1) for word in words[1:]))


@dataclass(frozen=True)
class Program:
    name: str
    needs: str  # a command, a Python module, or a folder of headers
    command: str  # with {side} and its multiples, and {kind}, cpu or gpu
    source: str = ""  # to compile first

    def is_installed(self) -> bool:
        if self.needs.startswith("/"):
            return Path(self.needs).exists()
        return bool(shutil.which(self.needs) or find_spec(self.needs))

    def words(self, kind: str, side: int) -> list[str]:
        sizes = {"side": side, "area": side * side}
        return [word.format(kind=kind, letter=kind[0], **sizes) for word in shlex.split(self.command)]


def scripts(file: str, needs: str, *names: str) -> list[Program]:
    return [Program(name, needs, shlex.join([sys.executable, str(HERE / file), name, "{side}"])) for name in names]


PROGRAMS = [
    *scripts("libraries.py", "cv2", "opencv_edges", "opencv_warp", "opencv_canny", "opencv_blend", "opencv_denoise"),
    *scripts("libraries.py", "silx", "silx_median", "silx_backprojection"),
    *scripts("libraries.py", "pyFAI", "pyfai"),
    *scripts("libraries.py", "reikna", "reikna"),
    *scripts("libraries.py", "pygpu", "pygpu"),
    *scripts("libraries.py", "pyopencl", "pyopencl_sort"),
    *scripts("libraries.py", "tinygrad", "tinygrad_convolutions", "tinygrad_attention"),
    *scripts("libraries.py", "gputools", "gputools_filters", "gputools_denoise"),
    *scripts("libraries.py", "sasmodels", "sasmodels"),
    Program(
        "ffmpeg",
        "ffmpeg",
        "ffmpeg -nostdin -v error -init_hw_device opencl=cl:0.0 -filter_hw_device cl "
        "-f lavfi -i testsrc=size={side}x{side} -frames:v 4 "
        "-vf format=rgba,hwupload,avgblur_opencl=3,sobel_opencl,hwdownload,format=rgba -f null -",
    ),
    Program("clfft", "clFFT-client", "clFFT-client -{letter} -x {side} -y {side} -o -p 4"),
    Program("clblast_dot", "clblast_test_xdot", "clblast_test_xdot -q"),
    Program("viennacl", "/usr/include/viennacl", "./viennacl {area}", "tests/cli/programs/viennacl_solver.cpp"),
    Program("boost", "/usr/include/boost/compute", "./boost {area}", "tests/cli/programs/boost_compute.cpp"),
    *scripts("patterns.py", "pyopencl", "three_products", "tiled_product", "elimination", "search", "triad"),
    *scripts("patterns.py", "pyopencl", "reductions", "histogram", "bodies"),
]


class Study:
    def __init__(self, options: argparse.Namespace) -> None:
        self.program_path = Path(options.hetsched).resolve()
        self.folder: Path = options.out
        self.size: int = options.size
        self.quick = ["--quick"] if options.quick else []
        self.missed: list[str] = []
        self.folder.mkdir(parents=True, exist_ok=True)
        chosen = [program for program in PROGRAMS if not options.only or program.name in options.only]
        self.programs = [program for program in chosen if program.is_installed()]
        for program in chosen:
            if program not in self.programs:
                print(f"Skipped {program.name}: {program.needs} is not installed")
            elif program.source and not (self.folder / program.name).exists():
                compiler = ["c++", "-O1", "-w", str(ROOT / program.source), "-o", program.name, "-lOpenCL"]
                subprocess.run(compiler, cwd=self.folder, check=True)

    def run(self, side: Side, words: Iterable[object], allowed: Sequence[int] = (0,)) -> str:
        environment = SETTINGS | dict(os.environ) | side.variables | {"OPENCV_OPENCL_DEVICE": f":{side.kind.upper()}:0"}
        command = [str(word) for word in words]
        start = time.monotonic()
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        with (self.folder / "log.txt").open("a") as log:
            log.write(f"$ {shlex.join(command)}  # {time.monotonic() - start:.1f} s\n{done.stderr}")
        if done.returncode not in allowed:
            raise RuntimeError((done.stderr.splitlines() or [f"status {done.returncode}"])[-1])
        return done.stdout

    def json(self, side: Side, *words: object) -> Any:
        return json.loads(self.run(side, [self.program_path, *words, "--json"]))

    def record(self, side: Side, program: Program, out: str) -> None:
        capture = ["--capture"] if out.endswith(".capture") else []
        self.run(
            side, [self.program_path, "record", *capture, "--out", out, "--", *program.words(side.kind, self.size)]
        )

    def tasks(self, side: Side, file: str) -> list[Any]:
        self.run(side, [self.program_path, "convert", file, "--out", f"{file}.tasks.jsonl"])
        rows = map(json.loads, (self.folder / f"{file}.tasks.jsonl").read_text().splitlines())
        return [row["task"] for row in rows if "task" in row]

    def recorded_type(self, side: Side, file: str) -> str:
        return str(self.json(side, "inspect", file)["recorded_devices"][0]["type"])

    def note_programs(self, name: str, programs: Sequence[Program]) -> None:
        """For a later stage."""
        (self.folder / f"{name}.txt").write_text("".join(f"{program.name}\n" for program in programs))

    def noted_programs(self, name: str) -> list[Program]:
        file = self.folder / f"{name}.txt"
        if not file.exists():
            sys.exit(f"there is no {file}: run the earlier stages in this folder first")
        return [program for program in self.programs if program.name in file.read_text().split()]

    def gate(self, name: str, figure: str, holds: bool) -> None:
        print(f"{'met' if holds else 'MISSED'}: {name}: {figure}")
        if not holds:
            self.missed.append(name)

    def gate_errors(self, name: str, errors: Sequence[float], median: float, worst: float = float("inf")) -> None:
        sizes = [abs(error) for error in errors]
        if not sizes:
            return self.gate(name, "nothing to judge", False)
        figure = f"{statistics.median(sizes):.1%} at the median of {len(sizes)}, {max(sizes):.1%} at worst"
        return self.gate(name, figure, statistics.median(sizes) <= median and max(sizes) <= worst)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def head(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")
