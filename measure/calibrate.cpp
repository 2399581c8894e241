#include "measure/calibrate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "execute/builtin_kernels.hpp"
#include "execute/isolated.hpp"
#include "execute/opencl.hpp"
#include "measure/own_kernels.hpp"
#include "measure/probes/probes.hpp"
#include "measure/specimens.hpp"
#include "measure/typical_pass.hpp"

namespace hetsched {
namespace {

struct ContextTimes {
  std::vector<Sample> making;
  std::vector<Sample> releasing;
};

// By position. A process's first context also starts the driver, so each sample takes a process. The first process
// after a computer starts is slower still, so the median counts.
std::map<std::size_t, ContextTimes> time_contexts() {
  std::map<std::size_t, ContextTimes> contexts;
  for (int process = 0; process < 3; ++process) {
    try {
      std::istringstream lines(run_isolated([] {
        std::string text;
        for (const std::size_t at : first_of_each_type(Hardware())) {
          std::optional<Hardware> hardware(std::in_place);
          const Seconds making = hardware->session(at).context_time();
          const Stopwatch watch;
          hardware.reset();
          text += fmt::format("{} {} {}\n", at, making, watch.elapsed());
        }
        return text;
      }));
      Seconds making = 0;
      Seconds releasing = 0;
      for (std::size_t at = 0; lines >> at >> making >> releasing;) {
        contexts[at].making.push_back(sample_of(1, making));
        contexts[at].releasing.push_back(sample_of(1, releasing));
      }
    } catch (const RunError&) {
      break;  // measuring the device meets the same failure, and reports it
    }
  }
  return contexts;
}

Seconds median_time(const std::vector<Sample>& samples) {
  std::vector<Seconds> times(samples.size());
  std::ranges::transform(samples, times.begin(), &Sample::time);
  return rounded(median(times));
}

// What the passes so far have found of one device.
struct Subject {
  Specimen specimen;
  ContextTimes contexts;
  std::vector<Series> kernels;
  // By pass: its launches and copies, and the series behind them.
  std::vector<Device> orders;
  std::vector<std::vector<Series>> order_series;
  bool orders_failed = false;
};

class Calibrator {
 public:
  explicit Calibrator(const CalibrationOptions& options) : options_(options), own_(options, result_) {}

  Calibration run() && {
    own_.measure();
    if (options_.base) return std::move(*this).extend(*options_.base);
    std::map<std::size_t, ContextTimes> contexts = time_contexts();
    Hardware hardware;
    std::vector<Subject> subjects;
    for (const std::size_t position : first_of_each_type(hardware)) {
      const FoundDevice& found = hardware.devices()[position];
      options_.progress(fmt::format("{} is {}, driver {}", found.type, found.product, found.driver));
      result_.attempt(found.type, [&] {
        subjects.push_back({specimen_at(hardware, position, options_), contexts[position], builtin_series(found.type)});
      });
    }
    // A shared host changes speed for seconds at a time, so no cost is timed at one moment alone.
    for (int pass = 0; pass < options_.passes(); ++pass) {
      for (Subject& subject : subjects) measure_pass(subject, pass);
    }
    std::vector<std::string> products;
    for (Subject& subject : subjects) {
      if (subject.orders.empty()) continue;
      const Specimen& specimen = subject.specimen;
      result_.attempt(specimen.bare.type, [&] {
        add_devices(hardware, complete_device(subject));
        products.push_back(specimen.found.product);
        std::ranges::move(subject.kernels, std::back_inserter(result_.series));
        fit_kernels(specimen.bare.type, specimen.bare.source);
        measure_loads(specimen);
        if (!specimen.bare.link) measure_beside_copies(specimen, subjects.front().specimen);
      });
    }
    if (products.empty()) throw RunError(fmt::format("no device works: {}", fmt::join(result_.failures, "\n")));
    result_.platform.description = fmt::format("Calibrated: {}", fmt::join(products, " and "));
    return std::move(result_);
  }

 private:
  Calibration extend(const Platform& base) && {
    result_.platform = base;
    Hardware hardware;
    for (const std::size_t position : first_of_each_type(hardware)) {
      const Device found = specimen_at(hardware, position, options_).bare;
      fit_kernels(found.type, found.source);
    }
    for (Device& device : result_.platform.devices) {
      own_.add_builds(device);
      own_.add_loads(device);
    }
    return std::move(result_);
  }

  // Each of the other costs may fail alone.
  Device complete_device(const Subject& subject) {
    const Specimen& specimen = subject.specimen;
    const ContextTimes& contexts = subject.contexts;
    const std::size_t pass = typical_pass(subject.orders);
    Device device = subject.orders[pass];
    std::ranges::copy(subject.order_series[pass], std::back_inserter(result_.series));
    const auto measure = [&](std::string_view what, auto probe) {
      const std::string step = fmt::format("{}: {}", device.type, what);
      options_.progress(step);
      result_.attempt(step, [&] { probe(specimen, device, result_.series); });
    };
    if (device.link) {
      measure("allocation", probe_allocation);
      if (!specimen.found.is_cpu && device.allocation) measure("busy allocation", probe_busy_allocation);
    }
    measure("merging", probe_merging);
    measure("builds", probe_builds);
    own_.add_builds(device);
    measure("shared virtual memory", probe_svm);
    measure("OpenCL calls", probe_opencl_api);
    // Only the probe can tell whether there is anything to measure, so this step is named afterwards.
    const std::string vulkan = device.type + ": Vulkan calls";
    const std::size_t profiles = device.api.profiles.size();
    result_.attempt(vulkan, [&] { probe_vulkan(specimen, device, result_.series); });
    if (device.api.profiles.size() > profiles) options_.progress(vulkan);
    if (contexts.making.empty()) return device;
    device.context = median_time(contexts.making);
    device.context_release = median_time(contexts.releasing);
    result_.series.push_back(cost_series(specimen, "context", contexts.making));
    return device;
  }

  void add_devices(const Hardware& hardware, Device device) {
    const auto count = std::ranges::count(hardware.devices(), device.type, &FoundDevice::type);
    for (int twin = 0; twin < count; ++twin) {
      if (count > 1) device.name = fmt::format("{}_{}", device.type, twin);
      result_.platform.devices.add(device);
    }
  }

  std::vector<Series> builtin_series(const std::string& type) const {
    std::vector<Series> all;
    for (const Kernel& kernel : builtin_kernels()) {
      if (!own_.has(kernel.name)) all.push_back({.type = type, .name = kernel.name});
    }
    return all;
  }

  bool attempt_in_pass(const Subject& subject, int pass, const std::string& cost, const std::function<void()>& step) {
    const std::string what = fmt::format("{}: {}", subject.specimen.bare.type, cost);
    options_.progress(options_.passes() == 1 ? what
                                             : fmt::format("{}, pass {} of {}", what, pass + 1, options_.passes()));
    return result_.attempt(what, step);
  }

  // False if anything failed. A device is no use without its launches and its link, but does without busy runs.
  bool measure_orders(Subject& subject, int pass) {
    const Specimen& specimen = subject.specimen;
    Device device{.name = specimen.bare.name, .type = specimen.bare.type, .source = specimen.bare.source};
    std::vector<Series> series;
    const auto measure = [&](const std::string& cost, auto probe) {
      return attempt_in_pass(subject, pass, cost, [&] { probe(specimen, device, series); });
    };
    if (!measure("launches", probe_launches)) return false;
    if (specimen.bare.link) device.memory = specimen.found.memory;
    if (specimen.bare.link && !measure("copies", probe_link)) return false;
    const bool is_whole = !device.link || specimen.found.is_cpu || measure("busy runs", probe_busy_runs);
    if (is_whole || subject.orders.empty()) {
      subject.orders.push_back(std::move(device));
      subject.order_series.push_back(std::move(series));
    }
    return is_whole;
  }

  // What has failed is not tried again.
  void measure_pass(Subject& subject, int pass) {
    if (!subject.orders_failed) subject.orders_failed = !measure_orders(subject, pass);
    if (subject.orders.empty()) return;
    for (auto series = subject.kernels.begin(); series != subject.kernels.end();) {
      const bool works = attempt_in_pass(subject, pass, "kernel " + series->name, [&] {
        const Kernel& kernel = *find_builtin_kernel(series->name);
        if (pass == 0) check_builtin_kernel(subject.specimen, kernel);
        std::ranges::copy(sweep_kernel(subject.specimen, kernel), std::back_inserter(series->samples));
      });
      series = works ? series + 1 : subject.kernels.erase(series);
    }
  }

  void fit_kernels(const std::string& type, const CostSource& source) {
    for (Series& series : result_.series) {
      if (!series.is_kernel || series.type != type) continue;
      if (series.fit.curve.empty()) series.fit = fit_samples(series.samples);
      std::erase_if(result_.platform.kernels,
                    [&](const KernelModel& old) { return old.type == type && old.kernel == series.name; });
      result_.platform.kernels.push_back(kernel_model(series, source));
    }
  }

  void measure_loads(const Specimen& specimen) {
    const std::string& type = specimen.bare.type;
    options_.progress(type + ": kernels together" + (specimen.hardware.meter(specimen.found) ? ", and power" : ""));
    std::vector<KernelLoads> loads = own_.loads(type);
    for (const Series& series : result_.series) {
      const Kernel* kernel = series.is_kernel && series.type == type ? find_builtin_kernel(series.name) : nullptr;
      if (kernel == nullptr || own_.has(series.name)) continue;
      result_.attempt(fmt::format("{}: kernel {} together", type, series.name),
                      [&] { loads.push_back(probe_loads(specimen, *kernel, series.samples)); });
    }
    for (Device& device : result_.platform.devices) {
      if (device.type == type) set_loads(specimen, loads, device);
    }
  }

  // A processor's own copies would take its cores, and not only its memory.
  void measure_beside_copies(const Specimen& specimen, const Specimen& copier) {
    if (copier.found.is_cpu || !copier.bare.link) return;
    const std::string step = specimen.bare.type + ": kernels beside copies";
    options_.progress(step);
    result_.attempt(step, [&] {
      const std::optional<BytesPerSecond> most = probe_traffic_beside_copies(specimen, copier);
      for (Device& device : result_.platform.devices) {
        if (device.type == specimen.bare.type) device.traffic_beside_copies = most;
      }
    });
  }

  const CalibrationOptions& options_;
  Calibration result_;
  OwnKernels own_;
};

}  // namespace

bool Calibration::attempt(std::string_view what, const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const std::runtime_error& error) {
    failures.push_back(fmt::format("{}: {}", what, error.what()));
    return false;
  }
}

Calibration calibrate(const CalibrationOptions& options) {
  Calibration result = Calibrator(options).run();
  // A user's kernel on a device that then failed was never fitted.
  std::erase_if(result.series, [&](const Series& series) {
    return series.fit.curve.empty() || std::ranges::count(result.platform.devices, series.type, &Device::type) == 0;
  });
  return result;
}

}  // namespace hetsched
