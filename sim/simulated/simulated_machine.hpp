#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "sim/cost_model.hpp"
#include "sim/engines/native_engine.hpp"
#include "sim/estimator.hpp"
#include "sim/machine.hpp"
#include "sim/simulated/kernel_rates.hpp"
#include "sim/simulated/kernel_times.hpp"
#include "sim/simulated/persistent_kernels.hpp"
#include "support/pool.hpp"

namespace hetsched {

// Turns the runtime's orders into an engine's timers and flows, by the cost model.
class SimulatedMachine final : public Machine {
 public:
  // With `estimates`, kernels take exactly those, whatever their true times and the slowdowns.
  SimulatedMachine(const CostModel& costs, KernelTimes& times, std::unique_ptr<Engine> engine,
                   const Estimator* estimates);

  void copy(Ticket ticket, const CopyOrder& order) override;
  void prepare(Ticket ticket, DeviceId device, KernelId kernel, Preparation step) override;
  void execute(Ticket ticket, const Execution& execution) override;
  void wake_at(Ticket ticket, Seconds time) override;
  bool is_simulated() const override { return true; }
  Seconds wait(std::vector<Completion>& completed) override;
  bool cancel(Ticket ticket) override;
  void set_gang(DeviceId first, std::span<const DeviceId> others) override;
  void change_speed(DeviceId device, const SpeedChange& change) override;
  double keep_progress(Ticket ticket) override;

 private:
  using OrderId = Id<struct OrderTag>;

  enum class Phase : std::uint8_t { plain, copying, launching, restoring, running, saving };

  struct Order {
    Ticket ticket = 0;
    OrderId twin;  // a kernel's timer and its flows are two orders, and the later to end completes
    Seconds start = 0;
    Phase phase = Phase::plain;
    // Only if it is not plain.
    std::uint32_t open = 1;  // timers and flows still under way
    Execution execution;
  };

  // A device's hardware queue: launches go in order, and so do kernels.
  struct DeviceQueue {
    std::deque<OrderId> to_launch;
    std::deque<OrderId> to_run;
    std::uint32_t launching = 0;
    std::uint32_t running = 0;
    std::vector<DeviceId> gang;  // the others that its kernel runs on
    Seconds launch = 0;
    bool direct = true;  // a kernel never waits here, has no flows and keeps its rate, so one timer does
  };

  // Called by its own type, the native engine is compiled into its callers.
  template <class Use>
  auto on_engine(Use use) {
    if (native_ != nullptr) [[likely]] {
      return use(*native_);
    }
    return use(*engine_);
  }
  OrderId open(Ticket ticket, Seconds start) {
    const OrderId id = orders_.take();
    Order& order = orders_[id];
    order.ticket = ticket;
    order.twin = {};
    order.start = start;
    order.phase = Phase::plain;
    return id;
  }
  void take(Ticket ticket, Seconds length) { engine_->start_timer(open(ticket, now_).index(), now_ + length); }
  void start_copy(Ticket ticket, RouteId route, const Buffer& data);
  OrderId start_flow(Ticket ticket, const Flow& flow);
  void copy_in_detail(Ticket ticket, const CopyOrder& order);
  void execute_in_detail(Ticket ticket, const Execution& execution);
  Seconds kernel_time(const Execution& execution, Seconds start) const;
  Seconds launch_time(const Execution& execution);
  void advance_queue(DeviceId device);
  bool ends_in_queue(OrderId id);
  void start_kernel(OrderId id);
  bool is_gang(const Order& order) const {
    return scenario_.has_gangs() && scenario_.workload().work(order.execution.task).is_gang();
  }
  std::vector<DeviceId> devices_of_gang(DeviceId first) const;
  Seconds gang_time(Execution member) const;
  void compute_as_gang(OrderId id, Seconds time);
  void start_flows(OrderId id, const KernelLoad& load);
  void leave_to_twin(OrderId id);
  void compute(OrderId id, Seconds time);

  const CostModel& costs_;
  const Scenario& scenario_;
  KernelTimes& times_;
  const Estimator* estimates_;
  std::unique_ptr<Engine> engine_;
  NativeEngine* native_;  // the same, if it is one
  Seconds now_ = 0;
  Pool<OrderId, Order> orders_;
  // While a kernel is restored, the time of its code; then, the work of its timer, and for its twin the longest flow at
  // its own rate.
  SparseColumn<OrderId, Seconds> lengths_;
  IdVector<DeviceId, DeviceQueue> queues_;
  IdVector<RouteId, std::optional<CopyCost>> fixed_copies_;
  KernelRates rates_{*engine_, scenario_};
  PersistentKernels persistent_;
};

}  // namespace hetsched
