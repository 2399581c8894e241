#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/accuracy.hpp"
#include "models/api_profile.hpp"
#include "models/collective.hpp"
#include "models/compiler.hpp"
#include "models/cost_source.hpp"
#include "models/curve.hpp"
#include "models/ids.hpp"
#include "models/kernel_levels.hpp"
#include "models/kernel_model.hpp"

namespace hetsched {

// How many times a byte counts against its link's `duplex`. Both directions get the same share of that, so a heavier
// one gets fewer bytes across.
struct DuplexWeight {
  double pinned = 1;
  double pageable = 1;
};

struct LinkDirection {
  BytesPerSecond bandwidth = infinity;
  Seconds latency = 0;
  // A lone copy's whole time against its bytes, latency included. Where given, they replace the bandwidth.
  Curve pinned;
  Curve pageable;
  std::vector<std::string> buses;  // crossed in this direction only, beside the link's own
  DuplexWeight duplex_weight;
};

struct Link {
  LinkDirection forward;  // to the device; for a peer link, from the first to the second
  LinkDirection backward;
  bool one_at_a_time = true;             // per direction; false is `sharing: none`
  std::optional<BytesPerSecond> duplex;  // both directions together
  std::string via;                       // a switch
  std::vector<std::string> buses;        // a bus named twice is loaded twice
  CostSource source;
};

enum class CodeCache : std::uint8_t { none, process, persistent };

struct Build {
  Seconds time = 0;
  CodeCache cache = CodeCache::process;
  Seconds first_launch = 0;  // added to the first launch after each build
  struct Exception {
    std::string kernel;
    Seconds time = 0;
  };
  std::vector<Exception> kernels;  // those with a time of their own, where `time` is above zero

  Seconds time_of(std::string_view kernel) const {
    for (const Exception& own : kernels) {
      if (own.kernel == kernel) return own.time;
    }
    return time;
  }
};

// Lets devices that run the format `to` run kernels in the format `from`.
struct Translator {
  std::string name;
  std::string from;
  std::string to;
  Seconds time = 0;  // for each kernel, plus its code size over `rate`
  BytesPerSecond rate = infinity;
  CodeCache cache = CodeCache::process;
  double speed = 1;  // of translated code, against native
  CostSource source;
};

// How long an order keeps the one host thread that gives them all. The order itself goes ahead meanwhile.
struct Dispatch {
  Seconds kernel = 0;
  Seconds copy = 0;
  Seconds collect = 0;    // the last part of a kernel's `completion`, which is work for the thread too
  double slowdown = 1;    // of all the thread's work, while this device runs a kernel on the host's cores
  bool in_order = false;  // a kernel is collected only after all that its device was given before it
  std::optional<BytesPerSecond> merge{};  // of each part's copy of a `reduced` buffer, once the host has that
};

// The host thread's time against a buffer's bytes, each time that the buffer gains or loses room in a device's memory.
struct Allocation {
  Curve create;
  Curve first_touch;  // before the first copy or kernel to use the room
  Curve release;
  std::optional<Bytes> release_waits_from;  // releasing this much first waits for all that the device has been given
};

struct Reconfigure {
  Seconds time = 0;
  std::uint32_t regions = 1;
  std::optional<std::uint32_t> ports;   // loads under way at once
  BytesPerSecond bandwidth = infinity;  // of each

  Seconds load_time(Bytes bitstream) const { return time + static_cast<double>(bitstream) / bandwidth; }
};

// How long a kernel keeps its slot to save its state when it is preempted, and to restore it when it resumes.
struct Preempt {
  Seconds save = 0;
  Seconds restore = 0;
};

struct Power {
  Watts idle = 0;
  Watts busy = 0;
  std::vector<KernelLevel> kernels;  // those with a busy power of their own
};

// How kernels slow each other on a device with several slots.
struct Together {
  // A kernel's demand is the share of the device that it keeps busy when alone. Once those running ask for more than
  // all of it, they slow down alike.
  double demand = 1;
  std::vector<KernelLevel> kernels;  // those with a demand of their own
  // It holds in place of the demands, while just these two run.
  struct Pair {
    std::vector<std::string> kernels;
    std::vector<double> slowdown;  // of each
  };
  std::vector<Pair> pairs;
};

// A change of state takes the old one's `leave` and the new one's `enter`. Kernels stand still meanwhile.
struct PowerState {
  std::string name;
  double speed = 1;           // a factor on the device's kernels; at 0 it sleeps
  std::optional<Watts> busy;  // these two replace the device's own
  std::optional<Watts> idle;
  Seconds enter = 0;
  Seconds leave = 0;
};

// A bandwidth left out is that of the device's link.
struct SvmCosts {
  struct Coarse {
    std::optional<BytesPerSecond> bandwidth;
    Seconds map = 0;
    std::optional<Seconds> unmap;  // in place of `map`, on the way to the device
  };
  struct Fine {
    std::optional<BytesPerSecond> bandwidth;
    Seconds atomic = 0;   // added for each of a task's `atomics`
    bool atomics = true;  // whether they are atomic across devices
  };
  std::optional<Coarse> coarse;
  std::optional<Fine> fine;
  Curve allocation;  // of each SVM buffer, by the host thread before the first order
  CostSource source;
};

// What a kernel on a device takes of a pool, while it runs.
struct CoreUse {
  std::string pool;
  std::uint32_t count = 1;
};

// A device's port on an all-to-all fabric, such as NVSwitch. Those of one node and one name are joined.
struct FabricPort {
  std::string name;
  BytesPerSecond bandwidth = infinity;  // of each direction
  Seconds latency = 0;                  // of a copy between two such ports
  CostSource source;
};

struct Device {
  std::string name;
  std::string type;
  std::optional<Link> link;  // without one, it works in host memory
  std::optional<Bytes> memory;
  std::uint32_t slots = 1;
  std::uint32_t in_flight = 1;
  std::optional<std::uint32_t> prefetch;
  Seconds launch = 0;
  Seconds completion = 0;  // from a kernel's end until the host can know of it
  Seconds context = 0;     // creating it, on the host thread before the first order
  Dispatch dispatch;
  std::optional<Allocation> allocation;
  Build build;
  Api api;
  Compiler compiler;
  std::vector<std::string> formats;  // of the code that it runs; empty: any
  std::optional<Reconfigure> reconfigure;
  Power power;
  std::optional<Together> together;
  std::optional<double> speed;  // flop/s
  SvmCosts svm;
  std::optional<CoreUse> cores;
  std::string memory_bus;  // that its kernels' memory traffic crosses
  CostSource source;
  NodeId node{0};
  std::optional<FabricPort> fabric{};
  std::vector<PowerState> states;  // it starts in the first
  std::optional<Preempt> preempt;  // without it, a started kernel runs to its end
  // The most traffic that a kernel gets through while a copy enters or leaves the memory that it works in.
  std::optional<BytesPerSecond> traffic_beside_copies{};
  Seconds context_release = 0;  // only a recording from another type of device pays it

  // A device that lists no states is always in state 0.
  Power power_in(std::size_t state) const {
    if (states.empty()) return power;
    return {states[state].idle.value_or(power.idle), states[state].busy.value_or(power.busy)};
  }
  bool is_crowded() const { return (together && slots > 1) || traffic_beside_copies; }
  double top_speed() const { return states.empty() ? 1 : std::ranges::max(states, {}, &PowerState::speed).speed; }
  // One that works in host memory has them, unless it lists what it has.
  bool has_system_atomics() const { return svm.fine ? svm.fine->atomics : !link && !svm.coarse; }
};

// An uplink. Each direction is shared by all behind it.
struct Switch {
  std::string name;
  BytesPerSecond bandwidth = infinity;
  Seconds latency = 0;
  std::string via;
  NodeId node{};                     // in a cluster, the one that it is part of; none for the network's
  BytesPerSecond uplink = infinity;  // of the network's: each direction, for copies that pass beyond it
};

// One bandwidth for all that cross it, in whichever direction.
struct Bus {
  std::string name;
  BytesPerSecond bandwidth = infinity;
  NodeId node{};  // as a switch's
};

// Cores that several devices run on. When more are asked for than there are, all who ask slow down alike.
struct CorePool {
  std::string name;
  std::uint32_t cores = 1;
  NodeId node{};  // as a switch's
};

// Creating the devices' contexts, which comes before any task: for each job as it arrives, or once at time zero.
struct ContextSetUp {
  Seconds time = 0;
  bool per_process = true;
  bool operator==(const ContextSetUp&) const = default;
};

struct PeerLink {
  std::string first;
  std::string second;
  Link link;
};

// A part of the network between nodes. It carries any number of copies at once, and its directions have no curves.
struct Wire {
  LinkDirection forward;  // from the node; of a route, from the first to the second
  LinkDirection backward;
  bool shared = true;  // else each copy may have all of its bandwidth
  CostSource source;
};

// A node's network cards.
struct Nic {
  Wire wire;  // of each
  std::uint32_t count = 1;
  std::string via;      // a switch
  bool direct = false;  // they read and write the devices' memories, and not only the host's
};

// All that lies between the cards of two nodes. An end that is a switch stands for each node whose cards name it.
struct ListedRoute {
  std::string first;
  std::string second;
  Wire wire;
};

// A host of a cluster. The names of its devices, switches, buses and pools start with its own and a dot.
struct PlatformNode {
  std::string name;
  std::optional<Nic> nic;
  bool is_device = false;  // it is one device, of the same name, that works in host memory
};

// Something that happens to a device during a run. Offline, it finishes what it has started and its memory stays
// readable.
struct DeviceChange {
  enum class Kind : std::uint8_t { offline, online, slowdown };
  Seconds time = 0;
  DeviceId device;
  Kind kind = Kind::offline;
  double factor = 1;  // on the time of kernels that start from now on
};

// A machine as its file describes it, with counts expanded. Topology compiles it for a run.
struct Platform {
  std::string origin;  // the file or name that it came from
  std::string description;
  IdVector<DeviceId, Device> devices;
  std::vector<Switch> switches;
  std::vector<Bus> buses;
  std::vector<CorePool> core_pools;
  std::vector<PeerLink> peer_links;
  std::vector<KernelModel> kernels;
  std::vector<Translator> translators;
  std::vector<DeviceChange> changes;  // in order of time
  Seconds forwarding = 0;             // of each launch and each copy, to a daemon that owns the devices
  ContextSetUp context;
  std::optional<Accuracy> accuracy;
  // Made from a recording: every task stays on its recorded device.
  bool as_recorded = false;
  // A recording's commands are given as in a real run, each once the host has seen those before it end.
  bool as_real_run = false;
  // Read from a SimGrid platform file: it runs on the SimGrid engine unless a run names the other.
  bool from_simgrid = false;
  // A copy between devices that passes through host memory goes up while it is still coming down.
  bool overlaps_staging = false;
  IdVector<NodeId, PlatformNode> nodes{};  // empty unless it is a cluster
  std::vector<ListedRoute> routes{};
  bool lists_routes = false;  // even if none. Nodes with neither a route nor a switch in common are then not joined
  std::vector<CollectiveCurve> collectives{};

  Seconds launch_time(DeviceId device) const { return forwarding + devices[device].launch; }

  DeviceId find_device(std::string_view name) const {
    for (const DeviceId id : devices.ids()) {
      if (devices[id].name == name) return id;
    }
    return {};
  }

  // As a process finds the machine once it has made its contexts, built its kernels and allocated its buffers.
  void warm() {
    for (Translator& translator : translators) {
      if (translator.cache == CodeCache::process) translator.cache = CodeCache::persistent;
    }
    for (Device& device : devices) {
      if (device.build.cache == CodeCache::process) device.build.cache = CodeCache::persistent;
      device.context = 0;
      device.allocation.reset();
      device.svm.allocation = {};
    }
  }
};

}  // namespace hetsched
