"""Reports, as a browser shows them."""

import itertools
import json
import math
import os
import shutil
import time
import xml.etree.ElementTree as ElementTree

import pytest
from experiment_folder import GPUS, experiment
from recordings import two_steps

if not os.environ.get("CI") and not shutil.which("chromedriver"):
    pytest.skip("no browser; scripts/install-packages browser installs one", allow_module_level=True)

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

HOSTILE = "</script><img src=x onerror=document.title='ran'>&amp;<!--\"{x}"


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    # The pages are the tests' own, and Chromium's sandbox does not start as root.
    for flag in (
        "headless",
        "no-sandbox",
        "disable-gpu",
        "disable-dev-shm-usage",
        "window-size=1280,1800",
        "host-resolver-rules=MAP * ~NOTFOUND",
    ):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "WARNING"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def page(browser, hetsched):
    """Opens a report. It must raise no error, and the page's policy makes any fetch one."""

    def open_report(name, width=1280):
        metrics = {"width": width, "height": 1800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        browser.get((hetsched.folder / name).as_uri())
        return browser

    yield open_report
    assert browser.get_log("browser") == []


def texts(shown, selector):
    return shown.execute_script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector)


def table_under(shown, heading):
    """The rows of a section's tables, as dictionaries by column."""
    rows = {}
    for table in shown.find_elements("xpath", f"//section[h2='{heading}']//table"):
        head, *lines = shown.execute_script(
            "return [...arguments[0].rows].map(row => [...row.cells].map(cell => cell.innerText))", table
        )
        for number, line in enumerate(lines):
            rows.setdefault(number, {}).update(zip(head, line, strict=True))
    return list(rows.values())


def cut_off(shown):
    """Whatever reaches past its section or its chart, and legends that were shortened."""
    return shown.execute_script("""
        const outside = (part, whole) => {
          const [a, b] = [part, whole].map((element) => element.getBoundingClientRect());
          return a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1 || a.bottom > b.bottom + 1;
        };
        const all = (selector) => [...document.querySelectorAll(selector)];
        return [
          ...all("svg text").filter((text) => text.textContent && outside(text, text.ownerSVGElement)),
          ...all("svg circle").filter((point) => outside(point, point.ownerSVGElement)),
          ...all("table, figure, canvas").filter((part) => outside(part, part.closest("section"))),
          ...all("html, section, section div").filter((part) => part.scrollWidth > part.clientWidth + 1),
          ...all(".legend").filter((entry) => entry.textContent.includes("…")),
        ].map((part) => `${part.tagName}: ${part.textContent.slice(0, 80)}`);""")


def press(shown, label):
    shown.find_element("xpath", f"//button[text()='{label}']").click()


def tip_at_centre(shown):
    canvas = shown.find_element("css selector", "canvas")
    webdriver.ActionChains(shown).move_to_element(canvas).perform()
    return shown.find_element("id", "tip").text


def saved_svg(shown, folder, figure):
    shown.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)})
    shown.find_element("css selector", f"{figure} .save").click()
    for _ in range(600):
        for path in folder.glob("*.svg"):
            if path.stat().st_size > 0:
                return ElementTree.parse(path).getroot()
        time.sleep(0.05)
    raise AssertionError("no figure was saved")


def test_a_comparison_leads_with_the_answer_and_shows_each_schedule(hetsched, page, root):
    inputs = (root / "examples/pipeline.yaml", "--platform", root / "examples/node.yaml")
    printed = hetsched("compare", *inputs, "--policy", "eager", "--policy", "heft", "--report", "r.html").stdout
    shown = page("r.html")
    (answer,) = texts(shown, "h1")
    assert answer.startswith("heft wins") and answer in printed
    assert "Schedule of heft" in texts(shown, "figcaption span")
    assert {"gpu0", "host>gpu0", "lower bound"} <= set(texts(shown, "svg text"))
    press(shown, "eager")
    assert "Schedule of eager" in texts(shown, "figcaption span")


def test_one_of_100000_tasks_can_be_found_by_zooming(hetsched, page):
    hetsched.write("p.yaml", "version: 1\ndevices: [{name: d}]")
    hetsched("run", "stream:tasks=100001,time=1ms", "--platform", "p.yaml", "--policy", "eager", "--report", "r.html")
    shown = page("r.html")
    whole = saved_svg(shown, hetsched.folder, "figure:has(canvas)")
    assert 500 < len(whole.findall(".//{*}rect")) < 2000
    for _ in range(9):
        press(shown, "Zoom in")
    assert tip_at_centre(shown).splitlines()[::2] == ["t50000", "1 ms, from 50 s"]


def test_names_stay_text_in_the_page_and_in_saved_figures(hetsched, page):
    hetsched.write("w.yaml", json.dumps({"version": 1, "tasks": [{"name": HOSTILE, "time": 1}]}))
    hetsched.write("<b>.yaml", json.dumps({"version": 1, "devices": [{"name": HOSTILE + "\x01"}]}))
    hetsched("run", "w.yaml", "--platform", "<b>.yaml", "--report", "r.html")
    shown = page("r.html")
    assert "<b>.yaml" in shown.title
    assert texts(shown, "img") == []
    assert HOSTILE in texts(shown, ".remark")[0]
    assert tip_at_centre(shown).startswith(HOSTILE)
    assert HOSTILE in saved_svg(shown, hetsched.folder, "figure:has(canvas)").itertext()


def test_a_sweep_shows_intervals_curves_cases_and_gates(hetsched, page, root):
    study = {
        "version": 1,
        "workloads": [{"name": HOSTILE, "source": str(root / "examples/pipeline.yaml")}],
        "platforms": [str(root / "examples/node.yaml")],
        "policies": ["eager", "heft"],
        "seeds": 5,
        "noise": "5%",
        "axes": {"gpus": {"platform": "devices.gpu.count", "values": [1, 2, 4]}},
        "expect": [{"policy": "eager", "beats": "heft"}],
    }
    hetsched("sweep", hetsched.write("e.yaml", json.dumps(study)), "--out", "out", status=1)
    shown = page("out/report.html")
    assert "heft" in texts(shown, "h1")[0]
    assert texts(shown, "h2")[:4] == ["Gates", "Ranking", "Along the axes", "Case by case"]
    assert any("±" in text for text in texts(shown, "svg text"))
    assert len(shown.find_elements("xpath", "//section[h2='Along the axes']//*[name()='circle']")) == 2 * 3
    assert texts(shown, "img") == []
    shown.find_elements("css selector", "tr.link")[2].click()
    assert HOSTILE in texts(shown, "#case h2")[0] and "gpus=4" in texts(shown, "#case h2")[0]


def test_a_validation_plots_and_lists_every_case(hetsched, page):
    hetsched("calibrate", "--quick", "--out", "local.yaml")
    result = hetsched.json("validate", "--platform", "local.yaml", "--quick", "--report", "r.html")
    shown = page("r.html")
    assert f"{result['median_error']:.1%}" in texts(shown, "h1")[0]
    assert len(texts(shown, "circle")) == 2 * len(result["cases"])
    assert len(texts(shown, "tbody tr")) == len(result["cases"]) + len(result["workloads"])
    assert cut_off(shown) == cut_off(page("r.html", 360)) == []


def recorded(name, ms, after=None, kind="kernel", says=None, **keys):
    where = {} if kind == "host" else {"device": "gpu0"}
    task = {"name": name, "kind": kind, "recorded": {"time": ms / 1000, **where, **(says or {})}, **keys}
    return {**task, "after": [after] if after else []}


def test_a_recording_has_tables_of_its_kernels_builds_and_copies(hetsched, page):
    signature = "void at::native::each_kernel<4, at::native::{}<float>, std::array<char*, 3ul> >(int, char*)"
    tasks = [
        recorded("b", 80, kind="host", says={"as": "build", "in": "solver"}),
        recorded("up", 4, "b", "copy", direction="to_device", bytes=8e6, pageable=True),
        recorded("k0", 1, "up", kernel=signature.format("Add")),
        recorded("k1", 3, "k0", kernel=signature.format("Add")),
        recorded("k2", 10, "k1", kernel=signature.format("Clamp")),
        recorded("down", 2, "k2", "copy", direction="to_host"),
    ]
    hetsched.write("w.yaml", json.dumps({"version": 1, "recorded_devices": [{"name": "gpu0"}], "tasks": tasks}))
    hetsched("run", "w.yaml", "--report", "r.html", "--timeline", "t.json")
    shown = page("r.html")
    assert [list(row.values()) for row in table_under(shown, "Kernels")] == [
        ["each_kernel<Clamp>", "10 ms", "10.0%", "1", "10 ms", "10 ms"],
        ["each_kernel<Add>", "4 ms", "4.0%", "2", "2 ms", "3 ms"],
    ]
    assert signature.format("Add") in texts(shown, "td code")
    assert [(row["build"], row["of\xa0the\xa0run"]) for row in table_under(shown, "Builds")] == [("solver", "80.0%")]
    assert [(row["copy"], row["bytes"], row["rate"]) for row in table_under(shown, "Copies")] == [
        ("to the device, pageable memory", "8 MB", "2 GB/s"),
        ("to the host", "unknown", ""),
    ]
    assert texts(shown, "figure:has(canvas) .legend") == ["each_kernel<Clamp>", "each_kernel<Add>", "build", "copy"]
    events = json.loads((hetsched.folder / "t.json").read_text())["traceEvents"]
    assert [event["dur"] for event in events if event.get("cat") == "build"] == [80_000]


def test_a_tie_is_one_row_under_the_warnings_and_one_job_has_no_turnaround(hetsched, page):
    hetsched.write("w.yaml", "version: 1\ntasks: [{name: t, time: {slow: 1.000007 s, fast: 1 s}}]")
    hetsched.write("p.yaml", "version: 1\ndevices: [{name: slow}, {name: fast, source: assumed}]")
    hetsched("compare", "w.yaml", "--platform", "p.yaml", "--policy", "eager", "--policy", "heft", "--report", "r.html")
    shown = page("r.html")
    assert texts(shown, "h1") == ["No winner: both policies tie, finishing in 1 s."]
    assert texts(shown, "main > :first-child h2") == ["Warnings"]
    assert "heft, eager (tie)" in texts(shown, "svg text")
    (row,) = table_under(shown, "All figures")
    assert row["policy"] == "heft, eager (tie)"
    assert [title for title in row if "turnaround" in title or title in ("fairness", "throughput per second")] == []


@pytest.mark.parametrize("width", [360, 768, 1280])
def test_nothing_is_cut_off(hetsched, page, root, width):
    hetsched("compare", "poisson:jobs=20", "--platform", "desktop", "--report", "jobs.html")
    shown = page("jobs.html", width)
    assert "p99 turnaround" in table_under(shown, "All figures")[0]
    assert cut_off(shown) == []
    hetsched("run", root / "traces/recorded/h100-resnet18-inference.json.gz", "--report", "trace.html")
    assert cut_off(page("trace.html", width)) == []


def test_the_longest_kernels_have_colours_that_differ_from_all_others_and_stay_theirs(hetsched, page):
    tasks = [{"name": f"t{n}", "kernel": f"k{n}", "time": {"a": n + 1, "b": 100 - n}} for n in range(30)]
    hetsched.write("w.yaml", json.dumps({"version": 1, "tasks": tasks}))
    hetsched.write("p.yaml", "version: 1\ndevices: [{name: a, launch: 1 s, build: {time: 1 s}}, {name: b}]")
    hetsched("compare", "w.yaml", "--platform", "p.yaml", "--policy", "met", "--policy", "random", "--report", "r.html")
    shown = page("r.html")

    def colours_under(policy):
        press(shown, policy)
        script = (
            "return [...document.querySelectorAll('figure:has(canvas) .legend rect')].map(e => e.getAttribute('fill'))"
        )
        return dict(zip(texts(shown, "figure:has(canvas) .legend"), shown.execute_script(script), strict=True))

    colours = colours_under("met")
    assert list(colours) == [*(f"k{n}" for n in range(29, 19, -1)), "20 other kernels", "launch", "build"]
    assert colours_under("random") == colours
    kinds = shown.execute_script("return Object.values(kindColours)")
    places = shown.execute_script(
        "return arguments[0].map(c => d3.lab(c)).map(c => [c.l, c.a, c.b])", list({*colours.values(), *kinds})
    )
    # In CIELAB, 2.3 is the least difference that an eye can see.
    assert len(places) == 21 and min(math.dist(*pair) for pair in itertools.combinations(places, 2)) > 20


def test_two_charts_on_a_page_share_colours_by_name_and_zoom_apart(hetsched, page):
    hetsched.write("p.yaml", "version: 1\ndevices: [{name: d}]")
    charts = []
    for name, kernels in (("other", "cb"), ("r", "ab")):
        tasks = [{"name": kernel, "kernel": kernel, "time": 2 - n} for n, kernel in enumerate(kernels)]
        hetsched.write("w.yaml", json.dumps({"version": 1, "tasks": tasks}))
        hetsched("run", "w.yaml", "--platform", "p.yaml", "--report", f"{name}.html")
        charts.append(page(f"{name}.html").execute_script("return data.runs[0].gantt"))
    shown = page("r.html")
    shown.execute_script("window.second = new Gantt(section('After'), 'After', arguments[0], 6)", charts[0])
    press(shown, "Zoom in")
    assert shown.execute_script("return second.shown") == [0, 6]
    script = "return [...document.querySelectorAll('figure:has(canvas) .legend rect')].map(e => e.getAttribute('fill'))"
    looks = list(zip(texts(shown, "figure:has(canvas) .legend"), shown.execute_script(script), strict=True))
    assert [name for name, _ in looks] == ["a", "b", "b", "c"]
    assert len(set(looks)) == len({colour for _, colour in looks}) == 3


def test_a_sweep_over_cases_calls_its_means_geometric_and_its_ties_ties(hetsched, page):
    lines = (GPUS, "seeds: 2", "expect: [{policy: eager, beats: dmda}]")
    file = experiment(hetsched, *lines, policies="eager, round-robin, dmda, heft, min-min, max-min, sufferage, etf")
    hetsched("sweep", file, "--out", "out", status=1)
    shown = page("out/report.html")
    assert texts(shown, "figcaption span")[:2] == [
        "Geometric mean makespan",
        "Where the time went, as shares of the geometric mean",
    ]
    # Of 4, 2 and 1 ms. Their arithmetic mean is 2.33 ms.
    first = table_under(shown, "Ranking")[0]
    assert (first["policy"], first["makespan"]) == ("dmda, heft, min-min, max-min, sufferage (tie)", "2 ms")
    assert {row["clear winner"] for row in table_under(shown, "Case by case")} == {"a tie"}
    assert cut_off(shown) == cut_off(page("out/report.html", 360)) == []


@pytest.mark.parametrize("width", [1280, 400])
def test_advice_draws_the_timeline_before_and_after_with_names_as_text(hetsched, page, width):
    script = two_steps()
    script.kernel(HOSTILE, 0, 50)
    hetsched("advise", script.save(hetsched), "--report", "advice.html")
    shown = page("advice.html", width)
    assert texts(shown, "section h2")[0] == "Warnings"
    captions = texts(shown, "figcaption span")
    assert "Before: 1.059 ms" in captions
    assert any(caption.startswith("After pinned") for caption in captions)
    assert HOSTILE in texts(shown, "td")
    assert cut_off(shown) == []


@pytest.mark.parametrize("width", [1280, 380])
def test_a_stream_is_ranked_by_turnaround_and_has_distributions_and_profiles(hetsched, page, width):
    jobs = "poisson:jobs=40,rate=300"
    file = experiment(
        hetsched, "seeds: 3", "metric: p95_turnaround_s", workloads=f"'{jobs}'", policies="first-device, dmda"
    )
    policies = "--policy", "first-device", "--policy", "dmda"
    hetsched("compare", jobs, "--platform", "study/node.yaml", *policies, "--report", "r.html")
    shown = page("r.html", width)
    assert texts(shown, "figcaption span")[:3] == ["Mean turnaround", "Makespan", "Distribution of turnarounds"]
    assert texts(shown, ".tabs button") == ["dmda", "first-device"]
    assert cut_off(shown) == []
    hetsched("sweep", file, "--out", "out")
    shown = page("out/report.html", width)
    assert texts(shown, "figcaption span")[2:4] == [
        "Distribution of turnarounds, each percentile a mean over the seeds",
        "Profiles of p95 turnaround",
    ]
    assert cut_off(shown) == []


def test_a_cluster_with_collectives_shows_their_wait_and_only_the_devices_that_worked(hetsched, page):
    # Rank 0 takes 6 ms, and each of the other 15 waits 3 ms for it.
    workload = "training:data=16,layers=1,straggler=0"
    hetsched("run", workload, "--platform", "h100-cluster", "--set", "nodes.n.count=4", "--report", "r.html")
    shown = page("r.html")
    text = shown.find_element("css selector", "main").text
    assert "Collective wait\n45 ms" in text
    assert "the 16 busiest of 40" in text
    assert cut_off(shown) == []
