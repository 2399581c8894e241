#include "measure/part_timing.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <ranges>

#include "execute/capture/serial_replay.hpp"
#include "execute/isolated.hpp"
#include "measure/fitting/fit.hpp"

namespace hetsched {
namespace {

using LaunchFilter = std::function<bool(const capture::Action&)>;
using LaunchTrial = std::function<std::optional<double>(capture::SerialReplay&, capture::ActionId)>;

std::map<std::string, capture::ActionId> largest_launches(const capture::Capture& capture, const LaunchFilter& wanted) {
  std::map<std::string, capture::ActionId> largest;
  const auto size = [&](capture::ActionId id) { return capture.launches[capture.actions[id].launch].work_items(); };
  for (const capture::ActionId id : capture.actions.ids()) {
    const capture::Action& action = capture.actions[id];
    if (!action.launch || !wanted(action)) continue;
    capture::ActionId& chosen = largest[capture.launches[action.launch].kernel];
    if (!chosen || size(id) > size(chosen)) chosen = id;
  }
  return largest;
}

std::map<std::string, double> try_kernels(const capture::Capture& capture, const PartTrials& trials,
                                          const LaunchFilter& wanted, const LaunchTrial& trial) {
  const auto chosen = largest_launches(capture, wanted);
  if (chosen.empty()) return {};
  SharedArray<std::optional<double>> results(chosen.size());
  const auto play = [&] {
    Hardware hardware;
    const capture::OpenCapture open(trials.path, capture);
    capture::SerialReplay replay(open, hardware.session(trials.device));
    const capture::ActionId last = std::ranges::max(chosen | std::views::values);
    const Stopwatch watch;
    for (const capture::ActionId id : IdRange<capture::ActionId>(last.index() + 1)) {
      const capture::Action& action = capture.actions[id];
      if (action.launch) {
        const std::string& kernel = capture.launches[action.launch].kernel;
        if (trials.lost.contains(kernel)) continue;
        const auto tried = chosen.find(kernel);
        if (tried != chosen.end() && tried->second == id)
          results[std::distance(chosen.begin(), tried)] = trial(replay, id);
        if (watch.elapsed() >= trials.patience) continue;
      }
      replay.play(id);
      replay.finish();
    }
    return std::string();
  };
  try {
    run_isolated(play);
  } catch (const RunError& error) {
    trials.warnings.push_back(std::string("not every kernel's parts were timed: ") + error.what());
  }
  std::map<std::string, double> found;
  for (std::size_t i = 0; const auto& [kernel, id] : chosen) {
    if (const std::optional<double> result = results[i++]) found[kernel] = *result;
  }
  return found;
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

bool needs_assembly(const capture::Capture& capture, const capture::Action& action) {
  return std::ranges::any_of(capture.launches[action.launch].arguments, [&](const capture::Argument& argument) {
    const auto is_a_range_of_it = [&](const capture::PieceUse& use) {
      return argument.covers(capture.pieces[use.piece]) && capture.pieces[use.piece].bytes < argument.bytes;
    };
    return argument.image.type != 0 || std::ranges::any_of(action.uses, is_a_range_of_it);
  });
}

}  // namespace

std::map<std::string, double> measure_unsplit(const capture::Capture& capture, const PartTrials& trials) {
  const auto trial = [&](capture::SerialReplay& replay, capture::ActionId id) {
    return replay.builds_for_parts(id) ? std::optional(try_tiles(replay, id, capture.actions[id].tiles)) : std::nullopt;
  };
  return try_kernels(
      capture, trials, [](const capture::Action& action) { return action.tiles > 1; }, trial);
}

std::map<std::string, Seconds> measure_assembly(const capture::Capture& capture, const PartTrials& trials) {
  const auto wanted = [&](const capture::Action& action) { return needs_assembly(capture, action); };
  const auto trial = [&](capture::SerialReplay& replay, capture::ActionId id) {
    replay.time_of_assembly(id);  // makes the room that later launches use again
    const Seconds time =
        median({replay.time_of_assembly(id), replay.time_of_assembly(id), replay.time_of_assembly(id)});
    const std::string& kernel = capture.launches[capture.actions[id].launch].kernel;
    double launches = 0;
    double assembled = 0;
    for (const capture::Action& action : capture.actions) {
      if (!action.launch || capture.launches[action.launch].kernel != kernel) continue;
      ++launches;
      if (wanted(action)) ++assembled;
    }
    return std::max(0.0, time) * assembled / launches;
  };
  return try_kernels(capture, trials, wanted, trial);
}

}  // namespace hetsched
