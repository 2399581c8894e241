import json
from itertools import pairwise
from statistics import mean, stdev

import pytest

PLAIN = "version: 1\ndevices:\n  - {name: cpu}\n"


def makespan(hetsched, source, platform):
    hetsched.write("p.yaml", platform)
    done = hetsched("run", source, "--platform", "p.yaml", "--policy", "eager", "--check", "--json")
    return json.loads(done.stdout)["makespan_s"], done.stderr


def test_cholesky_has_starpus_order_operands_and_priorities(hetsched):
    tasks = hetsched.rows_of("cholesky:tiles=3,tile=960", "task")
    assert [(t["kernel"], " ".join(t["reads"]), t["priority"]) for t in tasks] == [
        ("potrf", "A_0_0", 6),
        ("trsm", "A_0_0 A_1_0", 5),
        ("trsm", "A_0_0 A_2_0", 4),
        ("syrk", "A_1_0 A_1_1", 5),
        ("gemm", "A_2_0 A_1_0 A_2_1", 3),
        ("syrk", "A_2_0 A_2_2", 4),
        ("potrf", "A_1_1", 4),
        ("trsm", "A_1_1 A_2_1", 2),
        ("syrk", "A_2_1 A_2_2", 2),
        ("potrf", "A_2_2", 2),
    ]
    assert all(t["writes"] == t["reads"][-1:] and t["problem_size"] == 960 for t in tasks)
    assert {(b["size"], b["output"]) for b in hetsched.rows_of("cholesky:tiles=3", "buffer")} == {(3686400, True)}
    assert not any("output" in b for b in hetsched.rows_of("cholesky:tiles=3,output=false", "buffer"))


def test_factorisations_add_up_to_lapacks_operation_counts(hetsched):
    n = 7 * 32
    cholesky, lu = (hetsched.json("inspect", f"{name}:tiles=7,tile=32") for name in ("cholesky", "lu"))
    assert (cholesky["tasks"], cholesky["buffers"], cholesky["depth"], cholesky["work_s"]) == (84, 28, 19, None)
    assert cholesky["work_flops"] == pytest.approx(n**3 / 3 + n**2 / 2 + n / 6, rel=1e-12)
    assert (lu["tasks"], lu["buffers"], lu["depth"]) == (140, 49, 19)
    assert lu["work_flops"] == pytest.approx(2 * n**3 / 3 - n**2 / 2 - n / 6, rel=1e-12)


def test_a_factorisation_assumes_a_speed_only_when_the_platform_has_none(hetsched):
    flops = 1 + 4 + 9 + 16
    time, warnings = makespan(hetsched, "cholesky:tiles=2,tile=2", PLAIN)
    assert time == pytest.approx(flops / 1e12, abs=0)
    assert "assumed" in warnings
    time, warnings = makespan(hetsched, "cholesky:tiles=2,tile=2", PLAIN + "  - {name: slow, speed: 10}\n")
    assert (time, warnings) == (pytest.approx(flops / 10), "")


def test_stream_deals_tasks_over_chains_with_fresh_buffers(hetsched):
    source = "stream:chains=2,tasks=5,in=1MB,out=0.5MB,time=100us"
    tasks = hetsched.rows_of(source, "task")
    assert [t.get("after") for t in tasks] == [None, None, ["t0"], ["t1"], ["t2"]]
    assert len({name for t in tasks for name in t["reads"] + t["writes"]}) == 10
    assert [(b["size"], "output" in b) for b in hetsched.rows_of(source, "buffer")] == [(1e6, False), (5e5, True)] * 5


def test_poisson_draws_exponential_gaps_and_times(hetsched):
    tasks = hetsched.rows_of("poisson:jobs=5000,rate=200,time=2ms", "task")
    gaps = [b["release"] - a["release"] for a, b in pairwise(tasks)]
    times = [t["time"] for t in tasks]
    assert (mean(gaps), stdev(gaps), mean(times), stdev(times)) == pytest.approx((5e-3, 5e-3, 2e-3, 2e-3), rel=0.07)
    assert len({t["job"] for t in tasks}) == 5000


@pytest.mark.parametrize("source", ["poisson:jobs=5", "layered:tasks=30"])
def test_a_generators_own_seed_wins_over_the_runs(hetsched, source):
    assert hetsched.rows_of(source, "task", "--seed", 7) == hetsched.rows_of(source + ",seed=7", "task", "--seed", 8)
    assert hetsched.rows_of(source, "task", "--seed", 7) != hetsched.rows_of(source, "task", "--seed", 8)


def test_layered_keeps_its_width_density_and_communication_ratio(hetsched):
    facts = hetsched.json("inspect", "layered:tasks=4000,width=40,density=0.25,ccr=2,time=1ms,bandwidth=1GB/s")
    assert facts["depth"] == 100
    assert facts["edges"] == pytest.approx(3960 * 10, rel=0.02)
    assert facts["work_s"] == pytest.approx(4, rel=0.04)
    assert facts["buffer_bytes"] / 1e9 == pytest.approx(8, rel=0.04)
    assert hetsched.json("inspect", "layered:tasks=12,width=4,density=1,ccr=0")["edges"] == 32
    assert hetsched.json("inspect", "layered:tasks=12,width=4,density=0")["edges"] == 8


def test_heterogeneity_spreads_a_tasks_time_over_device_types(hetsched):
    def time_on(device_type, spread):
        return makespan(hetsched, f"layered:tasks=1,heterogeneity={spread}", PLAIN.replace("cpu", device_type))[0]

    factors = {time_on(device_type, 1) / time_on(device_type, 0) for device_type in "abcd"}
    assert len(factors) == 4
    assert all(0.5 < factor < 1.5 for factor in factors)


def test_a_layered_graph_at_twice_the_time_takes_twice_as_long(hetsched):
    once, twice = (makespan(hetsched, f"layered:heterogeneity=1.5,ccr=0,time={n}ms", PLAIN)[0] for n in (1, 2))
    assert twice == pytest.approx(2 * once, rel=1e-12)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("cholesky:tiles=100000", "limit"),
        ("lu:tiles=600", "limit"),
        ("stream:tasks=99999999999", "limit"),
        ("poisson:jobs=99999999999", "limit"),
        ("layered:tasks=1000000,width=100000", "limit"),
        ("layered:density=1.5", "density: it is a chance, so at most 1"),
        ("poisson:rate=0", "rate: '0' must be at least"),
        ("cholesky:tils=3", "did you mean"),
        ("cholsky", "did you mean 'cholesky'"),
        ("missing.yaml", "missing.yaml: no such file"),
    ],
)
def test_a_bad_generator_is_refused(hetsched, source, cause):
    assert cause in hetsched("inspect", source, status=2).stderr


def test_an_existing_file_wins_over_a_generator(hetsched):
    assert hetsched.json("inspect", hetsched.write("lu", "version: 1\ntasks: [{time: 1}]\n"))["tasks"] == 1
