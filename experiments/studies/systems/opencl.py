"""As much of OpenCL as the studies' own programs call. A binding's caches and generated code would be timed too."""

import ctypes
import zlib
from collections.abc import Sequence
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from typing import Any

ctypes.CDLL("libOpenCL.so.1", ctypes.RTLD_GLOBAL)
LIBRARY = ctypes.CDLL(None)  # where a preloaded recorder comes first
ALL_TYPES, DEVICE_NAME, BINARY_SIZES, BINARIES = 0xFFFFFFFF, 0x102B, 0x1165, 0x1166


def call(name: str, *arguments: Any) -> None:
    if status := getattr(LIBRARY, name)(*arguments):
        raise RuntimeError(f"{name} failed with {status}")


def create(name: str, *arguments: Any) -> c_void_p:
    function, status = getattr(LIBRARY, name), c_int()
    function.restype = c_void_p
    made = c_void_p(function(*arguments, byref(status)))
    if status.value:
        raise RuntimeError(f"{name} failed with {status.value}")
    return made


class Device:
    """A context and a queue on the first device."""

    def __init__(self) -> None:
        platform, self.id = c_void_p(), c_void_p()
        call("clGetPlatformIDs", 1, byref(platform), None)
        call("clGetDeviceIDs", platform, c_uint64(ALL_TYPES), 1, byref(self.id), None)
        self.context = create("clCreateContext", None, 1, byref(self.id), None, None)
        self.queue = create("clCreateCommandQueue", self.context, self.id, c_uint64(0))

    def name(self) -> str:
        text = ctypes.create_string_buffer(1024)
        call("clGetDeviceInfo", self.id, DEVICE_NAME, c_size_t(len(text)), text, None)
        return text.value.decode()

    def build(self, code: bytes, is_source: bool = True) -> c_void_p:
        size, text = byref(c_size_t(len(code))), byref(c_char_p(code))
        if is_source:
            program = create("clCreateProgramWithSource", self.context, 1, text, size)
        else:
            program = create("clCreateProgramWithBinary", self.context, 1, byref(self.id), size, text, None)
        call("clBuildProgram", program, 1, byref(self.id), b"", None, None)
        return program

    @staticmethod
    def binary(program: c_void_p) -> bytes:
        size = c_size_t()
        call("clGetProgramInfo", program, BINARY_SIZES, c_size_t(8), byref(size), None)
        code = ctypes.create_string_buffer(size.value)
        call("clGetProgramInfo", program, BINARIES, c_size_t(8), byref(c_void_p(ctypes.addressof(code))), None)
        return code.raw

    def buffer(self, size: int) -> c_void_p:
        return create("clCreateBuffer", self.context, c_uint64(0), c_size_t(size), None)

    def write(self, buffer: c_void_p, data: bytes) -> None:
        call("clEnqueueWriteBuffer", self.queue, buffer, 1, c_size_t(0), c_size_t(len(data)), data, 0, None, None)

    def checksum(self, buffer: c_void_p, size: int) -> int:
        data = ctypes.create_string_buffer(size)
        call("clEnqueueReadBuffer", self.queue, buffer, 1, c_size_t(0), c_size_t(size), data, 0, None, None)
        return zlib.crc32(data)

    @staticmethod
    def kernel(program: c_void_p, name: str, buffers: Sequence[c_void_p], n: int) -> c_void_p:
        kernel = create("clCreateKernel", program, name.encode())
        values: list[Any] = [*buffers, c_int(n)]
        for position, value in enumerate(values):
            call("clSetKernelArg", kernel, position, c_size_t(ctypes.sizeof(value)), byref(value))
        return kernel

    def launch(self, kernel: c_void_p, items: Sequence[int], group: Sequence[int]) -> None:
        sizes = c_size_t * len(items)
        call(
            "clEnqueueNDRangeKernel", self.queue, kernel, len(items), None, sizes(*items), sizes(*group), 0, None, None
        )

    def finish(self) -> None:
        call("clFinish", self.queue)
