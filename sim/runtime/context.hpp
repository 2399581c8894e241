#pragma once

#include <span>

#include "sim/cost_model.hpp"
#include "sim/figures/totals.hpp"
#include "sim/runtime/orders.hpp"

namespace hetsched {

// What all parts of the runtime share. A part that has it as const gives no orders.
struct Context {
  const Scenario& scenario;
  const Workload& workload;
  const Topology& topology;
  const CostModel& costs;
  Totals& totals;
  std::span<Observer* const> observers;
  Orders orders;

  Seconds now() const { return orders.now(); }

  void report(const ExecutionRecord& record) const {
    totals.on_execution(record);
    for (Observer* observer : observers) observer->on_execution(record);
  }
  void report(const CopyRecord& record) const {
    totals.on_copy(record);
    for (Observer* observer : observers) observer->on_copy(record);
  }
  void report(const PreparationRecord& record) const {
    totals.on_preparation(record);
    for (Observer* observer : observers) observer->on_preparation(record);
  }
  void report(const RoomRecord& record) const {
    for (Observer* observer : observers) observer->on_room(record);
  }
  void report(const StateRecord& record) const {
    totals.on_state(record);
    for (Observer* observer : observers) observer->on_state(record);
  }
  void report(const DropRecord& record) const {
    totals.on_drop(record);
    for (Observer* observer : observers) observer->on_drop(record);
  }
};

}  // namespace hetsched
