"""OpenCL programs for the recorder's tests. The first argument names one."""

import os
import signal
import sys
import threading
import time
from ctypes import CDLL, byref, c_size_t, c_uint64, c_void_p

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void twice(global const float* in, global float* out) {
  size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
  out[i] = 2 * in[i];
}
kernel void bump(global float* data) { data[get_global_id(0)] += 1; }
"""
N = 256
BYTES = 4 * N
FLAGS = cl.mem_flags
OUT_OF_ORDER = cl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE

context = cl.Context([next(p for p in cl.get_platforms() if "Portable" in p.name).get_devices()[0]])
queue = cl.CommandQueue(context)
program = cl.Program(context, SOURCE).build(cache_dir=False)
ones = np.ones(N, np.float32)
opencl = CDLL("libOpenCL.so.1")  # for calls that PyOpenCL does not pass on as they are


def buffer(size=BYTES):
    return cl.Buffer(context, FLAGS.READ_WRITE, size)


def filled():
    return cl.Buffer(context, FLAGS.READ_WRITE | FLAGS.COPY_HOST_PTR, hostbuf=ones)


def bump(on, data, **options):
    return cl.Kernel(program, "bump")(on, (N,), (16,), data, **options)


def pipeline():
    first, second, third = buffer(), buffer(), buffer()
    cl.enqueue_copy(queue, first, ones)
    program.twice(queue, (16, 16), (4, 2), first, second)
    bump(queue, second)
    cl.enqueue_copy(queue, third, second)
    cl.enqueue_fill_buffer(queue, third, np.float32(0), 0, BYTES // 2)
    result = np.empty_like(ones)
    cl.enqueue_copy(queue, result, third)
    time.sleep(0.05)
    bump(queue, first)
    queue.finish()
    print(result.sum(), queue.properties, sys.stdin.read())
    print("to standard error", file=sys.stderr)
    sys.exit(7)


def memory():
    staging = cl.Buffer(context, FLAGS.ALLOC_HOST_PTR, BYTES)
    pinned, _ = cl.enqueue_map_buffer(queue, staging, cl.map_flags.WRITE, 0, (N,), np.float32)
    data = buffer()
    cl.enqueue_copy(queue, data, pinned)
    mapped, _ = cl.enqueue_map_buffer(queue, data, cl.map_flags.WRITE, 0, (N // 4,), np.float32)
    mapped.base.release(queue)

    coarse = cl.SVM(cl.csvm_empty(context, N, np.float32))
    with coarse.map_rw(queue) as values:
        values[:] = 1
    bump(queue, coarse)
    fine = cl.fsvm_empty(context, 2 * N, np.float32)
    bump(queue, cl.SVM(fine[N:]))

    parent = buffer(4 * BYTES)
    cl.enqueue_fill_buffer(queue, parent, np.float32(0), 0, 4 * BYTES)
    bump(queue, parent.get_sub_region(BYTES, BYTES))

    shape = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT)
    image = cl.Image(context, FLAGS.READ_ONLY, shape, shape=(8, 8))
    cl.enqueue_copy(queue, image, ones, origin=(0, 0), region=(8, 4))
    queue.finish()


def events():
    other = cl.CommandQueue(context)
    loose = cl.CommandQueue(context, properties=OUT_OF_ORDER)
    data = [filled() for _ in range(8)]
    gate = cl.UserEvent(context)
    bump(queue, data[0], wait_for=[gate])
    second = bump(queue, data[1])
    bump(other, data[2], wait_for=[second])
    bump(loose, data[3])
    bump(loose, data[4])
    cl.enqueue_barrier(loose)
    bump(loose, data[5]).wait()
    gate.set_status(cl.command_execution_status.COMPLETE)
    other.finish()


def threads():
    together = threading.Barrier(4)

    def work():
        own, data = cl.CommandQueue(context), filled()
        for _ in range(25):
            bump(own, data)
            together.wait()
        own.finish()

    workers = [threading.Thread(target=work) for _ in range(4)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    program.twice(queue, (16, 16), (4, 2), filled(), buffer()).wait()


def crash():
    data = filled()
    for _ in range(2000):
        bump(queue, data)
    queue.finish()
    never = cl.UserEvent(context)
    bump(queue, data, wait_for=[never])
    os.kill(os.getpid(), signal.SIGKILL)


def overtaking():
    loose = cl.CommandQueue(context, properties=OUT_OF_ORDER)
    never = cl.UserEvent(context)
    bump(loose, filled(), wait_for=[never])
    data = filled()
    last = bump(loose, data, wait_for=[bump(loose, data)])
    if sys.argv[2] == "event":
        last.wait()
    else:
        cl.enqueue_copy(queue, np.empty_like(ones), data, wait_for=[last], is_blocking=True)
    os._exit(0)


def far_overtaking():
    loose = cl.CommandQueue(context, properties=OUT_OF_ORDER)
    never, held = cl.UserEvent(context), filled()
    for _ in range(40):
        bump(loose, held, wait_for=[never])
    bump(loose, filled()).wait()
    os._exit(0)


def refused_statuses():
    gate = cl.UserEvent(context)

    def set_status(status):
        print(opencl.clSetUserEventStatus(c_void_p(gate.int_ptr), status))

    bump(queue, filled(), wait_for=[gate])
    set_status(cl.command_execution_status.RUNNING)
    bump(cl.CommandQueue(context), filled()).wait()
    set_status(cl.command_execution_status.COMPLETE)
    queue.finish()
    set_status(-1)


def empty_launch():
    loose = cl.CommandQueue(context, properties=OUT_OF_ORDER)
    gate = cl.UserEvent(context)
    held = bump(loose, filled(), wait_for=[gate])
    data = filled()
    cl.Kernel(program, "bump")(loose, (N, 0), None, data).wait()
    gate.set_status(cl.command_execution_status.COMPLETE)
    held.wait()


def queue_properties():
    key, array_key = 0x1093, 0x1098  # CL_QUEUE_PROPERTIES and CL_QUEUE_PROPERTIES_ARRAY
    opencl.clCreateCommandQueueWithProperties.restype = c_void_p
    owners = c_void_p(context.int_ptr), c_void_p(context.devices[0].int_ptr)
    for given in None, (c_uint64 * 1)(0), (c_uint64 * 3)(key, OUT_OF_ORDER, 0):
        made = c_void_p(opencl.clCreateCommandQueueWithProperties(*owners, given, None))
        size, found = c_size_t(), (c_uint64 * 4)()
        assert opencl.clGetCommandQueueInfo(made, array_key, c_size_t(0), None, byref(size)) == 0
        assert opencl.clGetCommandQueueInfo(made, array_key, size, found, None) == 0
        print(found[: size.value // 8], opencl.clGetCommandQueueInfo(made, array_key, c_size_t(8), found, None))
    one_kernel()


def sub_buffers():
    parent = buffer(4 * BYTES)
    cl.enqueue_copy(queue, parent.get_sub_region(0, BYTES, FLAGS.READ_ONLY), ones)
    bump(queue, parent.get_sub_region(0, BYTES))
    cl.enqueue_copy(queue, parent.get_sub_region(BYTES, BYTES), ones)
    cl.enqueue_copy(queue, np.empty(2 * N, np.float32), parent.get_sub_region(0, 2 * BYTES))


def moves():
    def on_host():
        return cl.Buffer(context, FLAGS.READ_WRITE | FLAGS.USE_HOST_PTR, hostbuf=ones.copy())

    def map_and_unmap(data, flags, count=N):
        cl.enqueue_map_buffer(queue, data, flags, 0, (count,), np.float32)[0].base.release(queue)

    first, second = on_host(), on_host()
    match sys.argv[2]:
        case "migrate-both-twice":
            cl.enqueue_migrate_mem_objects(queue, [first, second])
            cl.enqueue_migrate_mem_objects(queue, [first, second])
        case "migrate-home":
            cl.enqueue_migrate_mem_objects(queue, [first], cl.mem_migration_flags.HOST)
        case "map-to-read":
            map_and_unmap(first, cl.map_flags.READ)
        case "map-to-write":
            map_and_unmap(first, cl.map_flags.WRITE)
        case "map-a-part":
            map_and_unmap(first, cl.map_flags.WRITE, N // 4)
        case "map-an-empty-one":
            first = buffer()
            map_and_unmap(first, cl.map_flags.WRITE)
    program.twice(queue, (16, 16), (4, 2), first, second).wait()


def builds():
    print(repr(program.get_build_info(context.devices[0], cl.program_build_info.OPTIONS)))
    one_kernel()


def binaries():
    """The second build finds the first in the cache, so all that is slow comes with the question."""
    source = "".join(f"kernel void k{i}(global int* a) {{ a[get_global_id(0)] *= {i}; }}" for i in range(4))
    for _ in range(2):
        built = cl.Program(context, source).build()
    start = time.monotonic()
    built.get_info(cl.program_info.BINARY_SIZES)
    print(time.monotonic() - start)
    one_kernel()


def binaries_of_another():
    first = cl.Program(context, "kernel void first(global int* a) { a[0] = 1; }").build()
    cl.Program(context, "kernel void second(global int* a) { a[0] = 2; }").build()
    first.get_info(cl.program_info.BINARY_SIZES)
    one_kernel()


def hang():
    bump(queue, filled()).wait()
    print("waiting", flush=True)
    time.sleep(60)


def one_kernel():
    bump(queue, filled()).wait()


def idle():
    pass


globals()[sys.argv[1]]()
