#include <fmt/format.h>
#include <fnmatch.h>

#include "changes/changes.hpp"
#include "changes/draft/draft.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

bool apply_scale(Draft& draft, const ChangeRequest& request) {
  const Parameters& given = request.parameters;
  if (given.has("kernels") && !given.has("by")) given.fail("kernels", "needs 'by', as in scale:kernels=gemm*,by=0.5");
  if (!given.has("by") && !given.has("host") && !given.has("copies") && !given.has("collectives")) {
    throw InputError(
        "the change 'scale' needs 'by', 'host', 'copies' or 'collectives', as in scale:kernels=gemm*,by=0.5");
  }
  const Workload& workload = draft.original();
  const std::string pattern = given.has("kernels") ? given.text("kernels") : "*";
  IdVector<KernelId, bool> named;
  const auto matches = [&](const std::string& name) {
    return name == pattern || fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
  };
  for (const Kernel& kernel : workload.kernels()) named.add(matches(kernel.name));
  // A recorded collective is a kernel only to a pattern that singles it out.
  const auto is_named = [&](const Work& work) {
    if (work.kernel) return static_cast<bool>(named[work.kernel]);
    return work.communicates() && work.recorded_name && pattern != "*" &&
           matches(workload.labels()[work.recorded_name]);
  };

  std::vector<std::string> unmatched;
  bool changed = false;
  const auto scale = [&](std::string_view key, const std::string& what, auto chosen) {
    if (!given.has(key)) return;
    const double factor = given.number(key, 0, limits::time_scale);
    bool found = false;
    for (const TaskId task : draft.tasks()) {
      Piece& piece = draft[task];
      if (!chosen(piece, workload.work(task))) continue;
      found = true;
      if (piece.kind == TaskKind::host) {
        piece.set_time(piece.time * factor);
      } else {
        piece.scale = std::min(piece.scale * factor, limits::time_scale);
      }
      // The driver stages a pageable copy before the device sees it.
      if (piece.is_transfer() && piece.pageable) {
        piece.latency *= factor;
        piece.gap *= factor;
      }
    }
    if (!found) unmatched.push_back(what);
    changed = changed || found;
  };
  scale("by", "kernel whose whole name matches " + quote(pattern),
        [&](const Piece&, const Work& work) { return is_named(work); });
  scale("host", "host work", [](const Piece& piece, const Work&) {
    return piece.on_thread() && !piece.is(HostTime::build) && !piece.is(HostTime::context);
  });
  scale("copies", "copy",
        [](const Piece& piece, const Work& work) { return piece.kind == TaskKind::copy && !work.communicates(); });
  scale("collectives", "collective", [](const Piece&, const Work& work) { return work.communicates(); });
  if (changed && !unmatched.empty())
    request.warnings.push_back(fmt::format("'scale' finds no {}", fmt::join(unmatched, ", and no ")));
  return changed;
}

}  // namespace

ChangeInfo scale_change() {
  return {
      .name = "scale",
      .summary = "take a share of the time in some kernels, on the host, or in copies",
      .parameters = {{"kernels", "", "a pattern with * and ? for whole names; all, if left out"},
                     {"by", "", "the share of their time that those kernels take"},
                     {"host", "", "the same for the host's work and calls, but not its builds"},
                     {"copies", "", "the same for copies"},
                     {"collectives", "", "the same for the transfer in collectives"},
                     ranks_parameter},
      .needs = "no task is of that kind, or has a whole name that matches; 'hetsched inspect' lists the kernels",
      .apply = apply_scale,
  };
}

}  // namespace hetsched
