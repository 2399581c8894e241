#include "experiments/analysis/explain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "experiments/analysis/calibration_error.hpp"
#include "experiments/analysis/ties.hpp"
#include "experiments/definition/metric_kind.hpp"
#include "models/recordings/recorded_costs.hpp"
#include "sim/figures/known_error.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

// Equal schedules may sum their times in different orders.
bool same_but_for_rounding(Seconds first, Seconds second) {
  return std::abs(first - second) <= 1e-9 * std::max(first, second);
}

std::size_t tied_for_first(std::span<const Result> ranked, std::string_view metric = "makespan_s") {
  return tied_groups(ranked, metric).front().size();
}

std::string listed_policies(std::span<const Result> results) {
  constexpr std::size_t most_named = 4;
  const std::size_t named = results.size() > most_named ? most_named - 1 : results.size() - 1;
  std::vector<std::string> names;
  for (const Result& result : results.first(named)) names.push_back(printable(result.policy));
  return fmt::format("{} and {}", fmt::join(names, ", "),
                     results.size() > most_named ? fmt::format("{} others", results.size() - named)
                                                 : printable(results.back().policy));
}

// A shorter time with kernels running comes from relieving the busiest device, or else from more overlap.
std::string explain_compute_gain(const Result& best, const Result& next) {
  if (next.devices.empty())
    return fmt::format("spends {} less with kernels running", format_seconds(next.time.compute - best.time.compute));
  const DeviceResult& before = *std::ranges::max_element(next.devices, {}, &DeviceResult::busy);
  const DeviceResult& after = *std::ranges::max_element(best.devices, {}, &DeviceResult::busy);
  if (before.busy - after.busy < (next.time.compute - best.time.compute) / 2)
    return "keeps more devices computing at once";
  return fmt::format("cuts the work of the busiest device from {} ({}) to {} ({})", format_seconds(before.busy),
                     printable(before.name), format_seconds(after.busy), printable(after.name));
}

// Over the second's value. None if that is zero or missing.
std::optional<double> share_gained(const Result& best, const Result& next, std::string_view metric) {
  const double theirs = metric_cost(next, metric);
  if (theirs == 0 || theirs == infinity) return std::nullopt;
  return (theirs - metric_cost(best, metric)) / std::abs(theirs);
}

std::string explain_winner_by(std::span<const Result> ranked, std::string_view metric) {
  const Result& best = ranked.front();
  const std::string words = printable(metric_in_words(metric));
  const std::string value = format_metric(metric, metric_value(best, metric).value());
  if (ranked.size() == 1) return fmt::format("Under {}, the {} is {}.", printable(best.policy), words, value);
  const std::size_t tied = tied_for_first(ranked, metric);
  if (tied == ranked.size()) {
    return fmt::format("No winner: {} policies tie in {}, at {}.", tied == 2 ? "both" : fmt::format("all {}", tied),
                       words, value);
  }
  const std::string start =
      fmt::format("{} in {}, at {}",
                  tied == 1 ? printable(best.policy) + " wins" : listed_policies(ranked.first(tied)) + " tie for first",
                  words, value);
  const std::optional<double> gain = share_gained(best, ranked[tied], metric);
  if (!gain) return start + ".";
  return fmt::format("{}, {} {} than {}.", start, percent_text(*gain), higher_is_better(metric) ? "more" : "less",
                     printable(ranked[tied].policy));
}

}  // namespace

std::string percent_text(double fraction) {
  const double percent = fraction * 100;
  return percent != 0 && std::abs(percent) < 0.1 ? fmt::format("{:.1g}%", percent) : fmt::format("{:.1f}%", percent);
}

std::string describe_scenario(const Scenario& scenario) {
  const Platform& platform = scenario.platform();
  return fmt::format(
      "{} {}: {}, {}", scenario.workload().origin(), platform.as_recorded ? "as recorded" : "on " + platform.origin,
      counted(scenario.workload().tasks().after_last().index(), "task"), counted(platform.devices.size(), "device"));
}

std::string explain_makespan(const Result& result) {
  const std::string start = fmt::format("{} finishes in {}", printable(result.policy), format_seconds(result.makespan));
  if (result.lower_bound <= 0) return start + ".";
  const bool has_dropped = std::ranges::any_of(result.jobs, &JobResult::dropped);
  const std::string_view scope = has_dropped ? " for the jobs that it kept" : "";
  if (same_but_for_rounding(result.makespan, result.lower_bound))
    return fmt::format("{}, which no schedule can beat{}.", start, scope);
  return fmt::format("{}, {} above the lower bound of {}{}.", start,
                     percent_text(result.makespan / result.lower_bound - 1), format_seconds(result.lower_bound), scope);
}

std::string explain_replay(const Scenario& scenario) {
  if (!holds_host_time(scenario.workload())) return {};
  return "A recording keeps its program's order and host time; 'hetsched advise' says what changes to it would gain.";
}

std::string explain_bottleneck(const Result& result) {
  const auto share = [&](Seconds time) { return percent_text(result.makespan > 0 ? time / result.makespan : 0); };
  const std::string start = "The bottleneck is " + printable(result.bottleneck);
  if (const auto device = std::ranges::find(result.devices, result.bottleneck, &DeviceResult::name);
      device != result.devices.end()) {
    return fmt::format("{}, which computes for {} of the run.", start, share(device->busy));
  }
  if (const auto link = std::ranges::find(result.links, result.bottleneck, &LinkResult::name);
      link != result.links.end()) {
    return fmt::format("{}, which carries {} and is busy for {} of the run.", start,
                       format_bytes(static_cast<double>(link->bytes)), share(link->busy));
  }
  if (result.bottleneck == "preparation") {
    return fmt::format("{}: for {} of the run, kernels are only being built, loaded or launched.", start,
                       share(result.time.prepare));
  }
  if (result.bottleneck == "host")
    return fmt::format("The bottleneck is the host, which works alone for {} of the run.", share(result.time.host));
  if (result.bottleneck == "arrivals")
    return fmt::format("{}: for {} of the run there is nothing to do.", start, share(result.time.wait));
  return start + ": no device or link is busy for more than half of the run.";
}

std::string explain_winner(const Comparison& comparison) {
  const std::span<const Result> ranked = comparison.results();
  if (comparison.metric() != "makespan_s") return explain_winner_by(ranked, comparison.metric());
  const Result& best = ranked.front();
  if (ranked.size() == 1) return explain_makespan(best);
  const std::size_t tied = tied_for_first(ranked);
  const std::string time = format_seconds(best.makespan);
  if (tied == ranked.size())
    return fmt::format("No winner: {} policies tie, finishing in {}.", tied == 2 ? "both" : fmt::format("all {}", tied),
                       time);
  const Result& next = ranked[tied];
  return fmt::format("{} in {}, {} less time than {}.",
                     tied == 1 ? printable(best.policy) + " wins, finishing"
                               : listed_policies(ranked.first(tied)) + " tie for first, finishing",
                     time, percent_text(1 - best.makespan / next.makespan), printable(next.policy));
}

std::string explain_lead(const Comparison& comparison) {
  const std::vector<Result>& ranked = comparison.results();
  if (comparison.metric() == "makespan_s") return explain_time_gained(ranked);
  if (ranked.size() == 1) return {};
  const auto [fastest, slowest] = std::ranges::minmax_element(ranked, {}, &Result::makespan);
  const auto ties = [&](const Result& result) { return result.makespan <= fastest->makespan * (1 + tie_share); };
  if (ties(*slowest)) return "The makespans all tie.";
  if (ties(ranked.front()))
    return fmt::format("No makespan is clearly shorter than that of {}.", printable(ranked.front().policy));
  return fmt::format("{} has the shortest makespan, {} less than that of {}.", printable(fastest->policy),
                     percent_text(1 - fastest->makespan / ranked.front().makespan), printable(ranked.front().policy));
}

std::string explain_time_gained(std::span<const Result> ranked) {
  const std::size_t tied = tied_for_first(ranked);
  if (tied == ranked.size()) return {};
  const Result& best = ranked.front();
  const Result& next = ranked[tied];
  struct Gain {
    Seconds time;
    std::string_view doing;
  };
  const std::array<Gain, 4> gains{{{next.time.copy - best.time.copy, "waiting for copies"},
                                   {next.time.prepare - best.time.prepare, "building, loading and launching kernels"},
                                   {next.time.host - best.time.host, "waiting for the host"},
                                   {next.time.wait - best.time.wait, "idle"}}};
  const Gain& largest = *std::ranges::max_element(gains, {}, &Gain::time);
  std::string text = fmt::format("Against {}, {} {}", printable(next.policy), printable(best.policy),
                                 largest.time > next.time.compute - best.time.compute
                                     ? fmt::format("spends {} less {}", format_seconds(largest.time), largest.doing)
                                     : explain_compute_gain(best, next));
  const std::string moved = format_bytes(static_cast<double>(best.bytes_moved));
  if (const std::string other = format_bytes(static_cast<double>(next.bytes_moved)); other != moved) {
    text += fmt::format(", {} moves {} instead of {}", best.bytes_moved < next.bytes_moved ? "and" : "though it", moved,
                        other);
  }
  return text + ".";
}

std::string explain_certainty(const Comparison& comparison, const Scenario& scenario, const RunOptions& options) {
  const std::vector<Result>& ranked = comparison.results();
  std::string text = "Kernel times have no noise here; a sweep with noise shows whether the order holds.";
  if (options.noise > 0 || options.measured_noise) {
    text = fmt::format("All policies met the same draw of the noise (seed {}); a sweep over seeds gives intervals.",
                       options.seed);
  }
  const std::size_t tied = tied_for_first(ranked, comparison.metric());
  if (tied == ranked.size()) return text;
  if (const Accuracy* known = comparison.metric() == "makespan_s" ? accuracy_for(scenario) : nullptr) {
    const auto is_close = [&](const Result& one) { return 1 - ranked.front().makespan / one.makespan <= known->lead; };
    const auto close = static_cast<std::size_t>(std::ranges::count_if(ranked, is_close));
    const std::string verdict = close > tied
                                    ? listed_policies(std::span(ranked).first(close)) + " are too close to call"
                                    : "The lead should hold";
    return fmt::format("{} on the real machine, where nine in ten leads were predicted within {}. {}", verdict,
                       percent_text(known->lead), text);
  }
  const std::optional<double> error = largest_calibration_error(scenario);
  if (!error) return text;
  const double lead = share_gained(ranked.front(), ranked[tied], comparison.metric()).value_or(infinity);
  return fmt::format("The lead {} the calibration's error of {}. {}", lead > *error ? "exceeds" : "is within",
                     percent_text(*error), text);
}

}  // namespace hetsched
