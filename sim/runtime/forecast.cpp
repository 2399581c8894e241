#include "sim/runtime/forecast.hpp"

#include <cassert>
#include <utility>

#include "models/network.hpp"

namespace hetsched {

Forecast::Forecast(const Context& context, const RunOptions& options, const Coherence& coherence,
                   const KernelStore& kernels, const Dispatcher& dispatcher, const PowerStates& states,
                   const Checkpoints& checkpoints)
    : context_(context),
      coherence_(coherence),
      kernels_(kernels),
      dispatcher_(dispatcher),
      states_(states),
      checkpoints_(checkpoints),
      device_count_(context.scenario.platform().devices.size()),
      is_plain_(context.costs.is_plain() && !context.scenario.has_gangs()),
      has_simple_offers_(is_plain_ && context.topology.nodes().size() == 1),
      estimator_(context.scenario, options),
      online_sets_(context.scenario.device_sets()),
      offers_(device_count_) {
  const Topology& topology = context.topology;
  const Route* last_link = nullptr;
  for (const DeviceId id : context.scenario.platform().devices.ids()) {
    const MemoryId memory = topology.memory_of(id);
    const RouteId route = topology.memories()[memory].from_host;
    const Route* link = route ? &topology.routes()[route] : nullptr;
    const bool is_like_last =
        link != nullptr && last_link != nullptr && link->from == last_link->from && link->costs_as(*last_link);
    traits_.add({context.costs.launch(id).launch, topology.type_of(id), memory,
                 is_like_last ? traits_.back().first_with_like_link : memory, kernels.matters(id)});
    last_link = link;
  }
  const auto is_fixed = [](const Route& route) { return route.fixed.has_value(); };
  const auto has_one_slot = [](const Device& device) { return device.slots == 1; };
  has_fixed_costs_ = has_simple_offers_ && estimator_.is_exact() && !context.workload.has_svm() &&
                     std::ranges::all_of(topology.routes(), is_fixed) &&
                     std::ranges::all_of(context.scenario.platform().devices, has_one_slot) &&
                     std::ranges::none_of(traits_, &DeviceTraits::prepares);
  group_alike();
}

void Forecast::group_alike() {
  alike_.assign(online_sets_.size(), {});
  const auto add = [&](std::vector<Alike>& runs, const DeviceId& device, MemoryId fetches_into) {
    const DeviceTraits& traits = traits_[device];
    const Alike* last = runs.empty() ? nullptr : &runs.back();
    const bool goes_on = last != nullptr && last->fetches_into == fetches_into && last->traits.type == traits.type &&
                         last->traits.launch == traits.launch && !last->traits.prepares && !traits.prepares;
    const RouteId link = context_.topology.memories()[fetches_into].from_host;
    if (!goes_on)
      runs.push_back(
          {{&device, std::size_t{0}}, traits, fetches_into, link ? &context_.topology.routes()[link] : nullptr});
    runs.back().devices = {runs.back().devices.data(), &device + 1};
  };
  for (const DeviceSetId set : online_sets_.ids()) {
    for (const DeviceId& device : online_sets_[set]) {
      add(alike_[set].from_home, device, traits_[device].first_with_like_link);
      add(alike_[set].from_anywhere, device, traits_[device].memory);
    }
  }
  const auto is_kernel = [](const Work& work) { return work.kind == TaskKind::kernel; };
  all_run_all_ = online_sets_.size() == 1 && online_sets_.front().size() == device_count_ &&
                 std::ranges::all_of(context_.workload.works(), is_kernel);
}

void Forecast::on_devices_changed() {
  on_queues_changed();
  online_sets_ = context_.scenario.device_sets();
  for (auto& set : online_sets_) std::erase_if(set, [&](DeviceId device) { return !dispatcher_.is_online(device); });
  group_alike();
}

Seconds Forecast::run_time(TaskId task, DeviceId device) const {
  if (context_.workload.work(task).kind != TaskKind::kernel) return context_.scenario.idle_time(task, device);
  if (is_plain_) return traits_[device].launch + estimator_.kernel_time(task, device);
  if (context_.workload.work(task).gang > 1) {
    const bool is_able = std::ranges::binary_search(context_.scenario.gang_devices(task), device);
    return is_able ? choice_for(task, device).times_if_led_by(device).run : gang_time(task, {&device, 1});
  }
  return run_time_at(task, device, states_.speed(device));
}

HETSCHED_RARE Seconds Forecast::run_time_at(TaskId task, DeviceId device, double speed) const {
  if (context_.workload.work(task).gang > 1) return gang_time_at(task, gang_for(task, device).devices, speed);
  const Execution execution = whole(task, device);
  return context_.costs.lone_run(execution, length_at(execution, speed), launch_kind(task, device));
}

Seconds Forecast::batch_time(const Execution& batch) const {
  return context_.costs.lone_run(batch, length(batch), launch_kind(batch.task, batch.device));
}

Seconds Forecast::transfer_time(TaskId task, DeviceId device) const {
  if (!is_plain_) return detailed_transfer_time(task, traits_[device].memory);
  return coherence_.fetch_time(context_.workload.accesses(task), traits_[device].memory);
}

HETSCHED_RARE Seconds Forecast::preparation_time(TaskId task, DeviceId device) const {
  if (!traits_[device].prepares) return 0;
  const KernelId kernel = context_.workload.work(task).kernel;
  const Seconds steps = waking_time(task, device) + kernels_.expected_time(kernel, device);
  if (context_.costs.launch(device).first_launch == 0 || !kernels_.expects_build(kernel, device)) return steps;
  const Execution execution = whole(task, device);
  const Seconds time = length(execution);
  if (time == infinity) return steps;
  return steps +
         (context_.costs.lone_run(execution, time, LaunchKind::first) - context_.costs.lone_run(execution, time));
}

Offer* Forecast::add_offers(const Alike& alike, Seconds transfer, Seconds preparation, Seconds kernel_time,
                            Offer* offer) const {
  const Seconds now = context_.now();
  const Seconds run = alike.traits.launch + kernel_time;
  for (const DeviceId device : alike.devices) {
    assert(dispatcher_.is_online(device));
    *offer++ = {device, dispatcher_.free_at(device, now), transfer, preparation, run};
  }
  return offer;
}

// Like devices mostly stand together, and are then costed once. Inputs that are only at home need no search for a
// source.
std::span<const Offer> Forecast::offers(TaskId task) const {
  if (!has_fixed_costs_ || !all_run_all_) return general_offers(task);
  const auto accesses = context_.workload.accesses(task);
  for (const Alike& alike : alike_.front().from_home) {
    const std::optional<Seconds> transfer = coherence_.upload_time(accesses, alike.link);
    if (!transfer) return general_offers(task);
    const Seconds now = context_.now();
    const Seconds run = alike.traits.launch + context_.scenario.time(task, alike.traits.type);
    for (Offer* offer = &offers_[alike.devices.front().index()]; const DeviceId device : alike.devices) {
      *offer++ = {device, dispatcher_.only_slot_free_at(device, now), *transfer, 0, run};
    }
  }
  last_offered_ = task;
  return {offers_.data(), device_count_};
}

HETSCHED_HOT HETSCHED_RARE std::span<const Offer> Forecast::general_offers(TaskId task) const {
  if (!has_simple_offers_) return is_plain_ ? offers_on_nodes(task) : detailed_offers(task);
  if (context_.workload.work(task).kind != TaskKind::kernel) return {};
  const auto accesses = context_.workload.accesses(task);
  const AlikeRuns& runs = alike_[context_.scenario.device_set(task)];
  Offer* offer = offers_.data();
  for (const Alike& alike : coherence_.has_replicas_of_inputs(accesses) ? runs.from_anywhere : runs.from_home) {
    offer = add_offers(alike, coherence_.fetch_time(accesses, alike.fetches_into),
                       alike.traits.prepares ? preparation_time(task, alike.devices.front()) : 0,
                       estimator_.kernel_time(task, alike.traits.type), offer);
  }
  last_offered_ = all_run_all_ ? task : TaskId();
  return {offers_.data(), offer};
}

// In a node that has none of the inputs, a device gets them as soon as any that is alike.
HETSCHED_RARE std::span<const Offer> Forecast::offers_on_nodes(TaskId task) const {
  constexpr Seconds unknown = -1;
  const Topology& topology = context_.topology;
  const Replicas& replicas = coherence_.replicas();
  const auto accesses = context_.workload.accesses(task);
  has_inputs_.assign(topology.nodes().size(), 0);
  has_inputs_[topology.node_of(topology.home())] = 1;
  for (const Access& access : accesses) {
    for (ReplicaId id = access.reads ? replicas.state(access.buffer).first : ReplicaId(); id; id = replicas[id].next) {
      has_inputs_[topology.node_of(replicas[id].memory)] = 1;
    }
  }
  transfers_to_kind_.assign(topology.memories().size(), unknown);
  DeviceTypeId type;
  Seconds kernel_time = 0;
  Offer* offer = offers_.data();
  for (const DeviceId device : candidates(task)) {
    const DeviceTraits& traits = traits_[device];
    if (traits.type != type) kernel_time = estimator_.kernel_time(task, type = traits.type);
    Seconds own = unknown;
    Seconds& transfer = has_inputs_[topology.node_of(traits.memory)] != 0
                            ? own
                            : transfers_to_kind_[topology.network()->first_alike(traits.memory)];
    if (transfer == unknown) transfer = coherence_.fetch_time(accesses, traits.memory);
    *offer++ = {device, dispatcher_.free_at(device), transfer, traits.prepares ? preparation_time(task, device) : 0,
                traits.launch + kernel_time};
  }
  return {offers_.data(), offer};
}

void Forecast::price(Assignment& assignment, const Work& work) {
  const Execution& execution = assignment.execution;
  const bool is_as_offered =
      execution.task == std::exchange(last_offered_, {}) && execution.role == Role::whole && execution.batch == 1;
  if (!is_as_offered || !has_fixed_costs_ || !assignment.ready) return price_afresh(assignment, work);
  const Offer& offer = offers_[execution.device.index()];
  const DeviceTraits& traits = traits_[execution.device];
  assert(offer.free_at == dispatcher_.free_at(execution.device));
  assert(offer.transfer == coherence_.fetch_time(assignment.accesses, traits.memory));
  assignment.expected_wait = std::max(0.0, context_.now() + offer.transfer - offer.free_at);
  assignment.expected = assignment.expected_wait + traits.launch + context_.scenario.time(execution.task, traits.type);
}

HETSCHED_HOT HETSCHED_RARE void Forecast::price_afresh(Assignment& assignment, const Work& work) {
  const Execution& execution = assignment.execution;
  const DeviceTraits& traits = traits_[execution.device];
  Seconds transfer = 0;
  if (assignment.ready) {
    transfer = is_plain_ && execution.role == Role::whole ? coherence_.fetch_time(assignment.accesses, traits.memory)
                                                          : transfer_time(execution.task, execution.device);
  }
  if (execution.role == Role::part) transfer *= static_cast<double>(execution.tiles) / work.tiles;
  const Seconds time = context_.costs.share(execution, estimator_.kernel_time(execution.task, traits.type));
  assignment.expected_wait = std::max(0.0, context_.now() + transfer - dispatcher_.free_at(execution.device));
  assignment.expected = assignment.expected_wait +
                        (traits.prepares ? preparation_time(execution.task, execution.device) : 0) + traits.launch +
                        time;
  if (!is_plain_) assignment.expected += detailed_share_of_queue(execution, traits.launch + time);
}

// What it adds to the queue beyond `plain`. So costs that are zero change no bit of an estimate.
HETSCHED_RARE Seconds Forecast::detailed_share_of_queue(const Execution& execution, Seconds plain) {
  on_queues_changed();
  const bool pulls = persistent_.pulls(execution.device, context_.workload.work(execution.task));
  return context_.costs.pace(execution, length(execution), pulls ? LaunchKind::pulled : LaunchKind::usual) - plain;
}

Seconds Forecast::length_at(const Execution& execution, double speed) const {
  const Seconds time = context_.costs.share(execution, estimator_.kernel_time(execution.task, execution.device));
  return context_.costs.restoring(execution) +
         (estimator_.learns() ? time / speed : context_.costs.lone_length(execution, time, speed));
}

// Only the first in a queue waits for it. A change that is under way goes on while the inputs travel.
Seconds Forecast::waking_time(TaskId task, DeviceId device) const {
  const Seconds now = context_.now();
  if (dispatcher_.load(device) > 0 || states_.ready_at(device, now) <= now) return 0;
  const Seconds inputs_there = now + transfer_time(task, device);
  return states_.ready_at(device, inputs_there) - inputs_there;
}

// What is learnt holds for a speed of 1.
HETSCHED_RARE Seconds Forecast::observe_in_detail(const Assignment& assignment) {
  const Execution& execution = assignment.execution;
  on_queues_changed();
  const Seconds restoring = context_.costs.restoring(execution);
  constexpr double least_portion = 0.01;  // a sliver that was left of a task says little about the whole
  if (execution.portion >= least_portion) {
    estimator_.learn(execution, states_.work_done(execution.device, assignment.started_at + restoring,
                                                  assignment.kernel_time - restoring));
  }
  return context_.costs.lone_run(execution, assignment.kernel_time);
}

LaunchKind Forecast::launch_kind(TaskId task, DeviceId device) const {
  return persistent_.would_pull(device, context_.workload.work(task)) ? LaunchKind::pulled : LaunchKind::usual;
}

// Follows the host thread: it creates all the room, and then touches each input's and orders its copy.
HETSCHED_RARE Seconds Forecast::detailed_transfer_time(TaskId task, MemoryId memory) const {
  const CostModel& costs = context_.costs;
  const Topology& topology = context_.topology;
  const auto accesses = checkpoints_.accesses(task);
  const auto new_room = [&](const Access& access) {
    const bool has_room = static_cast<bool>(coherence_.replicas().find(access.buffer, memory));
    return has_room ? RoomCosts{} : costs.room(context_.workload.buffers()[access.buffer], memory);
  };
  Seconds thread = std::max(0.0, costs.set_up() - context_.now());
  for (const Access& access : accesses) thread += new_room(access).create;

  const RouteId link = topology.memories()[memory].from_host;
  const bool side_by_side = link && !topology.routes()[link].one_at_a_time;
  Seconds arrival = 0;
  Seconds shared_until = 0;  // when what the link crosses has carried all the copies so far
  Seconds at_launch = 0;
  Seconds across = 0;  // when the inputs so far have crossed the network, which needs nothing of this thread
  for (const Access& access : accesses) {
    const Buffer& data = context_.workload.buffers()[access.buffer];
    const MemoryId place = coherence_.place(access.buffer, memory);
    MemoryId source = access.reads ? coherence_.source_for(access.buffer, place) : MemoryId();
    if (!source) {
      if (!costs.scenario().has_recorded_costs()) at_launch += new_room(access).first_touch;
      continue;
    }
    Seconds start = side_by_side ? thread : std::max(thread, arrival);
    if (topology.node_of(source) != topology.node_of(place) && !topology.is_host(place) &&
        !topology.direct_route(source, place)) {
      const MemoryId stop = topology.stop_before(source, place);
      const Seconds hops = costs.lone_copy(data, source, stop);
      // With overlapped hops, the last sets off once the first bytes have come.
      const Seconds lead = topology.overlaps_staging() ? topology.staged_delay(data, source, stop) : hops;
      start = std::max(start, across + lead);
      arrival = std::max(arrival, across += hops);
      source = stop;
    }
    start += new_room(access).first_touch;
    thread = start + costs.copy_call(topology.driver_of(source, place));
    arrival = std::max(arrival, start + costs.lone_copy(data, source, place));
    if (!side_by_side || topology.direct_route(source, place) != link) continue;
    const Route& route = topology.routes()[link];
    shared_until =
        std::max(shared_until, start + route.cost(data).delay) + static_cast<double>(data.size) / route.shared_rate;
  }
  return std::max({thread, arrival, shared_until}) + at_launch;
}

HETSCHED_RARE std::span<const Offer> Forecast::detailed_offers(TaskId task) const {
  MemoryId memory;
  Seconds transfer = 0;
  std::size_t count = 0;
  for (const DeviceId device : candidates(task)) {
    if (traits_[device].memory != memory) transfer = detailed_transfer_time(task, memory = traits_[device].memory);
    offers_[count++] = {device, dispatcher_.free_at(device), transfer, preparation_time(task, device),
                        run_time(task, device)};
    if (context_.workload.work(task).gang > 1) {
      offers_[count - 1].free_at = choice_for(task, device).times_if_led_by(device).free_at;
    }
  }
  return {offers_.data(), count};
}

}  // namespace hetsched
