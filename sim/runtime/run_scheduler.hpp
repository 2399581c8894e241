#pragma once

#include <string_view>

#include "sim/runtime/run_parts.hpp"

namespace hetsched {

// The policy's only way to the run. It passes questions on, and refuses an illegal action before anything has changed.
class RunScheduler : public Scheduler {
 public:
  explicit RunScheduler(RunParts& parts) : run_(parts) {}

  const Scenario& scenario() const final { return run_.context.scenario; }
  Seconds now() const final { return run_.context.now(); }
  std::uint64_t seed() const override { return run_.terms.options.seed; }
  std::span<const DeviceId> candidates(TaskId task) const override { return run_.forecast.candidates(task); }
  bool can_run(TaskId task, DeviceId device) const override { return run_.forecast.can_run(task, device); }
  Seconds run_time(TaskId task, DeviceId device) const override { return run_.forecast.run_time(task, device); }
  Seconds transfer_time(TaskId task, DeviceId device) const override {
    return run_.forecast.transfer_time(task, device);
  }
  Seconds preparation_time(TaskId task, DeviceId device) const override {
    return run_.forecast.preparation_time(task, device);
  }
  Seconds free_at(DeviceId device) const override { return run_.dispatcher.free_at(device); }
  std::span<const Offer> offers(TaskId task) const override;
  std::size_t load(DeviceId device) const override { return run_.dispatcher.load(device); }
  bool is_online(DeviceId device) const override { return run_.dispatcher.is_online(device); }
  bool holds(DeviceId device, BufferId buffer) const override;
  std::vector<BufferId> resident(DeviceId device) const override;
  std::optional<Bytes> free_memory(DeviceId device) const override;
  std::vector<LoadedKernel> loaded(DeviceId device) const override;
  std::size_t state(DeviceId device) const override { return run_.states.state(device); }
  Seconds run_time_in(TaskId task, DeviceId device, std::size_t state) const override;
  double progress(TaskId task) const override { return 1 - run_.checkpoints.left(task); }
  bool is_dropped(JobId job) const override { return run_.drops.is_dropped(job); }
  Seconds batch_time(std::span<const TaskId> tasks, DeviceId device) const override;
  Seconds rehearse(Policy& policy, Observer& observer) const override;
  Gang gang_for(TaskId task, DeviceId device) const override { return run_.forecast.gang_for(task, device); }
  Seconds gang_time(TaskId task, std::span<const DeviceId> devices) const override {
    return run_.forecast.gang_time(task, devices);
  }

  void assign(TaskId task, DeviceId device) override;
  void prioritise(TaskId task, double priority) override;
  void prefer_resident_data() override { run_.dispatcher.prefer_resident_data(); }
  void prefetch(BufferId buffer, DeviceId device) override;
  void prepare(KernelId kernel, DeviceId device) override;
  bool set_state(DeviceId device, std::size_t state) override;
  void split(TaskId task, DeviceId device, std::uint32_t tiles) override;
  void race(TaskId task, std::span<const DeviceId> devices) override;
  void trial(TaskId task, DeviceId device) override;
  void assign_gang(TaskId task, std::span<const DeviceId> devices) override;
  bool withdraw(TaskId task) override;
  bool stop(TaskId task) override;
  bool preempt(TaskId task) override;
  std::vector<JobId> drop(JobId job) override;
  void batch(std::span<const TaskId> tasks, DeviceId device) override;
  void report(std::string_view name, double value) override;
  void warn(std::string_view text) override;
  TimerId set_timer(Seconds time) override;
  bool cancel_timer(TimerId timer) override { return run_.timers.cancel(timer); }

  void admit(const WindowStep& step) { task_count_ = step.added.after_last().index(); }
  // Lets the policy choose what gives way in a memory or an FPGA.
  void leave_victims_to(Policy& policy);

 protected:
  RunParts& run_;

 private:
  const IdVector<DeviceId, Device>& devices() const { return run_.context.scenario.platform().devices; }
  const Work& work(TaskId task) const { return run_.context.workload.work(task); }
  [[noreturn]] void refuse(std::string_view verb, TaskId task, std::string_view rule) const;
  template <class IdType>
  void require_known(IdType id, std::size_t count, std::string_view what) const;
  void require_known(TaskId task) const;
  void require_assignable(std::string_view verb, TaskId task, DeviceId device) const;
  [[noreturn]] void refuse_assignment(std::string_view verb, TaskId task, DeviceId device) const;
  void require_runnable_whole(std::string_view verb, TaskId task, DeviceId device) const;
  double speed_in(DeviceId device, std::size_t state) const;
  template <class IdType>
  IdType checked_victim(IdType chosen, DeviceId device, std::span<const IdType> offered, std::string_view what) const;
  AssignmentId whole_kernel(std::string_view verb, TaskId task) const;

  std::size_t task_count_ = run_.context.workload.tasks().size();
  std::size_t device_count_ = devices().size();
};

}  // namespace hetsched
