import contextlib
import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import hetsched
import pytest


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


def assert_same_run(first, second):
    assert first.to_dict() == second.to_dict()
    assert first.schedule().equals(second.schedule())
    assert first.timeline().equals(second.timeline())


@pytest.mark.parametrize(
    ("load", "content", "at_least"),
    [(hetsched.load_workload, hetsched.Workload.tables, 12), (hetsched.load_platform, hetsched.Platform.yaml, 9)],
)
def test_every_sample_comes_through_whole(root, load, content, at_least):
    samples = []
    for path in sorted((root / "tests/samples").iterdir()):
        with contextlib.suppress(hetsched.InputError):  # a sample of another kind
            samples.append(load(path))
    assert len(samples) >= at_least
    for original in samples:
        again = through_pickle(original)
        assert (repr(again), content(again)) == (repr(original), content(original))


@pytest.mark.parametrize(
    ("source", "platform"),
    [
        ("layered:tasks=40", "fpga-node"),
        ("lu:tiles=3,tile=256", "h100-xeon"),
        ("chai:name=cedt", "integrated"),
        ("traces/recorded/h100-clblast-solver.jsonl.gz", None),
        ("tenants:file=tenants.yaml", "desktop"),
    ],
)
def test_a_workload_and_its_platform_give_the_same_bytes(tmp_path, source, platform):
    # The tenant that is written first arrives last.
    tenants = "[{name: é, workload: surf, at: [1], weight: 2}, {name: b, workload: surf, at: [0], deadline: 1 us}]"
    (tmp_path / "tenants.yaml").write_text(f"version: 1\ntenants: {tenants}\n")
    inputs = hetsched.load_workload(source), platform and hetsched.load_platform(platform)
    assert_same_run(hetsched.run(*through_pickle(inputs), noise="5%"), hetsched.run(*inputs, noise="5%"))


def test_a_result_keeps_its_schedule_or_its_lack_of_one():
    result = hetsched.run("cholesky:tiles=3", "desktop")
    assert_same_run(through_pickle(copy.deepcopy(result)), result)
    with pytest.raises(hetsched.InputError, match="keep_schedule"):
        through_pickle(hetsched.run("cholesky:tiles=3", "desktop", keep_schedule=False)).schedule()


def test_a_comparison_keeps_its_order_and_its_failures():
    policies = {"heft": "heft", "eager": "eager", "idle": hetsched.Policy}
    ranking = hetsched.compare("cholesky:tiles=3", "desktop", policies, metric="bytes_moved")
    again = through_pickle(ranking)
    assert again.frame().equals(ranking.frame())
    assert isinstance(again.failures["idle"], hetsched.RunError)


def test_all_three_cross_to_a_fresh_process_and_back():
    inputs = hetsched.generate("layered", tasks=30), hetsched.load_platform("desktop", {"devices.gpu.count": 2})
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert_same_run(pool.submit(hetsched.run, *inputs, "heft").result(), hetsched.run(*inputs, "heft"))


def test_a_released_pickle_opens(root):
    workload, platform, result = pickle.loads((root / "tests/samples/objects-v1.pickle").read_bytes())
    assert (result.makespan_s, list(result.schedule()["task"]), len(result.timeline())) == (3, ["a", "b"], 2)
    assert hetsched.run(workload, platform).makespan_s == 3
