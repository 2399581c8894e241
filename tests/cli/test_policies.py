"""Each policy against schedules from its paper or worked out by hand."""

import csv
import itertools
import json
import random
from collections import Counter

import pytest

PLANNERS = ["heft", "cpop", "peft", "etf"]
ONLINE = ["eager", "random", "round-robin", "lws", "dmda", "dmdas", "heteroprio", "met", "min-min", "max-min"]
ALL = [*ONLINE, "sufferage", "energy", *PLANNERS, "static-min-min", "static-max-min", "search:budget=60"]
X_AND_Y = [{"name": "x"}, {"name": "y"}]


def task(name, time, **keys):
    return {"name": name, "time": time, **keys}


def write_case(hetsched, tasks, devices, buffers=(), **platform):
    hetsched.write("w.yaml", json.dumps({"version": 1, "buffers": list(buffers), "tasks": tasks}))
    hetsched.write("p.yaml", json.dumps({"version": 1, "devices": devices, **platform}))


def schedule(hetsched, policy, *case, options=(), **platform):
    """Each task's device, start and end in a checked run."""
    write_case(hetsched, *case, **platform)
    hetsched("run", "w.yaml", "--platform", "p.yaml", "--policy", policy, "--check", "--schedule", "s.csv", *options)
    with (hetsched.folder / "s.csv").open() as file:
        return {
            row["task"]: (row["device"], float(row["start_s"]), float(row["end_s"])) for row in csv.DictReader(file)
        }


def devices_of(rows):
    return [rows[name][0] for name in sorted(rows)]


@pytest.mark.parametrize("paper", ["heft-topcuoglu-2002", "peft-arabnejad-2014"])
@pytest.mark.parametrize("policy", ["heft", "cpop", "peft"])
def test_planners_give_the_papers_schedules(hetsched, root, paper, policy):
    golden = json.loads((root / "tests/policies/golden" / f"{paper}.json").read_text())
    names = golden["processors"]
    edges = {f"{edge['from']}_{edge['to']}": edge for edge in golden["edges"]}
    tasks = [
        task(
            name,
            dict(zip(names, costs, strict=True)),
            reads=[key for key, edge in edges.items() if edge["to"] == name],
            writes=[key for key, edge in edges.items() if edge["from"] == name],
        )
        for name, costs in golden["cost"].items()
    ]
    link = {"bandwidth": 1, "sharing": "none"}
    rows = schedule(
        hetsched,
        policy,
        tasks,
        [{"name": name, "link": link} for name in names],
        [{"name": key, "size": edge["comm"]} for key, edge in edges.items()],
        peer_links=[{"between": pair, **link} for pair in itertools.combinations(names, 2)],
    )
    expected = golden["results"][policy.upper()]["schedule_in_decision_order"]
    assert rows == {row["task"]: (row["processor"], row["start"], row["end"]) for row in expected}


def test_eager_takes_the_oldest_task_that_the_device_can_run(hetsched):
    tasks = [task("a", {"x": 3}), task("b", 1, release=2), task("c", {"x": 1}, release=1), task("d", {"y": 5})]
    rows = schedule(hetsched, "eager", tasks, X_AND_Y)
    assert rows == {"a": ("x", 0, 3), "d": ("y", 0, 5), "c": ("x", 3, 4), "b": ("x", 4, 5)}


def test_eager_breaks_ties_of_one_instant_by_the_order_written(hetsched):
    rows = schedule(hetsched, "eager", [task("a", 0), task("b", 1, after=["a"]), task("c", 1)], [{"name": "x"}])
    assert (rows["b"][1], rows["c"][1]) == (0, 1)


def test_random_is_even_and_follows_the_seed(hetsched):
    case = [task(f"t{i}", 1) for i in range(400)], X_AND_Y
    first, again, other = (schedule(hetsched, "random", *case, options=["--seed", seed]) for seed in (1, 1, 2))
    assert first == again != other
    assert 160 < Counter(devices_of(first))["x"] < 240


def test_round_robin_deals_in_turn_among_capable_devices(hetsched):
    tasks = [task("a", 9), task("b", {"y": 1}), task("c", 1), task("d", {"y": 1}), task("e", 1)]
    assert devices_of(schedule(hetsched, "round-robin", tasks, X_AND_Y)) == ["x", "y", "y", "y", "x"]


def test_lws_owner_takes_the_oldest_and_a_thief_the_newest_of_the_top_priority(hetsched):
    tasks = [task("a", {"y": 1}), task("low", 1, after=["a"]), *(task(n, 1, after=["a"], priority=1) for n in "bcd")]
    rows = schedule(hetsched, "lws", tasks, X_AND_Y)
    assert (rows["b"], rows["d"]) == (("y", 1, 2), ("x", 1, 2))
    assert rows["c"][1] == rows["low"][1] == 2


def test_lws_leaves_an_idle_device_the_task_that_it_released(hetsched):
    assert schedule(hetsched, "lws", [task("a", {"y": 1}), task("b", 1, after=["a"])], X_AND_Y)["b"][0] == "y"


def test_lws_steals_from_the_nearest_device(hetsched):
    devices = [{"name": "thief"}, {"name": "far", "link": {"bandwidth": 1000}}, {"name": "near"}]
    tasks = [task("wait", {"thief": 2})]
    for name in ("far", "near"):
        tasks += [task(name, {name: 1}), task(f"{name}_long", {name: 9}, after=[name])]
        tasks += [task(f"{name}_loot", 1, after=[name])]
    rows = schedule(hetsched, "lws", tasks, devices)
    assert (rows["near_loot"], rows["far_loot"]) == (("thief", 2, 3), ("thief", 3, 4))


@pytest.mark.parametrize(
    ("parameters", "device"),
    [("", "cpu"), (":beta=0", "gpu"), (":transfer_scale=0.5", "gpu"), (":beta=0,transfer_scale=2", "cpu")],
)
def test_dmda_counts_a_transfer_once_and_beta_times_more(hetsched, parameters, device):
    # The GPU ends at 2 + 1 and is charged 5, against 4 on the CPU.
    devices = [{"name": "cpu"}, {"name": "gpu", "link": {"bandwidth": 1}}]
    tasks = [task("a", {"cpu": 4, "gpu": 1}, reads=["in"])]
    assert schedule(hetsched, "dmda" + parameters, tasks, devices, [{"name": "in", "size": 2}])["a"][0] == device


@pytest.mark.parametrize("policy", ["dmda", "dmdas", "min-min", "max-min", "sufferage", "energy", "heft", "peft"])
def test_a_first_write_costs_no_transfer(hetsched, policy):
    devices = [{"name": "cpu"}, {"name": "gpu", "link": {"bandwidth": 1}}]
    tasks = [task("a", {"cpu": 2, "gpu": 1}, writes=["out"])]
    assert schedule(hetsched, policy, tasks, devices, [{"name": "out", "size": 100}])["a"] == ("gpu", 0, 1)


@pytest.mark.parametrize("policy", ["dmda", "min-min", "energy"])
def test_online_placement_counts_preparation(hetsched, policy):
    devices = [{"name": "x", "build": {"time": 5}}, {"name": "y"}]
    assert schedule(hetsched, policy, [task("a", {"x": 1, "y": 3})], devices)["a"][0] == "y"


def test_dmdas_sorts_by_priority_else_by_upward_rank(hetsched):
    def order(policy, *priorities):
        tasks = [task("a", 2), task("b", 1), task("c", 3, after=["b"])]
        for entry, priority in zip(tasks, priorities, strict=False):
            entry["priority"] = priority
        rows = schedule(hetsched, policy, tasks, [{"name": "x"}])
        return "".join(sorted(rows, key=rows.get))

    assert order("dmda", 1, 2, 3) == "abc"
    assert order("dmdas") == "bca"
    assert order("dmdas", 2, 3, 1) == "bac"


def test_met_ignores_queues_except_between_equal_devices(hetsched):
    tasks = [task(name, {"x": 3, "y": 2}) for name in "abcde"]
    rows = schedule(hetsched, "met", tasks, [{"name": "x"}, {"name": "y", "count": 2}])
    assert devices_of(rows) == ["y0", "y1", "y0", "y1", "y0"]


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ("min-min", {"a": ("x", 0, 1), "b": ("x", 1, 4), "c": ("y", 0, 6)}),
        ("max-min", {"c": ("x", 0, 5), "b": ("x", 5, 8), "a": ("y", 0, 2)}),
        ("sufferage", {"b": ("x", 0, 3), "a": ("y", 0, 2), "c": ("x", 3, 8)}),
        ("static-min-min", {"a": ("x", 0, 1), "b": ("x", 1, 4), "c": ("y", 0, 6)}),
        ("static-max-min", {"c": ("x", 0, 5), "b": ("x", 5, 8), "a": ("y", 0, 2)}),
        ("static-max-min:batch=1", {"a": ("x", 0, 1), "b": ("x", 1, 4), "c": ("y", 0, 6)}),
        ("max-min:batch=1", {"a": ("x", 0, 1), "b": ("x", 1, 4), "c": ("y", 0, 6)}),
    ],
)
def test_batch_heuristics_pick_in_their_own_order(hetsched, policy, expected):
    # Sufferage: b loses 6 without x. Then a and c both lose 2 without y, and a is written first.
    tasks = [task("a", {"x": 1, "y": 2}), task("b", {"x": 3, "y": 9}), task("c", {"x": 5, "y": 6})]
    assert schedule(hetsched, policy, tasks, X_AND_Y) == expected


def plan_in_rounds(times, edges, pick):
    """Blythe's rounds, with every pair of task and device costed afresh at each step."""
    placed = {}

    def on(name, device):
        free = [end for where, _, end in placed.values() if where == device]
        data = [placed[a][2] + size * (placed[a][0] != device) for (a, b), size in edges.items() if b == name]
        start = max([0, *free, *data])
        return device, start, start + times[name][device]

    while len(placed) < len(times):
        ready = [name for name in times if name not in placed and all(a in placed for a, b in edges if b == name)]
        while ready:
            best = {name: min((on(name, device) for device in times[name]), key=lambda row: row[2]) for name in ready}
            chosen = pick((row[2], name) for name, row in best.items())[1]
            placed[chosen] = best[chosen]
            ready.remove(chosen)
    return placed


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("pick", [min, max])
def test_the_static_batch_heuristics_agree_with_a_separate_implementation(hetsched, pick, seed):
    draw = random.Random(seed)
    times = {f"t{n}": {device: draw.uniform(1, 9) for device in "xyz"} for n in range(25)}
    edges = {pair: draw.randint(1, 6) for pair in itertools.combinations(times, 2) if draw.random() < 0.12}
    tasks = [
        task(
            name,
            costs,
            reads=[a + b for a, b in edges if b == name],
            writes=[a + b for a, b in edges if a == name],
        )
        for name, costs in times.items()
    ]
    link = {"bandwidth": 1, "sharing": "none"}
    rows = schedule(
        hetsched,
        f"static-{pick.__name__}-min",
        tasks,
        [{"name": name, "link": link} for name in "xyz"],
        [{"name": a + b, "size": size} for (a, b), size in edges.items()],
        peer_links=[{"between": pair, **link} for pair in itertools.combinations("xyz", 2)],
    )
    expected = plan_in_rounds(times, edges, pick)
    assert devices_of(rows) == devices_of(expected)
    assert [rows[name][2] for name in times] == pytest.approx([expected[name][2] for name in times])


def test_a_batch_sees_the_data_that_an_earlier_pick_brings(hetsched):
    # Both wait for the same copy until 4. Were the code and the copy paid again, b would go to the CPU.
    devices = [{"name": "cpu"}, {"name": "gpu", "link": {"bandwidth": 1}, "build": {"time": 3}}]
    tasks = [task(name, {"cpu": 10, "gpu": 1}, kernel="k", reads=["in"]) for name in "ab"]
    assert devices_of(schedule(hetsched, "min-min", tasks, devices, [{"name": "in", "size": 4}])) == ["gpu", "gpu"]


@pytest.mark.parametrize(("count", "on_cpu"), [(5, 0), (6, 1)])
def test_heteroprio_slow_device_helps_once_the_backlog_per_fast_device_is_its_slowdown(hetsched, count, on_cpu):
    tasks = [task(f"t{i}", {"cpu": 3, "gpu": 1}, kernel="k") for i in range(count)]
    rows = schedule(hetsched, "heteroprio", tasks, [{"name": "cpu"}, {"name": "gpu", "count": 2}])
    assert Counter(devices_of(rows))["cpu"] == on_cpu


def test_heteroprio_each_type_starts_with_the_kernel_that_suits_it_best(hetsched):
    tasks = [task(f"mild{i}", {"x": 1, "y": 2}, kernel="mild") for i in range(9)]
    tasks += [task(f"steep{i}", {"x": 1, "y": 4}, kernel="steep") for i in range(9)]
    rows = schedule(hetsched, "heteroprio", tasks, X_AND_Y)
    assert (rows["steep0"], rows["mild0"]) == (("x", 0, 1), ("y", 0, 2))


@pytest.mark.parametrize(("idle", "delay_cost", "device"), [(0, 0, "y"), (40, 0, "x"), (0, 30, "x")])
def test_energy_weighs_running_power_against_a_longer_run(hetsched, idle, delay_cost, device):
    # 100 J in 1 s against 40 J in 4 s: the fast device wins once a second costs over 20 J.
    devices = [{"name": "x", "power": {"idle": idle, "busy": idle + 100}}, {"name": "y", "power": {"busy": 10}}]
    rows = schedule(hetsched, f"energy:delay_cost={delay_cost}", [task("a", {"x": 1, "y": 4})], devices)
    assert rows["a"][0] == device


def test_etf_takes_the_earliest_start_even_on_a_slow_device(hetsched):
    tasks = [task("a", {"x": 2, "y": 9}), task("b", {"x": 1, "y": 8})]
    assert schedule(hetsched, "etf", tasks, X_AND_Y) == {"a": ("x", 0, 2), "b": ("y", 0, 8)}
    assert schedule(hetsched, "heft", tasks, X_AND_Y) == {"a": ("x", 0, 2), "b": ("x", 2, 3)}


@pytest.mark.parametrize("policy", PLANNERS)
@pytest.mark.parametrize("wait", ["release", "host"])
def test_planners_fill_the_wait_for_a_release_or_host_work(hetsched, policy, wait):
    late = [task("late", 9, release=3)]
    if wait == "host":
        late = [task("h", 3, kind="host"), task("late", 9, after=["h"])]
    rows = schedule(hetsched, policy, [*late, task("fits", 3)], [{"name": "x"}])
    assert (rows["fits"], rows["late"]) == (("x", 0, 3), ("x", 3, 12))


@pytest.mark.parametrize("policy", ["heft", "cpop", "peft"])
def test_planners_count_slots_pins_and_initial_inputs(hetsched, policy):
    devices = [{"name": "x", "slots": 2}, {"name": "y", "link": {"bandwidth": 1}}]
    tasks = [task(name, {"x": 4, "y": 3}, reads=["in"]) for name in "ab"]
    tasks += [task("pinned", 1, device="y"), task("c", {"x": 1}, after=["pinned", "a"])]
    rows = schedule(hetsched, policy, tasks, devices, [{"name": "in", "size": 2}])
    assert rows == {"a": ("x", 0, 4), "b": ("x", 0, 4), "pinned": ("y", 0, 1), "c": ("x", 4, 5)}


@pytest.mark.parametrize("policy", ALL)
def test_tasks_of_no_length_keep_their_order_when_written_backwards(hetsched, policy):
    tasks = [task("d", 1, after=["c"]), task("c", 0, after=["b"]), task("b", 0, after=["a"]), task("a", 0)]
    assert schedule(hetsched, policy, tasks, [{"name": "x"}])["d"] == ("x", 0, 1)


@pytest.mark.parametrize("policy", [*ALL, "replay:file=plan.csv"])
def test_a_run_ends_when_a_device_goes_offline(hetsched, policy):
    # A plan has `last` waiting in y's queue for tasks that come back from x.
    tasks = [task(f"t{i}", {"x": 1, "y": 5}, kernel="k", after=[f"t{i - 1}"] if i else []) for i in range(4)]
    tasks += [task("last", {"y": 1}, after=["t3"])]
    hetsched.write("plan.csv", "task,device,start_s\nt0,x,0\nt1,x,1\nt2,x,2\nt3,x,3\nlast,y,4\n")
    rows = schedule(hetsched, policy, tasks, X_AND_Y, changes=[{"at": 1.5, "device": "x", "state": "offline"}])
    assert devices_of(rows)[3:] == ["y", "y"]
    assert rows["last"][1] == rows["t3"][2]


@pytest.mark.parametrize("policy", ["dmda", "dmdas", "heteroprio", "met", "min-min", "energy", *PLANNERS, ALL[-1]])
def test_wrong_estimates_mislead_a_policy_but_leave_the_true_times(hetsched, policy):
    # One task at a time. A chain would be cpop's critical path, over which the errors cancel.
    def turn(i):
        return {"release": 2 * i} if policy == "cpop" or i == 0 else {"after": [f"t{i - 1}"]}

    case = [task(f"t{i}", {"x": 1, "y": 1.25}, **turn(i)) for i in range(30)], X_AND_Y
    assert set(devices_of(schedule(hetsched, policy, *case))) == {"x"}
    rows = schedule(hetsched, policy, *case, options=["--estimate-error", "50%", "--seed", 3])
    assert ("y", 1.25) in {(device, end - start) for device, start, end in rows.values()}
    assert {(device, end - start) for device, start, end in rows.values()} <= {("x", 1), ("y", 1.25)}


def test_replay_repeats_a_planners_schedule(hetsched):
    run = ["run", "layered:tasks=60", "--platform", "desktop", "--check", "--policy"]
    hetsched(*run, "heft", "--schedule", "first.csv")
    hetsched(*run, "replay:file=first.csv", "--schedule", "second.csv")
    first, second = ((hetsched.folder / name).read_text().splitlines() for name in ("first.csv", "second.csv"))
    assert sorted(line.split(",")[:2] for line in first) == sorted(line.split(",")[:2] for line in second)


def test_replay_keeps_devices_and_order_but_not_times(hetsched):
    hetsched.write("plan.csv", "Task;Device;Start_s\r\na;y;7,5\r\nh;;0\r\n\r\nb;y;2\r\nc;x;7,5\r\n")
    tasks = [task("c", 1, after=["a"]), task("a", 1), task("h", 1, kind="host"), task("b", 2, after=["h"])]
    rows = schedule(hetsched, "replay:file=plan.csv", tasks, X_AND_Y)
    assert (rows["b"], rows["a"], rows["c"]) == (("y", 1, 3), ("y", 3, 4), ("x", 4, 5))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,x,0", "plan.csv: task 'b' has no row"),
        ("a,x,0\nc,x,1", "plan.csv:3: the workload has no task 'c'"),
        ("a,z,0", "plan.csv:2: the platform has no device 'z'"),
        ("a,y,0", "plan.csv:2: task 'a' cannot run on 'y'"),
        ("a,x,0\na,x,1", "plan.csv:3: task 'a' is also on line 2"),
        ("a,x,soon", "plan.csv:2: "),
        ("a,x,1\nb,x,0", "plan.csv:3: task 'b' starts before 'a'"),
    ],
)
def test_replay_refuses_a_schedule_that_does_not_fit(hetsched, rows, message):
    write_case(hetsched, [task("a", {"x": 1}), task("b", 1, after=["a"])], X_AND_Y)
    hetsched.write("plan.csv", f"task,device,start_s\n{rows}\n")
    assert (
        message
        in hetsched("run", "w.yaml", "--platform", "p.yaml", "--policy", "replay:file=plan.csv", status=2).stderr
    )


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        ("hfet", "'heft'"),
        ("dmda:bta=2", "'beta'"),
        ("dmda:beta=-1", "beta: '-1' must be at least 0"),
        ("replay", "file: this parameter is required"),
        ("search:budget=0", "budget: '0' must be at least 1"),
    ],
)
def test_a_bad_policy_name_or_parameter_is_refused(hetsched, policy, message):
    assert message in hetsched("run", "layered", "--platform", "desktop", "--policy", policy, status=2).stderr


def test_a_stored_model_says_what_every_part_pays(hetsched, root):
    workload = hetsched.write("k.yaml", "version: 1\ntasks: [{name: k, problem_size: 400, tiles: 4}]")
    platform = root / "tests/samples/platform-v1-unsplit.yaml"
    result = hetsched.json("run", workload, "--platform", platform, "--policy=static-share:share=50%", "--check")
    assert result["makespan_s"] == pytest.approx(0.020 + 0.020 / 2)


def test_only_the_prediction_of_a_real_run_takes_a_models_times_for_one(hetsched, root):
    workload = hetsched.write("k.yaml", "version: 1\ntasks: [{name: k, problem_size: 400}]")
    run = ["run", workload, "--platform", root / "tests/samples/platform-v1-as-real.yaml", "--check"]
    assert hetsched.json(*run)["makespan_s"] == pytest.approx(0.040)
    assert hetsched.json(*run, "--as-real")["makespan_s"] == pytest.approx(0.043)


def test_a_stored_platform_says_that_kernels_are_reported_in_order(hetsched, root):
    tasks = "{kind: copy, bytes: 5 GB}, {name: b, time: 1, release: 1}, {time: 1, after: [b]}"
    workload = hetsched.write("w.yaml", f"version: 1\ntasks: [{tasks}]")
    result = hetsched.json("run", workload, "--platform", root / "tests/samples/platform-v1-in-order.yaml", "--check")
    assert result["makespan_s"] == pytest.approx(5 + 1)


def test_a_stored_platform_says_how_fast_parts_are_merged(hetsched, root):
    task = "{writes: [x], reduced: [x], time: 2, tiles: 2}"
    workload = hetsched.write("w.yaml", f"version: 1\nbuffers: [{{name: x, size: 3 GB}}]\ntasks: [{task}]")
    platform = root / "tests/samples/platform-v1-merge.yaml"
    result = hetsched.json("run", workload, "--platform", platform, "--policy", "static-share:share=50%", "--check")
    assert result["makespan_s"] == pytest.approx(1 + 2 * 3)
