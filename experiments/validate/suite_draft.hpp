#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "execute/kernel_tasks.hpp"
#include "experiments/validate/suite.hpp"
#include "support/random.hpp"

namespace hetsched {

// A suite entry while it is drawn. It starts with every device, prepared, and the four usual policies.
class SuiteDraft {
 public:
  SuiteDraft(std::string name, const Platform& calibrated, std::uint64_t seed, bool quick);

  // Leaves only the first device, which is the accelerator if there is one.
  Device& first_device_only();

  // Between the two, and a third of that when quick.
  int count(int least, int most);
  // Log-uniform between the two, made smaller when quick or when a device's calibrated range ends sooner.
  double elements(std::initializer_list<std::string_view> kernels, double least, double most, double multiple = 256);
  double edge(std::initializer_list<std::string_view> kernels, double least, double most);
  // A size at which the kernel takes a little under `longest` on the first device, if it has one, and its time there.
  Curve::Point size_taking(std::string_view kernel, Seconds longest);

  // A task of a built-in kernel. Returns its buffers; see KernelTasks::operands().
  std::vector<BufferId> add(std::string_view kernel, double size, const Buffer& style = {},
                            std::vector<BufferId> given = {}, const TaskSpec& task = {}, const Work& work = {});
  BufferId matrix(double edge, bool output);

  SuiteEntry finish(std::string description) &&;

  const Platform& calibrated;
  Platform platform;
  std::vector<std::string> policies{"eager", "lws", "dmda", "heft"};
  KernelTasks tasks;
  Random random;

 private:
  const KernelModel& model_of(std::string_view kernel, const Device& device) const;
  double draw_size(std::initializer_list<std::string_view> kernels, double least, double most, double step,
                   double offset);

  std::string name_;
  bool quick_;
};

}  // namespace hetsched
