import hetsched

GPUS = [{"name": "gpu", "count": 4}]


def test_a_python_policy_sizes_a_gang_from_the_builder():
    class Widest(hetsched.Policy):
        def on_ready(self, s, tasks):
            assert (s.gang(0), s.gang_sizes(0), s.gang_for(0, 2)) == (2, [2, 4], [2, 0])
            assert (s.gang_time(0, [0, 1]), s.gang_time(0, [0, 1, 2, 3])) == (8, 5)
            s.warn("resized")
            s.assign_gang(0, [3, 2, 1, 0])

    workload = hetsched.build_workload([{"name": "t", "gang": 2, "time": 8, "resize": {4: 0.625}}])
    result = hetsched.run(workload, hetsched.build_platform(GPUS), Widest, check=True)
    assert result.makespan_s == 5
    assert sorted(result.schedule()["device"]) == ["gpu0", "gpu1", "gpu2", "gpu3"]
    assert result["warnings"][-1].endswith("resized")


def test_a_comparison_of_gangs_on_a_cluster_has_the_cluster_policies():
    cluster = hetsched.build_platform(nodes=[{"name": "n", "count": 2, "devices": GPUS}])
    comparison = hetsched.compare(hetsched.build_workload([{"gang": 8, "time": 3}] * 2), cluster)
    assert (comparison["fcfs"].makespan_s, comparison["easy"].makespan_s) == (6, 6)
