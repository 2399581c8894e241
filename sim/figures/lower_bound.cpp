#include "sim/figures/lower_bound.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "models/gangs.hpp"
#include "models/task_column.hpp"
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
  std::size_t first_uses = 0;
  std::size_t accesses = 0;

  bool any_used_after_write() const { return first_uses < accesses; }
  void add(const Buffer& buffer) {
    if (buffer.initial_readers > 0) {
      inputs.add(buffer.size);
      first_uses += buffer.initial_readers;
    } else if (buffer.written) {
      ++first_uses;
    } else {
      return;
    }
    if (buffer.output) outputs.add(buffer.size);
    if (buffer.svm == Svm::fine) [[unlikely]] {
      any_fine = true;
    }
    largest = std::max(largest, buffer.size);
  }
};

HETSCHED_HOT HETSCHED_RARE BufferTotals with_step(const BufferTotals& before, const Workload& workload,
                                                  const WindowStep& step) {
  BufferTotals totals = before;
  step.for_each_new_buffer(workload, [&](BufferId buffer) { totals.add(workload.buffers()[buffer]); });
  for (const WindowStep::Input& input : step.inputs) totals.first_uses += input.more_readers;
  totals.accesses += step.accesses;
  return totals;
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

Replay replay_of_whole(const Workload& workload) {
  return [&workload](const auto& visit) { visit(WindowStep::whole(workload)); };
}

Seconds dearest_launch(const Platform& platform) {
  Seconds dearest = 0;
  for (const DeviceId id : platform.devices.ids()) {
    dearest = std::max(dearest, platform.launch_time(id) + platform.devices[id].completion);
  }
  return dearest;
}

}  // namespace

// Following the data with path_bound() costs several times all the rest. So the path is first taken with the dearest
// launch and copy at each step, and if even that is under the loads' bound, it is left at that.
//
// A kernel that can be preempted may start in one memory and end in another, so its data has no one place to go to.
class LowerBound::Survey {
 public:
  Survey(const Scenario& scenario, const KernelTimes& times, bool with_preemption)
      : scenario_(scenario),
        workload_(scenario.workload()),
        times_(times),
        floor_(scenario, times),
        with_preemption_(with_preemption),
        prices_(scenario.topology().types().size(), 1.0),
        is_counting_(prices_.size() < 2),
        loads_(scenario.device_sets().size()) {}

  // Counting has to wait if it needs the prices, or a later window changes the padding.
  void add(const WindowStep& step) {
    buffers_ = with_step(buffers_, workload_, step);
    if (!is_counting_) return;
    const Seconds padding = padding_so_far();
    is_counting_ = padding == padding_.value_or(padding);
    padding_ = padding;
    if (is_counting_) count(step);
  }

  Seconds bound(const Replay& replay) {
    if (!is_counting_) {
      prices_ = type_prices(scenario_, times_, replay);
      padding_ = padding_so_far();
      loads_.assign(loads_.size(), {});
      path_ = 0;
      replay([&](const WindowStep& step) { count(step); });
    }
    if (with_preemption_) return std::max(path_, bound_of_loads());
    // A job's context is made after its release, which the quick pass leaves out.
    const Seconds context = scenario_.platform().context.time;
    const Seconds bound = std::max(bound_of_loads(), padding_ == 0.0 ? path_ : 0);
    // Inputs can be fetched ahead and outputs hold nothing up, so a path pays for each once. Over many tasks that
    // is seldom worth knowing.
    const Seconds copy = dearest_copy(scenario_.topology(), buffers_.largest);
    const Seconds with_ends = path_ + context + 2 * static_cast<double>(most_accesses_) * copy;
    const double worthwhile = workload_.tasks().after_last().index() > 256 ? 1.001 : 1;
    if (path_ <= bound && with_ends <= bound * worthwhile) return bound;
    return std::max(bound, path_bound(scenario_, floor_, replay));
  }

  // Without data or launches: a batch shares both, and a dropped job's outputs never leave.
  HETSCHED_RARE Seconds bound_of_kept_jobs(const Result& run) {
    prices_ = type_prices(scenario_, times_, replay_of_whole(workload_));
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

  Seconds padding_so_far() const {
    if (with_preemption_) return 0;
    return dearest_launch(scenario_.platform()) +
           (buffers_.any_used_after_write() ? dearest_copy(scenario_.topology(), buffers_.largest) : 0);
  }

  void count(const WindowStep& step) {
    ends_.cover(workload_.tasks());
    count_kernels(step.settled, padding_.value_or(0));
    if (scenario_.has_gangs() && !with_preemption_) count_followers();
    count_copies(step);
  }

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

  // It finds the critical path too, with `padding` added to each task. Like tasks mostly stand together.
  HETSCHED_HOT HETSCHED_RARE void count_kernels(IdRange<TaskId> positions, Seconds padding) {
    const Workload& workload = workload_;
    const std::size_t count = positions.after_last().index();
    const bool varies = floor_.varies();
    const auto table = floor_.table();
    const bool has_one_set = loads_.size() == 1;
    Seconds longest = path_;
    std::size_t most_accesses = most_accesses_;
    for (std::size_t position = positions.first().index(); position < count;) {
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
        for (const TaskId before : workload.predecessors(task)) start = std::max(start, ends_[before]);
        longest = std::max(longest, ends_[task] = start + cost.on_path + padding);
        most_accesses = std::max(most_accesses, workload.accesses(task).size());
        if (++position == count || !is_plain) break;
        task = workload.in_order(position);
        if (workload.work_id(task) != work || (!has_one_set && scenario_.device_set(task) != set)) break;
        if (!table.empty()) {
          cost.work = cost.price = cost.on_path = table[workload.local(task).index()];
        } else if (varies) {
          cost = kernel_cost(task, pools);
        }
      }
      loads_[set].least_work = least_work;
      loads_[set].least_price = least_price;
    }
    most_accesses_ = most_accesses;
    path_ = longest;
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
  void count_copies(const WindowStep& step) {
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
    if (loads_.size() == 1 && !buffers_.any_fine && std::ranges::all_of(workload_.works(), is_kernel)) {
      loads_.front().up = buffers_.inputs;
      loads_.front().down = buffers_.outputs;
      return;
    }
    const FreeBuffers free = free_buffers(workload_);
    uploaded_.resize(free.size());
    step.for_each_new_buffer(workload_, [&](BufferId buffer) { uploaded_[buffer] = free[buffer]; });
    for (const TaskId task : step.settled) {
      if (!behind_links[scenario_.device_set(task)]) continue;
      SetLoad& load = loads_[scenario_.device_set(task)];
      if (const Work& work = workload_.work(task); scenario_.copy_route(task, scenario_.devices_for(task).front())) {
        (work.direction == CopyDirection::to_device ? load.up : load.down).add(*work.bytes);
      }
      for (const Access& access : workload_.accesses(task)) {
        const Buffer& buffer = workload_.buffers()[access.buffer];
        if (access.last_write && buffer.output && !free[access.buffer]) load.down.add(buffer.size);
        if (!access.reads || access.producer || uploaded_[access.buffer]) continue;
        uploaded_[access.buffer] = true;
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
  const KernelTimes& times_;
  KernelFloor floor_;
  bool with_preemption_;
  BufferTotals buffers_;
  TypePrices prices_;
  bool is_counting_;
  std::optional<Seconds> padding_;
  IdVector<DeviceSetId, SetLoad> loads_;
  TaskColumn<Seconds> ends_;
  Seconds path_ = 0;
  std::size_t most_accesses_ = 0;  // of one task
  FreeBuffers uploaded_;
};

LowerBound::LowerBound(const Scenario& scenario, const KernelTimes& times, bool with_preemption)
    : survey_(std::make_unique<Survey>(scenario, times, with_preemption)) {}
LowerBound::~LowerBound() = default;
void LowerBound::add(const WindowStep& step) { survey_->add(step); }
Seconds LowerBound::value(const Replay& replay) { return survey_->bound(replay); }
Seconds LowerBound::of_kept_jobs(const Result& run) { return survey_->bound_of_kept_jobs(run); }

Seconds makespan_lower_bound(const Scenario& scenario, const KernelTimes& times, bool with_preemption) {
  LowerBound bound(scenario, times, with_preemption);
  bound.add(WindowStep::whole(scenario.workload()));
  return bound.value(replay_of_whole(scenario.workload()));
}

Seconds lower_bound_for(const Result& run, const Scenario& scenario, const KernelTimes& times) {
  if (run.has_batches || std::ranges::any_of(run.jobs, &JobResult::dropped))
    return LowerBound(scenario, times).of_kept_jobs(run);
  return makespan_lower_bound(scenario, times, run.preemptions > 0);
}

}  // namespace hetsched
