// TornadoVM's dynamic reconfiguration (Fumero, Papadimitriou, Zakkak, Xekalaki, Clarkson and Kotselidis, VEE 2019).
#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "policies/graphs/device_search.hpp"
#include "policies/registry.hpp"

namespace hetsched {
namespace {

class Tornado final : public Policy {
 public:
  explicit Tornado(const Parameters& parameters) : history_(parameters.integer("history", 1, 1'000'000)) {
    const std::string goal = parameters.choice("goal", {"end-to-end", "performance", "latency"});
    rules_ = {.races = goal == "latency",
              .parallel = parameters.choice("trials", {"serial", "parallel"}) == "parallel",
              .warm_ups = goal == "performance" ? 3U : 0U,
              .counts_preparation = goal == "end-to-end"};
    may_race = rules_.races;
  }

  void on_start(Scheduler& scheduler) override {
    runs_ = GraphRuns(scheduler.scenario());
    graphs_.resize(runs_.graph_count());
    device_of_.resize(runs_.size());
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      Graph& graph = graphs_[runs_[runs_.of(task)].graph];
      graph.waiting.push_back(task);
      if (!graph.search || !graph.search->holds_up(task)) serve(scheduler, graph);
    }
  }

  void on_finished(Scheduler& scheduler, const Observation& seen) override {
    const GraphRunId run = runs_.of(seen.execution.task);
    if (!run) return;
    Graph& graph = graphs_[runs_[run].graph];
    if (graph.search) graph.search->on_finished(scheduler, seen);
    serve(scheduler, graph);
  }

  void on_device_changed(Scheduler& scheduler, DeviceId /*device*/) override {
    for (Graph& graph : graphs_) {
      if (graph.search) graph.search->on_device_changed(scheduler);
      serve(scheduler, graph);
    }
  }

 private:
  struct Graph {
    std::map<double, DeviceId> winners;  // by size
    std::unique_ptr<DeviceSearch> search;
    std::vector<TaskId> waiting;
  };

  // Nothing else of a graph starts while one of its kernels is being tried.
  void serve(Scheduler& scheduler, Graph& graph) {
    conclude(graph);
    std::erase_if(graph.waiting, [&](TaskId task) {
      if ((graph.search && graph.search->holds_up(task)) || scheduler.candidates(task).empty()) return false;
      place(scheduler, graph, task);
      conclude(graph);
      return true;
    });
  }

  void conclude(Graph& graph) {
    if (!graph.search || !graph.search->is_over()) return;
    const GraphRunId run = graph.search->run();
    graph.winners[runs_[run].size] = device_of_[run] = graph.search->leader();
    graph.search.reset();
  }

  void place(Scheduler& scheduler, Graph& graph, TaskId task) {
    const GraphRunId run = runs_.of(task);
    const double size = runs_[run].size;
    if (!graph.search && !device_of_[run] && graph.winners.size() < history_ && !graph.winners.contains(size)) {
      std::vector<DeviceId> devices = runs_.candidates(scheduler, task);
      std::erase_if(devices, [&](DeviceId device) { return !runs_.fits_whole(scheduler, run, device); });
      if (devices.size() > 1) graph.search = std::make_unique<DeviceSearch>(runs_, rules_, run, devices);
      if (devices.size() == 1) device_of_[run] = devices.front();
    }
    if (graph.search && graph.search->run() == run) return graph.search->explore(scheduler, task);
    if (!device_of_[run] && !graph.winners.empty()) {
      device_of_[run] = std::ranges::min_element(graph.winners, {}, [&](const auto& winner) {
                          return std::abs(winner.first - size);
                        })->second;
    }
    if (!device_of_[run]) device_of_[run] = runs_.candidates(scheduler, task).front();
    assign_near(scheduler, task, device_of_[run]);
  }

  std::size_t history_;
  SearchRules rules_;
  GraphRuns runs_;
  IdVector<GraphId, Graph> graphs_;
  IdVector<GraphRunId, DeviceId> device_of_;
};

}  // namespace

PolicyInfo tornado_policy() {
  return {.name = "tornado",
          .summary = "A graph's first execution is tried on every device, and the winner keeps it (TornadoVM)",
          .parameters = {{"goal", "end-to-end", "end-to-end (one cold trial), performance (warm), or latency (a race)"},
                         {"trials", "serial", "serial or parallel"},
                         {"history", "1", "sizes to find a winner for; any other takes the nearest size's"}},
          .make = construct<Tornado>,
          .compared_by_default = false};
}

}  // namespace hetsched
