import resource
import shutil
import signal
import sqlite3
import struct
import subprocess
import time
from contextlib import closing, suppress

import pytest
from experiment_folder import GPUS, PLATFORM, WORKLOAD, experiment, outputs, rows


def stored(hetsched):
    """How many outcomes a running sweep has saved."""
    address = f"file:{hetsched.folder}/out/results.sqlite?mode=rw"
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(address, uri=True)) as database:
        return database.execute("SELECT count(*) FROM outcomes").fetchone()[0]
    return 0


def test_a_killed_sweep_resumes_to_the_same_bytes(hetsched):
    # How many runs outlast the first save depends on the build and the machine.
    for seeds in (100, 400, 1600, 6400, 25600):
        shutil.rmtree(hetsched.folder / "out", ignore_errors=True)
        file = experiment(hetsched, f"seeds: {seeds}", "noise: 10%", workloads='"layered:tasks=300"', policies="dmda")
        command = [hetsched.path, "sweep", file, "--out", "out", "--jobs", "1"]
        with subprocess.Popen(command, cwd=hetsched.folder, stdout=subprocess.DEVNULL) as sweep:
            while stored(hetsched) == 0 and sweep.poll() is None:
                time.sleep(0.005)
            sweep.kill()
        if (saved := stored(hetsched)) < seeds:
            break
    assert 0 < saved < seeds
    assert not (hetsched.folder / "out/results.csv").exists()
    assert f"{saved} results reused" in hetsched("sweep", file, "--out", "out").stderr
    hetsched("sweep", file, "--out", "whole")
    assert outputs(hetsched, "out") == outputs(hetsched, "whole")


@pytest.mark.parametrize("room", [0, 20_000, 60_000, 110_000])
def test_a_sweep_that_ran_out_of_room_resumes_to_the_same_bytes(hetsched, room):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    file = experiment(hetsched, "seeds: 100", "noise: 10%")
    assert "out/" in hetsched("sweep", file, "--out", "out", status=1, preexec_fn=limit_files).stderr
    hetsched("sweep", file, "--out", "out")
    hetsched("sweep", file, "--out", "whole")
    assert outputs(hetsched, "out") == outputs(hetsched, "whole")


def test_only_runs_whose_inputs_changed_are_run_again(hetsched):
    def progress(*lines):
        file = experiment(hetsched, *lines, workloads='four.yaml, "layered:tasks=9"')
        return hetsched("sweep", file, "--out", "out").stderr.splitlines()[-1]

    assert progress() == "6 of 6 simulations"
    hetsched.write("study/node.yaml", PLATFORM)
    assert progress() == "0 of 0 simulations, 6 results reused"
    assert progress("seeds: 2") == "6 of 6 simulations, 6 results reused"
    hetsched.write("study/four.yaml", WORKLOAD.replace("1 ms", "2 ms"))
    assert progress() == "3 of 3 simulations, 3 results reused"
    assert [row["makespan_s"] for row in rows(hetsched)][2] == "0.008"
    assert len(rows(hetsched)) == 6
    assert progress("noise: 1%") == "6 of 6 simulations"
    hetsched.write("study/node.yaml", PLATFORM.replace("count: 1", "count: 2"))
    assert progress() == "6 of 6 simulations"


def test_a_file_that_a_policy_names_is_an_input(hetsched):
    file = experiment(hetsched, policies='"replay:file=plan.csv"')
    for device, makespan in (("gpu0", 0.004), ("cpu", 0.04)):
        plan = "".join(f"t{n},{device},{n},{n + 1}\n" for n in range(4))
        hetsched.write("study/plan.csv", "task,device,start_s,end_s\n" + plan)
        hetsched("sweep", file, "--out", "out")
        assert float(rows(hetsched)[0]["makespan_s"]) == pytest.approx(makespan)


def use_another_build(hetsched):
    """Goes on with a copy of the program that has another build id."""
    program = bytearray(hetsched.path.read_bytes())
    program[program.index(struct.pack("=I", 3) + b"GNU\0") + 8] ^= 1
    hetsched.path = hetsched.folder / "rebuilt"
    hetsched.path.write_bytes(program)
    hetsched.path.chmod(0o755)


def test_a_rebuilt_program_reuses_and_merges_nothing(hetsched):
    file = experiment(hetsched)
    hetsched("sweep", file, "--out", "out")
    hetsched("sweep", file, "--out", "a", "--shard", "1/2")
    use_another_build(hetsched)
    assert hetsched("sweep", file, "--out", "out").stderr.splitlines()[-1] == "3 of 3 simulations"
    hetsched("sweep", file, "--out", "b", "--shard", "2/2")
    assert "it was run by hetsched" in hetsched("merge", "a", "b", "--out", "all", status=2).stderr


def test_two_sweeps_at_once_leave_whole_results(hetsched):
    file = experiment(hetsched, "seeds: 100", "noise: 10%")
    command = [hetsched.path, "sweep", file, "--out", "out"]
    sweeps = [subprocess.Popen(command, cwd=hetsched.folder, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert sorted(sweep.wait() for sweep in sweeps) in ([0, 0], [0, 2])
    hetsched("sweep", file, "--out", "whole")
    assert outputs(hetsched, "out") == outputs(hetsched, "whole")


@pytest.mark.parametrize(
    ("change", "message"),
    [("application_id = 1", "not made by hetsched"), ("user_version = 2", "needs a newer hetsched")],
)
def test_a_foreign_or_newer_database_is_left_alone(hetsched, change, message):
    file = experiment(hetsched)
    hetsched("sweep", file, "--out", "out")
    path = hetsched.folder / "out/results.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA " + change)
    before = path.read_bytes()
    assert message in hetsched("sweep", file, "--out", "out", status=2).stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize("count", [1, 4, 11])
def test_merged_shards_equal_one_sweep_without_the_inputs(hetsched, count):
    file = experiment(hetsched, GPUS, "noise: 10%", "expect: [{policy: dmda, beats: eager}]")
    hetsched("sweep", file, "--out", "whole")
    shards = [f"part{index}" for index in range(1, count + 1)]
    for index, shard in enumerate(shards, 1):
        hetsched("sweep", file, "--out", shard, "--shard", f"{index}/{count}")
    assert sum(len(rows(hetsched, shard + "/results.csv")) for shard in shards) == 9
    (hetsched.folder / "study").rename(hetsched.folder / "away")
    hetsched("merge", *reversed(shards), "--out", "out")
    assert outputs(hetsched, "out") == outputs(hetsched, "whole")
    (hetsched.folder / "away").rename(hetsched.folder / "study")
    assert "9 results reused" in hetsched("sweep", file, "--out", "out").stderr


def test_merge_refuses_missing_and_mismatched_shards(hetsched):
    def refusal(*shards):
        return hetsched("merge", *shards, "--out", "out", status=2).stderr

    file = experiment(hetsched, "seeds: 2")
    for folder, shard in (("a", "1/2"), ("b", "2/2"), ("third", "2/3")):
        hetsched("sweep", file, "--out", folder, "--shard", shard)
    assert "missing 2 of 3 shards: 1/3, 3/3" in refusal("third")
    assert "given twice" in refusal("a", "b", "a")
    assert "one of 3 shards, not of 2" in refusal("a", "third")
    assert "no sweep here" in refusal("a", "study")
    assert "cannot also be the output" in hetsched("merge", "a", "b", "--out", "b", status=2).stderr
    with closing(sqlite3.connect(hetsched.folder / "b/results.sqlite")) as database, database:
        database.execute("DELETE FROM outcomes WHERE rowid = 1")
    assert "unfinished, with 1 of 3 runs left" in refusal("a", "b")
    hetsched.write("study/four.yaml", WORKLOAD.replace("1 ms", "2 ms"))
    hetsched("sweep", file, "--out", "b", "--shard", "2/2")
    assert "the input files differ" in refusal("a", "b")
    hetsched("sweep", experiment(hetsched, "seeds: 3"), "--out", "b", "--shard", "2/2")
    assert "the experiment files differ" in refusal("a", "b")
    assert not (hetsched.folder / "out").exists()


def test_the_first_version_of_a_sweep_still_opens(hetsched, root):
    shutil.copytree(root / "tests/samples/sweep-v1", hetsched.folder / "old")
    hetsched("merge", "old", "--out", "merged", "--baseline", "old")
    assert rows(hetsched, "merged/results.csv") == rows(hetsched, "old/results.csv")
    hetsched("sweep", "old/experiment.yaml", "--out", "new", "--baseline", "old")


def test_a_sweep_runs_again_when_the_file_of_a_node_changes(hetsched):
    file = experiment(hetsched, platforms="cluster.yaml", policies="dmda")
    hetsched.write("study/cluster.yaml", "version: 1\nnodes: [{name: n, platform: node.yaml}]\n")
    for gpus in (1, 4):
        hetsched.write("study/node.yaml", PLATFORM.replace("count: 1", f"count: {gpus}"))
        hetsched("sweep", file, "--out", "out")
        assert float(rows(hetsched)[0]["makespan_s"]) == pytest.approx(0.004 / gpus)
