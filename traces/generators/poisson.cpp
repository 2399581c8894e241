#include "models/workload_builder.hpp"
#include "support/limits.hpp"
#include "support/random.hpp"
#include "traces/registry.hpp"

namespace hetsched {
namespace {

void generate_poisson(const Parameters& parameters, std::uint64_t seed, WorkloadBuilder& builder) {
  const std::size_t jobs = parameters.integer("jobs", 1, limits::generated_tasks);
  const Seconds mean_gap = 1 / parameters.number("rate", 1e-12);
  const Seconds mean_time = parameters.seconds("time");
  const KernelId kernel = builder.kernel("job");
  const double unsplit = parameters.fraction("unsplit");
  if (unsplit > 1) parameters.fail("unsplit", "it cannot be above 100%");
  const auto deadline = parameters.has("deadline") ? std::optional(parameters.seconds("deadline")) : std::nullopt;
  const auto stretch = parameters.has("stretch") ? std::optional(parameters.number("stretch")) : std::nullopt;

  Random random(mix(seed, "poisson"));
  builder.reserve(jobs, 0, 0, 0);
  Seconds arrival = 0;
  for (std::size_t i = 0; i < jobs; ++i) {
    arrival += random.exponential(mean_gap);
    const Seconds time = random.exponential(mean_time);
    const JobId job = builder.add_job({});
    if (deadline || stretch) builder.set_deadline(job, deadline.value_or(0) + stretch.value_or(0) * time);
    builder.add_task({.work = builder.add_work({.kernel = kernel, .time = time, .unsplit = unsplit}),
                      .release = arrival,
                      .job = job});
  }
}

}  // namespace

GeneratorInfo poisson_generator() {
  return {"poisson",
          "one-task jobs with exponential gaps and exponential run times",
          {{"jobs", "1000", "number of jobs"},
           {"rate", "100", "mean arrivals per second"},
           {"time", "5ms", "mean run time"},
           {"deadline", "", "time after its arrival by which each job should have ended"},
           {"stretch", "", "adds this multiple of a job's own run time to its deadline"},
           {"unsplit", "0", "the share of a run time that a batch pays only once"},
           seed_parameter},
          generate_poisson};
}

}  // namespace hetsched
