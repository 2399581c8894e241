#pragma once

#include <cassert>
#include <concepts>
#include <cstdint>
#include <set>
#include <vector>

#include "sim/policy.hpp"
#include "sim/simulated/simulated_machine.hpp"
#include "support/handle_pool.hpp"

namespace hetsched {

using TransferId = Handle<struct Transfer>;
using AssignmentId = Handle<struct Assignment>;
using StepId = Id<struct StepTag>;

// Whose order a ticket is. The rest of the ticket is that owner's id for it.
enum class TicketKind : std::uint8_t { transfer, execution, preparation, alarm, timer, flowing, state, hop };

inline constexpr Ticket ticket_kinds = 8;

template <class IdType>
constexpr Ticket make_ticket(TicketKind kind, IdType id) {
  return id.index() * ticket_kinds + static_cast<Ticket>(kind);
}
constexpr TicketKind kind_of(Ticket ticket) { return static_cast<TicketKind>(ticket % ticket_kinds); }
constexpr std::uint32_t index_of(Ticket ticket) { return ticket / ticket_kinds; }
template <class IdType>
constexpr IdType id_of(Ticket ticket) {
  return IdType(index_of(ticket));
}

// The only part of the runtime that talks to the machine, and so the keeper of the clock.
//
// Invariants: no two open orders have one ticket; each order completes once, and has ended by then; time never goes
// back.
class Orders {
 public:
  explicit Orders(Machine& machine) : machine_(machine), simulated_(dynamic_cast<SimulatedMachine*>(&machine)) {}

  Seconds now() const { return now_; }

  // These are templates only as the records behind their handles are not known here. A call that is not inlined gets a
  // copy of the order, so that for the others it need never leave the registers.
  void copy(std::same_as<TransferId> auto id, const CopyOrder& order) {
    on_machine([&](auto& machine) { machine.copy(open(TicketKind::transfer, id), CopyOrder(order)); });
  }
  void execute(std::same_as<AssignmentId> auto id, const Execution& execution) {
    on_machine([&](auto& machine) { machine.execute(open(TicketKind::execution, id), execution); });
  }
  double keep_progress(std::same_as<AssignmentId> auto id) {
    return machine_.keep_progress(make_ticket(TicketKind::execution, id));
  }
  void wake_when_flowing(std::same_as<TransferId> auto id, Seconds time, DeviceId driver) {
    machine_.wake_beside(open(TicketKind::flowing, id), time, driver);
  }

  template <class IdType>
  void hop(IdType id, const CopyOrder& order) {
    machine_.copy(open(TicketKind::hop, id), order);
  }
  void set_gang(DeviceId first, std::span<const DeviceId> others) { machine_.set_gang(first, others); }
  void prepare(StepId id, DeviceId device, KernelId kernel, Preparation step) {
    machine_.prepare(open(TicketKind::preparation, id), device, kernel, step);
  }
  template <class IdType>
  void wake_at(TicketKind kind, IdType id, Seconds time) {
    machine_.wake_at(open(kind, id), time);
  }
  // The order still completes, at once if this returns true.
  template <class IdType>
  bool cancel(TicketKind kind, IdType id) {
    return machine_.cancel(make_ticket(kind, id));
  }

  void change_speed(DeviceId device, const SpeedChange& change) { machine_.change_speed(device, change); }

  bool machine_keeps_room() const { return !machine_.is_simulated(); }
  void change_room(BufferId buffer, MemoryId memory, bool gained) {
    gained ? machine_.allocate(buffer, memory) : machine_.release(buffer, memory);
  }
  void change_room(const Slice& private_copy, MemoryId memory, bool gained) {
    gained ? machine_.allocate_private(private_copy, memory) : machine_.release_private(private_copy, memory);
  }

  // What has completed at the next instant. Empty if no order is open.
  const std::vector<Completion>& wait() {
    completed_.clear();
    [[maybe_unused]] const Seconds before = now_;
    on_machine([&](auto& machine) { now_ = machine.wait(completed_); });
    assert(now_ >= before);
#ifndef NDEBUG
    for (const Completion& completion : completed_) {
      const bool was_open = open_.erase(completion.ticket) == 1;
      assert(was_open && completion.end <= now_);
    }
    assert(!completed_.empty() || open_.empty());
#endif
    return completed_;
  }

 private:
  // Called by its own type, a bare simulated machine is compiled into the loop of the run.
  template <class Use>
  void on_machine(Use use) {
    if (simulated_ != nullptr) [[likely]] {
      return use(*simulated_);
    }
    use(machine_);
  }

  template <class IdType>
  Ticket open(TicketKind kind, IdType id) {
    const Ticket ticket = make_ticket(kind, id);
#ifndef NDEBUG
    const bool is_new = open_.insert(ticket).second;
    assert(is_new);
#endif
    return ticket;
  }

  Machine& machine_;
  SimulatedMachine* simulated_;  // the same, if it is one
  Seconds now_ = 0;
  std::vector<Completion> completed_;
#ifndef NDEBUG
  std::set<Ticket> open_;
#endif
};

}  // namespace hetsched
