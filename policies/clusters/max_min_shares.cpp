#include "policies/clusters/max_min_shares.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>

#include "sim/linear_program.hpp"

namespace hetsched {
namespace {

// Each claim stands for `counts` of its kind.
// Column 1 is the least throughput. There is a row for each type, and then two for each claim: its throughput is no
// less than that, and its shares add up to 1 at most. GLPK counts from 1.
std::vector<ByType> shares_of_kinds(std::span<const Claim> claims, std::span<const double> counts,
                                    const ByType& devices) {
  const LinearProgram program = new_linear_program();
  const auto add_row = [&](double most) {
    const int row = glp_add_rows(program.get(), 1);
    glp_set_row_bnds(program.get(), row, GLP_UP, 0, most);
    return row;
  };
  const auto add_column = [&] {
    const int column = glp_add_cols(program.get(), 1);
    glp_set_col_bnds(program.get(), column, GLP_LO, 0, 0);
    return column;
  };
  glp_set_obj_dir(program.get(), GLP_MAX);
  glp_set_obj_coef(program.get(), add_column(), 1);
  for (const double count : devices) add_row(count);

  std::vector<ByType> shares(claims.size(), ByType(devices.size()));
  std::vector<double*> share_of_column;
  std::vector<int> throughput_rows{0};
  const double all = std::accumulate(devices.begin(), devices.end(), 0.0);
  for (std::size_t index = 0; index < claims.size(); ++index) {
    const Claim& claim = claims[index];
    const double even = std::inner_product(devices.begin(), devices.end(), claim.throughput.begin(), 0.0) / all;
    if (!(even > 0)) continue;
    throughput_rows.push_back(add_row(0));
    const int time_row = add_row(1);
    for (const DeviceTypeId type : devices.ids()) {
      if (claim.throughput[type] == 0) continue;
      const std::array rows{0, static_cast<int>(type.index()) + 1, throughput_rows.back(), time_row};
      const std::array values{0.0, claim.devices * counts[index],
                              -claim.devices / claim.weight * claim.throughput[type] / even, 1.0};
      glp_set_mat_col(program.get(), add_column(), 3, rows.data(), values.data());
      share_of_column.push_back(&shares[index][type]);
    }
  }
  const std::vector<double> ones(throughput_rows.size(), 1);
  glp_set_mat_col(program.get(), 1, static_cast<int>(ones.size()) - 1, throughput_rows.data(), ones.data());

  // With no shares, jobs still run in the order of their arrival.
  if (!solve(program, 1000 + 100 * glp_get_num_rows(program.get()))) return shares;
  constexpr double only_rounding = 1e-9;
  for (int column = 2; double* share : share_of_column) {
    const double value = glp_get_col_prim(program.get(), column++);
    *share = value > only_rounding ? std::min(value, 1.0) : 0;
  }
  return shares;
}

}  // namespace

// Like claims get like shares, so the program grows only with the kinds of jobs.
std::vector<ByType> max_min_shares(std::span<const Claim> claims, const ByType& devices) {
  std::map<std::tuple<double, double, std::vector<float>>, std::size_t> known;
  std::vector<Claim> kinds;
  std::vector<double> counts;
  std::vector<std::size_t> kind_of;
  for (const Claim& claim : claims) {
    std::vector<float> rounded(claim.throughput.begin(), claim.throughput.end());
    const auto [kind, is_new] = known.try_emplace({claim.devices, claim.weight, std::move(rounded)}, kinds.size());
    if (is_new) kinds.push_back(claim);
    counts.resize(kinds.size());
    ++counts[kind_of.emplace_back(kind->second)];
  }
  const std::vector<ByType> of_kinds = shares_of_kinds(kinds, counts, devices);
  std::vector<ByType> shares;
  for (const std::size_t kind : kind_of) shares.push_back(of_kinds[kind]);
  return shares;
}

}  // namespace hetsched
