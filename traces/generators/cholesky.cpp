#include "traces/generators/tiled_matrix.hpp"
#include "traces/registry.hpp"

namespace hetsched {
namespace {

constexpr int cholesky_cube_divisor = 6;

// The order and priorities of StarPU's cholesky_implicit example.
void generate_cholesky(const Parameters& parameters, std::uint64_t /*seed*/, WorkloadBuilder& builder) {
  TiledMatrix a(parameters, cholesky_cube_divisor, builder);
  const int tiles = a.tiles();
  const double b = a.side();
  for (int k = 0; k < tiles; ++k) {
    const int urgency = 2 * tiles - 2 * k;
    a.update("potrf", b * (b + 1) * (2 * b + 1) / 6, k, {}, {k, k}, urgency);
    for (int m = k + 1; m < tiles; ++m) a.update("trsm", b * b * b, k, {{k, k}}, {m, k}, urgency - m);
    for (int n = k + 1; n < tiles; ++n) {
      a.update("syrk", b * b * (b + 1), k, {{n, k}}, {n, n}, urgency - n);
      for (int m = n + 1; m < tiles; ++m) a.update("gemm", 2 * b * b * b, k, {{m, k}, {n, k}}, {m, n}, urgency - m - n);
    }
  }
}

}  // namespace

GeneratorInfo cholesky_generator() {
  return {
      .name = "cholesky",
      .summary = "tiled Cholesky factorisation, as StarPU submits it",
      .parameters = TiledMatrix::parameters(),
      .generate = generate_cholesky,
      .extent = [](const Parameters& parameters) { return TiledMatrix::extent(parameters, cholesky_cube_divisor); }};
}

}  // namespace hetsched
