#include "traces/generators/tiled_matrix.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/limits.hpp"

namespace hetsched {

std::vector<ParameterInfo> TiledMatrix::parameters() {
  return {{"tiles", "10", "tiles along a side of the matrix"},
          {"tile", "960", "floats along a side of a tile; the kernels' problem_size"},
          {"output", "true", "whether each finished tile returns to host memory"}};
}

// A tile is updated once in each step, and the first step is the longest.
Extent TiledMatrix::extent(const Parameters& parameters, int cube_divisor) {
  const std::size_t tiles = parameters.integer("tiles", 1, limits::generated_tasks);
  return {std::pow(tiles, 3) / cube_divisor, 3 * tiles * (tiles + 3) / cube_divisor};
}

TiledMatrix::TiledMatrix(const Parameters& parameters, int cube_divisor, WorkloadBuilder& builder)
    : builder_(builder),
      tiles_(static_cast<int>(parameters.integer("tiles", 1, limits::generated_tasks))),
      side_(static_cast<double>(parameters.integer("tile", 1, 1'000'000))),
      tile_{.size = static_cast<Bytes>(side_ * side_) * sizeof(float), .output = parameters.flag("output")} {
  const double tasks = std::pow(tiles_, 3) / cube_divisor;
  if (tasks > static_cast<double>(builder.most_tasks())) {
    parameters.fail("tiles",
                    fmt::format("that is about {:.2g} tasks, over the limit of {}", tasks, builder.most_tasks()));
  }
  buffers_.resize(static_cast<std::size_t>(tiles_) * tiles_);
}

BufferId TiledMatrix::buffer(Tile tile) {
  BufferId& id = buffers_[tile.row * tiles_ + tile.column];
  if (!id) id = builder_.add_buffer(fmt::format("A_{}_{}", tile.row, tile.column), tile_);
  return id;
}

WorkId TiledMatrix::work(std::string_view kernel, double flops) {
  if (const auto known = std::ranges::find(works_, kernel, &KernelWork::kernel); known != works_.end())
    return known->work;
  // Lets the generator run on a platform that has neither models nor speeds.
  constexpr double assumed_speed = 1e12;
  const Work work{
      .kernel = builder_.kernel(kernel), .problem_size = side_, .flops = flops, .assumed_time = flops / assumed_speed};
  return works_.emplace_back(KernelWork{kernel, builder_.add_work(work)}).work;
}

void TiledMatrix::update(std::string_view kernel, double flops, int step, std::initializer_list<Tile> inputs,
                         Tile target, int priority) {
  reads_.clear();
  for (const Tile tile : inputs) reads_.push_back(buffer(tile));
  reads_.push_back(buffer(target));
  fmt::memory_buffer name;
  fmt::format_to(fmt::appender(name), FMT_COMPILE("{}_{}_{}_{}"), kernel, step, target.row, target.column);
  builder_.add_task({.name = {name.data(), name.size()},
                     .work = work(kernel, flops),
                     .reads = reads_,
                     .writes = {&reads_.back(), 1},
                     .priority = priority});
}

}  // namespace hetsched
