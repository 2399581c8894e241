#pragma once

#include <future>
#include <list>
#include <map>
#include <optional>
#include <set>

#include "execute/buffer_store.hpp"
#include "execute/capture/captured_tasks.hpp"
#include "execute/capture/merged_parts.hpp"
#include "traces/captures.hpp"

namespace hetsched::opencl {

// Carries out the runtime's orders on real devices. One thread gives the orders and polls for their ends, as waking
// from sleep takes longer than many kernels. The clock starts at the first order.
class OpenClMachine final : public Machine {
 public:
  // Builds every kernel that a device may need. Throws InputError for what real devices cannot do.
  OpenClMachine(Hardware& hardware, const Scenario& scenario, const CaptureFiles& captures = {});
  ~OpenClMachine() override { drain(); }

  // From now on, each run's clock starts later by what the device's context took to make.
  void count_context(DeviceId device) { contexts_time_ += sessions_[device]->context_time(); }
  // Comes before each run.
  void reset();

  void copy(Ticket ticket, const CopyOrder& order) override;
  void prepare(Ticket ticket, DeviceId device, KernelId kernel, Preparation step) override;
  void execute(Ticket ticket, const Execution& execution) override;
  void wake_at(Ticket ticket, Seconds time) override;
  void allocate(BufferId buffer, MemoryId memory) override;
  void release(BufferId buffer, MemoryId memory) override;
  Seconds wait(std::vector<Completion>& completed) override;
  // Only timers: OpenCL cannot take a command back.
  bool cancel(Ticket ticket) override;

  const Launches& launches() const { return launches_; }
  const std::list<capture::CapturedTasks>& captured() const { return captured_; }
  BufferStore& buffers() { return buffers_; }
  // Since reset(): the host thread's time in launching each kernel and taking its result.
  const std::vector<Seconds>& kernel_dispatches() const { return kernel_dispatches_; }

 private:
  // What a racer or a trial writes in place of a buffer.
  struct Scratch {
    BufferId buffer;
    Execution execution;
    Mem mem;  // none once its content is home
  };

  // A command on a device (`event`), a build on another thread (`program`), or else a timer.
  struct Order {
    Ticket ticket = 0;
    Seconds given = 0;
    Event event;
    Event timed;                                      // a captured kernel, which other commands may follow
    const capture::CapturedTasks* copy_of = nullptr;  // for a copy task
    std::future<Program> program;
    Seconds due = 0;
    Seconds dispatch = 0;
    Execution execution;  // a build has only the device
    KernelId kernel;
    std::size_t slot = 0;
    std::pair<BufferId, MemoryId> destination;
    std::vector<Scratch> scratch;
    std::vector<capture::MergedParts::Result> to_merge;
  };

  // NVIDIA's driver fails a kernel object that had SVM as an argument and then a buffer, so each mix has its own.
  struct Built {
    Program fresh;
    std::map<std::uint64_t, Entry> entries;
  };

  Seconds now();
  BufferContents buffer_contents() const;
  void drain();
  void execute_captured(Ticket ticket, const Execution& execution, capture::CapturedTasks& captured);
  cl_kernel entry_for(const Execution& execution);
  Rows rows_of(const Execution& execution) const;
  std::size_t quietest_slot(DeviceId device) const;
  void await_overtaken_copies(const Execution& execution);
  Operand scratch_for(Order& order, BufferId buffer, bool reads, cl_command_queue queue);
  void hand_over_scratch(Order& order);
  void return_scratch(std::vector<Scratch>& all);
  bool has_ended(const Order& order);
  Completion retire(Order& order);

  const Scenario& scenario_;
  Launches launches_;
  Sessions sessions_;
  std::list<capture::CapturedTasks> captured_;
  BufferStore buffers_;
  capture::MergedParts merged_;
  IdVector<DeviceId, IdVector<KernelId, Built>> built_;
  std::optional<Stopwatch> clock_;
  Seconds contexts_time_ = 0;
  std::vector<Order> open_;
  std::set<TaskId> races_won_;
  std::vector<Scratch> to_send_;
  std::vector<Seconds> kernel_dispatches_;
};

}  // namespace hetsched::opencl
