"""Workloads and platforms."""

import json
import os
import warnings
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

from hetsched import _core

Source = str | os.PathLike[str]
Row = Mapping[str, Any]


class HetschedWarning(UserWarning):
    """What the command would print as a warning, such as a cost that was assumed."""


def warn(messages: Iterable[str]) -> None:
    for message in dict.fromkeys(messages):
        warnings.warn(message, HetschedWarning, stacklevel=3)


def _plain(value: Any) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    raise _core.InputError(f"{value!r} is not text, a number, a list or a mapping")


def document(content: Row) -> str:
    """As a file, with a line for each item of a list, so that the line of an error counts items."""

    def text(value: object) -> str:
        return json.dumps(value, default=_plain, ensure_ascii=False)

    entries = [
        f"{text(key)}: " + ("[" + ",\n".join(map(text, value)) + "]" if isinstance(value, list) else text(value))
        for key, value in {"version": 1, **content}.items()
    ]
    return "{" + ", ".join(entries) + "}"


class Workload:
    """An immutable task graph, from `load_workload`, `generate` or `build_workload`."""

    def __init__(self, native: _core.Workload) -> None:
        self._native = native

    def __len__(self) -> int:
        return len(self._native)

    def __repr__(self) -> str:
        return f"<Workload {self._native.origin!r} of {len(self)} tasks>"

    # A pickle holds the text of a file, and so opens in later versions too.
    def __getstate__(self) -> dict[str, Any]:
        native = self._native
        return {"lines": zlib.compress(native.lines(), 1), "origin": native.origin, "labels": native.labels()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._native = _core.Workload.from_lines(zlib.decompress(state["lines"]), state["origin"], state["labels"])

    def summary(self) -> dict[str, Any]:
        """Its size, work and critical path, under the keys of `hetsched inspect --json`."""
        return dict(json.loads(self._native.summary()))

    def tables(self) -> dict[str, Any]:
        """Its rows, with the keys of a workload file. `build_workload(**tables)` makes it again."""
        tables: dict[str, Any] = {}
        for table, row in self._native.rows():
            tables.setdefault(table, []).append(json.loads(row))
        return {table: rows[0] if table == "recording" else rows for table, rows in tables.items()}

    def save(self, path: Source) -> None:
        """In the format that the extension names, as `hetsched convert` does."""
        warn(self._native.save(os.fspath(path)))


class Platform:
    """An immutable machine, from `load_platform` or `build_platform`."""

    def __init__(self, native: _core.Platform) -> None:
        self._native = native

    def __repr__(self) -> str:
        return f"<Platform {self._native.origin!r} of {', '.join(self.devices)}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"yaml": self.yaml(), "origin": self._native.origin}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._native = _core.Platform.parse(state["yaml"], state["origin"])

    @property
    def devices(self) -> list[str]:
        return self._native.devices()

    def yaml(self) -> str:
        return self._native.yaml()

    def save(self, path: Source) -> None:
        self._native.save(os.fspath(path))


def load_workload(source: Source, *, seed: int = 1) -> Workload:
    """A file of any supported format, or a generator such as "cholesky:tiles=20,tile=960"."""
    native, messages = _core.Workload.load(os.fspath(source), seed)
    warn(messages)
    return Workload(native)


def generate(generator: str, /, **parameters: object) -> Workload:
    """As in `generate("cholesky", tiles=20, tile=960)`. Write `in_` for the parameter `in`."""
    pairs = [f"{key.removesuffix('_')}={value}" for key, value in parameters.items()]
    for pair in pairs:
        if "," in pair:
            raise _core.InputError(f"{pair!r}: a parameter cannot hold a comma")
    return load_workload(f"{generator}:{','.join(pairs)}")


def build_workload(tasks: Iterable[Row], buffers: Iterable[Row] = (), **tables: object) -> Workload:
    """From rows with the keys of a workload file."""
    text = document({**tables, "buffers": list(buffers), "tasks": list(tasks)})
    return Workload(_core.Workload.parse(text, "build_workload")[0])


def load_platform(source: Source, settings: Mapping[str, object] | None = None) -> Platform:
    """A file, a shipped platform or an import. `settings` act as `--set`: `{"devices.gpu.count": 4}`."""
    pairs = [f"{path}={value}" for path, value in (settings or {}).items()]
    native, messages = _core.Platform.load(os.fspath(source), pairs)
    warn(messages)
    return Platform(native)


def build_platform(devices: Iterable[Row] = (), **tables: object) -> Platform:
    """From rows with the keys of a platform file. A cluster has `nodes` in place of `devices`."""
    rows = list(devices)
    content = tables if "nodes" in tables and not rows else {"devices": rows, **tables}
    return Platform(_core.Platform.parse(document(content), "build_platform"))


def shipped_platforms() -> list[str]:
    return _core.Platform.shipped()
