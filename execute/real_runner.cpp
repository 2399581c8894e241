#include "execute/real_runner.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <set>

#include "execute/opencl_machine.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// The critical path and the work per slot, with each task at the time that it was seen to take.
class ObservedBound final : public Observer {
 public:
  explicit ObservedBound(const Scenario& scenario) : scenario_(scenario), times_(scenario.workload().tasks().size()) {}

  void on_execution(const ExecutionRecord& record) override {
    const Execution& execution = record.execution;
    if (execution.role == Role::trial || (execution.role == Role::racer && times_[execution.task] > 0)) return;
    times_[execution.task] = std::max(times_[execution.task], record.end - record.start);
    if (scenario_.workload().work(execution.task).kind == TaskKind::kernel) work_ += record.end - record.start;
  }

  Seconds bound(const std::set<JobId>& dropped) const {
    const Workload& workload = scenario_.workload();
    double slots = 0;
    for (const Device& device : scenario_.platform().devices) slots += device.slots;
    IdVector<TaskId, Seconds> ends(times_.size());
    for (std::size_t position = 0; position < times_.size(); ++position) {
      const TaskId task = workload.in_order(position);
      if (dropped.contains(workload.job(task))) continue;
      Seconds start = workload.release(task);
      for (const TaskId before : workload.predecessors(task)) start = std::max(start, ends[before]);
      ends[task] = start + times_[task];
    }
    return std::max(std::ranges::max(ends), work_ / slots);
  }

 private:
  const Scenario& scenario_;
  IdVector<TaskId, Seconds> times_;
  Seconds work_ = 0;
};

// Kernels may print, and standard output is for results.
class PrintingToErrors {
 public:
  PrintingToErrors() { send_output_to(STDERR_FILENO); }
  PrintingToErrors(const PrintingToErrors&) = delete;
  PrintingToErrors& operator=(const PrintingToErrors&) = delete;
  ~PrintingToErrors() {
    send_output_to(output_);
    close(output_);
  }

 private:
  static void send_output_to(int descriptor) {
    std::fflush(stdout);
    dup2(descriptor, STDOUT_FILENO);
  }

  int output_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
};

const Scenario& without_gangs(const Scenario& scenario) {
  const Workload& workload = scenario.workload();
  for (const TaskId task : workload.tasks()) {
    if (!workload.work(task).is_gang()) continue;
    throw InputError(workload.origin(), workload.line(task),
                     "a real run cannot have gangs, and task " + quote(workload.name(task)) + " is one");
  }
  return scenario;
}

}  // namespace

RealRunner::RealRunner(Hardware& hardware, const Scenario& scenario, const CaptureFiles& captures)
    : hardware_(hardware),
      scenario_(without_contexts(without_gangs(scenario))),
      machine_(std::make_unique<opencl::OpenClMachine>(hardware, scenario_, captures)) {
  for (const DeviceId id : scenario.platform().devices.ids()) {
    if (scenario.platform().devices[id].context > 0) machine_->count_context(id);
  }
}

// A real run pays what its contexts really took, so no task is held back for the platform's figures.
const Scenario& RealRunner::without_contexts(const Scenario& given) {
  if (std::ranges::none_of(given.platform().devices, [](const Device& device) { return device.context > 0; }))
    return given;
  for (Device& device : own_platform_.emplace(given.platform()).devices) device.context = 0;
  return own_scenario_.emplace(given.workload(), *own_platform_);
}

RealRunner::~RealRunner() = default;

Result RealRunner::run(Policy& policy, std::string_view policy_name, const RunOptions& options,
                       std::span<Observer* const> observers) {
  ObservedBound observed(scenario_);
  std::vector<Observer*> all(observers.begin(), observers.end());
  all.push_back(&observed);
  const PrintingToErrors printing;
  machine_->reset();
  Result result = run_on(*machine_, scenario_, policy, policy_name, options, all);
  dropped_.clear();
  for (const JobId job : IdRange<JobId>(result.jobs.size())) {
    if (result.jobs[job.index()].dropped)
      dropped_.insert(job.index() < scenario_.workload().jobs().size() ? job : JobId());
  }
  result.lower_bound = observed.bound(dropped_);
  return result;
}

void RealRunner::add_energy(const std::function<Seconds()>& run, Result& result) {
  const IdVector<DeviceId, std::size_t> found = hardware_.match(scenario_.platform());
  std::vector<const EnergyMeter*> meters;
  std::vector<DeviceId> metered;
  for (const DeviceId device : found.ids()) {
    const EnergyMeter* const meter = hardware_.meter(hardware_.devices()[found[device]]);
    if (meter == nullptr) continue;
    meters.push_back(meter);
    metered.push_back(device);
  }
  if (meters.empty()) return;
  const std::vector<Joules> energies = measure_energy(meters, 1, run);
  if (energies.empty()) result.warnings.emplace_back("no energy was measured: the run is short against its setting up");
  for (std::size_t i = 0; i < energies.size(); ++i) result.devices[metered[i].index()].measured_energy = energies[i];
}

std::size_t RealRunner::check_outputs(Reference reference) {
  const Workload& workload = scenario_.workload();
  std::size_t outputs = 0;
  // A dropped job owes no outputs, and a capture's read-backs are compared all or none.
  for (const capture::CapturedTasks& captured : machine_->captured()) {
    if (dropped_.empty()) outputs += captured.check_read_backs();
  }
  IdVector<BufferId, bool> given_up(workload.buffers().size());
  for (const TaskId task : workload.tasks()) {
    for (const Access& access : workload.accesses(task)) {
      if (access.last_write) given_up[access.buffer] = dropped_.contains(workload.job(task));
    }
  }
  for (const BufferId buffer : workload.buffers().ids()) {
    if (!workload.buffers()[buffer].output || given_up[buffer]) continue;
    if (!expected_) expected_.emplace(hardware_, workload, machine_->launches(), reference);
    expected_->compare(buffer, machine_->buffers().host_content(buffer));
    ++outputs;
  }
  return outputs;
}

}  // namespace hetsched
