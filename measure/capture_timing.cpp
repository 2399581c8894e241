#include "measure/capture_timing.hpp"

#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>
#include <tuple>

#include "execute/capture/programs.hpp"
#include "execute/capture/serial_replay.hpp"
#include "execute/isolated.hpp"
#include "measure/launch_sampler.hpp"
#include "measure/part_timing.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

using capture::ActionId;
using capture::LaunchId;

// With each memory in one piece, as the program had it. Joining pieces before a launch would warm them.
capture::Capture uncut(capture::Capture capture) {
  const auto cut = std::exchange(capture.pieces, {});
  std::map<capture::MemoryNumber, capture::PieceId> wholes;
  for (const capture::Piece& piece : cut) {
    capture::PieceId& id = wholes[piece.memory];
    if (!id) id = capture.pieces.add({.memory = piece.memory, .initial = piece.initial});
    capture.pieces[id].bytes = std::max(capture.pieces[id].bytes, piece.offset + piece.bytes);
  }
  for (capture::Action& action : capture.actions) {
    for (const capture::PieceUse& use : std::exchange(action.uses, {})) {
      const capture::PieceId id = wholes.at(cut[use.piece].memory);
      auto whole = std::ranges::find(action.uses, id, &capture::PieceUse::piece);
      if (whole == action.uses.end()) whole = action.uses.insert(whole, {.piece = id, .reads = true});
      whole->writes = whole->writes || use.writes;
    }
  }
  return capture;
}

class CaptureTimer {
 public:
  CaptureTimer(const std::filesystem::path& path, const capture::Capture& capture, std::size_t device, bool quick)
      : path_(path),
        as_cut_(capture),
        capture_(uncut(capture)),
        device_(device),
        patience_(quick ? 5 : 20),
        most_passes_(quick ? 1 : 5),
        playing_(1),
        builds_(capture_.programs.size()),
        first_launches_(capture_.launches.size()) {
    std::map<std::pair<std::string, double>, std::size_t> numbers;
    for (const capture::Launch& launch : capture_.launches) {
      const auto [known, is_new] = numbers.emplace(std::pair(launch.kernel, launch.work_items()), groups_.size());
      if (is_new) groups_.push_back({known->first});
      group_of_.add(known->second);
      if (!launch.obstacle.empty()) lose(launch.kernel, "it " + printable(launch.obstacle));
    }
    for (const capture::Action& action : capture_.actions) {
      if (action.launch) ++groups_[group_of_[action.launch]].count;
    }
  }

  std::optional<CaptureTimes> next_pass() {
    while (passes_.empty() && !warm_up()) continue;
    const Stopwatch watch;
    time_pass();
    spent_ += watch.elapsed();
    if (std::ssize(passes_) < most_passes_ && spent_ < patience_) return {};
    for (const auto& [kernel, first] : passes_.front()) {
      std::vector<Seconds> times;
      for (const auto& builds : passes_) times.push_back(builds.at(kernel));
      times_.builds[kernel] = median(times);
    }
    times_.unsplit = measure_unsplit(path_, capture_, device_, lost_, patience_, times_.warnings);
    return std::move(times_);
  }

 private:
  // The launches that a platform cannot tell apart.
  struct Group {
    std::pair<std::string, double> key;
    std::size_t count = 0;
  };
  struct Tally {
    LaunchSampler sampler;
    double weight = 0;
    Seconds time = 0;
    Seconds time_with_copies = 0;  // those that put its images and ranges together, and take them apart
  };
  static constexpr std::size_t many_in_flight = 64;

  void lose(const std::string& kernel, std::string_view cause) {
    const std::string name = "kernel " + quote(kernel) + ": ";
    if (lost_.insert(kernel).second)
      times_.failures.push_back((cause.starts_with(name) ? "" : name) + std::string(cause));
  }

  // One launch at a time, so that a failure is of a known kernel. False if it lost one, and must start again.
  bool warm_up() {
    playing_[0] = {};
    try {
      run_isolated([&] {
        Hardware hardware;
        const capture::OpenCapture open(path_, capture_);
        time_builds(open, hardware.session(device_));
        capture::SerialReplay replay(open, hardware.session(device_));
        play_pass(replay, 1);
        return std::string();
      });
      return true;
    } catch (const RunError& error) {
      const LaunchId launch = playing_[0] ? capture_.actions[playing_[0]].launch : LaunchId();
      if (!launch || lost_.contains(capture_.launches[launch].kernel)) throw;
      lose(capture_.launches[launch].kernel, error.what());
      return false;
    }
  }

  void time_builds(const capture::OpenCapture& open, const opencl::Session& session) {
    std::set<capture::ProgramId> parts;
    for (const capture::Program& program : capture_.programs)
      parts.insert(program.inputs.begin(), program.inputs.end());
    for (const capture::ProgramId id : capture_.programs.ids()) {
      if (parts.contains(id)) continue;
      alarm(capture::seconds_to_build);
      try {
        const Stopwatch watch;
        const opencl::Program built = build_program(open, id, session);
        builds_[id.index()] = watch.elapsed();
      } catch (const RunError&) {
        continue;  // its kernels will say why, if it has any that are launched
      }
    }
  }

  // A program meets each kernel and buffer for the first time once, which costs more than any later time. So each
  // pass takes a new process, and leaves new memory untouched.
  void time_pass() {
    std::istringstream lines(run_isolated([&] {
      Hardware hardware;
      const capture::OpenCapture open(path_, capture_);
      time_builds(open, hardware.session(device_));
      // Or a processor's buffers would get pages that this process has touched and freed.
      mallopt(M_MMAP_THRESHOLD, 128 << 10);
      malloc_trim(0);
      capture::SerialReplay replay(open, hardware.session(device_), std::nullopt);
      replay.read_ahead();
      const std::vector<Tally> tallies = play_pass(replay, many_in_flight);
      const std::vector<Tally> as_real = play_as_real(hardware.session(device_));
      std::string text;
      for (std::size_t group = 0; group < tallies.size(); ++group) {
        if (tallies[group].weight == 0) continue;
        text += fmt::format("{} {} {}\n", group, tallies[group].time / tallies[group].weight,
                            as_real[group].time_with_copies / as_real[group].weight);
      }
      return text;
    }));
    std::size_t group = 0;
    for (Seconds mean = 0, as_real = 0; lines >> group >> mean >> as_real;) {
      CaptureTimes::Launches& launches = times_.launches[groups_[group].key];
      launches.count = static_cast<double>(groups_[group].count);
      launches.means.push_back(mean);
      launches.means_as_real.push_back(as_real);
    }
    passes_.push_back(builds_by_kernel());
  }

  // A real run cuts buffers into their ranges, and has run once already on memory that it made beforehand. What only
  // a first run pays is lost in a long one.
  std::vector<Tally> play_as_real(opencl::Session& session) {
    const capture::OpenCapture open(path_, as_cut_);
    capture::SerialReplay replay(open, session);
    replay.read_ahead();
    const Stopwatch watch;
    std::vector<Tally> first = play_pass(replay, many_in_flight);
    return watch.elapsed() > patience_ / 10 ? first : play_pass(replay, many_in_flight);
  }

  // Every launch runs, in the program's order, until patience ends. From then on, evenly spread ones stand for the
  // rest.
  std::vector<Tally> play_pass(capture::SerialReplay& replay, std::size_t in_flight) {
    std::vector<Tally> tallies;
    for (const Group& group : groups_) tallies.push_back({LaunchSampler(group.count)});
    std::vector<std::tuple<capture::Played, Tally*, double>> open;
    const auto drain = [&] {
      replay.finish();
      Seconds time = 0;
      for (const auto& [played, tally, weight] : std::exchange(open, {})) {
        time = opencl::kernel_time(played.kernel.get());
        tally->time_with_copies +=
            weight * (played.first ? opencl::time_of_commands(played.first.get(), played.last.get()) : time);
        tally->time += weight * time;
        tally->weight += weight;
      }
      return time;
    };
    Seconds building = 0;
    const Stopwatch watch;
    for (const ActionId id : capture_.actions.ids()) {
      playing_[0] = id;
      const LaunchId launch_id = capture_.actions[id].launch;
      if (!launch_id) {
        replay.play(id);
        continue;
      }
      const capture::Launch& launch = capture_.launches[launch_id];
      Tally& tally = tallies[group_of_[launch_id]];
      const std::size_t weight = tally.sampler.next(watch.elapsed() - building >= patience_);
      if (lost_.contains(launch.kernel) || weight == 0) continue;
      const bool is_first = launched_.emplace(launch.program, launch.kernel, launch.local).second;
      const Seconds before = watch.elapsed();
      if (is_first) {
        drain();
        replay.prepare(id);
      }
      const Seconds prepared = watch.elapsed();
      open.emplace_back(replay.play(id), &tally, static_cast<double>(weight));
      const Seconds last = is_first || open.size() >= in_flight ? drain() : 0;
      if (!is_first) continue;
      first_launches_[launch_id.index()] = std::max(0.0, watch.elapsed() - prepared - last);
      building += watch.elapsed() - before - last;
    }
    drain();
    return tallies;
  }

  // A platform builds kernels one by one. A program that is never launched is charged to the next that is.
  std::map<std::string, Seconds> builds_by_kernel() const {
    std::map<std::string, Seconds> builds;
    IdVector<capture::ProgramId, std::set<std::string>> kernels(capture_.programs.size());
    for (const LaunchId id : capture_.launches.ids()) {
      const capture::Launch& launch = capture_.launches[id];
      if (lost_.contains(launch.kernel)) continue;
      kernels[launch.program].insert(launch.kernel);
      builds[launch.kernel] += first_launches_[id.index()];
    }
    Seconds unpaid = 0;
    for (const capture::ProgramId id : kernels.ids()) {
      unpaid += builds_[id.index()];
      for (const std::string& kernel : kernels[id]) builds[kernel] += unpaid / static_cast<double>(kernels[id].size());
      if (!kernels[id].empty()) unpaid = 0;
    }
    return builds;
  }

  const std::filesystem::path& path_;
  const capture::Capture& as_cut_;
  capture::Capture capture_;
  std::size_t device_;
  Seconds patience_;
  Seconds spent_ = 0;
  int most_passes_;
  std::vector<Group> groups_;
  IdVector<LaunchId, std::size_t> group_of_;
  std::set<std::string> lost_;
  std::set<std::tuple<capture::ProgramId, std::string, capture::Triple>> launched_;  // in this process
  SharedArray<ActionId> playing_;
  SharedArray<Seconds> builds_;
  SharedArray<Seconds> first_launches_;
  std::vector<std::map<std::string, Seconds>> passes_;  // the builds of each
  CaptureTimes times_;
};

}  // namespace

CapturePasses passes_over(const std::filesystem::path& path, const capture::Capture& capture, std::size_t device,
                          bool quick) {
  if (!capture.obstacles.empty()) throw RunError("it cannot be run again: " + printable(capture.obstacles.front()));
  return [timer = std::make_shared<CaptureTimer>(path, capture, device, quick)] { return timer->next_pass(); };
}

std::vector<Series> captured_series(const std::vector<CaptureTimes>& captures, const std::string& type,
                                    Warnings& warnings) {
  std::map<std::string, std::map<double, std::vector<const CaptureTimes::Launches*>>> kernels;
  std::map<std::string, std::vector<double>> unsplit;
  for (const CaptureTimes& times : captures) {
    for (const auto& [kernel, share] : times.unsplit) unsplit[kernel].push_back(share);
    for (const auto& [key, launches] : times.launches) kernels[key.first][key.second].push_back(&launches);
  }
  std::vector<Series> all;
  for (const auto& [kernel, sizes] : kernels) {
    Series& series = all.emplace_back(Series{.type = type, .name = kernel, .fit = {.form = captured_form}});
    std::vector<double> spreads;
    for (const auto& [size, sources] : sizes) {
      constexpr Seconds tick = 1e-9;
      Seconds total = 0;
      Seconds total_as_real = 0;
      double count = 0;
      for (const CaptureTimes::Launches* launches : sources) {
        const Seconds typical = std::max(median(launches->means), tick);
        total += launches->count * typical;
        total_as_real += launches->count * std::max(median(launches->means_as_real), tick);
        count += launches->count;
        double squares = 0;
        for (const Seconds mean : launches->means) {
          series.samples.push_back({size, std::max(mean, tick)});
          squares += std::pow(mean / typical - 1, 2);
        }
        spreads.push_back(std::sqrt(squares / static_cast<double>(launches->means.size())));
      }
      series.fit.curve.points.push_back({size, rounded(total / count)});
      series.fit.as_real.points.push_back({size, rounded(total_as_real / count)});
      if (sources.size() > 1) {
        warnings.push_back(
            fmt::format("several captures launch a kernel {} at one size, so they share its mean time", quote(kernel)));
      }
    }
    series.fit.spread = rounded(std::min(median(spreads), 1.0));
    if (unsplit.contains(kernel)) series.fit.unsplit = rounded(median(unsplit[kernel]));
  }
  return all;
}

}  // namespace hetsched
