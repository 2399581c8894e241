// A reconstruction of VirtCL's scheduler (You, Wu, Tsai and Chao, PPoPP 2015): least wait + transfer + run time, with
// run times regressed on size from what it has observed.
#include <algorithm>
#include <utility>

#include "policies/common/finish_time.hpp"
#include "policies/graphs/graph_runs.hpp"
#include "policies/registry.hpp"
#include "sim/history.hpp"

namespace hetsched {
namespace {

class Virtcl final : public Policy {
 public:
  explicit Virtcl(const Parameters& parameters)
      : weighs_wait_(parameters.flag("wait")), weighs_transfer_(parameters.flag("transfer")) {}

  void on_start(Scheduler& scheduler) override {
    histories_.resize((scheduler.workload().kernels().size() + 1) * scheduler.scenario().topology().types().size());
    queues_.resize(scheduler.platform().devices.size());
    promises_.resize(scheduler.workload().tasks().size());
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      settle(task);  // if it comes back from a device that went offline
      const double size = learning_size(scheduler.scenario(), task);
      const auto own_time = [&](DeviceId device) {
        return (weighs_transfer_ ? scheduler.transfer_time(task, device) : 0) +
               history(scheduler, task, device).predict(size);
      };
      // Until kernels have been seen, the length of a queue is all that is known of its wait.
      const DeviceId device = cheapest_candidate(scheduler, task, [&](DeviceId each) {
        return weighs_wait_ ? std::pair(wait(scheduler, each) + own_time(each), scheduler.load(each))
                            : std::pair(own_time(each), std::size_t{0});
      });
      if (scheduler.load(device) == 0) queues_[device] = {.since = scheduler.now()};
      promises_[task] = {device, own_time(device)};
      queues_[device].work += promises_[task].time;
      scheduler.assign(task, device);
    }
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override {
    const Execution& execution = seen.execution;
    const double share = static_cast<double>(execution.tiles) / scheduler.workload().work(execution.task).tiles;
    history(scheduler, execution.task, execution.device)
        .add(learning_size(scheduler.scenario(), execution.task), seen.run / share);
    if (!seen.ends_task) return;
    settle(execution.task);
    queues_[execution.device].since = scheduler.now();
  }

 private:
  struct Queue {
    Seconds work = 0;   // predicted, of all that has not ended
    Seconds since = 0;  // when the first of that could start
  };

  struct Promise {
    DeviceId device;
    Seconds time = 0;
  };

  History& history(const View& view, TaskId task, DeviceId device) {
    const KernelId kernel = view.workload().work(task).kernel;
    const Topology& topology = view.scenario().topology();
    return histories_[(kernel ? kernel.index() + 1 : 0) * topology.types().size() + topology.type_of(device).index()];
  }

  Seconds wait(const View& view, DeviceId device) const {
    const std::uint32_t slots = view.platform().devices[device].slots;
    if (view.load(device) < slots) return 0;
    return std::max(0.0, queues_[device].since + queues_[device].work / slots - view.now());
  }

  void settle(TaskId task) {
    const Promise promise = std::exchange(promises_[task], {});
    if (promise.device) queues_[promise.device].work = std::max(0.0, queues_[promise.device].work - promise.time);
  }

  bool weighs_wait_;
  bool weighs_transfer_;
  std::vector<History> histories_;
  IdVector<DeviceId, Queue> queues_;
  IdVector<TaskId, Promise> promises_;
};

}  // namespace

PolicyInfo virtcl_policy() {
  return {.name = "virtcl",
          .summary = "A ready task goes where wait, transfer and its learnt run time add up to least (VirtCL)",
          .parameters = {{"wait", "true", "whether the wait for the device counts"},
                         {"transfer", "true", "whether moving the inputs counts"}},
          .make = construct<Virtcl>,
          .compared_by_default = false};
}

}  // namespace hetsched
