#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>

#include "support/channel.hpp"
#include "support/units.hpp"

namespace hetsched {

// SimGrid allows one simulation to a process and is slow to load, so it lives in the program hetsched-simgrid.
// That talks over its standard input, and the first value that it gets says what to do.
enum class SimgridJob : std::uint8_t {
  // Gets the capacities and the most routes that there will be. Then, until closed: gets a SimgridStep, the resources
  // of each new route (each as often as its weight), the ids of the flows to cancel and the SimgridFlows to start, and
  // answers with the time that passed and the flows that ended.
  share_flows,
  // Gets a platform's XML and the most hosts allowed. Answers with the names of the hosts, their SimgridHosts, wattages
  // and zones. Then, until closed: gets SimgridPairs, and answers with the names and SimgridLinks of the links that are
  // new, the latency of each pair, and the links that each crosses. A pair with no route has neither.
  find_routes,
};

// Runs until a flow ends, but for no longer than `limit`. Other flows end with it if the time that they have left
// is under `slack` times the caller's clock.
struct SimgridStep {
  Seconds limit = infinity;
  Seconds clock = 0;
  double slack = 0;
  // With a flow's id here nothing runs, nothing more is sent, and the answer is the time it still needs at its own
  // rate.
  static constexpr std::uint64_t no_flow = ~std::uint64_t{0};
  std::uint64_t asks_after = no_flow;
};

struct SimgridFlow {
  std::uint64_t id = 0;
  std::uint64_t route = 0;
  double bytes = 0;
  BytesPerSecond rate = infinity;
};

struct SimgridHost {
  double speed = 0;
  std::uint64_t cores = 1;
  std::uint64_t state = 0;  // its pstate, of `states`
  std::uint64_t states = 1;
};

struct SimgridLink {
  enum class Sharing : std::uint64_t { shared, unshared, other };
  BytesPerSecond bandwidth = 0;
  Sharing sharing = Sharing::shared;
  Seconds latency = 0;
};

// Two hosts, by their places in the file.
struct SimgridPair {
  std::uint64_t from = 0;
  std::uint64_t to = 0;
};

// A running hetsched-simgrid, which ends with this object.
class SimgridProcess {
 public:
  // Throws RunError if the build has no SimGrid.
  explicit SimgridProcess(SimgridJob job);
  SimgridProcess(const SimgridProcess&) = delete;
  SimgridProcess& operator=(const SimgridProcess&) = delete;
  ~SimgridProcess();

  Channel& channel() { return channel_; }
  // Why the channel closed: what the program wrote, or the signal that ended it.
  std::string last_words();

 private:
  struct Descriptor {
    int value = -1;
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();
  };
  int start();

  Descriptor socket_;
  Descriptor messages_;
  pid_t child_ = 0;
  Channel channel_;
};

}  // namespace hetsched
