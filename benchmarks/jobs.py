"""The commands that the benchmarks measure."""

from pathlib import Path

from measuring import Command

PLATFORMS = Path(__file__).resolve().parent / "platforms"


def simulation(build: Path, workload: str, platform: str, policy: str, *options: str) -> Command:
    file = PLATFORMS / f"{platform}.yaml"
    return [build / "hetsched", "run", workload, "--platform", file, "--policy", policy, "--json", *options]


def stream_workload(chains: int, tasks: int) -> str:
    return f"stream:chains={chains},tasks={tasks},in=1MB,out=0.5MB,time=100us"


def stream_job(build: Path, gpus: int, tasks: int) -> Command:
    workload = stream_workload(gpus, tasks)
    return simulation(build, workload, "gpus", "dmda", "--noise", "10%", "--set", f"devices.gpu.count={gpus}")


def cholesky_tasks(tiles: int) -> int:
    return tiles * (tiles + 1) * (tiles + 2) // 6
