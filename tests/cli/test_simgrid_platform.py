import gzip
import json
import xml.etree.ElementTree as ElementTree

import pytest

pytestmark = pytest.mark.usefixtures("simgrid")

# a - b - c in a line, so that SimGrid must find the way from a to c.
LINE = """<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <zone id="line" routing="Floyd">
    <host id="z home" speed="1kf"/>
    <host id="b" speed="2kf" core="2"/>
    <host id="c" speed="4kf"/>
    <link id="near" bandwidth="100Bps" latency="1s"/>
    <link id="far" bandwidth="80Bps" latency="500ms"/>
    <route src="z home" dst="b"><link_ctn id="near"/></route>
    <route src="b" dst="c"><link_ctn id="far"/></route>
  </zone>
</platform>
"""


def workload(hetsched, *tasks, size=400):
    buffers = [{"name": name, "size": size} for name in "xy"]
    return hetsched.write("work.yaml", json.dumps({"version": 1, "buffers": buffers, "tasks": tasks}))


def makespan(hetsched, xml, *tasks, size=400):
    arguments = ["--platform", hetsched.write("net.xml", xml), "--policy", "eager", "--check"]
    return hetsched.json("run", workload(hetsched, *tasks, size=size), *arguments)["makespan_s"]


def read_on(device, buffer="x"):
    return {"time": 0, "reads": [buffer], "device": device}


def test_a_host_is_a_device_with_its_speed_and_a_slot_for_each_core(hetsched):
    assert makespan(hetsched, LINE, *[{"flops": 6000, "device": "b"}] * 4) == 6


def test_data_starts_on_the_first_host_and_takes_the_route_that_simgrid_finds(hetsched):
    assert makespan(hetsched, LINE, read_on("z home")) == 0
    assert makespan(hetsched, LINE, read_on("c")) == pytest.approx(1.5 + 400 / 80)


def test_two_other_hosts_talk_directly(hetsched):
    assert makespan(hetsched, LINE, {"time": 0, "writes": ["x"], "device": "b"}, read_on("c")) == pytest.approx(5.5)


def test_routes_share_a_link_unless_it_is_a_fat_pipe(hetsched):
    both = read_on("b", "x"), read_on("c", "y")
    # x moves 50 bytes alone and 350 at 50 B/s; y then has 50 bytes left, at 80 B/s.
    assert makespan(hetsched, LINE, *both) == pytest.approx(1.5 + 7 + 50 / 80)
    fat = LINE.replace('latency="1s"', 'latency="1s" sharing_policy="FATPIPE"')
    assert makespan(hetsched, fat, *both) == pytest.approx(6.5)


def test_a_cluster_has_a_link_for_each_node_and_direction_and_one_backbone(hetsched):
    cluster = """<platform version="4.1">
      <cluster id="c" prefix="n" suffix="" radical="0-2,7" speed="1f" bw="100Bps" lat="1s" bb_bw="160Bps" bb_lat="3s"/>
    </platform>"""
    assert makespan(hetsched, cluster, read_on("n7")) == pytest.approx(5 + 4)
    assert makespan(hetsched, cluster, read_on("n1", "x"), read_on("n2", "y")) == pytest.approx(5 + 8)
    back = {"time": 0, "writes": ["y"], "device": "n1"}, read_on("n0", "y")
    assert makespan(hetsched, cluster, read_on("n1"), *back) == pytest.approx(5 + 4 + 5 + 4)
    assert makespan(hetsched, cluster, *back, read_on("n1")) == pytest.approx(5 + 400 / 80)


def test_compare_and_convert_take_the_file_and_the_native_engine_agrees(hetsched, root):
    command = ["compare", "cholesky:tiles=4", "--policy", "heft", "--policy", "dmda", "--check", "--platform"]
    direct = hetsched.json(*command, root / "examples/cluster.xml", "--engine", "simgrid")
    hetsched("convert", root / "examples/cluster.xml", "--out", "cluster.yaml")
    converted = hetsched.json(*command, "cluster.yaml", "--engine", "native")
    assert [run["makespan_s"] for run in converted] == pytest.approx([run["makespan_s"] for run in direct], rel=1e-6)


def test_a_file_saved_on_windows_or_gzipped_is_the_same(hetsched):
    saved = b"\xef\xbb\xbf" + LINE.replace("\n", "\r\n").replace('"c"', '"é &amp; c"').encode()
    (hetsched.folder / "NET.XML.gz").write_bytes(gzip.compress(saved))
    result = hetsched.json("run", workload(hetsched, read_on("é & c")), "--platform", "NET.XML.gz")
    assert result["makespan_s"] == pytest.approx(6.5)


def test_settings_and_profiles_are_left_out_with_a_warning(hetsched):
    config = '<config><prop id="tracing" value="yes"/><prop id="tracing/filename" value="trace.txt"/></config><zone'
    xml = LINE.replace("<zone", config).replace('speed="4kf"', 'speed="4kf" speed_file="absent.txt"')
    done = hetsched("run", workload(hetsched, read_on("c")), "--platform", hetsched.write("net.xml", xml))
    assert "<config> is not used" in done.stderr
    assert "speed_file is not used" in done.stderr
    assert not (hetsched.folder / "trace.txt").exists()


def test_a_route_with_no_way_back_is_left_out_with_a_warning(hetsched):
    direct = '<route src="z home" dst="c"><link_ctn id="far"/></route><route src="b" symmetrical="NO"'
    xml = LINE.replace("Floyd", "Full").replace('<route src="b"', direct)
    done = hetsched("run", workload(hetsched, read_on("c")), "--platform", hetsched.write("net.xml", xml))
    assert "as from 'b' to 'c', is not used (1 left out)" in done.stderr


def test_hosts_draw_the_wattage_of_their_pstate_and_other_properties_are_counted(hetsched):
    xml = """<platform version="4.1"><zone id="z" routing="Full">
      <host id="a" speed="2kf,1kf" pstate="1">
        <prop id="wattage_per_state" value="100:120:200, 30:50"/><prop id="wattage_off" value="9"/>
      </host>
      <host id="b" speed="1kf" core="2"><prop id="watt_per_state" value="7:8:9"/></host>
      <link id="l" bandwidth="1Bps" latency="1s"><prop id="wattage_range" value="1:2"/></link>
      <route src="a" dst="b"><link_ctn id="l"/></route>
    </zone></platform>"""
    run = ["run", workload(hetsched, {"flops": 2000, "device": "a"}), "--platform", "net.xml"]
    hetsched.write("net.xml", xml)
    assert hetsched.json(*run)["energy_j"] == 2 * 50 + 2 * 7
    said = hetsched(*run).stderr
    for words in (
        "'wattage_off' is not used (1",
        "'wattage_range'",
        "pstate that they start in: 1",
        "any one works: 1",
    ):
        assert words in said
    hetsched.write("net.xml", xml.replace(", 30:50", ""))
    assert "hosts whose wattage is left out" in hetsched(*run).stderr


def test_a_cluster_gives_its_wattage_to_each_host(hetsched):
    xml = """<platform version="4.1"><cluster id="c" prefix="n" suffix="" radical="0-2" speed="1f" bw="1Bps" lat="1s">
      <prop id="wattage_per_state" value="10:10:30"/></cluster></platform>"""
    result = hetsched.json("run", workload(hetsched, {"flops": 1}), "--platform", hetsched.write("net.xml", xml))
    assert result["energy_j"] == 30 + 2 * 10


def star_of_zones():
    zones = "".join(f'<zone id="z{name}" routing="Full"><host id="{name}" speed="1kf"/></zone>' for name in "abc")
    routes = "".join(
        f'<zoneRoute src="za" dst="z{name}" gw_src="a" gw_dst="{name}"><link_ctn id="wire"/></zoneRoute>'
        for name in "bc"
    )
    link = '<link id="wire" bandwidth="1Bps" latency="1s"/>'
    return f'<platform version="4.1"><zone id="all" routing="Full">{zones}{link}{routes}</zone></platform>'


def sent(first, second, buffer="x"):
    return {"time": 0, "writes": [buffer], "device": first}, read_on(second, buffer)


def test_zones_with_no_route_between_them_talk_through_the_first_host(hetsched):
    assert makespan(hetsched, star_of_zones(), *sent("b", "c"), size=4) == pytest.approx(5 + 5)


def test_a_host_with_no_route_to_the_first_takes_the_fewest_routes_end_to_end(hetsched):
    xml = LINE.replace("Floyd", "Full")
    assert makespan(hetsched, xml, read_on("c")) == pytest.approx(1.5 + 400 / 80)
    assert "'c' has no route to the first, 'z home'" in hetsched("run", "work.yaml", "--platform", "net.xml").stderr


@pytest.mark.parametrize("routing", ["None", "Full", "Floyd"])
def test_hosts_that_no_route_reaches_run_only_tasks_without_buffers(hetsched, routing):
    hosts = '<host id="a" speed="1f"/><host id="b" speed="9f"/>'
    xml = f'<platform version="4.1"><zone id="z" routing="{routing}">{hosts}</zone></platform>'
    assert makespan(hetsched, xml, {"flops": 9, "device": "b"}) == 1
    assert makespan(hetsched, xml, {"flops": 9, "reads": ["x"]}, {"flops": 9, "reads": ["x"]}) == 18
    hetsched("convert", "net.xml", "--out", "net.yaml")
    assert "'b' has no route" in hetsched("run", "work.yaml", "--platform", "net.yaml").stderr


def two_clusters(hosts, sharing="SPLITDUPLEX"):
    keys = f'suffix="" radical="1-{hosts}" speed="1f" bw="100Bps" lat="1s" sharing_policy="{sharing}"'
    return f"""<platform version="4.1"><zone id="all" routing="Full">
      <cluster id="A" prefix="a" {keys} bb_bw="160Bps" bb_lat="3s" router_id="ra"/>
      <cluster id="B" prefix="b" {keys} router_id="rb"/>
      <link id="far" bandwidth="50Bps" latency="7s"/>
      <zoneRoute src="A" dst="B" gw_src="ra" gw_dst="rb"><link_ctn id="far"/></zoneRoute>
    </zone></platform>"""


@pytest.mark.parametrize("sharing", ["SPLITDUPLEX", "SHARED"])
def test_large_flat_clusters_have_few_routes_and_run_as_small_ones_do(hetsched, sharing):
    for tasks, expected in [
        ((*sent("a2", "b3"), *sent("b2", "a3", "y")), 12 + 400 / 25),
        ((*sent("a2", "a3"), *sent("a4", "a5", "y")), 5 + 400 / 80),
        ((*sent("b2", "b3"), *sent("b3", "b2", "y")), 2 + (8 if sharing == "SHARED" else 4)),
    ]:
        times = [makespan(hetsched, two_clusters(hosts, sharing), *tasks) for hosts in (5, 40)]
        assert times == pytest.approx([expected] * 2)


def test_a_thousand_hosts_convert_to_nodes_with_three_routes(hetsched):
    hetsched("convert", hetsched.write("net.xml", two_clusters(500)), "--out", "net.yaml")
    assert (hetsched.folder / "net.yaml").read_text().count("between") == 3
    run = ["run", workload(hetsched, *sent("a500", "b500")), "--platform", "net.yaml", "--engine", "native"]
    assert hetsched.json(*run)["makespan_s"] == pytest.approx(12 + 400 / 50)


@pytest.mark.parametrize("setting", ["devices.c.speed=8kflop/s", "nodes.c.device.speed=8kflop/s"])
def test_a_setting_names_a_host_as_a_device_or_as_a_node(hetsched, setting):
    run = ["run", workload(hetsched, {"flops": 8000, "reads": ["x"], "device": "c"}), "--set", setting]
    assert hetsched.json(*run, "--platform", hetsched.write("net.xml", LINE))["makespan_s"] == pytest.approx(6.5 + 1)


@pytest.mark.parametrize(
    ("xml", "words"),
    [
        (LINE[:-40], ["net.xml:11", "not valid XML"]),
        (LINE.replace("80Bps", "80furlongs"), ["net.xml:9", "furlongs"]),
        (LINE.replace('<link_ctn id="far"', '<link_ctn id="lost"'), ["net.xml", "lost"]),
        (LINE.replace('id="c"', 'id="b"'), ["net.xml", "'b'"]),
        ("<adag/>", ["net.xml:1", "<platform>"]),
        ('<platform version="4.1"><cluster radical="0-2000000000"/></platform>', ["more than 4096 hosts"]),
    ],
    ids=["cut short", "unit", "unknown link", "name twice", "other XML", "too many hosts"],
)
def test_a_bad_file_is_refused_with_its_cause(hetsched, xml, words):
    message = hetsched("run", "cholesky:tiles=2", "--platform", hetsched.write("net.xml", xml), status=2).stderr
    assert [word for word in words if word not in message] == [], message


@pytest.mark.parametrize("name", ["small_platform.xml", "simulacrum_7_hosts.xml"])
def test_a_public_platform_has_its_hosts_and_each_route_from_the_first(hetsched, public_data, name):
    path = public_data / "simgrid-platform" / name
    facts = json.loads((public_data / "FACTS.json").read_text())["files"][f"simgrid-platform/{name}"]
    result = hetsched.json("run", "cholesky:tiles=3,tile=96", "--platform", path, "--policy", "heft", "--check")
    assert len(result["devices"]) == facts["elements"]["host"]

    zone = ElementTree.parse(path).find("zone")
    links = {link.get("id"): link for link in zone.iter("link")}
    first = zone.find("host").get("id")
    routes = [route for route in zone.iter("route") if [route.get("src"), route.get("dst")].count(first) == 1]
    assert len(routes) == facts["elements"]["host"] - 1
    for route in routes:
        crossed = [links[step.get("id")] for step in route]
        latency = sum(float(k.get("latency")[:-2]) * {"us": 1e-6, "ms": 1e-3}[k.get("latency")[-2:]] for k in crossed)
        megabytes_per_second = min(float(link.get("bandwidth").removesuffix("MBps")) for link in crossed)
        (other,) = {route.get("src"), route.get("dst")} - {first}
        time = makespan(hetsched, path.read_text(), read_on(other), size="1 MB")
        assert time == pytest.approx(latency + 1 / megabytes_per_second, rel=1e-9)


@pytest.mark.parametrize("routing", ["Dijkstra", "DijkstraCache"])
@pytest.mark.parametrize("apart", ["", '<route src="d" dst="e"><link_ctn id="far"/></route>'])
def test_hosts_that_a_dijkstra_zone_does_not_join_are_cut_off(hetsched, routing, apart):
    hosts = '<host id="d" speed="1kf"/><host id="e" speed="1kf"/><link id="near"'
    xml = LINE.replace("Floyd", routing).replace('<link id="near"', hosts).replace("</zone>", apart + "</zone>")
    assert makespan(hetsched, xml, read_on("c")) == pytest.approx(1.5 + 400 / 80)
    done = hetsched("run", workload(hetsched, read_on("d")), "--platform", "net.xml", status=2)
    assert "'d' has no route to and from the first node" in done.stderr


@pytest.mark.parametrize("hosts", ["a", "ab"])
def test_a_dijkstra_zone_needs_no_route(hetsched, hosts):
    members = "".join(f'<host id="{name}" speed="1kf"/>' for name in hosts)
    xml = f'<platform version="4.1"><zone id="z" routing="Dijkstra">{members}</zone></platform>'
    assert makespan(hetsched, xml, {"flops": 3000}) == 3
