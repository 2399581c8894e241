"""The manual's commands work, and its links lead somewhere. manual_plan.py says which commands run elsewhere."""

import os
import re
import shutil
import subprocess

import pytest
from manual import PAGES, ROOT, steps_of
from manual_plan import commands_for, run

FILES = [ROOT / page for page in PAGES]
# The notes beside studies, benchmarks and samples link into the manual too.
LINKED = FILES + [
    path for top in ("benchmarks", "examples", "experiments", "traces") for path in ROOT.glob(f"{top}/**/*.md")
]


def page_name(page):
    return str(page.relative_to(ROOT))


def pages_with(part):
    return [page for page in PAGES if commands_for(part, [page])]


# What a page needs of the optional parts of a build.
NEEDS = {"docs/recordings.md": "conjugate-gradient", "docs/walkthroughs/policy.md": "python/hetsched"}


def skip_if_not_built(hetsched, page):
    if page in NEEDS and not (hetsched.build / NEEDS[page]).exists():
        pytest.skip(f"this build has no {NEEDS[page]}")


@pytest.fixture
def checkout(hetsched):
    """A scratch folder that looks like a checkout after its build, as the options of a process that runs in it."""
    for folder in ("benchmarks", "examples", "experiments/studies", "traces/recorded"):
        shutil.copytree(ROOT / folder, hetsched.folder / folder)
    (hetsched.folder / "build").mkdir()
    for program in ("hetsched", "conjugate-gradient", "spin-kernels"):
        (hetsched.folder / "build" / program).symlink_to(hetsched.build / program)
    return {"cwd": hetsched.folder, "env": {**os.environ, "POCL_CACHE_DIR": str(hetsched.build / "pocl-cache")}}


@pytest.fixture
def follow(hetsched, checkout):
    """Runs a part of a page there, with the build on the PATH."""
    checkout["env"]["PATH"] = f"{hetsched.build}:{os.environ['PATH']}"

    def run_part(part, page):
        commands = commands_for(part, [page])
        left_out = []
        if hetsched.built_with("HETSCHED_SIMGRID:BOOL=OFF"):
            left_out = [command for command in commands if re.search(r"--engine simgrid|\.xml\b", command)]
        run([command for command in commands if command not in left_out], **checkout)
        if left_out:
            pytest.skip("this build has no SimGrid, so only a page's other commands were run")

    return run_part


@pytest.mark.parametrize("page", pages_with("pages"))
def test_every_command_of_a_page_succeeds_in_order(hetsched, follow, page):
    skip_if_not_built(hetsched, page)
    follow("pages", page)


@pytest.mark.parametrize("page", pages_with("walkthrough"))
def test_a_walkthrough_followed_word_for_word_prints_what_it_shows(hetsched, checkout, page):
    skip_if_not_built(hetsched, page)
    checkout["env"]["HOME"] = str(hetsched.folder)
    steps = steps_of(PAGES[page])
    script = "printf '\\0'\n".join(step.script for step in steps)
    done = subprocess.run(["bash", "-e", "-c", script], capture_output=True, text=True, check=False, **checkout)
    assert done.returncode == 0, done.stderr
    assert any(step.shown for step in steps)
    for step, printed in zip(steps, done.stdout.split("\0"), strict=True):
        assert [line for line in step.shown if line not in printed.splitlines()] == [], printed


@pytest.mark.parametrize("page", pages_with("public"))
def test_every_command_on_public_files_succeeds(hetsched, follow, public_data, page):
    for name, source in {
        "sampling": "starpu",
        "starpu-1.4.12/tools/perfmodels/sampling": "starpu",
        "blast.json": "wfformat/v1.2-blast-chameleon-small-001.json",
    }.items():
        (hetsched.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (hetsched.folder / name).symlink_to(public_data / source)
    follow("public", page)


def test_every_link_leads_to_a_file():
    links = [(page, link) for page in LINKED for link in re.findall(r"\]\(([^)#:\s]+)[)#]", page.read_text())]
    assert links
    assert [(page_name(page), link) for page, link in links if not (page.parent / link).exists()] == []


def test_every_link_to_a_section_leads_to_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}

    links = [(page, *link) for page in LINKED for link in re.findall(r"\]\(([^)#:\s]*)#([^)]+)\)", page.read_text())]
    assert links
    broken = [
        (page_name(page), part) for page, file, part in links if part not in anchors(page.parent / (file or page.name))
    ]
    assert broken == []


def test_the_manual_names_every_option_of_every_command(hetsched):
    manual = "".join(page.read_text() for page in FILES)
    commands = re.findall(r"^  (\w+)  ", hetsched("--help").stdout, re.MULTILINE)
    assert "run" in commands
    options = {
        option for name in commands for option in re.findall(r"^  (--[\w-]+)", hetsched(name, "-h").stdout, re.M)
    }
    assert "--policy" in options
    assert options - set(re.findall(r"--[\w-]+", manual)) == set()
