#include "measure/part_timing.hpp"

#include <algorithm>
#include <optional>
#include <ranges>

#include "execute/capture/serial_replay.hpp"
#include "execute/isolated.hpp"
#include "measure/fitting/fit.hpp"

namespace hetsched {
namespace {

std::map<std::string, capture::ActionId> largest_divisible(const capture::Capture& capture) {
  std::map<std::string, capture::ActionId> largest;
  const auto size = [&](capture::ActionId id) { return capture.launches[capture.actions[id].launch].work_items(); };
  for (const capture::ActionId id : capture.actions.ids()) {
    const capture::Action& action = capture.actions[id];
    if (!action.launch || action.tiles < 2) continue;
    capture::ActionId& chosen = largest[capture.launches[action.launch].kernel];
    if (!chosen || size(id) > size(chosen)) chosen = id;
  }
  return largest;
}

double try_tiles(capture::SerialReplay& replay, capture::ActionId id, std::uint32_t tiles) {
  std::vector<Seconds> wholes;
  std::vector<Seconds> parts;
  for (const std::uint32_t tile : {0U, tiles / 2, tiles - 1}) {
    wholes.push_back(replay.time_of(id, {}));
    parts.push_back(replay.time_of(id, {tile, 1, tiles}));
  }
  return unsplit_share(median(wholes), median(parts), tiles);
}

}  // namespace

std::map<std::string, double> measure_unsplit(const std::filesystem::path& path, const capture::Capture& capture,
                                              std::size_t device, const std::set<std::string>& lost, Seconds patience,
                                              Warnings& warnings) {
  const auto chosen = largest_divisible(capture);
  if (chosen.empty()) return {};
  SharedArray<std::optional<double>> shares(chosen.size());
  const auto play = [&] {
    Hardware hardware;
    const capture::OpenCapture open(path, capture);
    capture::SerialReplay replay(open, hardware.session(device));
    const capture::ActionId last = std::ranges::max(chosen | std::views::values);
    const Stopwatch watch;
    for (const capture::ActionId id : IdRange<capture::ActionId>(last.index() + 1)) {
      const capture::Action& action = capture.actions[id];
      if (action.launch) {
        const std::string& kernel = capture.launches[action.launch].kernel;
        if (lost.contains(kernel)) continue;
        const auto tried = chosen.find(kernel);
        if (tried != chosen.end() && tried->second == id && replay.builds_for_parts(id))
          shares[std::distance(chosen.begin(), tried)] = try_tiles(replay, id, action.tiles);
        if (watch.elapsed() >= patience) continue;
      }
      replay.play(id);
      replay.finish();
    }
    return std::string();
  };
  try {
    run_isolated(play);
  } catch (const RunError& error) {
    warnings.push_back(std::string("not every kernel's parts were timed: ") + error.what());
  }
  std::map<std::string, double> found;
  for (std::size_t i = 0; const auto& [kernel, id] : chosen) {
    if (const std::optional<double> share = shares[i++]) found[kernel] = *share;
  }
  return found;
}

}  // namespace hetsched
