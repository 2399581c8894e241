"""OpenCL programs for the tests of captures. The first argument names one."""

import sys
import tempfile
import threading
import warnings
from ctypes import CDLL, byref, c_int, c_size_t, c_void_p
from pathlib import Path

import numpy as np
import pyopencl as cl

SOURCE = """
kernel void twice(global float* in, global float* out) { out[get_global_id(0)] = 2 * in[get_global_id(0)]; }
kernel void bump(global float* data) { data[get_global_id(0)] += 1; }
kernel void zero(global float* data) { data[get_global_id(0)] = 0; }
kernel void sly(const global float* data) { ((global float*)data)[get_global_id(0)] = 7; }
kernel void turn(global float* a, global float* b, global float* unused, local float* room, float4 by,
                 global int* count) {
  room[get_local_id(0)] = a[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  b[get_global_id(0)] = room[get_local_size(0) - 1 - get_local_id(0)] * by.z;
  atomic_inc(count);
}
kernel void shift(read_only image2d_t in, sampler_t how, write_only image2d_t out) {
  int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(out, at, read_imagef(in, how, at + (int2)(1, 0)));
}
kernel void by_group(global float* out) { out[get_group_id(0) * get_local_size(0) + get_local_id(0)] += 1; }
kernel void turn_over(global float* in, global float* out) {
  out[get_global_id(0) * get_num_groups(1) * get_local_size(1) + get_global_id(1)] +=
      in[get_global_id(1) * get_global_size(0) + get_global_id(0)] + get_work_dim() + get_global_id(2);
}
kernel void strided(global float* data, int count) {
  for (int i = get_global_id(0) - get_global_offset(0); i < count; i += get_global_size(0)) data[i] += 1;
}
kernel void larger(global float* in, global float* out) {
  out[get_global_id(0)] = fmax(in[get_global_id(0)], in[(get_global_id(0) + 1) % get_global_size(0)]);
}
kernel void move(global float* data, int from, int to) { data[to + get_global_id(0)] = data[from + get_global_id(0)]; }
kernel void count(global float* in, global int* total) { if (in[get_global_id(0)] > 9) atomic_inc(total); }
kernel void scatter(global int* to, global float* out) { out[to[get_global_id(0)]] = get_global_id(0); }
kernel void where(global ulong* out) { out[0] = (ulong)out; }
kernel void follow(global ulong* table, global float* out) { out[0] = *(global float*)table[0]; }
"""
N = 256
BYTES = 4 * N
FLAGS = cl.mem_flags

warnings.simplefilter("ignore")
context = cl.Context([next(p for p in cl.get_platforms() if "Portable" in p.name).get_devices()[0]])
queue = cl.CommandQueue(context)
ramp = np.arange(N, dtype=np.float32)


def build(source=SOURCE, options=(), within=context):
    return cl.Program(within, source).build(list(options), cache_dir=False)


def buffer(size=BYTES, flags=FLAGS.READ_WRITE):
    return cl.Buffer(context, flags, size)


def filled(values=ramp, flags=FLAGS.COPY_HOST_PTR, within=context):
    return cl.Buffer(within, flags, hostbuf=values.copy())


def read(data, count=N, on=queue):
    result = np.empty(count, np.float32)
    cl.enqueue_copy(on, result, data)
    return result


def arguments():
    program = build()
    data, count = filled(), filled(np.zeros(1, np.float32))
    by = np.array([1, 2, 3, 4], np.float32)
    program.turn(queue, (N // 2,), (16,), data, data, None, cl.LocalMemory(64), by, count, global_offset=(64,))
    # Drivers let a kernel write a read-only buffer, and a part of a write-only one.
    promised, partly = filled(flags=FLAGS.READ_ONLY | FLAGS.COPY_HOST_PTR), buffer(flags=FLAGS.WRITE_ONLY)
    program.bump(queue, (N,), None, promised)
    cl.enqueue_copy(queue, partly, ramp)
    program.twice(queue, (N // 2,), None, promised, partly)
    program.sly(queue, (8,), None, data)
    program.bump(queue, (N,), None, data)
    for result, size in (data, N), (count, 1), (partly, N):
        read(result, size)


def copies():
    program = build()
    first, second, host = filled(), buffer(), np.zeros(N, np.float32)
    cl.enqueue_fill_buffer(queue, second, np.float32(3), 0, BYTES)
    cl.enqueue_copy(queue, second, ramp[:16], dst_offset=64, is_blocking=False)
    cl.enqueue_copy(queue, second, first, byte_count=128, src_offset=32, dst_offset=512)
    box = {"region": (16, 3, 2), "buffer_origin": (8, 1, 0), "buffer_pitches": (64, 512)}
    cl.enqueue_copy(queue, second, ramp, host_origin=(4, 0, 1), host_pitches=(32, 128), **box)
    pitches = {"src_pitches": (64,), "dst_pitches": (32,)}
    cl.enqueue_copy(queue, first, second, src_origin=(0, 2), dst_origin=(4, 1), region=(8, 4), **pitches)
    program.bump(queue, (N,), None, first)
    cl.enqueue_copy(queue, host, second, host_origin=(0, 1, 0), host_pitches=(20, 100), **box)
    # Through one piece of host memory, with no wait until the end.
    events = [cl.enqueue_copy(queue, host, first, is_blocking=False)]
    events.append(cl.enqueue_copy(queue, second, host, is_blocking=False))
    program.bump(queue, (N,), None, second)
    events.append(cl.enqueue_copy(queue, host, second, is_blocking=False))
    queue.finish()
    # The host makes its data only after it has given the command.
    gate = cl.UserEvent(context)
    events.append(cl.enqueue_copy(queue, first, host, is_blocking=False, wait_for=[gate]))
    host[:] = 5
    gate.set_status(cl.command_execution_status.COMPLETE)
    program.bump(queue, (N,), None, first)
    read(first)


def maps():
    program = build()

    def mapped(data, flags, offset=0, count=N):
        return cl.enqueue_map_buffer(queue, data, flags, offset, (count,), np.float32)[0]

    pinned, used, moved = buffer(flags=FLAGS.ALLOC_HOST_PTR), filled(flags=FLAGS.USE_HOST_PTR), filled()
    for data, offset, count in (pinned, 0, N), (used, 256, 16):
        values = mapped(data, cl.map_flags.WRITE, offset, count)
        values[:] = 9
        values.base.release(queue)
    cl.enqueue_migrate_mem_objects(queue, [moved])
    for data in pinned, used, moved:
        program.bump(queue, (N,), None, data)
        mapped(data, cl.map_flags.READ).base.release(queue)
    queue.finish()


def sub_buffers():
    program = build()
    parent = filled(np.arange(4 * N, dtype=np.float32))
    parts = [parent.get_sub_region(n * BYTES, BYTES) for n in range(4)]
    program.twice(queue, (N,), None, parts[0], parts[1])
    program.bump(queue, (4 * N,), None, parent)
    program.twice(queue, (N,), None, parent, parts[3])
    program.bump(queue, (2 * N,), None, parent.get_sub_region(BYTES, 2 * BYTES))
    read(parts[2])
    read(parent, 4 * N)


def images():
    form = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT)
    first = cl.Image(context, FLAGS.READ_ONLY | FLAGS.COPY_HOST_PTR, form, (6, 8), (128,), ramp)
    second, third = (cl.Image(context, FLAGS.READ_WRITE, form, shape=(6, 8)) for _ in range(2))
    cl.enqueue_copy(queue, first, ramp, origin=(1, 2), region=(2, 3))
    how = cl.Sampler(context, False, cl.addressing_mode.CLAMP_TO_EDGE, cl.filter_mode.NEAREST)
    build().shift(queue, (6, 8), None, first, how, second)
    build().shift(queue, (6, 8), None, second, how, third)
    cl.enqueue_copy(queue, second, third, src_origin=(0, 1), dest_origin=(1, 0), region=(3, 3))
    cl.enqueue_fill_image(queue, second, np.array([1, 2, 3, 4], np.float32), (3, 3), (2, 2))
    cl.enqueue_copy(queue, np.empty_like(ramp), second, origin=(0, 0), region=(6, 8), pitches=(128,))
    data = buffer(4 * 64)
    cl.enqueue_copy(queue, data, second, offset=0, origin=(2, 2), region=(4, 4))
    read(data, 64)


def svm():
    program = build()
    coarse, fine = cl.csvm_empty(context, N, np.float32), cl.fsvm_empty(context, N, np.float32)
    with cl.SVM(coarse).map_rw(queue) as values:
        values[:] = ramp
    program.bump(queue, (N - 3,), None, cl.SVM(coarse[3:]))
    for value in 1, 2:
        fine[:] = value
        program.twice(queue, (N // 2,), None, cl.SVM(coarse), cl.SVM(fine)).wait()
    cl.enqueue_copy(queue, np.empty_like(ramp), cl.SVM(coarse))


def code():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "inner").mkdir()
        Path(folder, "inner/step.h").write_text('#pragma once\n#include "../all.h"\nconstant float rise = STEP;\n')
        Path(folder, "all.h").write_text('#ifndef ALL\n#define ALL\n#include "inner/step.h"\n#endif')
        source = '#include <all.h>\n/*\n#include "all.h"\n*/\n#define NAME "inner/step.h"\n#include NAME\n'
        source += "kernel void add(global float* a) { a[get_global_id(0)] += rise; }"
        included = build(source, ["-I", folder, "-DSTEP=4"])
    header = cl.Program(context, "float half_of(float x);")
    user = '#include "half.h"\nkernel void halve(global float* a) { a[0] = half_of(a[5]); }'
    parts = [cl.Program(context, user).compile(headers=[("half.h", header)])]
    parts.append(cl.Program(context, "float half_of(float x) { return x / 2; }").compile())
    data = filled()
    included.add(queue, (N,), None, data)
    cl.link_program(context, parts).halve(queue, (1,), None, data)
    read(data)


def contexts():
    binary = build().binaries

    def work():
        own = cl.Context(context.devices)
        on, data = cl.CommandQueue(own), filled(within=own)
        cl.Program(own, own.devices, binary).build().bump(on, (N,), None, data)
        read(data, on=on)

    work()
    worker = threading.Thread(target=work)
    worker.start()
    worker.join()


def unwritten():
    CDLL(None).mallopt(-6, 0x11)  # M_PERTURB: new memory does not hold zeros
    data = buffer()
    build().twice(queue, (N // 2,), None, filled(), data)
    build().bump(queue, (N // 2,), None, data)
    assert read(data)[N // 2 :].any()


def dependencies():
    program = build()
    shared, zeros, outputs = filled(), filled(np.zeros(N, np.float32)), [buffer() for _ in range(3)]
    program.twice(queue, (N,), None, shared, outputs[0])
    program.twice(queue, (N,), None, shared, outputs[1])
    program.zero(queue, (N,), None, zeros)
    program.twice(queue, (N,), None, zeros, outputs[2])
    for output in outputs:
        read(output)


def parts():
    program, size = build(), 8192
    places = np.arange(size, dtype=np.int32)
    first, second, total, to = buffer(4 * size), buffer(4 * size), filled(0 * ramp), filled(places)
    cl.enqueue_copy(queue, first, places.astype(np.float32))
    program.twice(queue, (size,), (64,), first, second)
    program.bump(queue, (size,), None, second)
    program.by_group(queue, (size,), (64,), second)
    program.turn_over(queue, (128, 64), (16, 4), first, second)
    program.strided(queue, (17 * 256, 1), (256, 1), second, np.int32(size), global_offset=(256, 0))
    program.count(queue, (size,), (64,), second, total)
    # Only the first tile counts anything, so no two collide.
    program.count(queue, (size,), (64,), filled(10 * (places < 64).astype(np.float32)), total)
    # Each tile reads one element of the next, and neither NaN nor zero there would change its result.
    falling = filled(np.ones(size, np.float32))
    program.larger(queue, (size,), (64,), falling, first)
    program.twice(queue, (size,), (64,), filled(places.astype(np.float32)), falling)
    for order in places, places[::-1].copy():
        cl.enqueue_copy(queue, to, order)
        program.scatter(queue, (size,), (64,), to, first)
        read(first, size)
    read(second, size)
    read(total)


def ranges():
    program, data, out = build(), buffer(4 * BYTES), buffer(4 * BYTES)
    for n in range(4):
        cl.enqueue_copy(queue, data, ramp, dst_offset=n * BYTES)
        program.twice(queue, (N,), None, data, out, global_offset=(n * N,))
    read(out, 4 * N)
    # One arena, of which no copy shows the parts. The third move writes zeros over zeros, and the fourth reads them.
    arena = filled(np.concatenate([ramp + 1, np.zeros(5 * N, np.float32)]))
    for source, target in (0, 1), (0, 3), (5, 2), (2, 1):
        program.move(queue, (N,), None, arena, np.int32(source * N), np.int32(target * N))
    read(arena, 6 * N)


def specialized():
    """For tests/driver_shim/newer_opencl.cpp, whose SPIR-V is a header and then source."""
    code = b"\x03\x02\x23\x07kernel void add(global float* a) { a[get_global_id(0)] += CONSTANT_7; }"
    program, data = cl.Program(context, code), filled()
    handle, value = c_void_p(program._get_prg().int_ptr), c_int(5)
    assert CDLL("libOpenCL.so.1").clSetProgramSpecializationConstant(handle, 7, c_size_t(4), byref(value)) == 0
    program.build().add(queue, (N,), None, data)
    assert read(data)[1] == 6


def piped():
    program, data = build(), filled()
    create = CDLL("libOpenCL.so.1").clCreatePipe
    create.restype = c_void_p
    pipe = cl.Buffer.from_int_ptr(create(c_void_p(context.int_ptr), c_size_t(0), 4, N, None, None))
    program.zero(queue, (N,), None, pipe)
    program.bump(queue, (N,), None, data)
    read(data)


def printing():
    data = filled()
    build('kernel void say(global float* a) { printf("hello\\n"); }').say(queue, (1,), None, data)
    read(data)


def varying():
    program, data, address = build(), filled(), buffer(8)
    program.bump(queue, (N,), None, data)
    read(data)
    program.where(queue, (1,), None, address)
    read(address, 2)


def five_kernels():
    data = filled()
    program = build()
    program.bump(queue, (N,), None, data)
    build("kernel void picky(global float* a) { a[0] = 1; }").picky(queue, (1,), None, data)
    build("kernel void wild(global float* a) { a[1L << 00] = 2; }").wild(queue, (1,), None, data)
    for size in N, N // 2:
        program.twice(queue, (size,), None, data, buffer())
    read(data)


def pointers():
    table, target, out = (cl.fsvm_empty(context, N, kind) for kind in (np.uint64, np.float32, np.float32))
    table[0], target[0] = target.ctypes.data, 3
    follow = build().follow
    follow(queue, (1,), None, cl.SVM(table), cl.SVM(out)).wait()
    assert out[0] == 3


def merged_in_large_groups():
    """Its buffers are large enough that freeing one unmaps it."""
    count = 1 << 21
    source = f"kernel void k(global float* a, global float* b) {{ int at = {count - 1} - 64 * get_global_id(0); "
    both = [filled(np.ones(count, np.float32)) for _ in range(2)]
    build(source + "a[at] += at; b[at] += at; }").k(queue, (count // 64,), (256,), *both)
    for data in both:
        read(data, count)


def save_binary():
    Path("kernels.bin").write_bytes(build().binaries[0])


def load_binary():
    data = filled()
    cl.Program(context, context.devices, [Path("kernels.bin").read_bytes()]).build().bump(queue, (N,), None, data)
    read(data)


def uploads():
    """The same megabytes, of the size given, as often as given."""
    values = np.random.default_rng(1).integers(0, 256, int(sys.argv[2]) << 20, np.uint8)
    data = buffer(values.size)
    for _ in range(int(sys.argv[3])):
        cl.enqueue_copy(queue, data, values)


def radix_sort():
    import pyopencl.array
    from pyopencl.algorithm import RadixSort

    keys = pyopencl.array.to_device(queue, np.random.default_rng(1).integers(0, 256, 5000, np.int32))
    sort = RadixSort(context, "int *keys", key_expr="keys[i]", sort_arg_names=["keys"])
    (done,), _ = sort(keys, key_bits=8)
    assert (np.diff((2 * done).get()) >= 0).all()


globals()[sys.argv[1]]()
