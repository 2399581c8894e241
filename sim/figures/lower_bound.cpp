#include "sim/figures/lower_bound.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "models/gangs.hpp"
#include "sim/figures/batch_floor.hpp"
#include "sim/figures/kernel_floor.hpp"
#include "sim/figures/link_bound.hpp"
#include "sim/figures/path_bound.hpp"
#include "sim/figures/type_prices.hpp"
#include "support/hot_path.hpp"

namespace hetsched {
namespace {

// What the tasks that share a set of devices ask of them.
struct SetLoad {
  Seconds least_work = 0;  // each kernel on its fastest type
  double least_price = 0;  // each on its cheapest type
  CopyLoad up;             // none unless all the devices are behind links
  CopyLoad down;
};

// What the buffers alone tell, at far less cost than a look at each access.
struct BufferTotals {
  CopyLoad inputs;
  CopyLoad outputs;
  Bytes largest = 0;  // of those in use
  bool any_fine = false;
  bool any_used_after_write = false;
};

HETSCHED_RARE BufferTotals buffer_totals(const Workload& workload) {
  CopyLoad inputs;
  CopyLoad outputs;
  Bytes largest = 0;
  bool any_fine = false;
  std::size_t first_uses = 0;
  for (const Buffer& buffer : workload.buffers()) {
    if (buffer.initial_readers > 0) {
      inputs.add(buffer.size);
      first_uses += buffer.initial_readers;
    } else if (buffer.written) {
      ++first_uses;
    } else {
      continue;
    }
    if (buffer.output) outputs.add(buffer.size);
    if (buffer.svm == Svm::fine) [[unlikely]]
      any_fine = true;
    largest = std::max(largest, buffer.size);
  }
  return {inputs, outputs, largest, any_fine, first_uses < workload.access_count()};
}

// No less than a buffer of this size or under takes between any two memories.
Seconds dearest_copy(const Topology& topology, Bytes largest) {
  Seconds dearest = 0;
  const auto consider = [&](const Route& route, Bytes size) {
    for (const Buffer& buffer :
         {Buffer{.size = size}, Buffer{.size = size, .pageable = true}, Buffer{.size = size, .svm = Svm::coarse},
          Buffer{.size = size, .pageable = true, .svm = Svm::coarse}}) {
      dearest = std::max(dearest, route.idle_time(buffer));
    }
  };
  for (const Route& route : topology.routes()) {
    consider(route, largest);
    for (const Curve* curve : {&route.link.pinned, &route.link.pageable}) {
      for (const Curve::Point& point : curve->points) {
        if (point.size < static_cast<double>(largest)) consider(route, static_cast<Bytes>(point.size));
      }
    }
  }
  if (topology.network() == nullptr) return 2 * dearest;
  // In a network, to home and on from there is about the most. Too little would only leave a weaker bound.
  Seconds across = 0;
  for (const MemoryId id : topology.memories().ids()) {
    const Buffer buffer{.size = largest};
    const Seconds both_ways =
        topology.copy_time(buffer, id, topology.home()) + topology.copy_time(buffer, topology.home(), id);
    if (both_ways < infinity) across = std::max(across, both_ways);
  }
  return 2 * dearest + across;
}

Seconds dearest_launch(const Platform& platform) {
  Seconds dearest = 0;
  for (const DeviceId id : platform.devices.ids()) {
    dearest = std::max(dearest, platform.launch_time(id) + platform.devices[id].completion);
  }
  return dearest;
}

class Survey {
 public:
  Survey(const Scenario& scenario, const KernelTimes& times)
      : scenario_(scenario),
        workload_(scenario.workload()),
        floor_(scenario, times),
        prices_(type_prices(scenario, times)),
        loads_(scenario.device_sets().size()) {}

  // Following the data with path_bound() costs several times all the rest. So the path is first taken with the dearest
  // launch and copy at each step, and if even that is under the loads' bound, it is left at that.
  Seconds bound() && {
    const BufferTotals buffers = buffer_totals(workload_);
    const Seconds copy = dearest_copy(scenario_.topology(), buffers.largest);
    const Seconds padding = dearest_launch(scenario_.platform()) + (buffers.any_used_after_write ? copy : 0);
    const Seconds path = count_kernels(padding);
    if (scenario_.has_gangs()) count_followers();
    count_copies(buffers);
    // A job's context is made after its release, which the quick pass leaves out.
    const Seconds context = scenario_.platform().context.time;
    const Seconds bound = std::max(bound_of_loads(), padding == 0 ? path : 0);
    // Inputs can be fetched ahead and outputs hold nothing up, so a path pays for each once. Over many tasks that
    // is seldom worth knowing.
    const Seconds with_ends = path + context + 2 * static_cast<double>(most_accesses_) * copy;
    const double worthwhile = workload_.tasks().size() > 256 ? 1.001 : 1;
    if (path <= bound && with_ends <= bound * worthwhile) return bound;
    return std::max(bound, path_bound(scenario_, floor_));
  }

  // A kernel that can be preempted may start in one memory and end in another, so its data has no one place to go to.
  Seconds bound_with_preemption() && {
    const Seconds path = count_kernels(0);
    count_copies(buffer_totals(workload_));
    return std::max(path, bound_of_loads());
  }

  // Without data or launches: a batch shares both, and a dropped job's outputs never leave.
  HETSCHED_RARE Seconds bound_of_kept_jobs(const Result& run) && {
    const std::optional<BatchFloor> batches =
        run.has_batches ? std::optional(BatchFloor(scenario_, floor_)) : std::nullopt;
    IdVector<TaskId, Seconds> ends(workload_.tasks().size());
    Seconds path = 0;
    for (std::size_t position = 0; position < ends.size(); ++position) {
      const TaskId task = workload_.in_order(position);
      const JobId job = workload_.job(task);
      if ((job ? run.jobs[job.index()] : run.jobs.back()).dropped) continue;
      Cost cost = cost_of(task);
      if (batches && workload_.work(task).kind == TaskKind::kernel) lower_for_batches(task, *batches, cost);
      loads_[scenario_.device_set(task)].least_work += cost.work;
      loads_[scenario_.device_set(task)].least_price += cost.price;
      if (workload_.work(task).is_gang()) count_followers(task);
      Seconds start = workload_.release(task);
      for (const TaskId before : workload_.predecessors(task)) start = std::max(start, ends[before]);
      path = std::max(path, ends[task] = start + cost.on_path);
    }
    return std::max(path, bound_of_loads());
  }

 private:
  // One task at its least.
  struct Cost {
    Seconds work = 0;
    double price = 0;
    Seconds on_path = 0;
  };

  Cost kernel_cost(TaskId task, std::span<const TypeSlots> pools) const {
    Cost least{infinity, infinity};
    for (const TypeSlots& pool : pools) {
      const Seconds time = floor_.on(task, pool.type);
      least.work = least.on_path = std::min(least.work, time);
      least.price = std::min(least.price, time * prices_[pool.type]);
    }
    return least;
  }

  HETSCHED_RARE Cost cost_of(TaskId task) const {
    const Work& work = workload_.work(task);
    if (work.kind != TaskKind::kernel) return {.on_path = scenario_.least_time(task)};
    Cost cost = kernel_cost(task, floor_.pools(scenario_.device_set(task)));
    if (work.tiles > 1) cost.on_path = floor_.split(task);
    return cost;
  }

  void lower_for_batches(TaskId task, const BatchFloor& batches, Cost& cost) const {
    for (const TypeSlots& pool : floor_.pools(scenario_.device_set(task))) {
      const auto [length, work] = batches.on(task, pool.type);
      cost = {std::min(cost.work, work), std::min(cost.price, work * prices_[pool.type]),
              std::min(cost.on_path, length)};
    }
  }

  // Returns the critical path, with `padding` added to each task. Like tasks mostly stand together.
  HETSCHED_HOT HETSCHED_RARE Seconds count_kernels(Seconds padding) {
    const Workload& workload = workload_;
    const std::size_t count = workload.tasks().size();
    const auto ends = std::make_unique_for_overwrite<Seconds[]>(count);
    const bool varies = floor_.varies();
    const auto table = floor_.table();
    Seconds longest = 0;
    std::size_t most_accesses = 0;
    for (std::size_t position = 0; position < count;) {
      TaskId task = workload.in_order(position);
      const WorkId work = workload.work_id(task);
      const DeviceSetId set = scenario_.device_set(task);
      const bool is_plain = workload.works()[work].kind == TaskKind::kernel && workload.works()[work].tiles == 1;
      const auto pools = floor_.pools(set);
      Cost cost = is_plain ? kernel_cost(task, pools) : cost_of(task);
      Seconds least_work = loads_[set].least_work;
      double least_price = loads_[set].least_price;
      for (;;) {
        least_work += cost.work;
        least_price += cost.price;
        Seconds start = workload.release(task);
        for (const TaskId before : workload.predecessors(task)) start = std::max(start, ends[before.index()]);
        longest = std::max(longest, ends[task.index()] = start + cost.on_path + padding);
        most_accesses = std::max(most_accesses, workload.accesses(task).size());
        if (++position == count || !is_plain) break;
        task = workload.in_order(position);
        if (workload.work_id(task) != work || scenario_.device_set(task) != set) break;
        if (!table.empty()) {
          cost.work = cost.price = cost.on_path = table[task.index()];
        } else if (varies) {
          cost = kernel_cost(task, pools);
        }
      }
      loads_[set].least_work = least_work;
      loads_[set].least_price = least_price;
    }
    most_accesses_ = most_accesses;
    return longest;
  }

  // Each further member of a gang is held for as long as the first.
  HETSCHED_RARE void count_followers(TaskId task) {
    const DeviceSetId set = scenario_.gang_set(task);
    const Cost cost = kernel_cost(task, floor_.pools(set));
    const double followers = gang_sizes(workload_.work(task)).front() - 1;
    loads_[set].least_work += followers * cost.work;
    loads_[set].least_price += followers * cost.price;
  }

  HETSCHED_RARE void count_followers() {
    for (const TaskId task : workload_.tasks()) {
      if (workload_.work(task).is_gang()) count_followers(task);
    }
  }

  // Direct cards pass by the devices' links. A node that is one device has the route from home for a link, which data
  // can avoid by starting elsewhere, or by way of another kind of node.
  bool must_cross_links() const {
    const auto& nodes = scenario_.platform().nodes;
    if (nodes.size() < 2) return true;
    if (std::ranges::all_of(nodes, &PlatformNode::is_device)) return !workload_.has_buffer_nodes();
    return std::ranges::none_of(
        nodes, [](const PlatformNode& node) { return node.is_device || (node.nic && node.nic->direct); });
  }

  // Of the tasks that cannot run in host memory.
  void count_copies(const BufferTotals& buffers) {
    const Topology& topology = scenario_.topology();
    if (!must_cross_links()) return;
    const auto has_link = [&](DeviceId device) {
      return static_cast<bool>(topology.memories()[topology.memory_of(device)].from_host);
    };
    IdVector<DeviceSetId, bool> behind_links;
    for (const std::vector<DeviceId>& devices : scenario_.device_sets()) {
      behind_links.add(!devices.empty() && std::ranges::all_of(devices, has_link));
    }
    if (std::ranges::count(behind_links, true) == 0) return;
    const auto is_kernel = [](const Work& work) { return work.kind == TaskKind::kernel; };
    if (loads_.size() == 1 && !buffers.any_fine && std::ranges::all_of(workload_.works(), is_kernel)) {
      loads_.front().up = buffers.inputs;
      loads_.front().down = buffers.outputs;
      return;
    }
    const FreeBuffers free = free_buffers(workload_);
    FreeBuffers uploaded = free;
    for (const TaskId task : workload_.tasks()) {
      if (!behind_links[scenario_.device_set(task)]) continue;
      SetLoad& load = loads_[scenario_.device_set(task)];
      if (const Work& work = workload_.work(task); scenario_.copy_route(task, scenario_.devices_for(task).front())) {
        (work.direction == CopyDirection::to_device ? load.up : load.down).add(*work.bytes);
      }
      for (const Access& access : workload_.accesses(task)) {
        const Buffer& buffer = workload_.buffers()[access.buffer];
        if (access.last_write && buffer.output && !free[access.buffer]) load.down.add(buffer.size);
        if (!access.reads || access.producer || uploaded[access.buffer]) continue;
        uploaded[access.buffer] = true;
        load.up.add(buffer.size);
      }
    }
  }

  // For each set of devices that is asked for something, and for all of those together.
  Seconds bound_of_loads() const {
    Seconds bound = 0;
    std::vector<DeviceId> working;
    std::vector<DeviceId> copying;
    for (const DeviceSetId set : loads_.ids()) {
      const std::vector<DeviceId>& devices = scenario_.device_sets()[set];
      const bool works = loads_[set].least_work > 0;
      const bool copies = loads_[set].up.copies + loads_[set].down.copies > 0;
      if (works) working.insert(working.end(), devices.begin(), devices.end());
      if (copies) copying.insert(copying.end(), devices.begin(), devices.end());
      if (works || copies) bound = std::max(bound, load_bound(devices));
    }
    for (std::vector<DeviceId>* all : {&working, &copying}) {
      std::ranges::sort(*all);
      all->erase(std::unique(all->begin(), all->end()), all->end());
      bound = std::max(bound, load_bound(*all));
    }
    return bound;
  }

  // The work that only these devices can do must fit in their slots, counted in seconds and at the types' prices, and
  // its data must cross their links.
  Seconds load_bound(std::span<const DeviceId> devices) const {
    SetLoad all;
    for (const DeviceSetId set : loads_.ids()) {
      if (!std::ranges::includes(devices, scenario_.device_sets()[set])) continue;
      all.least_work += loads_[set].least_work;
      all.least_price += loads_[set].least_price;
      all.up += loads_[set].up;
      all.down += loads_[set].down;
    }
    double slots = 0;
    double priced_slots = 0;
    for (const TypeSlots& pool : pools_of(scenario_, devices)) {
      slots += pool.slots;
      priced_slots += pool.slots * prices_[pool.type];
    }
    return std::max({slots > 0 ? all.least_work / slots : 0, priced_slots > 0 ? all.least_price / priced_slots : 0,
                     link_bound(scenario_.topology(), links_of(devices, &Memory::from_host), all.up),
                     link_bound(scenario_.topology(), links_of(devices, &Memory::to_host), all.down)});
  }

  // Over peer links, a fabric or the network, data can also come and go by another device's link.
  std::vector<RouteId> links_of(std::span<const DeviceId> devices, RouteId Memory::*direction) const {
    const Topology& topology = scenario_.topology();
    const auto has_peers = [&](DeviceId device) {
      const MemoryId memory = topology.memory_of(device);
      if (topology.is_host(memory)) return memory != topology.home();
      return !topology.memories()[memory].peers.empty() || scenario_.platform().devices[device].fabric;
    };
    const bool by_peers = std::ranges::any_of(devices, has_peers);
    std::vector<RouteId> routes;
    for (const DeviceId device : scenario_.platform().devices.ids()) {
      const RouteId link = topology.memories()[topology.memory_of(device)].*direction;
      if (link && ((by_peers && has_peers(device)) || std::ranges::binary_search(devices, device))) {
        routes.push_back(link);
      }
    }
    return routes;
  }

  const Scenario& scenario_;
  const Workload& workload_;
  KernelFloor floor_;
  TypePrices prices_;
  IdVector<DeviceSetId, SetLoad> loads_;
  std::size_t most_accesses_ = 0;  // of one task
};

}  // namespace

Seconds makespan_lower_bound(const Scenario& scenario, const KernelTimes& times, bool with_preemption) {
  return with_preemption ? Survey(scenario, times).bound_with_preemption() : Survey(scenario, times).bound();
}

Seconds lower_bound_for(const Result& run, const Scenario& scenario, const KernelTimes& times) {
  if (run.has_batches || std::ranges::any_of(run.jobs, &JobResult::dropped))
    return Survey(scenario, times).bound_of_kept_jobs(run);
  return makespan_lower_bound(scenario, times, run.preemptions > 0);
}

}  // namespace hetsched
