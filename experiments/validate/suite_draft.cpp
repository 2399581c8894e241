#include "experiments/validate/suite_draft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "execute/builtin_kernels.hpp"
#include "support/text.hpp"

namespace hetsched {

SuiteDraft::SuiteDraft(std::string name, const Platform& calibrated, std::uint64_t seed, bool quick)
    : calibrated(calibrated),
      platform(calibrated),
      tasks(name),
      random(mix(seed, name)),
      name_(std::move(name)),
      quick_(quick) {
  platform.warm();
}

Device& SuiteDraft::first_device_only() {
  platform.devices.resize(1);
  Device& first = platform.devices.front();
  std::erase_if(platform.kernels, [&](const KernelModel& model) { return model.type != first.type; });
  return first;
}

int SuiteDraft::count(int least, int most) {
  const int drawn = least + static_cast<int>(random.below(most - least + 1));
  return quick_ ? std::max(2, drawn / 3) : drawn;
}

const KernelModel& SuiteDraft::model_of(std::string_view kernel, const Device& device) const {
  for (const KernelModel& model : platform.kernels) {
    if (model.kernel == kernel && model.type == device.type) return model;
  }
  throw InputError(
      platform.origin, 0,
      fmt::format("it has no model of kernel {} on {}; validate a platform that `hetsched calibrate` wrote",
                  quote(kernel), quote(device.type)));
}

double SuiteDraft::draw_size(std::initializer_list<std::string_view> kernels, double least, double most, double step,
                             double offset) {
  double end = infinity;
  for (const std::string_view kernel : kernels) {
    for (const Device& device : platform.devices)
      end = std::min(end, model_of(kernel, device).curve.points.back().size);
  }
  const double drawn = std::min(most, end) * std::pow(least / most, random.uniform());
  const auto was_measured = [&](double size) {
    return std::ranges::any_of(kernels, [&](std::string_view kernel) {
      return std::ranges::binary_search(find_builtin_kernel(kernel)->code->sizes, size);
    });
  };
  const double size = std::max(step, step * std::floor((drawn - offset) / step)) + offset;
  for (double next = size; next < end; next += step) {
    if (!was_measured(next)) return next;
  }
  for (double next = size; next > step; next -= step) {
    if (!was_measured(next)) return next;
  }
  // A slow device's range may hold no other size of this form.
  return size - step / 4;
}

double SuiteDraft::elements(std::initializer_list<std::string_view> kernels, double least, double most,
                            double multiple) {
  const double scale = quick_ && most > 65536 ? 16 : 1;
  return draw_size(kernels, least / scale, most / scale, multiple, 0);
}

// Odd multiples of 16, like calibration's.
double SuiteDraft::edge(std::initializer_list<std::string_view> kernels, double least, double most) {
  const double scale = quick_ ? 4 : 1;
  return draw_size(kernels, least / scale, most / scale, 32, 16);
}

Curve::Point SuiteDraft::size_taking(std::string_view kernel, Seconds longest) {
  const Kernel& code = *find_builtin_kernel(kernel);
  const KernelModel& model = model_of(kernel, platform.devices.front());
  const double most_bytes = quick_ ? 16e6 : 128e6;
  double most = code.code->sizes[2];
  for (const double size : code.code->sizes) {
    if (size > most && model.covers(size) && model.time(size) <= longest && working_set(code, size) <= most_bytes)
      most = size;
  }
  const bool is_edge = working_set(code, 2 * most) > 3 * working_set(code, most);
  const double size =
      is_edge ? draw_size({kernel}, 0.8 * most, most, 32, 16) : draw_size({kernel}, 0.6 * most, most, 256, 0);
  return {size, model.time(size)};
}

std::vector<BufferId> SuiteDraft::add(std::string_view kernel, double size, const Buffer& style,
                                      std::vector<BufferId> given, const TaskSpec& task, const Work& work) {
  const Kernel& code = *find_builtin_kernel(kernel);
  std::vector<BufferId> operands = tasks.operands(code, size, style, std::move(given));
  tasks.add(code, size, operands, task, work);
  return operands;
}

BufferId SuiteDraft::matrix(double edge, bool output) {
  return tasks.add_buffer({}, {.size = static_cast<Bytes>(sizeof(float) * edge * edge), .output = output});
}

SuiteEntry SuiteDraft::finish(std::string description) && {
  return {name_, std::move(description), std::move(tasks).build(), std::move(platform), std::move(policies)};
}

}  // namespace hetsched
