#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <sstream>
#include <string_view>
#include <utility>

#include "record/activity.hpp"
#include "record/parameters.hpp"
#include "support/error.hpp"

namespace hetsched::recorder {
namespace {

template <class Value>
Value known(const std::map<Handle, Value>& table, Handle handle) {
  const auto found = table.find(handle);
  return found != table.end() ? found->second : Value{};
}

// A handle means the latest object that had it, so reading in order resolves those that the driver reused.
class LogReader final : public Handles {
 public:
  explicit LogReader(Activity& activity)
      : activity_(&activity), first_thread_(activity.threads), first_device_(activity.devices.size()) {}

  AllocationId allocation(Place place) const override { return resolve(place); }
  CommandId command(Handle event) const override { return known(events_, event); }

  void read(std::string_view log, const LogListener& listener) {
    while (log.size() >= sizeof head_) {
      std::memcpy(&head_, log.data(), sizeof head_);
      if (head_.bytes == 0) return;
      const std::size_t text_start = sizeof head_ + head_.list_size * sizeof(Handle);
      if (head_.bytes > log.size() || text_start + head_.text_size > head_.bytes ||
          head_.body.index() >= std::variant_size_v<Body>) {
        throw RunError("the program overwrote the recorder's log");
      }
      list_.resize(head_.list_size);
      std::copy(log.data() + sizeof head_, log.data() + text_start, reinterpret_cast<char*>(list_.data()));
      text_ = log.substr(text_start, head_.text_size);
      activity_->threads = std::max(activity_->threads, first_thread_ + head_.thread + 1);
      std::visit([this](const auto& body) { take(body); }, head_.body);
      if (listener) listener({head_.body, list_, text_}, *this);
      log.remove_prefix(head_.bytes);
    }
  }

 private:
  struct ProgramState {
    bool from_binary = false;
    std::string source;
    std::map<std::string, std::vector<Parameter>> parameters;  // by kernel, once looked for in the source
  };
  struct KernelState {
    std::string name;
    std::vector<Parameter> parameters;
    std::vector<AllocationId> arguments;
    std::vector<AllocationId> reached;
  };
  struct Mapping {
    AllocationId allocation;
    std::uint64_t bytes = 0;
    bool writes = false;
  };

  // The parts of a partitioned device share its identity, so the nth in one process is taken for the nth in another.
  DeviceId device_of(const QueueMade& made) {
    for (const DeviceId id : IdRange<DeviceId>(first_device_)) {
      const bool taken = std::ranges::any_of(devices_, [&](const auto& entry) { return entry.second == id; });
      if (!taken && activity_->devices[id].identity == made.identity) return id;
    }
    return activity_->devices.add({std::string(text_), made.is_cpu, made.identity});
  }

  void take(const QueueMade& made) {
    if (!devices_.contains(made.device)) devices_.emplace(made.device, device_of(made));
    queues_[made.queue] = activity_->queues.add({devices_[made.device], made.out_of_order});
  }

  void take(const MemoryMade& made) {
    auto& table = made.kind == MemoryKind::object ? objects_ : svm_;
    table[made.memory] = activity_->allocations.add({made, known(objects_, made.parent)});
  }

  void take(const auto& /*of_a_capture*/) {}

  void take(const SvmFreed& freed) { svm_.erase(freed.address); }

  void take(const ProgramMade& made) {
    ProgramState state{made.form == CodeForm::binary, std::string(text_)};
    for (const Handle input : list_) state.source += programs_[input].source + "\n";
    programs_[made.program] = std::move(state);
  }

  void take(const KernelMade& made) {
    KernelState state = known(kernels_, made.cloned_from);
    state.name = text_;
    state.parameters.clear();
    for (const Handle parameter : list_) state.parameters.push_back(static_cast<Parameter>(parameter));
    if (std::ranges::count(state.parameters, Parameter::unknown) > 0) {
      ProgramState& program = programs_[made.program];
      std::vector<Parameter>& declared = program.parameters[state.name];
      if (declared.size() != list_.size()) declared = parameters_in_source(program.source, state.name, list_.size());
      state.parameters = declared;
    }
    state.arguments.resize(list_.size());
    kernels_[made.kernel] = std::move(state);
  }

  void take(const ArgumentSet& set) {
    auto& arguments = kernels_[set.kernel].arguments;
    if (set.index < arguments.size()) arguments[set.index] = resolve({set.value, set.is_address});
  }

  void take(const AddressesSet& set) {
    auto& reached = kernels_[set.kernel].reached;
    reached.clear();
    for (const Handle address : list_) reached.push_back(resolve({address, true}));
  }

  void take(const ProgramBuilt& built) {
    Call call{.builds = true, .from_binary = programs_[built.program].from_binary};
    std::istringstream names{std::string(text_)};
    for (std::string name; std::getline(names, name, ';');) call.kernels.push_back(name);
    last_built_[head_.thread] = built.program;
    add_call(std::move(call));
  }

  // Right after that program's build, this is the rest of it.
  void take(const BinariesMade& made) {
    constexpr Nanoseconds longest_gap = 1'000'000;
    const auto last = std::ranges::find(activity_->calls.rbegin(), activity_->calls.rend(),
                                        first_thread_ + head_.thread, &Call::thread);
    if (last != activity_->calls.rend() && last->builds && last_built_[head_.thread] == made.program &&
        head_.begin - last->time.end < longest_gap) {
      last->time.end = head_.end;
    } else {
      last_built_[head_.thread] = made.program;
      add_call({.builds = true, .from_binary = programs_[made.program].from_binary});
    }
  }

  void take(const ContextCalled& called) { add_call({.context = called.step}); }

  void take(const Polled& polled) {
    const CommandId command = known(events_, polled.event);
    if (command) activity_->polls.push_back({first_thread_ + head_.thread, command, polled.time, polled.ended});
  }

  void take(const CalledBack& called) {
    const CommandId command = known(events_, called.event);
    if (!command) return;
    activity_->threads = std::max(activity_->threads, first_thread_ + called.setter + 1);
    activity_->callbacks.push_back({command, first_thread_ + called.setter, first_thread_ + head_.thread, called.set_at,
                                    called.time, called.setter_busy});
  }

  void take(const LeftOut& left) {
    if (left.what == Unseen::extension) {
      activity_->extension_commands.emplace(text_);
    } else {
      ++activity_->left_out[left.what];
    }
  }

  void take(const Migrating& migrating) { migrating_[head_.thread].push_back(migrating); }

  void take(const Timed& timed) {
    if (const CommandId command = known(events_, timed.event)) activity_->commands[command].timed = timed;
  }

  void take(const Waited& waited) { add_call({.finishes = known(queues_, waited.queue), .waits_for = listed()}); }

  // The driver refuses to set any other event, or this one again.
  void take(const UserEventChanged& change) {
    if (!change.completed) {
      events_[change.event] = activity_->commands.add({});
      unset_user_events_.insert(events_[change.event]);
    } else if (const CommandId event = known(events_, change.event); unset_user_events_.erase(event) > 0) {
      add_call({.issues = event});
    }
  }

  void take(const Enqueued& given) {
    Command command{.given = given, .queue = known(queues_, given.queue), .after = listed()};
    command.call = {head_.begin, head_.end};
    if (!command.queue) {
      events_.erase(given.event);
      migrating_.erase(head_.thread);
      return take(LeftOut{Unseen::unknown_queue});
    }
    switch (given.operation) {
      case Operation::kernel:
        describe_kernel(command);
        break;
      case Operation::copy:
      case Operation::fill:
        describe_copy(command);
        break;
      case Operation::migrate:
        describe_migration(command);
        break;
      case Operation::map:
        describe_map(command);
        break;
      case Operation::unmap:
        describe_unmap(command);
        break;
      case Operation::marker:
      case Operation::barrier:
      case Operation::empty_launch:
        break;
    }
    const CommandId id = activity_->commands.add(std::move(command));
    if (given.event != 0) events_[given.event] = id;
    add_call({.issues = id});
  }

  void describe_kernel(Command& command) {
    const KernelState& kernel = kernels_[command.given.kernel];
    command.name = kernel.name.empty() ? "unnamed" : kernel.name;
    const auto touch = [&](AllocationId allocation, Parameter parameter) {
      if (!allocation || parameter == Parameter::value) return;
      const Use allowed = made(allocation).allowed;
      command.touches.push_back(
          {allocation,
           {allowed.reads && parameter != Parameter::write_only, allowed.writes && parameter != Parameter::read_only}});
    };
    for (std::size_t i = 0; i < kernel.arguments.size(); ++i) {
      touch(kernel.arguments[i], kernel.parameters[i]);
    }
    for (const AllocationId allocation : kernel.reached) touch(allocation, Parameter::unrestricted);
  }

  // What it moves depends on where the data is, which narrow_buffer_uses() works out.
  void describe_migration(Command& command) {
    command.name = "migrate";
    for (const auto& [memory, bytes] : std::exchange(migrating_[head_.thread], {})) {
      const AllocationId moved = on_device(memory);
      if (!moved || !command.given.host_use.reads) continue;
      command.given.bytes += bytes > 0 ? bytes : made(moved).size;
      command.direction = command.given.to_host ? CopyDirection::to_host : CopyDirection::to_device;
      command.touches.push_back({moved, {true, false}});
    }
  }

  void describe_copy(Command& command) const {
    const Enqueued& given = command.given;
    const AllocationId from = on_device(given.from);
    const AllocationId to = on_device(given.to);
    command.name = given.operation == Operation::fill ? "fill" : "copy";
    if (given.operation == Operation::copy && static_cast<bool>(from) != static_cast<bool>(to)) {
      command.name = to ? "write" : "read";
      command.direction = to ? CopyDirection::to_device : CopyDirection::to_host;
      command.pageable = !is_pinned(to ? given.from : given.to);
    }
    if (from) command.touches.push_back({from, {true, false}});
    if (to) command.touches.push_back(writing(to, given.bytes));
  }

  void describe_map(Command& command) {
    const Enqueued& given = command.given;
    const AllocationId allocation = on_device(given.from);
    command.name = "map";
    mappings_.emplace(given.to.handle, Mapping{allocation, given.bytes, given.host_use.writes});
    if (!allocation || !given.host_use.reads) return;
    command.direction = CopyDirection::to_host;
    command.touches = {{allocation, {true, false}}};
  }

  void describe_unmap(Command& command) {
    command.name = "unmap";
    const auto found = mappings_.find(command.given.from.handle);
    if (found == mappings_.end()) return;
    const Mapping mapping = mappings_.extract(found).mapped();
    command.given.bytes = mapping.bytes;
    if (!mapping.allocation || !mapping.writes) return;
    command.direction = CopyDirection::to_device;
    command.touches = {writing(mapping.allocation, mapping.bytes)};
  }

  // A partial write keeps the rest, so it also reads.
  Touch writing(AllocationId allocation, std::uint64_t bytes) const {
    return {allocation, {bytes < made(allocation).size, true}};
  }

  const MemoryMade& made(AllocationId allocation) const { return activity_->allocations[allocation].made; }

  AllocationId resolve(Place place) const {
    if (!place.is_address) return known(objects_, place.handle);
    auto above = svm_.upper_bound(place.handle);
    if (above == svm_.begin()) return {};
    --above;
    return place.handle - above->first < made(above->second).size ? above->second : AllocationId{};
  }

  // Fine-grain SVM counts as host memory.
  AllocationId on_device(Place place) const {
    const AllocationId allocation = resolve(place);
    return allocation && made(allocation).kind != MemoryKind::fine_svm ? allocation : AllocationId{};
  }

  // Pinned memory, in OpenCL, is a mapping of a buffer made with CL_MEM_ALLOC_HOST_PTR, or fine-grain SVM.
  bool is_pinned(Place host) const {
    if (resolve(host)) return true;
    const auto above = mappings_.upper_bound(host.handle);
    if (above == mappings_.begin()) return false;
    const auto& [address, mapping] = *std::prev(above);
    return host.handle - address < mapping.bytes && mapping.allocation && made(mapping.allocation).pinned;
  }

  std::vector<CommandId> listed() const {
    std::vector<CommandId> commands;
    for (const Handle event : list_) {
      if (const CommandId command = known(events_, event)) commands.push_back(command);
    }
    return commands;
  }

  void add_call(Call call) {
    call.thread = first_thread_ + head_.thread;
    call.time = {head_.begin, head_.end};
    activity_->calls.push_back(std::move(call));
  }

  Activity* activity_;
  std::uint32_t first_thread_;
  std::size_t first_device_;
  RecordHead head_;
  std::vector<Handle> list_;
  std::string_view text_;
  std::map<Handle, DeviceId> devices_;
  std::map<Handle, QueueId> queues_;
  std::map<Handle, AllocationId> objects_;
  std::map<Handle, AllocationId> svm_;
  std::map<Handle, ProgramState> programs_;
  std::map<std::uint32_t, Handle> last_built_;  // by thread
  std::map<Handle, KernelState> kernels_;
  std::map<std::uint32_t, std::vector<Migrating>> migrating_;  // by thread
  std::map<Handle, CommandId> events_;
  std::set<CommandId> unset_user_events_;
  std::multimap<Handle, Mapping> mappings_;
};

}  // namespace

void read_log(std::string_view log, Activity& activity, const LogListener& listener) {
  LogReader(activity).read(log, listener);
}

}  // namespace hetsched::recorder
