#include "measure/own_kernels.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <list>
#include <numeric>
#include <sstream>
#include <utility>

#include "execute/isolated.hpp"
#include "measure/specimens.hpp"
#include "record/capture/capture_file.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// A level crosses from the process that measured it as its number of points, and then the points.
std::string level_text(const KernelLevel& level) {
  std::string text = fmt::format("{}\n", level.points.size());
  for (const KernelLevel::Point& point : level.points) text += fmt::format("{} {}\n", point.size, point.value);
  return text;
}

KernelLevel read_level(std::istream& text, const Kernel& kernel) {
  std::size_t count = 0;
  text >> count;
  KernelLevel level{kernel.name, std::vector<KernelLevel::Point>(count)};
  for (KernelLevel::Point& point : level.points) text >> point.size >> point.value;
  return level;
}

template <class Entry>
void replace_entry(std::vector<Entry>& table, const Entry& entry) {
  std::erase_if(table, [&](const Entry& old) { return old.kernel == entry.kernel; });
  table.push_back(entry);
}

}  // namespace

void OwnKernels::measure() {
  if (options_.kernels.empty() && options_.captures.empty()) return;
  std::vector<capture::Capture> captures;
  for (const auto& path : options_.captures) {
    const CaptureArchive archive(path);
    archive.verify();
    captures.push_back(capture::read_capture(archive));
  }
  for (const auto& [position, type] : types_to_measure()) {
    measure_captures(captures, position, type);
    for (const Kernel& kernel : options_.kernels) measure_kernel(kernel, position, type);
  }
}

// By position.
std::map<std::size_t, std::string> OwnKernels::types_to_measure() {
  std::istringstream lines(run_isolated([] {
    const Hardware hardware;
    std::string text;
    for (const std::size_t at : first_of_each_type(hardware))
      text += fmt::format("{} {}\n", at, hardware.devices()[at].type);
    return text;
  }));
  std::map<std::size_t, std::string> types;
  std::set<std::string> here;
  std::string type;
  for (std::size_t position = 0; lines >> position >> type;) {
    here.insert(type);
    if (!options_.base || std::ranges::count(options_.base->devices, type, &Device::type) > 0) types[position] = type;
  }
  if (!options_.base) return types;
  if (types.empty()) {
    throw InputError(options_.base->origin, 0,
                     fmt::format("it has no device of this computer's types: {}", fmt::join(here, ", ")));
  }
  for (const Device& device : options_.base->devices) {
    if (!here.insert(device.type).second) continue;
    result_.warnings.push_back(
        fmt::format("this computer has no device of type {}, so that gets no times", quote(device.type)));
  }
  return types;
}

// The captures take turns, so that a slow spell of the machine does not fall on all the passes of one.
std::vector<CaptureTimes> OwnKernels::time_captures(const std::vector<capture::Capture>& captures, std::size_t position,
                                                    const std::string& type) {
  const auto name = [&](std::size_t i) { return fmt::format("{}: {}", type, options_.captures[i].string()); };
  std::vector<CapturePasses> passes(captures.size());
  std::vector<CaptureTimes> all;
  const auto is_done_after_pass = [&](std::size_t i) {
    std::optional<CaptureTimes> times;
    const bool works = result_.attempt(name(i), [&] {
      if (!passes[i]) {
        options_.progress(name(i));
        passes[i] = passes_over(options_.captures[i], captures[i], position, options_.quick);
      }
      times = passes[i]();
    });
    if (!times) return !works;
    for (const std::string& warning : times->warnings) result_.warnings.push_back(name(i) + ": " + warning);
    for (const std::string& failure : times->failures) result_.failures.push_back(name(i) + ": " + failure);
    if (!times->failures.empty())
      result_.warnings.push_back(name(i) + ": the other kernels were timed without the results of those that failed");
    all.push_back(std::move(*times));
    return true;
  };
  std::list<std::size_t> open(captures.size());
  std::iota(open.begin(), open.end(), 0);
  while (!open.empty()) open.remove_if(is_done_after_pass);
  return all;
}

void OwnKernels::measure_captures(const std::vector<capture::Capture>& captures, std::size_t position,
                                  const std::string& type) {
  const std::vector<CaptureTimes> all = time_captures(captures, position, type);
  for (const CaptureTimes& times : all) {
    for (const auto& [kernel, time] : times.builds) {
      Seconds& longest = found_[type].builds[kernel].build;
      longest = std::max(longest, time);
    }
  }
  for (Series& series : captured_series(all, type, result_.warnings)) {
    if (std::ranges::count(options_.kernels, series.name, &Kernel::name) > 0)
      throw InputError(fmt::format("kernel {} is in a capture and in the table of kernels", quote(series.name)));
    captured_.insert(series.name);
    result_.series.push_back(std::move(series));
  }
}

void OwnKernels::measure_kernel(const Kernel& kernel, std::size_t position, const std::string& type) {
  const std::string what = fmt::format("{}: kernel {}", type, quote(kernel.name));
  options_.progress(what);
  result_.attempt(what, [&] {
    std::istringstream lines(run_isolated([&] { return sweep_as_text(position, kernel); }));
    BuildTimes& times = found_[type].builds[kernel.name];
    lines >> times.build >> times.first_launch;
    found_[type].loads.push_back({read_level(lines, kernel), read_level(lines, kernel)});
    Series series{.type = type, .name = kernel.name};
    for (Sample sample; lines >> sample.size >> sample.time;) series.samples.push_back(sample);
    result_.series.push_back(std::move(series));
  });
}

std::string OwnKernels::sweep_as_text(std::size_t position, const Kernel& kernel) const {
  constexpr unsigned seconds_per_size = 60;
  Hardware hardware;
  alarm(seconds_per_size * 10);
  const Specimen specimen = specimen_at(hardware, position, options_);
  const BuildTimes times = time_build(specimen, kernel);
  std::string lines = fmt::format("{} {}\n", times.build, times.first_launch);
  std::vector<Sample> samples;
  for (int pass = 0; pass < options_.passes(); ++pass) {
    alarm(seconds_per_size * kernel.code->sizes.size());
    std::ranges::copy(sweep_kernel(specimen, kernel), std::back_inserter(samples));
  }
  alarm(seconds_per_size * 10);
  const KernelLoads loads = probe_loads(specimen, kernel, samples);
  lines += level_text(loads.demand) + level_text(loads.power);
  for (const Sample& sample : samples) lines += fmt::format("{} {}\n", sample.size, sample.time);
  return lines;
}

bool OwnKernels::has(const std::string& kernel) const {
  return std::ranges::count(options_.kernels, kernel, &Kernel::name) > 0 || captured_.contains(kernel);
}

void OwnKernels::add_builds(Device& device) const {
  Build& build = device.build;
  // A captured kernel's build holds its own first launch, so every other's must too.
  if (const Seconds first = options_.captures.empty() ? 0 : std::exchange(build.first_launch, 0); first > 0) {
    build.time = rounded(build.time + first);
    for (Build::Exception& other : build.kernels) other.time = rounded(other.time + first);
  }
  const auto found = found_.find(device.type);
  if (found == found_.end()) return;
  for (const auto& [kernel, times] : found->second.builds)
    replace_entry(build.kernels, {kernel, rounded(times.build + (build.first_launch > 0 ? 0 : times.first_launch))});
}

void OwnKernels::add_loads(Device& device) const {
  for (const auto& [demand, power] : loads(device.type)) {
    if (device.together && !demand.points.empty()) replace_entry(device.together->kernels, demand);
    if (!device.power.kernels.empty() && !power.points.empty()) replace_entry(device.power.kernels, power);
  }
}

std::vector<KernelLoads> OwnKernels::loads(const std::string& type) const {
  const auto found = found_.find(type);
  return found == found_.end() ? std::vector<KernelLoads>() : found->second.loads;
}

}  // namespace hetsched
