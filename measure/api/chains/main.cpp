// hetsched-launch-chains: times chains of dependent kernels in batches, which a real run cannot do, on the first
// device. Each line of its input is `API KERNEL SIDE LAUNCHES BATCH REPEATS`, and gets a line with the result's
// checksum and the seconds of each repeat. API is opencl or vulkan. KERNEL is heat (Jacobi steps) or paths (Floyd and
// Warshall's).
#include <CL/cl.h>

#include <chrono>
#include <iostream>
#include <map>

#include "heat_shader.h"
#include "measure/api/vulkan/vulkan_queue.hpp"
#include "paths_shader.h"

namespace hetsched::api {
namespace {

constexpr std::size_t group_side = 16;
constexpr int filling_step = -1;

// The same work as heat.comp and paths.comp. It is in integers, so that all results must be equal.
constexpr const char* chain_source = R"(
#define START uint n = get_global_size(0), x = get_global_id(0), y = get_global_id(1), own = y * n + x; \
  if (step < 0) { cells[own] = cells[n * n + own] = own * 2654435761u >> 8; return; }
kernel void heat(global uint* cells, int step) {
  START
  uint from = (step & 1) * n * n;
  cells[n * n - from + own] = (cells[from + own - (x > 0)] + cells[from + own + (x < n - 1)] +
                               cells[from + own - n * (y > 0)] + cells[from + own + n * (y < n - 1)]) / 4;
}
kernel void paths(global uint* cells, int step) {
  START
  uint via = step % n, detour = cells[y * n + via] + cells[via * n + x];
  if (detour < cells[own]) cells[own] = detour;
})";

std::size_t bytes_of(std::size_t side) { return 2 * side * side * sizeof(std::uint32_t); }

void require_opencl(cl_int status) {
  if (status != CL_SUCCESS) throw std::runtime_error("an OpenCL call failed with " + std::to_string(status));
}

// Its driver, too, frees the objects when the process ends.
class OpenclChain {
 public:
  OpenclChain(const std::string& kernel, std::size_t side) : range_{side, side} {
    cl_platform_id platform = nullptr;
    cl_device_id device = nullptr;
    require_opencl(clGetPlatformIDs(1, &platform, nullptr));
    require_opencl(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
    static cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    const char* source = chain_source;
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    require_opencl(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
    queue_ = clCreateCommandQueue(context, device, 0, nullptr);
    cells_ = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes_of(side), nullptr, nullptr);
    kernel_ = clCreateKernel(program, kernel.c_str(), nullptr);
    require_opencl(clSetKernelArg(kernel_, 0, sizeof(cl_mem), static_cast<const void*>(&cells_)));
  }

  void record_series(int count, int argument, int increase) {
    constexpr std::array group{group_side, group_side};
    for (int i = 0; i < count; ++i, argument += increase) {
      require_opencl(clSetKernelArg(kernel_, 1, sizeof argument, &argument));
      require_opencl(
          clEnqueueNDRangeKernel(queue_, kernel_, 2, nullptr, range_.data(), group.data(), 0, nullptr, nullptr));
    }
  }
  void submit() { require_opencl(clFlush(queue_)); }
  void wait() { require_opencl(clFinish(queue_)); }

  std::vector<std::uint32_t> read_buffer() {
    std::vector<std::uint32_t> words(bytes_of(range_[0]) / sizeof(std::uint32_t));
    require_opencl(
        clEnqueueReadBuffer(queue_, cells_, CL_TRUE, 0, bytes_of(range_[0]), words.data(), 0, nullptr, nullptr));
    return words;
  }

 private:
  std::array<std::size_t, 2> range_;
  cl_command_queue queue_ = nullptr;
  cl_mem cells_ = nullptr;
  cl_kernel kernel_ = nullptr;
};

struct Chain {
  std::string api;
  std::string kernel;
  std::uint32_t side = 0;
  int launches = 0;
  int batch = 0;
  int repeats = 0;
};

// The first tenth of the repeats, and one more, only warm up.
template <class Queue>
void time_repeats(Queue& queue, const Chain& chain) {
  const auto run = [&](int first, int count) {
    queue.record_series(count, first, 1);
    queue.submit();
    queue.wait();
  };
  std::vector<Seconds> times;
  for (int repeat = -1 - chain.repeats / 10; repeat < chain.repeats; ++repeat) {
    if (chain.launches > 1 || repeat < 0) run(filling_step, 1);
    const auto start = std::chrono::steady_clock::now();
    for (int done = 0; done < chain.launches; done += chain.batch)
      run(done, std::min(chain.batch, chain.launches - done));
    if (repeat >= 0) times.push_back(std::chrono::duration<Seconds>(std::chrono::steady_clock::now() - start).count());
  }
  std::uint64_t checksum = 0;
  for (const std::uint32_t word : queue.read_buffer()) checksum = checksum * 1'000'003 + word;
  std::cout << checksum;
  for (const Seconds time : times) std::cout << ' ' << time;
  std::cout << '\n';
}

VkPhysicalDevice first_vulkan_device() {
  static const std::vector<VkPhysicalDevice> devices = vulkan_devices();
  if (devices.empty()) throw std::runtime_error("there is no Vulkan device");
  return devices.front();
}

void time_chains() {
  std::map<std::pair<std::string, std::uint32_t>, OpenclChain> opencl;
  std::map<std::pair<std::string, std::uint32_t>, VulkanQueue> vulkan;
  for (Chain chain; !(std::cin >> std::ws).eof();) {
    std::cin >> chain.api >> chain.kernel >> chain.side >> chain.launches >> chain.batch >> chain.repeats;
    constexpr std::uint32_t largest_side = 16384;
    if (!std::cin || (chain.api != "opencl" && chain.api != "vulkan") ||
        (chain.kernel != "heat" && chain.kernel != "paths") || chain.side == 0 || chain.side > largest_side ||
        chain.side % group_side != 0 || std::min({chain.launches, chain.batch, chain.repeats}) < 1) {
      throw std::runtime_error(
          "a line is: opencl or vulkan, heat or paths, a side that is a multiple of 16, launches, batch, repeats");
    }
    const std::pair key(chain.kernel, chain.side);
    if (chain.api == "opencl") {
      time_repeats(opencl.try_emplace(key, chain.kernel, chain.side).first->second, chain);
      continue;
    }
    using Code = std::span<const std::uint32_t>;
    const Shader shader{chain.kernel == "heat" ? Code(heat_shader) : Code(paths_shader), bytes_of(chain.side),
                        static_cast<std::uint32_t>(chain.side / group_side)};
    time_repeats(vulkan.try_emplace(key, first_vulkan_device(), shader).first->second, chain);
  }
}

}  // namespace
}  // namespace hetsched::api

int main() try { hetsched::api::time_chains(); } catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
