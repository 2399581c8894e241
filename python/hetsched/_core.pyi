from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from hetsched._policy import Policy

__version__: str

class InputError(ValueError):
    """Bad input: the command would exit with 2."""

class RunError(RuntimeError):
    """A run failed. If a policy raised, that exception is the `__cause__`."""

class Offer(NamedTuple):
    device: int
    free_at: float
    transfer: float
    preparation: float
    run: float

class Observation(NamedTuple):
    task: int
    device: int | None
    transfer: float
    preparation: float
    run: float
    ends_task: bool
    kind: Literal["kernel", "part", "racer", "trial", "host"]
    first_tile: int
    tiles: int

class LoadedKernel(NamedTuple):
    kernel: int
    is_loading: bool
    is_in_use: bool

class PowerState(NamedTuple):
    name: str
    speed: float
    busy: float
    idle: float
    enter: float
    leave: float

class Scheduler:
    """Tasks, devices, buffers and kernels are numbers from 0. Times are estimates, in seconds."""

    @property
    def tasks(self) -> Sequence[int]:
        """A range, or while arrivals are hidden a list of those that have come. So are `buffers` and `jobs`."""
    @property
    def buffers(self) -> Sequence[int]: ...
    @property
    def jobs(self) -> Sequence[int]: ...
    @property
    def hides_arrivals(self) -> bool: ...
    @property
    def devices(self) -> range: ...
    def in_order(self) -> list[int]:
        """All tasks, each after its predecessors."""
    def predecessors(self, task: int) -> list[int]: ...
    def successors(self, task: int) -> list[int]: ...
    def reads(self, task: int) -> list[int]: ...
    def writes(self, task: int) -> list[int]: ...
    def task_name(self, task: int) -> str: ...
    def kernel(self, task: int) -> int | None:
        """None for copies and host work."""
    def tiles(self, task: int) -> int: ...
    def gang(self, task: int) -> int:
        """How many devices it holds at once."""
    def gang_sizes(self, task: int) -> list[int]:
        """All the numbers of devices that `assign_gang` takes for it."""
    def problem_size(self, task: int) -> float | None: ...
    def priority(self, task: int) -> float | None:
        """The one that the workload gives."""
    def release(self, task: int) -> float: ...
    def job(self, task: int) -> int | None: ...
    def is_pinned(self, task: int) -> bool: ...
    def kind(self, task: int) -> Literal["kernel", "copy", "host"]: ...
    def flops(self, task: int) -> float | None: ...
    def is_persistent(self, task: int) -> bool: ...
    def instance(self, task: int) -> tuple[str, int, int, float] | None:
        """The execution of a repeated graph that it is in: the graph, the ordinal, how many there are, and the size."""
    def busy_power(self, task: int, device: int) -> float:
        """Watts while this kernel runs there."""
    def able_devices(self, task: int) -> list[int]:
        """Those that can run it, online or not."""
    def working_set(self, task: int, tiles: int) -> int: ...
    def is_output(self, buffer: int) -> bool: ...
    def is_streamed(self, buffer: int) -> bool: ...
    def svm(self, buffer: int) -> Literal["none", "coarse", "fine"]: ...
    def in_flight(self, device: int) -> int: ...
    def has_link(self, device: int) -> bool:
        """False if it works in host memory."""
    def node(self, device: int) -> int: ...
    def kernel_name(self, kernel: int) -> str: ...
    def buffer_name(self, buffer: int) -> str: ...
    def buffer_size(self, buffer: int) -> int: ...
    def device_name(self, device: int) -> str: ...
    def device_type(self, device: int) -> str: ...
    def slots(self, device: int) -> int: ...
    def memory(self, device: int) -> int | None: ...
    def power(self, device: int) -> tuple[float, float]:
        """Watts when idle, and when busy, in its present state."""
    def copy_time(self, buffer: int, source: int | None, target: int | None) -> float:
        """From one device's memory to another's, over idle links. None is the first node's host memory."""
    @property
    def now(self) -> float: ...
    @property
    def seed(self) -> int: ...
    def candidates(self, task: int) -> list[int]:
        """The devices online that can run a kernel. Empty for copies and host work."""
    def can_run(self, task: int, device: int) -> bool: ...
    def run_time(self, task: int, device: int) -> float:
        """The whole task with its launch, but no transfer or preparation."""
    def transfer_time(self, task: int, device: int) -> float:
        """Fetching the inputs over idle links. Data that is there or on its way is free."""
    def preparation_time(self, task: int, device: int) -> float:
        """Building and loading what the device will lack when its queue has drained."""
    def free_at(self, device: int) -> float:
        """When a slot will be free of all that is assigned."""
    def offers(self, task: int) -> list[Offer]:
        """All four for each candidate, far quicker than one by one."""
    def gang_for(self, task: int, device: int) -> list[int]:
        """The devices that it would hold if it were assigned to this one now."""
    def gang_time(self, task: int, devices: Sequence[int]) -> float:
        """As `run_time`, on exactly these devices."""
    def load(self, device: int) -> int:
        """Kernels assigned and not ended."""
    def is_online(self, device: int) -> bool: ...
    def holds(self, device: int, buffer: int) -> bool: ...
    def resident(self, device: int) -> list[int]:
        """The buffers that take room in the device's own memory, valid or not yet."""
    def free_memory(self, device: int) -> int | None:
        """None if it is unlimited."""
    def loaded(self, device: int) -> list[LoadedKernel]:
        """The kernels that have regions of an FPGA, the least recently used first."""
    def regions(self, device: int) -> int:
        """0 if it is no FPGA."""
    def ports(self, device: int) -> int | None: ...
    def area(self, kernel: int) -> int: ...
    def load_time(self, kernel: int, device: int) -> float: ...
    def states(self, device: int) -> list[PowerState]: ...
    def state(self, device: int) -> int:
        """Of its `states`, the one that it is in or is changing to."""
    def run_time_in(self, task: int, device: int, state: int) -> float:
        """Infinite in a state that sleeps."""
    def set_state(self, device: int, state: int) -> bool:
        """False, with no change, for a state that sleeps while a kernel has left the device's queue."""
    def rehearse(self, policy: str | Policy) -> float:
        """The makespan from time zero under another policy, if each kernel takes what is estimated now."""
    def rehearse_schedule(self, policy: str | Policy) -> list[tuple[int, int | None, float, float]]:
        """The executions of such a run, as they end: task, device, start and end."""
    def assign(self, task: int, device: int) -> None:
        """Queues a kernel, ready or not."""
    def prioritise(self, task: int, priority: float) -> None:
        """Higher goes first. It must come before the task is assigned."""
    def prefer_resident_data(self) -> None:
        """Among its tasks of the top priority, a device takes the one with the fewest bytes missing."""
    def prefetch(self, buffer: int, device: int) -> None: ...
    def prepare(self, kernel: int, device: int) -> None: ...
    def split(self, task: int, device: int, tiles: int) -> None:
        """Queues the next `tiles` tiles of a ready task."""
    def race(self, task: int, devices: Sequence[int]) -> None:
        """Runs a ready task on all these devices. The first to end gives the result."""
    def trial(self, task: int, device: int) -> None:
        """Runs a ready, unassigned task on scratch copies, only to observe it."""
    def warn(self, text: str) -> None:
        """Adds to the result's warnings, once."""
    def assign_gang(self, task: int, devices: Sequence[int]) -> None:
        """Queues a kernel on all these devices, which it then holds together."""
    def withdraw(self, task: int) -> bool:
        """Takes a whole kernel out of its queue, so that it can be assigned again. False if it is in none."""
    def stop(self, task: int) -> bool:
        """Stops a whole kernel that has been launched. Its work is lost, and it comes to `on_ready` again."""
    def preempt(self, task: int) -> bool:
        """As `stop`, but it keeps its progress. False if it is queued, in a batch, or its device has no `preempt`."""
    def progress(self, task: int) -> float:
        """The share that was done when it was last preempted. The estimates are those of the rest."""
    def batch(self, tasks: Sequence[int], device: int) -> None:
        """Queues ready tasks of one kernel as one execution."""
    def batch_time(self, tasks: Sequence[int], device: int) -> float:
        """As `run_time`, for a batch. Infinite if these tasks cannot be one on this device."""
    def drop(self, job: int | None) -> list[int | None]:
        """Gives up a job that has tasks left, and every job that waits for one of those. Returns all of them."""
    def is_dropped(self, job: int | None) -> bool: ...
    def job_name(self, job: int | None) -> str: ...
    def tenant(self, job: int | None) -> str | None: ...
    def weight(self, job: int | None) -> float: ...
    def deadline(self, job: int | None) -> float | None:
        """Counted from the job's first release."""
    def due(self, job: int | None) -> float:
        """The deadline on the clock; infinite if there is none."""
    def report(self, name: str, value: float) -> None:
        """Sets one of the result's `policy_metrics`."""
    def set_timer(self, time: float) -> int:
        """`on_timer` comes at this time, with the number returned."""
    def cancel_timer(self, timer: int) -> bool:
        """False if it has gone off, or was cancelled before."""

# The rest is private to the package.

class Workload:
    @staticmethod
    def load(source: str, seed: int, /) -> tuple[Workload, list[str]]: ...
    @staticmethod
    def parse(text: str, origin: str, /) -> tuple[Workload, list[str]]: ...
    @staticmethod
    def from_lines(text: bytes, origin: str, labels: list[str], /) -> Workload: ...
    def lines(self) -> bytes: ...
    def labels(self) -> list[str]: ...
    @property
    def origin(self) -> str: ...
    def __len__(self) -> int: ...
    def summary(self) -> str: ...
    def rows(self) -> list[tuple[str, str]]: ...
    def changed(self, changes: list[str], platform: Platform | None, /) -> tuple[Workload, list[str]]: ...
    def advice(self, platform: Platform | None, /) -> str: ...
    def save(self, path: str, /) -> list[str]: ...

class Platform:
    @staticmethod
    def load(source: str, settings: list[str], /) -> tuple[Platform, list[str]]: ...
    @staticmethod
    def parse(text: str, origin: str, /) -> Platform: ...
    @staticmethod
    def recorded(workload: Workload, /) -> Platform: ...
    @staticmethod
    def shipped() -> list[str]: ...
    @property
    def origin(self) -> str: ...
    def devices(self) -> list[str]: ...
    def prepared(self) -> Platform: ...
    def yaml(self) -> str: ...
    def save(self, path: str, /) -> None: ...

class RunOptions:
    def __init__(
        self,
        seed: int,
        noise: str,
        measured_noise: bool,
        engine: str | None,
        estimates: str,
        estimate_error: str,
        warm_up: str,
        check: bool,
        hide_arrivals: bool,
        /,
    ) -> None: ...

class Run:
    def json(self) -> str: ...
    def schedule(self) -> list[tuple[str, str, float, float, str, str]]: ...
    def activities(self) -> list[tuple[str, int, str, str, str, float, float, int]]: ...

class Scenario:
    def __init__(self, workload: Workload, platform: Platform, /) -> None: ...
    def check_metric(self, key: str, /) -> None: ...
    def policies_to_compare(self, hides_arrivals: bool, /) -> list[str]: ...
    def run(self, policy: str | Policy, name: str, options: RunOptions, logged: bool, /) -> Run: ...

class Episode:
    def __init__(
        self,
        scenario: Scenario,
        options: RunOptions,
        window: int,
        can_wait: bool,
        metric: str,
        logged: bool,
        rows: object,
        mask: object,
        /,
    ) -> None: ...
    def step(self, action: int, /) -> tuple[float, bool, bool]: ...
    def window(self) -> list[int]: ...
    def scheduler(self) -> Scheduler: ...
    def take_run(self) -> Run: ...

ACTION_FEATURES: tuple[str, ...]

def check_metric(key: str, /) -> None: ...
def higher_is_better(key: str, /) -> bool: ...
def depends_on_seed(source: str, /) -> bool: ...
def builtin_policies() -> list[tuple[str, str, dict[str, str], bool]]: ...
def check_policy(spec: str, /) -> None: ...
def parse_flag(text: str, /) -> bool: ...
def main(arguments: list[bytes], /) -> int: ...
def sweep(
    file: str,
    text: str | None,
    folder: str,
    baseline: str,
    tolerances: list[str],
    jobs: int,
    own: dict[str, Callable[[str, list[tuple[str, str]]], Policy]],
    identity: str,
    on_progress: Callable[[int, int], object] | None,
    /,
) -> dict[str, Any]: ...
