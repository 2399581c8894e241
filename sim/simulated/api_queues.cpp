#include "sim/simulated/api_queues.hpp"

#include <algorithm>

namespace hetsched {

ApiQueues::ApiQueues(const CostModel& costs, Machine& devices)
    : costs_(costs), scenario_(costs.scenario()), devices_(devices), tasks_(scenario_.workload().tasks().size()) {}

void ApiQueues::execute(Ticket ticket, const Execution& execution) {
  Order& order = orders_[ticket] = {execution};
  if (scenario_.workload().work(execution.task).kind != TaskKind::kernel) return devices_.execute(ticket, execution);
  const Api& api = scenario_.platform().devices[execution.device].api;
  if (api.profile() == nullptr) return reach_device(ticket, order);
  order.submitting = true;
  devices_.wake_at(ticket, submit(execution, api));
}

// A kernel could have been recorded with the open batch if nothing that it waits for outside the batch was still to
// come when the batch was opened. Parts, racers and trials are the host's decisions, so each goes alone.
Seconds ApiQueues::submit(const Execution& execution, const Api& api) {
  const Workload& workload = scenario_.workload();
  LogicalQueue& queue = logical_[{execution.device, workload.job(execution.task)}];
  const bool whole = execution.role == Role::whole;
  bool joins = whole && queue.size > 0 && queue.size < api.batch && scenario_.release(execution.task) <= queue.opened;
  bool needs_barrier = false;
  for (const TaskId before : workload.predecessors(execution.task)) {
    const bool in_batch = tasks_[before].batch == queue.batch;
    needs_barrier = needs_barrier || in_batch;
    joins = joins && (in_batch || tasks_[before].ended <= queue.opened);
  }
  if (joins) {
    ++queue.size;
  } else {
    queue = {.batch = ++batches_, .size = whole ? 1 : api.batch, .opened = now_, .free_at = queue.free_at};
  }
  if (whole) tasks_[execution.task].batch = queue.batch;
  if (const ApiProfile& profile = *api.profile(); joins && profile.overlaps) {
    return queue.free_at = std::max(queue.free_at + profile.record, now_ + (needs_barrier ? profile.barrier : 0));
  }
  const Seconds cost = joins ? costs_.joining(execution.device, needs_barrier) : costs_.submission(execution.device);
  return queue.free_at = std::max(now_, queue.free_at) + cost;
}

void ApiQueues::reach_device(Ticket ticket, Order& order) {
  order.submitting = false;
  if (const auto& queues = scenario_.platform().devices[order.execution.device].api.queues) {
    // The job of the tasks that name none comes last.
    const JobId job = scenario_.workload().job(order.execution.task);
    const std::size_t logical = job ? job.index() : scenario_.workload().jobs().size();
    order.hardware_queue = &hardware_[{order.execution.device, logical % *queues}];
    order.hardware_queue->push_back(ticket);
    if (order.hardware_queue->size() > 1) return;
  }
  devices_.execute(ticket, order.execution);
}

bool ApiQueues::cancel(Ticket ticket) {
  const auto found = orders_.find(ticket);
  if (found == orders_.end()) return devices_.cancel(ticket);
  Order& order = found->second;
  if (order.hardware_queue != nullptr && order.hardware_queue->front() != ticket) {
    std::erase(*std::exchange(order.hardware_queue, nullptr), ticket);
    devices_.wake_at(ticket, now_);
    return true;
  }
  if (!devices_.cancel(ticket)) return false;
  order.submitting = false;
  return true;
}

Seconds ApiQueues::wait(std::vector<Completion>& completed) {
  const std::size_t before = completed.size();
  do {
    ended_.clear();
    now_ = devices_.wait(ended_);
    for (const Completion& completion : ended_) {
      const auto found = orders_.find(completion.ticket);
      if (found != orders_.end() && found->second.submitting) {
        reach_device(completion.ticket, found->second);
        continue;
      }
      completed.push_back(completion);
      if (found == orders_.end()) continue;
      tasks_[found->second.execution.task].ended = now_;
      if (std::deque<Ticket>* queue = found->second.hardware_queue) {
        queue->pop_front();
        if (!queue->empty()) devices_.execute(queue->front(), orders_[queue->front()].execution);
      }
      orders_.erase(found);
    }
  } while (!ended_.empty() && completed.size() == before);
  return now_;
}

}  // namespace hetsched
