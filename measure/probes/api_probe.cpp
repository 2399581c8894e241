#include <memory>
#include <utility>

#include "execute/opencl.hpp"
#include "measure/api/measure_api.hpp"
#include "measure/probes/probes.hpp"

namespace hetsched {
namespace {

// The same work as measure/api/vulkan/probe.comp.
constexpr const char* probe_source = R"(kernel void probe(global float* values, int steps) {
  float x = get_local_id(0);
  for (int i = 0; i < steps; ++i) x = sqrt(x + 2.0f) / (x + 1.0f) + 0.5f * x;
  values[get_local_id(0)] = x;
})";
constexpr std::size_t probe_width = 64;

// An in-order queue puts a barrier between its kernels by itself.
class OpenclQueue final : public api::ProbedQueue {
 public:
  OpenclQueue(opencl::Session& session, cl_command_queue queue, const char* options)
      : queue_(queue), values_(session.buffer(probe_width * sizeof(float))) {
    const Kernel kernel{
        .name = "probe",
        .code = std::make_shared<KernelCode>(KernelCode{.source = probe_source, .entry = "probe", .options = options})};
    entry_ = opencl::entry_of(session.program(kernel), kernel);
    cl_mem values = values_.get();
    opencl::check(clSetKernelArg(entry_.get(), 0, sizeof(cl_mem), static_cast<const void*>(&values)),
                  "setting an argument");
  }

  void record(int count, int steps) override {
    for (int i = 0; i < count; ++i) {
      opencl::check(clSetKernelArg(entry_.get(), 1, sizeof steps, &steps), "setting an argument");
      opencl::check(
          clEnqueueNDRangeKernel(queue_, entry_.get(), 1, nullptr, &probe_width, &probe_width, 0, nullptr, nullptr),
          "launching the API probe");
    }
  }
  void submit() override { opencl::check(clFlush(queue_), "flushing a queue"); }
  void wait() override { opencl::check(clFinish(queue_), "waiting for the API probe"); }

 private:
  cl_command_queue queue_;
  opencl::Mem values_;
  opencl::Entry entry_;
};

}  // namespace

void probe_opencl_api(const Specimen& specimen, Device& device, std::vector<Series>& /*series*/) {
  opencl::Session& session = specimen.hardware.session(&specimen.found - specimen.hardware.devices().data());
  // Not one of the session's kernel queues, whose profiling makes every launch dearer.
  cl_command_queue queue = session.uploads();
  OpenclQueue usual(session, queue, "");
  api::Costs costs = measure_costs(usual, specimen.repeats(41));
  measure_overlap(usual, specimen.repeats(21), costs);
  CostSource source = specimen.bare.source;
  source.error = rounded(costs.error);
  device.api.profiles.push_back({"opencl", rounded(costs.record), rounded(costs.submit), rounded(costs.barrier),
                                 rounded(costs.round_trip), source, costs.overlaps});

  device.compiler.settings.push_back({.name = "default"});
  for (const auto& [name, options] :
       {std::pair{"unoptimised", "-cl-opt-disable"}, {"fast-math", "-cl-fast-relaxed-math"}}) {
    OpenclQueue changed(session, queue, options);
    const double speed = measure_speed(usual, changed, specimen.repeats(11));
    device.compiler.settings.push_back({.name = name, .speed = rounded(speed), .source = specimen.bare.source});
  }
}

}  // namespace hetsched
