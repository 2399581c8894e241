// Which devices can run each task of a Scenario, and why none can.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "models/kernel_code.hpp"
#include "models/scenario.hpp"
#include "models/scenario/device_names.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// All that decides a task's devices, coarse enough that few tasks differ.
struct Demands {
  std::vector<bool> types;
  DeviceId pin;
  bool on_host = false;  // or it would share the empty set with a kernel that fits no device
  bool coarse_svm = false;
  bool fine_svm = false;
  bool atomics = false;
  bool has_data = false;  // where some node is cut off from the first
  Bytes memory = 0;       // rounded up to a capacity that the platform has
  std::uint32_t area = 1;
  auto operator<=>(const Demands&) const = default;
};

enum class Obstacle : std::uint8_t { pin, time, area, network, svm, atomics, memory, none };

class DemandReader {
 public:
  explicit DemandReader(const Scenario& scenario) : scenario_(scenario), workload_(scenario.workload()) {
    for (const Device& device : scenario.platform().devices) {
      if (device.memory) capacities_.push_back(*device.memory);
    }
    std::ranges::sort(capacities_);
    has_svm_ = workload_.has_svm();
    has_cut_off_nodes_ = !std::ranges::all_of(scenario.topology().nodes(), &Node::reachable);
    pins_.resize(workload_.labels().size());
  }

  // Otherwise a task's Work alone decides.
  bool varies_by_task() const { return has_svm_ || has_cut_off_nodes_ || workload_.has_pins() || may_not_fit(); }

  void read(TaskId task, Demands& demands) {
    demands.types.resize(scenario_.topology().types().size());
    for (const DeviceTypeId type : scenario_.topology().types().ids()) {
      demands.types[type.index()] =
          workload_.work(task).kind != TaskKind::host && !std::isinf(scenario_.time(task, type));
    }
    demands.pin = pin_of(task);
    demands.on_host = workload_.work(task).kind == TaskKind::host;
    demands.has_data = has_cut_off_nodes_ && !workload_.accesses(task).empty();
    demands.coarse_svm = uses(task, Svm::coarse);
    demands.fine_svm = uses(task, Svm::fine);
    demands.atomics = workload_.work(task).persistent || (demands.fine_svm && workload_.work(task).atomics > 0);
    const KernelId kernel = workload_.work(task).kernel;
    demands.area = kernel ? workload_.kernels()[kernel].area : 1;
    if (capacities_.empty()) return;
    const Bytes least = scenario_.working_set(task, 1);
    const auto enough = std::ranges::lower_bound(capacities_, least);
    demands.memory = enough != capacities_.end() ? *enough : capacities_.back() + 1;
  }

  Obstacle obstacle(const Demands& demands, DeviceId id) const {
    const Device& device = scenario_.platform().devices[id];
    // A device that works in host memory needs no support to reach a shared buffer, unless it lists what it has.
    const bool reaches_all = !device.link && !device.svm.coarse && !device.svm.fine;
    if (demands.pin && demands.pin != id) return Obstacle::pin;
    if (!demands.types[scenario_.topology().type_of(id).index()]) return Obstacle::time;
    if (device.reconfigure && device.reconfigure->regions < demands.area) return Obstacle::area;
    if (demands.has_data && !scenario_.topology().nodes()[device.node].reachable) return Obstacle::network;
    if (demands.fine_svm && device.node != NodeId(0)) return Obstacle::svm;
    if (!reaches_all && ((demands.coarse_svm && !device.svm.coarse) || (demands.fine_svm && !device.svm.fine))) {
      return Obstacle::svm;
    }
    if (demands.atomics && !device.has_system_atomics()) return Obstacle::atomics;
    return device.memory && *device.memory < demands.memory ? Obstacle::memory : Obstacle::none;
  }

  std::string unsupported(const Demands& demands, DeviceId id) const {
    const Device& device = scenario_.platform().devices[id];
    if (demands.fine_svm && device.node != NodeId(0)) {
      return fmt::format("uses fine-grain SVM, which stays on the first node and so out of reach of {}",
                         quote(device.name));
    }
    const char* need = obstacle(demands, id) == Obstacle::atomics ? "needs system-wide atomics"
                       : demands.fine_svm && !device.svm.fine     ? "uses fine-grain SVM"
                                                                  : "uses coarse-grain SVM";
    return fmt::format("{}, which {} does not support", need, quote(device.name));
  }

  // Explains by the device that came nearest to running it.
  [[noreturn]] void refuse(TaskId task, const Demands& demands) const {
    const auto& devices = scenario_.platform().devices;
    const auto nearness = [&](DeviceId id) { return std::pair(obstacle(demands, id), devices[id].memory); };
    const DeviceId nearest = std::ranges::max(devices.ids(), {}, nearness);
    const std::string name = quote(devices[nearest].name);
    switch (obstacle(demands, nearest)) {
      case Obstacle::memory:
        fail(task, fmt::format("needs {} at once, but the largest device that could run it, {}, has {}",
                               format_bytes(static_cast<double>(scenario_.working_set(task, 1))), name,
                               format_bytes(static_cast<double>(*devices[nearest].memory))));
      case Obstacle::network:
        fail(task,
             fmt::format("uses buffers, but {} has no route to and from the first node, {}, where data starts and ends",
                         name, quote(scenario_.platform().nodes.front().name)));
      case Obstacle::area:
        fail(task, fmt::format("has a kernel with an area of {} regions, but {} has {}", demands.area, name,
                               devices[nearest].reconfigure->regions));
      case Obstacle::svm:
      case Obstacle::atomics:
        fail(task, unsupported(demands, nearest));
      default:
        fail(task, demands.pin ? fmt::format("is pinned to {}, but {}", name, why_no_time(task, nearest))
                               : "fits no device: " + why_no_time(task, {}));
    }
  }

  [[noreturn]] void refuse_gang(TaskId task) const {
    fail(task,
         fmt::format("holds {} devices at once, but only {} of the platform's {} can run it", workload_.work(task).gang,
                     scenario_.gang_devices(task).size(), scenario_.platform().devices.size()));
  }

 private:
  // False if the most buffers of any task, each as large as the largest, fit in every memory.
  bool may_not_fit() const {
    if (capacities_.empty()) return false;
    Bytes largest = 0;
    for (const Buffer& buffer : workload_.buffers()) largest = std::max(largest, buffer.size);
    std::size_t most = 1;
    for (const TaskId task : workload_.tasks()) most = std::max(most, workload_.accesses(task).size());
    return largest > capacities_.front() / most;
  }

  [[noreturn]] void fail(TaskId task, const std::string& cause) const {
    throw InputError(workload_.origin(), workload_.line(task),
                     fmt::format("task {} {}", quote(workload_.name(task)), cause));
  }

  // Empty unless the kernel's format keeps it from a device for which it might have a time.
  std::string why_no_code(const Work& work, DeviceId pin) const {
    const Platform& platform = scenario_.platform();
    for (const DeviceId id : platform.devices.ids()) {
      const Device& device = platform.devices[id];
      const auto is_its_type = [&](const TypeTime& time) { return workload_.labels()[time.type] == device.type; };
      if (!work.kernel || (pin && id != pin) || (!work.times.empty() && std::ranges::none_of(work.times, is_its_type)))
        continue;
      const Kernel& kernel = workload_.kernels()[work.kernel];
      if (code_speed(platform, device, kernel) > 0) continue;
      return fmt::format("its kernel {} is in the format {}, and no translator turns that into one that {} runs: {}",
                         quote(kernel.name), quote(kernel.format), quote(device.name), fmt::join(device.formats, ", "));
    }
    return {};
  }

  std::string why_no_time(TaskId task, DeviceId pin) const {
    const Work& work = workload_.work(task);
    if (std::string why = why_no_code(work, pin); !why.empty()) return why;
    std::vector<std::string> types;
    for (const std::string& type : scenario_.topology().types()) types.push_back(quote(type));
    if (pin) types = {quote(scenario_.platform().devices[pin].type)};
    std::vector<std::string> own;
    own.reserve(work.times.size());
    for (const TypeTime& time : work.times) own.push_back(quote(workload_.labels()[time.type]));
    if (!own.empty())
      return fmt::format("it has times for {}, not for {}", fmt::join(own, ", "), fmt::join(types, ", "));
    return fmt::format("it has no time, and platform {} has no {} for {}", quote(scenario_.platform().origin),
                       work.flops ? "model or `speed`" : "model of its kernel at a `problem_size`",
                       fmt::join(types, ", "));
  }

  bool uses(TaskId task, Svm svm) const {
    return has_svm_ && std::ranges::any_of(workload_.accesses(task), [&](const Access& access) {
             return workload_.buffers()[access.buffer].svm == svm;
           });
  }

  DeviceId pin_of(TaskId task) {
    const Platform& platform = scenario_.platform();
    LabelId label = workload_.pinned_to(task);
    if (!label && platform.as_recorded) label = workload_.work(task).recorded_on;
    if (!label || workload_.work(task).kind == TaskKind::host) return {};
    if (!names_) names_.emplace(platform);
    if (!pins_[label]) pins_[label] = names_->find(workload_.labels()[label]);
    if (pins_[label]) return pins_[label];
    fail(task, "is pinned to " + names_->why_unknown(workload_.labels()[label]));
  }

  const Scenario& scenario_;
  const Workload& workload_;
  std::vector<Bytes> capacities_;
  IdVector<LabelId, DeviceId> pins_;
  std::optional<DeviceNames> names_;
  bool has_svm_ = false;
  bool has_cut_off_nodes_ = false;
};

}  // namespace

void Scenario::find_device_sets() {
  DemandReader reader(*this);
  std::map<Demands, DeviceSetId> by_demands;
  std::map<std::vector<DeviceId>, DeviceSetId> by_devices;
  for (const DeviceSetId set : device_sets_.ids()) by_devices.emplace(device_sets_[set], set);
  Demands demands;
  std::set<DeviceTypeId> types_left_out;
  const auto look_up = [&](TaskId task, bool keeps_pin = true) {
    reader.read(task, demands);
    if (!keeps_pin) demands.pin = {};
    if (const auto known = by_demands.find(demands); known != by_demands.end()) return known->second;
    std::vector<DeviceId> devices;
    for (const DeviceId device : platform_->devices.ids()) {
      const Obstacle obstacle = reader.obstacle(demands, device);
      if (obstacle == Obstacle::none) devices.push_back(device);
      if (obstacle != Obstacle::svm && obstacle != Obstacle::atomics) continue;
      if (!types_left_out.insert(topology_.type_of(device)).second) continue;
      left_out_.push_back(fmt::format("task {} {}", quote(workload_->name(task)), reader.unsupported(demands, device)));
      warnings_.push_back(left_out_.back() + ", so it runs elsewhere");
    }
    if (devices.empty() && !demands.on_host) reader.refuse(task, demands);
    const auto [set, is_new] = by_devices.try_emplace(devices, device_sets_.size());
    if (is_new) device_sets_.add(std::move(devices));
    return by_demands[demands] = set->second;
  };

  const bool varies_by_task = reader.varies_by_task();
  IdVector<WorkId, DeviceSetId> by_work(workload_->works().size());
  std::size_t works_left = by_work.size();
  for (const TaskId task : workload_->tasks()) {
    DeviceSetId& set = by_work[workload_->work_id(task)];
    const bool is_new = !set;
    if (is_new || varies_by_task) set = look_up(task);
    set_of_.set(workload_->local(task), set.index());
    // A task that is not set has the first set.
    if (is_new && --works_left == 0 && !varies_by_task && device_sets_.size() == 1) break;
  }

  has_gangs_ = std::ranges::any_of(workload_->works(), &Work::is_gang);
  if (!has_gangs_) return;
  for (const TaskId task : workload_->tasks()) {
    if (workload_->work(task).is_gang() && is_pinned(task)) gang_set_of_.set(task, look_up(task, false));
    if (workload_->work(task).gang > std::max<std::size_t>(gang_devices(task).size(), 1)) reader.refuse_gang(task);
  }
}

}  // namespace hetsched
