// Calls reach this library in two ways. Preloaded, its functions stand in for those of any loader, the CUDA toolkit's
// included. As an OpenCL layer, it also sees programs that look the functions up with dlsym.
#include "record/preload/driver.hpp"

#include <CL/cl_egl.h>
#include <CL/cl_gl.h>
#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <link.h>

#include <atomic>
#include <cstring>

// clang-format off
#define HETSCHED_INTERCEPTED(X) \
  X(clCreateCommandQueue) X(clCreateCommandQueueWithProperties) X(clGetCommandQueueInfo) \
  X(clCreateBuffer) X(clCreateBufferWithProperties) X(clCreateSubBuffer) X(clCreateImage) X(clCreateImage2D) \
  X(clCreateImage3D) X(clCreateImageWithProperties) X(clSVMAlloc) X(clSVMFree) \
  X(clBuildProgram) X(clCompileProgram) X(clLinkProgram) X(clCreateKernel) X(clCreateKernelsInProgram) \
  X(clCloneKernel) X(clSetKernelArg) X(clSetKernelArgSVMPointer) X(clSetKernelExecInfo) \
  X(clEnqueueNDRangeKernel) X(clEnqueueTask) X(clEnqueueMarker) X(clEnqueueMarkerWithWaitList) X(clEnqueueBarrier) \
  X(clEnqueueBarrierWithWaitList) X(clEnqueueWaitForEvents) X(clFinish) X(clWaitForEvents) X(clGetEventInfo) \
  X(clCreateUserEvent) X(clSetUserEventStatus) \
  X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clEnqueueCopyBuffer) X(clEnqueueFillBuffer) \
  X(clEnqueueReadBufferRect) X(clEnqueueWriteBufferRect) X(clEnqueueCopyBufferRect) \
  X(clEnqueueReadImage) X(clEnqueueWriteImage) X(clEnqueueCopyImage) X(clEnqueueFillImage) \
  X(clEnqueueCopyImageToBuffer) X(clEnqueueCopyBufferToImage) \
  X(clEnqueueMapBuffer) X(clEnqueueMapImage) X(clEnqueueUnmapMemObject) X(clEnqueueMigrateMemObjects) \
  X(clEnqueueSVMMemcpy) X(clEnqueueSVMMemFill) X(clEnqueueSVMMap) X(clEnqueueSVMUnmap) X(clEnqueueSVMMigrateMem) \
  X(clEnqueueSVMFree) X(clEnqueueNativeKernel) X(clEnqueueAcquireGLObjects) X(clEnqueueAcquireEGLObjectsKHR) \
  X(clGetExtensionFunctionAddress) X(clGetExtensionFunctionAddressForPlatform) \
  X(clCreateProgramWithSource) X(clCreateProgramWithIL) X(clCreateProgramWithBinary) \
  X(clCreateProgramWithBuiltInKernels) X(clSetEventCallback) X(clGetEventProfilingInfo) \
  X(clRetainCommandQueue) X(clReleaseCommandQueue) X(clSetMemObjectDestructorCallback) X(clReleaseMemObject) \
  X(clGetMemObjectInfo) X(clGetContextInfo) X(clGetProgramInfo) X(clCreateSampler) \
  X(clCreateSamplerWithProperties) X(clCreatePipe) X(clSetProgramSpecializationConstant) \
  X(clCreateContext) X(clCreateContextFromType) X(clRetainContext) X(clReleaseContext) X(clReleaseProgram) \
  X(clReleaseKernel)
#define HETSCHED_ONLY_CALLED(X) \
  X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetImageInfo) X(clGetSamplerInfo) X(clGetKernelInfo) \
  X(clGetKernelArgInfo) X(clRetainEvent) X(clReleaseEvent)
// clang-format on

namespace hetsched::recorder {
namespace {

// Set once a loader has taken this library as a layer. Going straight below it then keeps a call from being seen twice.
std::atomic<const cl_icd_dispatch*> layer_below{nullptr};

// RTLD_NEXT alone would miss a loader that came in with a plug-in or a Python module.
void* loader_library() {
  const char* path = nullptr;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
        if (std::strstr(library->dlpi_name, "/libOpenCL") == nullptr) return 0;
        *static_cast<const char**>(found) = library->dlpi_name;
        return 1;
      },
      static_cast<void*>(&path));
  return path != nullptr ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : RTLD_NEXT;
}

cl_icd_dispatch loader_functions() {
  void* library = loader_library();
  cl_icd_dispatch table{};
#define HETSCHED_LOOK_UP(name) table.name = reinterpret_cast<decltype(table.name)>(dlsym(library, #name));
  HETSCHED_INTERCEPTED(HETSCHED_LOOK_UP)
  HETSCHED_ONLY_CALLED(HETSCHED_LOOK_UP)
  return table;
}

// The loader fills the empty entries from the layer below.
cl_icd_dispatch intercepting_functions() {
  cl_icd_dispatch table{};
#define HETSCHED_OFFER(name) table.name = name;
  HETSCHED_INTERCEPTED(HETSCHED_OFFER)
  return table;
}

}  // namespace

const cl_icd_dispatch& driver() {
  if (const cl_icd_dispatch* below = layer_below.load()) return *below;
  static const cl_icd_dispatch loader = loader_functions();
  return loader;
}

extern "C" {

cl_int clGetLayerInfo(cl_layer_info key, std::size_t size, void* value, std::size_t* size_out) {
  constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (key != CL_LAYER_API_VERSION || (value != nullptr && size < sizeof version)) return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, &version, sizeof version);
  if (size_out != nullptr) *size_out = sizeof version;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* below, cl_uint* entries_out,
                   const cl_icd_dispatch** table_out) {
  static const cl_icd_dispatch table = intercepting_functions();
  constexpr cl_uint own_entries = sizeof table / sizeof(void*);
  // A second `hetsched record` around this one would otherwise stack the library on itself.
  const cl_icd_dispatch* none = nullptr;
  if (entries < own_entries || !layer_below.compare_exchange_strong(none, below)) return CL_INVALID_VALUE;
  *entries_out = own_entries;
  *table_out = &table;
  return CL_SUCCESS;
}

}  // extern "C"
}  // namespace hetsched::recorder
