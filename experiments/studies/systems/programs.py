"""VirtCL's tenants, as ordinary OpenCL programs. Usage: programs NAME [small]"""

import random
import sys
from array import array

from .harness import own_kernels
from .opencl import Device


def repeating(values: bytes, size: int) -> bytes:
    """Data that repeats keeps a capture small."""
    return (values * (size // len(values) + 1))[:size]


def chain(names: list[str], n: int, items: list[int], data: bytes, result_size: int) -> None:
    """Each kernel reads what the one before wrote."""
    rows, on = own_kernels(), Device()
    program = on.build("".join(rows[name]["source"] for name in dict.fromkeys(names)).encode())
    buffers = [on.buffer(len(data)), *(on.buffer(result_size) for _ in names)]
    kernels = [on.kernel(program, name, buffers[at : at + 2], n) for at, name in enumerate(names)]
    on.write(buffers[0], data)
    for name, kernel in zip(names, kernels, strict=True):
        on.launch(kernel, items, rows[name]["group"])
    print(on.checksum(buffers[-1], result_size))


def main(name: str, small: bool) -> None:
    draw = random.Random(1)
    fractions = array("f", (draw.random() for _ in range(1024))).tobytes()
    if name == "edges":
        side = 64 if small else 512
        chain(["blur", "sobel"], side, [side, side], repeating(fractions, 4 * side**2), 4 * side**2)
    elif name == "stars":
        count = 128 if small else 3072
        chain(["nbody"] * 4, count, [count], repeating(fractions, 16 * count), 16 * count)
    else:
        symbols = 4096 if small else 262_144
        words = draw.randbytes(4 * 1031)
        chain(["automaton"], symbols, [8], repeating(words, 4 * symbols), 4 * 8)


if __name__ == "__main__":
    main(sys.argv[1], len(sys.argv) > 2)
