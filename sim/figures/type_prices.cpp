#include "sim/figures/type_prices.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "sim/linear_program.hpp"

namespace hetsched {
namespace {

// The kernels' times over the slots of each type, a row for each kernel; infinite where the type cannot run it.
struct LoadTable {
  TypePrices slots;  // that some kernel can use
  std::vector<Seconds> cells;
};

// A sample gives nearly the same prices as all kernels would, at a fixed cost.
LoadTable sample_loads(const Scenario& scenario, const KernelTimes& times, const Replay& replay) {
  constexpr std::size_t most_kernels = 2048;
  const Workload& workload = scenario.workload();
  const Topology& topology = scenario.topology();
  const std::size_t count = workload.tasks().after_last().index();
  const std::size_t stride = (count + most_kernels - 1) / most_kernels;
  const std::size_t types = topology.types().size();

  LoadTable table{TypePrices(types)};
  IdVector<DeviceId, bool> is_counted(scenario.platform().devices.size());
  const auto add_row = [&](TaskId task) {
    if (workload.work(task).kind != TaskKind::kernel) return;
    table.cells.resize(table.cells.size() + types, infinity);
    const std::span<Seconds> row = std::span(table.cells).last(types);
    for (const DeviceId device : scenario.devices_for(task)) {
      const DeviceTypeId type = topology.type_of(device);
      if (row[type.index()] == infinity) row[type.index()] = times(task, type);
      if (!is_counted[device]) table.slots[type] += scenario.platform().devices[device].slots;
      is_counted[device] = true;
    }
  };
  std::size_t first = 0;
  replay([&](const WindowStep& step) {
    for (; first < count; first += stride) {
      const TaskId task(first + scramble(first) % std::min(stride, count - first));
      if (task >= step.settled.after_last()) break;
      add_row(task);
    }
  });
  for (std::size_t i = 0; i < table.cells.size(); ++i) table.cells[i] /= table.slots[DeviceTypeId(i % types)];
  return table;
}

// Each type's load if every kernel goes where its weighted load is least.
std::vector<Seconds> cheapest_placement(const LoadTable& table, std::span<const double> weights) {
  std::vector<Seconds> loads(weights.size());
  for (std::size_t first = 0; first < table.cells.size(); first += weights.size()) {
    const Seconds* row = &table.cells[first];
    std::size_t best = 0;
    double least = infinity;
    for (std::size_t type = 0; type < weights.size(); ++type) {
      if (row[type] == infinity || row[type] * weights[type] >= least) continue;
      least = row[type] * weights[type];
      best = type;
    }
    loads[best] += row[best];
  }
  return loads;
}

// The least makespan of any mixture of the placements added so far (Dantzig and Wolfe's master problem). It has a row
// for each type and a column for each placement, so its size does not grow with the workload.
class PlacementMixture {
 public:
  explicit PlacementMixture(std::size_t types) : types_(static_cast<int>(types)), rows_(types + 2) {
    std::iota(rows_.begin(), rows_.end(), 0);
    glp_add_rows(problem_.get(), types_ + 1);
    for (int row = 1; row <= types_; ++row) glp_set_row_bnds(problem_.get(), row, GLP_UP, 0, 0);
    glp_set_row_bnds(problem_.get(), types_ + 1, GLP_FX, 1, 1);
    glp_set_obj_coef(problem_.get(), add_column(std::vector<double>(types, -1), 0), 1);
  }

  // Gives the makespan and sets the weights to the duals, which add up to 1. Nothing if the solver gives up.
  std::optional<double> add_and_solve(const std::vector<double>& loads, std::span<double> weights) {
    add_column(loads, 1);
    if (!solve(problem_, 1000)) return {};
    for (int row = 1; row <= types_; ++row) weights[row - 1] = std::max(0.0, -glp_get_row_dual(problem_.get(), row));
    return glp_get_obj_val(problem_.get());
  }

 private:
  int add_column(std::vector<double> values, double share) {
    values.insert(values.begin(), 0);  // GLPK counts from 1
    values.push_back(share);
    const int column = glp_add_cols(problem_.get(), 1);
    glp_set_col_bnds(problem_.get(), column, GLP_LO, 0, 0);
    glp_set_mat_col(problem_.get(), column, types_ + 1, rows_.data(), values.data());
    return column;
  }

  LinearProgram problem_ = new_linear_program();
  int types_;
  std::vector<int> rows_;
};

}  // namespace

TypePrices type_prices(const Scenario& scenario, const KernelTimes& times, const Replay& replay) {
  const std::size_t types = scenario.topology().types().size();
  TypePrices prices(types, 1.0);
  if (types < 2) return prices;
  const LoadTable table = sample_loads(scenario, times, replay);
  const double all_slots = std::accumulate(table.slots.begin(), table.slots.end(), 0.0);
  if (all_slots == 0) return prices;

  std::vector<double> weights;
  for (const double slots : table.slots) weights.push_back(slots / all_slots);
  PlacementMixture mixture(types);
  constexpr int most_rounds = 64;
  Seconds unit = 0;  // keeps the program's numbers near 1
  Seconds best = 0;
  for (int round = 0; round < most_rounds; ++round) {
    std::vector<Seconds> loads = cheapest_placement(table, weights);
    const Seconds bound = std::inner_product(loads.begin(), loads.end(), weights.begin(), 0.0);
    if (round == 0) unit = bound;
    if (unit == 0) break;
    if (bound > best) {
      best = bound;
      for (const DeviceTypeId type : prices.ids())
        prices[type] = weights[type.index()] / std::max(1.0, table.slots[type]);
    }
    for (Seconds& load : loads) load /= unit;
    const std::optional<double> makespan = mixture.add_and_solve(loads, weights);
    if (!makespan || *makespan * unit <= best * (1 + 1e-7)) break;
  }
  return prices;
}

}  // namespace hetsched
