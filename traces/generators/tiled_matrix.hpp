#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

#include "models/workload_builder.hpp"
#include "traces/registry.hpp"

namespace hetsched {

// A square matrix of float tiles, and the tasks that update them in place.
class TiledMatrix {
 public:
  struct Tile {
    int row;
    int column;
  };

  static std::vector<ParameterInfo> parameters();
  // The factorisation has about tiles^3 / `cube_divisor` tasks.
  static Extent extent(const Parameters& parameters, int cube_divisor);
  TiledMatrix(const Parameters& parameters, int cube_divisor, WorkloadBuilder& builder);

  int tiles() const { return tiles_; }
  // Elements along a tile's side.
  double side() const { return side_; }

  // One task, in step `step` of the factorisation. A kernel always has the same flops.
  void update(std::string_view kernel, double flops, int step, std::initializer_list<Tile> inputs, Tile target,
              int priority);

 private:
  struct KernelWork {
    std::string_view kernel;
    WorkId work;
  };

  BufferId buffer(Tile tile);
  WorkId work(std::string_view kernel, double flops);

  WorkloadBuilder& builder_;
  int tiles_;
  double side_;
  Buffer tile_;
  std::vector<BufferId> buffers_;
  std::vector<KernelWork> works_;
  std::vector<BufferId> reads_;
};

}  // namespace hetsched
