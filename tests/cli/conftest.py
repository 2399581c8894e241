import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """The built command, run in a test's own folder."""

    def __init__(self, folder):
        self.build = Path(os.environ.get("HETSCHED_BUILD", ROOT / "build")).resolve()
        self.path = self.build / "hetsched"
        self.folder = folder

    def __call__(self, *arguments, status=0, **options):
        command = [self.path, *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, cwd=self.folder, check=False, **options)
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)

    def meets(self, expected, *arguments, tolerance, why=None):
        """Holds a command to the "expect" of a case.json. Returns its JSON output, or None if it was to be refused."""
        done = self(*arguments, status=expected.get("exit", 0))
        if "exit" in expected:
            assert [word for word in expected.get("mentions", []) if word not in done.stderr] == [], done.stderr
            return None
        result = json.loads(done.stdout)
        assert {key: result[key] for key in expected} == pytest.approx(expected, rel=tolerance), why
        return result

    def rows_of(self, source, table, *options):
        """The rows of one table of a workload, as `convert` writes them."""
        self("convert", source, "--out", "rows.jsonl", *options)
        lines = map(json.loads, (self.folder / "rows.jsonl").read_text().splitlines())
        return [line[table] for line in lines if table in line]

    def built_with(self, setting):
        return setting in (self.build / "CMakeCache.txt").read_text()

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name


@pytest.fixture
def hetsched(tmp_path):
    return Program(tmp_path)


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def public_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data files in ../shared/data are absent")
    return folder


@pytest.fixture
def simgrid(hetsched):
    if hetsched.built_with("HETSCHED_SIMGRID:BOOL=OFF"):
        pytest.skip("this build has no SimGrid")


@pytest.fixture(params=["native", "simgrid"])
def engine(request):
    if request.param == "simgrid":
        request.getfixturevalue("simgrid")
    return request.param
