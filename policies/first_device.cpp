// What applications do by themselves: each takes device 0.
#include "policies/registry.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

class FirstDevice final : public Policy {
 public:
  explicit FirstDevice(const Parameters& parameters) : parameters_(parameters) {}

  void on_start(Scheduler& scheduler) override {
    if (!parameters_.has("device")) return;
    chosen_ = scheduler.platform().find_device(parameters_.text("device"));
    if (chosen_) return;
    std::vector<std::string_view> names;
    for (const Device& device : scheduler.platform().devices) names.emplace_back(device.name);
    parameters_.fail("device", unknown_name("device", parameters_.text("device"), names));
  }

  void on_ready(Scheduler& scheduler, std::span<const TaskId> tasks) override {
    for (const TaskId task : tasks) {
      scheduler.assign(task,
                       chosen_ && scheduler.can_run(task, chosen_) ? chosen_ : scheduler.candidates(task).front());
    }
  }

 private:
  Parameters parameters_;
  DeviceId chosen_;
};

}  // namespace

PolicyInfo first_device_policy() {
  return {.name = "first-device",
          .summary = "Every task goes to the first device that can run it",
          .parameters = {{"device", "", "a device to put before all others"}},
          .make = construct<FirstDevice>,
          .compared_by_default = false,
          .streams = true};
}

}  // namespace hetsched
