#include "traces/generators/tiled_matrix.hpp"
#include "traces/registry.hpp"

namespace hetsched {
namespace {

constexpr int lu_cube_divisor = 3;

// Right-looking, without pivoting. Tasks nearer the next diagonal tile are more urgent.
void generate_lu(const Parameters& parameters, std::uint64_t /*seed*/, WorkloadBuilder& builder) {
  TiledMatrix a(parameters, lu_cube_divisor, builder);
  const int tiles = a.tiles();
  const double b = a.side();
  for (int k = 0; k < tiles; ++k) {
    const int urgency = 3 * tiles - k;
    a.update("getrf", b * (b - 1) * (4 * b + 1) / 6, k, {}, {k, k}, urgency - 2 * k);
    for (int i = k + 1; i < tiles; ++i) {
      a.update("trsm_ll", b * b * (b - 1), k, {{k, k}}, {k, i}, urgency - k - i);
      a.update("trsm_ru", b * b * b, k, {{k, k}}, {i, k}, urgency - k - i);
    }
    for (int m = k + 1; m < tiles; ++m) {
      for (int n = k + 1; n < tiles; ++n) a.update("gemm", 2 * b * b * b, k, {{m, k}, {k, n}}, {m, n}, urgency - m - n);
    }
  }
}

}  // namespace

GeneratorInfo lu_generator() {
  return {.name = "lu",
          .summary = "tiled LU factorisation without pivoting",
          .parameters = TiledMatrix::parameters(),
          .generate = generate_lu,
          .extent = [](const Parameters& parameters) { return TiledMatrix::extent(parameters, lu_cube_divisor); }};
}

}  // namespace hetsched
