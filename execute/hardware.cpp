#include "execute/hardware.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include "execute/opencl.hpp"
#include "models/device_type.hpp"
#include "support/text.hpp"

namespace hetsched {

struct Hardware::Slot {
  cl_device_id id = nullptr;
  std::unique_ptr<opencl::Session> session;
  std::optional<bool> works_in_place;
  bool has_sought_meter = false;
  std::optional<EnergyMeter> meter;
};

namespace {

// Zero for a property that the device is too old to know.
template <class T>
T device_property(cl_device_id id, cl_device_info name) {
  T value{};
  clGetDeviceInfo(id, name, sizeof value, &value, nullptr);
  return value;
}

std::string device_text(cl_device_id id, cl_device_info name) {
  return std::string(trim(device_property<std::array<char, 1024>>(id, name).data()));
}

FoundDevice describe_device(cl_device_id id) {
  const auto svm = device_property<cl_device_svm_capabilities>(id, CL_DEVICE_SVM_CAPABILITIES);
  const auto units = device_property<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS);
  const std::string name = device_text(id, CL_DEVICE_NAME);
  return {.product = fmt::format("{} ({})", name, counted(units, "compute unit")),
          .driver = device_text(id, CL_DRIVER_VERSION),
          .type = device_type_name(name),
          .is_cpu = (device_property<cl_device_type>(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0,
          .shares_host_memory = device_property<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE,
          .compute_units = units,
          .memory = device_property<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
          .largest_buffer = device_property<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
          .coarse_svm = (svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER) != 0,
          .fine_svm = (svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) != 0,
          .svm_atomics = (svm & CL_DEVICE_SVM_ATOMICS) != 0,
          .uuid = device_property<decltype(FoundDevice::uuid)>(id, CL_DEVICE_UUID_KHR)};
}

std::vector<cl_device_id> all_device_ids() {
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
  std::vector<cl_platform_id> platforms(count);
  clGetPlatformIDs(count, platforms.data(), nullptr);
  std::vector<cl_device_id> ids;
  for (cl_platform_id platform : platforms) {
    if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) continue;
    ids.resize(ids.size() + count);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids.data() + ids.size() - count, nullptr);
  }
  return ids;
}

// With a worker on every processor, PoCL fights the host thread and its own sibling hyperthreads, and its times
// stop repeating. A user's own setting stands.
void leave_cores_to_the_host() {
  if (std::getenv("POCL_CPU_MAX_CU_COUNT") != nullptr || std::getenv("POCL_MAX_PTHREAD_COUNT") != nullptr) return;
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  const std::string workers = std::to_string(std::max(1, CPU_COUNT(&allowed) / 2));
  setenv("POCL_CPU_MAX_CU_COUNT", workers.c_str(), 0);
  setenv("POCL_MAX_PTHREAD_COUNT", workers.c_str(), 0);  // its name before PoCL 4
}

// PoCL 5 aborts if two of its devices run one build of a kernel at once, over different ranges. So each gets its own
// builds. PoCL 3 is safe, and sharing saves it much compiling.
std::string own_options(const std::vector<FoundDevice>& devices, std::size_t position) {
  const bool is_further_cpu = position > 0 && devices[position - 1].is_cpu;
  if (!is_further_cpu || devices[position].driver.starts_with("3.")) return "";
  return fmt::format(" -DHETSCHED_DEVICE={}", position);
}

// OpenCL lets a driver cache a CL_MEM_USE_HOST_PTR buffer. Some do so unless it starts on a page, so this one is no
// better aligned than those of a run.
bool writes_reach_the_host(const opencl::Session& session) {
  constexpr Bytes size = 256;
  constexpr std::byte pattern{1};
  const std::shared_ptr<std::byte> page = pageable_memory(2 * size);
  const std::span host(page.get() + size, size);
  std::ranges::fill(host, std::byte{0});
  const opencl::Mem buffer = session.buffer(size, CL_MEM_USE_HOST_PTR, host.data());
  opencl::check(
      clEnqueueFillBuffer(session.uploads(), buffer.get(), &pattern, sizeof pattern, 0, size, 0, nullptr, nullptr),
      "trying host memory");
  opencl::check(clFinish(session.uploads()), "trying host memory");
  return std::ranges::count(host, pattern) == std::ssize(host);
}

}  // namespace

Hardware::Hardware() {
  leave_cores_to_the_host();
  std::vector<std::pair<FoundDevice, cl_device_id>> found;
  for (cl_device_id id : all_device_ids()) found.emplace_back(describe_device(id), id);
  if (found.empty()) {
    throw RunError(
        "no OpenCL device was found. Install your GPU's OpenCL driver, or PoCL for the processor "
        "(apt-get install pocl-opencl-icd); `clinfo -l` lists what is visible. Simulation needs no device");
  }
  std::ranges::stable_sort(found, std::greater(), [](const auto& one) {
    return std::tuple(!one.first.is_cpu, one.first.compute_units, one.first.product);
  });
  for (auto& [device, id] : found) {
    const std::string stem = device.type;
    const auto clashes = [&, &own = device](const FoundDevice& other) {
      return other.type == own.type && other.product != own.product;
    };
    for (int variant = 2; std::ranges::any_of(devices_, clashes); ++variant)
      device.type = fmt::format("{}-{}", stem, variant);
    devices_.push_back(device);
    slots_.push_back({id});
  }
}

Hardware::~Hardware() = default;

opencl::Session& Hardware::session(std::size_t device) {
  Slot& slot = slots_[device];
  if (!slot.session)
    slot.session = std::make_unique<opencl::Session>(slot.id, devices_[device], own_options(devices_, device));
  return *slot.session;
}

bool Hardware::works_in_place(std::size_t device) {
  std::optional<bool>& known = slots_[device].works_in_place;
  if (!known) known = devices_[device].shares_host_memory && writes_reach_the_host(session(device));
  return *known;
}

const EnergyMeter* Hardware::meter(const FoundDevice& device) {
  const auto position = static_cast<std::size_t>(&device - devices_.data());
  Slot& slot = slots_[position];
  const bool shares_processor = device.is_cpu && position > 0 && devices_[position - 1].is_cpu;
  if (!std::exchange(slot.has_sought_meter, true) && !shares_processor) {
    session(position);  // an open context raises the power at rest
    slot.meter = EnergyMeter::open(device);
  }
  return slot.meter ? &*slot.meter : nullptr;
}

IdVector<DeviceId, std::size_t> Hardware::match(const Platform& platform) {
  IdVector<DeviceId, std::size_t> matched;
  for (const Device& device : platform.devices) {
    std::size_t at = 0;
    while (at < devices_.size() && (devices_[at].type != device.type || std::ranges::count(matched, at) > 0)) ++at;
    if (at == devices_.size()) {
      std::vector<std::string> types(devices_.size());
      std::ranges::transform(devices_, types.begin(), &FoundDevice::type);
      throw InputError(platform.origin, 0,
                       fmt::format("device {} of type {} is not on this computer, which has: {}. "
                                   "`hetsched calibrate` writes this computer's platform",
                                   quote(device.name), quote(device.type), fmt::join(types, ", ")));
    }
    if (!device.link && !works_in_place(at)) {
      throw InputError(
          platform.origin, 0,
          fmt::format("device {} has no link, but cannot work in host memory: its driver keeps copies of buffers. "
                      "Give it a link, as `hetsched calibrate` does",
                      quote(device.name)));
    }
    matched.add(at);
  }
  return matched;
}

Warnings Hardware::differences(const Platform& platform) {
  Warnings warnings;
  const auto matched = match(platform);
  for (const DeviceId id : platform.devices.ids()) {
    const Device& device = platform.devices[id];
    const auto compare = [&](std::string_view what, const std::string& then, const std::string& now) {
      if (then.empty() || then == now) return;
      warnings.push_back(fmt::format("{} was calibrated with the {} {}, but this computer has {}; calibrate again",
                                     quote(device.name), what, json_string(then), json_string(now)));
    };
    compare("device", device.source.device, devices_[matched[id]].product);
    compare("driver", device.source.driver, devices_[matched[id]].driver);
  }
  return warnings;
}

std::vector<std::shared_ptr<std::byte>> Hardware::pinned(std::span<const Bytes> sizes) {
  const FoundDevice& first = devices_.front();
  const Bytes limit = first.shares_host_memory ? std::numeric_limits<Bytes>::max() : first.largest_buffer;
  std::vector<std::shared_ptr<std::byte>> places;
  for (std::size_t number = 0; places.size() < sizes.size(); ++number) {
    std::size_t end = places.size();
    Bytes needed = sizes[end++];
    while (end < sizes.size() && needed + sizes[end] <= limit) needed += sizes[end++];

    if (number == pinned_.size()) pinned_.emplace_back();
    PinnedBlock& block = pinned_[number];
    if (needed > block.size || block.memory.use_count() != 1) {
      block.memory.reset();
      block.size = std::max(needed, std::min(needed + needed / 4 + 1, limit));
      block.memory = pin(block.size);
    }
    for (std::byte* next = block.memory.get(); places.size() < end; next += sizes[places.size() - 1]) {
      places.emplace_back(block.memory, next);
    }
  }
  return places;
}

std::shared_ptr<std::byte> Hardware::pin(Bytes size) {
  if (devices_.front().shares_host_memory) return pageable_memory(size);
  const opencl::Session& owner = session(0);
  const std::shared_ptr<_cl_mem> block = owner.buffer(size, CL_MEM_ALLOC_HOST_PTR);
  cl_int status = 0;
  void* mapped = clEnqueueMapBuffer(owner.uploads(), block.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size, 0,
                                    nullptr, nullptr, &status);
  opencl::check(status, "pinning host memory");
  return {static_cast<std::byte*>(mapped), [block, queue = owner.uploads()](std::byte* memory) {
            clEnqueueUnmapMemObject(queue, block.get(), memory, 0, nullptr, nullptr);
            clFinish(queue);
          }};
}

double usable_host_memory() {
  return static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE)) / 3;
}

std::shared_ptr<std::byte> pageable_memory(Bytes size) {
  static constexpr std::align_val_t page{4096};
  return {static_cast<std::byte*>(::operator new(size, page)),
          [](std::byte* memory) { ::operator delete(memory, page); }};
}

}  // namespace hetsched
