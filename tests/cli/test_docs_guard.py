"""No command of the manual escapes manual_plan.py, and each part of that plan is run."""

import os
import re

import pytest
from manual import BLOCK, PAGES, ROOT, blocks_of, commands_in, commands_of
from manual_plan import PARTS, SUBSTITUTIONS, commands_for, row_of

KINDS = {"sh", "console", "yaml", "python", "cpp", "json", "csv", "dot", "text"}
PROGRAM = r"(?:\S*hetsched|cmake|ctest|cpack|pip|python3?|sudo|apt|git|sqlite3|cat|cd|export) |\./|scripts/|\S+\.py\b"


def unread(text):
    """Whatever looks like a command, or could hide one, and is not among the page's commands."""
    found = re.findall(rf"^.*(?:```|~~~|<pre).*|^ *\$ .*|^(?: {{4,}}|\t)(?:{PROGRAM}).*", BLOCK.sub("", text), re.M)
    for kind, body in blocks_of(text):
        if kind not in KINDS:
            found.append(f"```{kind}")
        elif kind != "python":
            lines = re.findall(rf"^[ -]*(?:\w*script: |\$ )?((?:(?<=\$ )|{PROGRAM}).*)", body, re.M)
            found += [line for line in lines if line not in commands_in(kind, body)]
    return found


def test_no_page_has_a_command_that_is_not_read():
    assert [(page, line) for page, text in PAGES.items() for line in unread(text)] == []


@pytest.mark.parametrize(
    "text",
    [
        "```bash\nmake\n```",
        "```\nmake\n```",
        "~~~sh\nmake\n~~~",
        "- A step:\n  ```sh\n  make\n  ```",
        "A step:\n\n    hetsched list\n",
        "$ make\n",
        "```text\n$ make\n```",
        "```console\nhetsched list\n```",
        "```yaml\n- run: |\n    hetsched list\n```",
        "```yaml\nscript: hetsched list\n```",
    ],
)
def test_a_command_that_is_not_read_is_noticed(text):
    assert unread(text)


def test_commands_are_read_from_shells_consoles_and_ci_jobs():
    text = (
        "```sh\n# why\none \\\n  --more\n```\n```console\n$ two\noutput\n```\n"
        "```yaml\njob:\n  script:\n    - three\n    - four\n  paths:\n    - results\n```\n"
        "```yaml\n- run: five\n- if: always()\n  run: six\n```\n"
    )
    assert commands_of(text) == ["one --more", "two", "three", "four", "five", "six"]
    assert unread(text) == []


@pytest.mark.parametrize(("part", "file"), [row[2:] for row in PARTS if row[3].startswith("scripts/ci.d/")])
def test_a_script_of_ci_asks_for_each_part(part, file):
    assert os.access(ROOT / file, os.X_OK)
    assert re.search(rf'^[^#\n]*(manual_plan\.py|"\$manual") {part}\b', (ROOT / file).read_text(), re.M)


def test_ci_starts_with_the_readme_s_commands_and_installs_nothing_for_them():
    assert {row[3] for row in PARTS if not row[3].startswith("scripts/ci.d/")} == {".ci/run", "tests/cli/test_docs.py"}
    start = [command.split("#")[0].strip() for command in commands_for("start")]
    scripts = re.findall(r"^[^#\n]*?(scripts/[\w./-]+)", (ROOT / ".ci/run").read_text(), re.M)
    assert start and scripts[: len(start)] == start


def test_every_row_of_the_plan_is_in_use():
    commands = [(page, command) for page, text in PAGES.items() for command in commands_of(text)]
    assert {row_of(*command) for command in commands} == set(PARTS)
    for where, written, _ in SUBSTITUTIONS:
        assert sum(page == where and written in command for page, command in commands) == 1, written


def test_the_module_s_tests_name_every_reference_page_with_python():
    tests = "".join((ROOT / "tests/python" / name).read_text() for name in ("test_module.py", "test_environment.py"))
    reference = {page: text for page, text in PAGES.items() if not commands_for("walkthrough", [page])}
    pages = [page.removeprefix("docs/") for page, text in reference.items() if "python" in dict(blocks_of(text))]
    assert pages
    assert [page for page in pages if f'"{page}"' not in tests] == []


def test_every_script_that_the_prose_names_is_there():
    names = {name for text in PAGES.values() for name in re.findall(r"`((?:scripts|\.ci)/[\w./-]*)", text)}
    assert names
    assert [name for name in names if not (ROOT / name).exists()] == []
