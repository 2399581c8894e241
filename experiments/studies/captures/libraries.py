"""Small programs on other people's OpenCL libraries. They use the first device.

Usage: libraries.py PROGRAM SIDE
"""

import os
import sys
from importlib import import_module
from typing import Any

np = import_module("numpy")
SIDE = int(sys.argv[2])
random = np.random.default_rng(1)


def opencv() -> tuple[Any, Any]:
    cv2 = import_module("cv2")
    if not cv2.ocl.useOpenCL():
        sys.exit("OpenCV finds no OpenCL device")
    return cv2, cv2.UMat(random.integers(0, 255, (SIDE, SIDE, 3), dtype=np.uint8))


def opencv_edges() -> None:
    cv2, image = opencv()
    blurred = cv2.GaussianBlur(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), (5, 5), 1.2)
    print(cv2.Sobel(blurred, cv2.CV_32F, 1, 0).get().sum(), cv2.equalizeHist(blurred).get().sum())


def opencv_warp() -> None:
    cv2, image = opencv()
    size = (SIDE * 3 // 4, SIDE // 2)
    turned = cv2.warpAffine(cv2.resize(image, size), cv2.getRotationMatrix2D((100, 50), 20, 1), size)
    print(cv2.mean(turned), cv2.erode(turned, np.ones((3, 3), np.uint8)).get().sum())


def opencv_canny() -> None:
    cv2, image = opencv()
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    print(cv2.Canny(grey, 50, 150).get().sum(), cv2.integral(grey).get().sum())


def opencv_blend() -> None:
    cv2, image = opencv()
    mixed = cv2.addWeighted(image, 0.3, cv2.flip(image, 1), 0.7, 0)
    print(cv2.threshold(cv2.cvtColor(mixed, cv2.COLOR_BGR2HSV), 100, 255, cv2.THRESH_TOZERO)[1].get().sum())


def opencv_denoise() -> None:
    cv2, image = opencv()
    smooth = cv2.bilateralFilter(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), 9, 40, 3)
    print(cv2.pyrUp(cv2.medianBlur(smooth, 5)).get().sum())


def silx_median() -> None:
    image = random.random((SIDE, SIDE), dtype=np.float32)
    print(import_module("silx.opencl.medfilt").MedianFilter2D(image.shape, kernel_size=3).medfilt2d(image).sum())
    print(import_module("silx.opencl.statistics").Statistics(template=image)(image))


def silx_backprojection() -> None:
    sinogram = random.random((SIDE, SIDE), dtype=np.float32)
    print(import_module("silx.opencl.backprojection").Backprojection(sinogram.shape).backprojection(sinogram).sum())


def pyfai() -> None:
    geometry = {"dist": 0.1, "poni1": 0.005, "poni2": 0.005, "pixel1": 1e-4, "pixel2": 1e-4, "wavelength": 1e-10}
    integrator = import_module("pyFAI.azimuthalIntegrator").AzimuthalIntegrator(**geometry)
    image = random.random((SIDE, SIDE), dtype=np.float32)
    # Given no variance, its kernel reads that buffer unwritten, and the errors that it returns do not repeat.
    print(integrator.integrate1d(image, 100, variance=image, method=("bbox", "csr", "opencl")).intensity.sum())


def reikna() -> None:
    thread = import_module("reikna.cluda").ocl_api().Thread.create()
    values = random.random((SIDE, SIDE)).astype(np.complex64)
    given = thread.to_device(values)
    spectrum, product = thread.empty_like(given), thread.empty_like(given)
    import_module("reikna.fft").FFT(values).compile(thread)(spectrum, given)
    import_module("reikna.linalg").MatrixMul(values, values).compile(thread)(product, spectrum, given)
    print(product.get().sum())


def pygpu() -> None:
    gpu = import_module("pygpu")
    arrays = import_module("pygpu._array").ndgpuarray
    values = gpu.array(random.random((SIDE, SIDE), dtype=np.float32), context=gpu.init("opencl0:0"), cls=arrays)
    print(np.asarray(values * values + values.T).sum())


def pyopencl_sort() -> None:
    cl, arrays = import_module("pyopencl"), import_module("pyopencl.array")
    queue = cl.CommandQueue(cl.create_some_context(interactive=False))
    keys = arrays.to_device(queue, random.integers(0, 256, SIDE * SIDE, np.int32))
    sort = import_module("pyopencl.algorithm").RadixSort(queue.context, "int *keys", "keys[i]", ["keys"])
    (ordered,), _ = sort(keys, key_bits=8)
    print(arrays.cumsum(ordered).get()[-1])


def tinygrad_tensors(*shapes: tuple[int, ...]) -> list[Any]:
    # It would otherwise probe its other drivers, and start a process for each core to generate kernels.
    os.environ.update(DEV="CL", PARALLEL="0")
    tensor = import_module("tinygrad").Tensor
    return [tensor(random.random(shape, dtype=np.float32) - 0.5) for shape in shapes]


def tinygrad_convolutions() -> None:
    image, first, second = tinygrad_tensors((1, 3, SIDE, SIDE), (16, 3, 3, 3), (32, 16, 3, 3))
    features = image.conv2d(first, padding=1).relu().max_pool2d().conv2d(second, padding=1).relu().max_pool2d()
    print(features.numpy().sum())


def tinygrad_attention() -> None:
    queries, keys, values = tinygrad_tensors(*[(1, 4, SIDE, 64)] * 3)
    print(queries.scaled_dot_product_attention(keys, values).layernorm().numpy().std())


def gputools_filters() -> None:
    tools = import_module("gputools")
    image = tools.OCLArray.from_array(random.random((SIDE, SIDE), dtype=np.float32))
    smooth = tools.gaussian_filter(image, sigma=3)
    background = tools.max_filter(tools.min_filter(smooth, size=15), size=15)
    print(smooth.get().sum(), background.get().sum())


def gputools_denoise() -> None:
    image = random.random((SIDE, SIDE), dtype=np.float32)
    despeckled = import_module("gputools.convolve").median_filter(image, size=3)
    print(import_module("gputools.denoise").bilateral2(despeckled, 2, 0.3).sum())


def sasmodels() -> None:
    if not import_module("sasmodels.kernelcl").use_opencl():
        sys.exit("sasmodels finds no OpenCL device")
    # Only on a GPU does it call sincos. This model never would, so it runs the same code on every device.
    model = import_module("sasmodels.core").load_model("lamellar_stack_caille")
    axis = np.linspace(-0.3, 0.3, SIDE)
    detector = model.make_kernel([q.ravel() for q in np.meshgrid(axis, axis)])
    for spacing in 200, 400:
        print(import_module("sasmodels.direct_model").call_kernel(detector, {"d_spacing": spacing, "Nlayers": 8}).sum())


globals()[sys.argv[1]]()
