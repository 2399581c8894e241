#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <variant>
#include <vector>

#include "sim/cost_model.hpp"
#include "sim/machine.hpp"
#include "sim/simulated/persistent_kernels.hpp"
#include "support/pool.hpp"

namespace hetsched {

// The thread that drives each node of a simulated machine. It gives one order at a time, allocates, and hears of
// nothing while it is busy. Only a platform with such costs gets one, so the others pay nothing for it.
class HostThread final : public Machine {
 public:
  HostThread(const CostModel& costs, Machine& devices);

  void copy(Ticket ticket, const CopyOrder& order) override;
  void prepare(Ticket ticket, DeviceId device, KernelId kernel, Preparation step) override;
  void execute(Ticket ticket, const Execution& execution) override;
  void wake_at(Ticket ticket, Seconds time) override { wake_beside(ticket, time, {}); }
  void wake_beside(Ticket ticket, Seconds time, DeviceId device) override;
  void allocate(BufferId buffer, MemoryId memory) override { allocate_private(whole(buffer), memory); }
  void release(BufferId buffer, MemoryId memory) override { release_private(whole(buffer), memory); }
  void allocate_private(const Slice& slice, MemoryId memory) override;
  void release_private(const Slice& slice, MemoryId memory) override;
  Seconds wait(std::vector<Completion>& completed) override;
  bool cancel(Ticket ticket) override;
  void set_gang(DeviceId first, std::span<const DeviceId> others) override { devices_.set_gang(first, others); }
  void change_speed(DeviceId device, const SpeedChange& change) override { devices_.change_speed(device, change); }
  double keep_progress(Ticket ticket) override;

 private:
  using OrderId = Id<struct HostOrderTag>;

  struct Build {
    DeviceId device;
    KernelId kernel;
    Preparation step;
  };

  enum class Stage : std::uint8_t { waiting, given, reporting, held, thread_busy };

  struct Thread {
    Seconds free_at = 0;
    Seconds alarm = infinity;  // set while news waits for the thread
    double slowdown = 1;
    DeviceId awaited;
    std::deque<std::function<void()>> backlog;
    std::vector<Completion> news;
  };

  struct Order {
    Completion completion;
    Thread* thread = nullptr;
    Stage stage = Stage::given;
    std::variant<std::monostate, CopyOrder, Execution, Build> what;
    DeviceId kernel_on;
    DeviceId device;  // of a kernel or a copy
  };

  struct DeviceState {
    Seconds last_launch = 0;  // launches keep their order
    std::size_t kernels = 0;
    std::size_t commands = 0;          // kernels and copies
    std::vector<OrderId> uncollected;  // only if its kernels are collected in order
  };

  // A buffer and private copies of it may have rooms that look alike.
  struct Rooms {
    std::uint32_t held = 0;
    std::uint32_t untouched = 0;
  };

  // While the thread waits for a device, what it is asked to do waits too. False if it is free to act now.
  template <class Act>
  static bool put_off(Thread& thread, const Act& act) {
    if (thread.awaited) thread.backlog.emplace_back(act);
    return static_cast<bool>(thread.awaited);
  }
  // Host work is the first node's.
  Thread& thread_of(DeviceId device) { return threads_[device ? scenario_.topology().node_of(device).index() : 0]; }
  Thread& thread_of(MemoryId memory) { return threads_[scenario_.topology().node_of(memory).index()]; }
  void resume_threads();
  bool tell_news(std::vector<Completion>& completed, bool even_if_busy);
  // Returns when the work begins.
  Seconds occupy(Thread& thread, Seconds time) const;
  Slice whole(BufferId buffer) const { return {buffer, 0, scenario_.workload().buffers()[buffer].size}; }
  RoomCosts room_costs(const Slice& slice, MemoryId memory) const;
  void touch(const Slice& slice, MemoryId memory, bool is_charged = true);
  void give_at(Order order, Seconds time);
  void give(OrderId id);
  void on_ended(const Completion& ended);
  void collect_in_order(OrderId id, std::vector<OrderId>& uncollected);
  void collect(OrderId id);
  void merge(const Order& order);

  const CostModel& costs_;
  const Scenario& scenario_;
  Machine& devices_;
  Seconds now_ = 0;
  // A cluster has one more, which is never busy, for timers and for copies between hosts.
  std::vector<Thread> threads_;
  std::vector<Thread*> awaiting_;
  Pool<OrderId, Order> orders_;
  IdVector<DeviceId, DeviceState> states_;
  std::map<std::pair<Slice, MemoryId>, Rooms> rooms_;  // only where a first touch takes time
  std::set<std::pair<DeviceId, KernelId>> never_launched_;
  std::multimap<std::pair<DeviceId, BufferId>, Seconds> merges_;  // of results that are yet to come down
  PersistentKernels persistent_;
  std::vector<Completion> ended_;
  std::vector<Thread*> with_news_;
};

}  // namespace hetsched
