"""Reads the pages of the manual: their code blocks, and the commands in those."""

import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text() for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks_of(text):
    """The kind and the body of each fenced block, with continued lines joined."""
    return [(kind, re.sub(r" *\\\n *", " ", body)) for kind, body in BLOCK.findall(text)]


def commands_in(kind, body):
    if kind == "sh":
        return re.findall(r"^ *([^#\s].*)", body, re.MULTILINE)
    if kind == "console":
        return re.findall(r"^\$ (.*)", body, re.MULTILINE)
    if kind == "yaml":
        gitlab = "".join(re.findall(r"script:\n((?: *- .*\n)+)", body))
        return re.findall(r"- (.*)", gitlab) + re.findall(r"^[ -]*run: (.*)", body, re.MULTILINE)
    return []


def commands_of(text):
    return [command for block in blocks_of(text) for command in commands_in(*block)]


@dataclass
class Step:
    script: str
    shown: list[str] = field(default_factory=list)


def steps_of(text):
    """A walk-through as its reader follows it in one shell: files to save, commands, and the output shown for them."""
    steps = []
    for block in BLOCK.finditer(text):
        kind, body = block.groups()
        if saved := re.search(r"Save this as `([^`]+)`:\s*\Z", text[: block.start()]):
            steps.append(Step(f"cat > {saved[1]} <<'END'\n{body}END\n"))
        elif kind == "text":
            steps[-1].shown += filter(None, body.splitlines())
        else:
            commands = commands_of(block[0])
            assert commands, f"a walk-through does not say what to do with:\n{body}"
            steps.append(Step("".join(f"{command}\n" for command in commands)))
    return steps
