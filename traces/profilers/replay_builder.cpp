#include "traces/profilers/replay_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "models/device_type.hpp"

namespace hetsched {
namespace {

Nanoseconds latest_end(const std::vector<ReplayBuilder::Point>& points) {
  return std::ranges::max(points, {}, &ReplayBuilder::Point::end).end;
}

}  // namespace

ReplayBuilder::ReplayBuilder(const GpuTrace& trace, WorkloadBuilder& builder, Nanoseconds origin_time,
                             std::optional<Rank> rank)
    : trace_(trace),
      timeline_(trace),
      stretches_(trace),
      builder_(builder),
      origin_time_(origin_time),
      start_{.end = origin_time},
      streams_(timeline_.streams().size()) {
  if (rank) {
    prefix_ = rank_name(*rank) + ".";
    rank_device_ = builder.label(rank_name(*rank));
  }
  add_devices();
  late_start_ = std::max<Nanoseconds>(0, stretches_.profiled_from() - origin_time);
  if (late_start_ > 0)
    start_ = add_task("start", {.kind = TaskKind::host, .spent_on = HostTime::marker}, late_start_, {start_});
  host_ = start_;
  submitted_.assign(trace.operations.size(), start_);
}

std::vector<std::tuple<Nanoseconds, ReplayBuilder::Moment, std::size_t>> ReplayBuilder::moments() const {
  std::vector<std::tuple<Nanoseconds, Moment, std::size_t>> all;
  Nanoseconds last_submitted = origin_time_;
  for (std::size_t i = 0; i < trace_.operations.size(); ++i) {
    all.emplace_back(trace_.operations[i].start, Moment::start, i);
    if (const auto submitted = timeline_.steps()[i].submitted) {
      all.emplace_back(std::min(timeline_.steps()[i].called, *submitted), Moment::stop_work, i);
      all.emplace_back(*submitted, Moment::submit, i);
      last_submitted = std::max(last_submitted, *submitted);
    }
  }
  for (std::size_t i = 0; i < timeline_.host_waits().size(); ++i) {
    const GpuTimeline::HostWait& wait = timeline_.host_waits()[i];
    if (wait.end > last_submitted) continue;
    all.emplace_back(wait.start, Moment::stop_work, i);
    all.emplace_back(wait.end, Moment::resume, i);
  }
  for (const Nanoseconds edge : stretches_.edges_of_builds()) {
    if (edge < last_submitted) all.emplace_back(edge, Moment::stop_work, 0);
  }
  std::ranges::sort(all);
  return all;
}

void ReplayBuilder::take(Nanoseconds time, Moment moment, std::size_t index) {
  if (moment == Moment::submit) submitted_[index] = run_host_until(time, HostTime::launch);
  if (moment == Moment::stop_work) run_host_until(time, HostTime::work);
  if (moment == Moment::resume) resume_host(timeline_.host_waits()[index]);
  if (moment == Moment::start) add_operation(index);
}

// An operation has its own task, a gap, a launch call and the work before that.
std::size_t ReplayBuilder::expected_tasks() const {
  return 4 * trace_.operations.size() + 2 * timeline_.host_waits().size();
}

RecordingFacts ReplayBuilder::facts() const {
  return {.profiler = trace_.profiler,
          .span = in_seconds(latest_end(ended_) - origin_time_),
          .life = in_seconds(stretches_.profiled_time())};
}

// A rank's own device is the one that it uses most.
void ReplayBuilder::add_devices() {
  std::map<std::int64_t, std::uint32_t> stream_counts;
  for (const auto& [stream, number] : timeline_.streams()) ++stream_counts[stream.device];
  std::map<std::int64_t, std::size_t> uses;
  if (rank_device_) {
    for (const GpuTrace::Operation& operation : trace_.operations) ++uses[operation.stream.device];
  }
  const auto most_used = std::ranges::max_element(uses, {}, [](const auto& entry) { return entry.second; });
  for (const auto& [device, streams] : stream_counts) {
    const auto product = trace_.products.find(device);
    const std::string owner = rank_device_ ? "." + builder_.label_text(rank_device_) : "";
    devices_[device] = rank_device_ && device == most_used->first
                           ? rank_device_
                           : builder_.label(fmt::format("gpu{}{}", device, owner));
    builder_.add_recorded_device(
        {devices_[device], builder_.label(product == trace_.products.end() ? "gpu" : device_type_name(product->second)),
         streams});
  }
}

std::string ReplayBuilder::device_name(std::size_t index) const {
  return builder_.label_text(devices_.at(trace_.operations[index].stream.device));
}

ReplayBuilder::Point ReplayBuilder::add_task(std::string_view what, Work work, Nanoseconds duration,
                                             const std::vector<Point>& after, TaskSpec spec) {
  const std::string name = fmt::format("{}{}{}", prefix_, what, counts_[what]++);
  work.recorded_time = in_seconds(duration);
  if (rank_device_)
    (work.kind == TaskKind::host ? work.recorded_on : spec.device) = work.recorded_on ? work.recorded_on : rank_device_;
  spec.name = name;
  spec.work = builder_.add_work(std::move(work));
  const TaskId task = builder_.add_task(spec);
  for (const Point& before : after) {
    if (before.task) builder_.add_dependency(before.task, task);
  }
  return {task, latest_end(after) + duration};
}

ReplayBuilder::Point ReplayBuilder::ended(std::size_t index) {
  if (!ended_[index].task) needs_end(index);
  return ended_[index];
}

ReplayBuilder::Point ReplayBuilder::run_host_until(Nanoseconds time, HostTime spent_on) {
  if (time <= host_.end && host_awaits_.empty()) return host_;
  host_awaits_.push_back(host_);
  const Nanoseconds start = latest_end(host_awaits_);
  const Nanoseconds end = std::max(start, time);
  const HostStretches::Stretch stretch = stretches_.next(start, end, spent_on);
  static constexpr std::array<std::string_view, 4> names{"host", "call", "wait", "build"};
  host_ = add_task(names[static_cast<std::size_t>(stretch.spent_on)],
                   {.kind = TaskKind::host,
                    .spent_on = stretch.spent_on,
                    .recorded_name = stretch.name.empty() ? LabelId() : builder_.label(stretch.name),
                    .overhead = in_seconds(stretch.overhead)},
                   end - start, host_awaits_);
  host_awaits_.clear();
  return host_;
}

void ReplayBuilder::resume_host(const GpuTimeline::HostWait& wait) {
  for (const std::size_t operation : wait.awaited) {
    if (operation < ended_.size()) host_awaits_.push_back(ended(operation));
  }
  run_host_until(wait.end, wait.for_room ? HostTime::launch : HostTime::wait);
}

// Makes the operation the last of its stream.
std::vector<ReplayBuilder::Point> ReplayBuilder::causes_of(std::size_t index) {
  const GpuTimeline::Step& step = timeline_.steps()[index];
  StreamState& stream = streams_[step.stream];
  std::vector<Point> after{stream.last ? ended(*stream.last) : start_, submitted_[index]};
  for (const std::size_t other : step.awaited) {
    after.push_back(ended(other));
    take_over_upload(streams_[timeline_.steps()[other].stream], other, stream);
  }
  stream.last = index;
  // The gap follows only what came last, so that it hides behind the rest if they get slower.
  const Nanoseconds start = trace_.operations[index].start;
  if (const Point cause = std::ranges::max(after, {}, &Point::end); cause.end < start)
    after.push_back(add_task("gap", {.kind = TaskKind::host, .spent_on = HostTime::delay}, start - cause.end, {cause}));
  return after;
}

void ReplayBuilder::add_operation(std::size_t index) {
  const GpuTrace::Operation& operation = trace_.operations[index];
  const std::vector<Point> after = causes_of(index);
  static constexpr std::array<std::string_view, 3> copy_names{"upload", "download", "copy"};
  Work work{.recorded_on = devices_[operation.stream.device]};
  if (operation.kernel.empty()) {
    work.kind = TaskKind::copy;
    work.direction = operation.direction;
    work.pageable = operation.pageable;
    work.bytes = operation.bytes;
  } else {
    work.kernel = builder_.kernel(operation.kernel);
    work.fills = operation.fills;
  }
  const std::string_view what = work.kernel ? "kernel" : copy_names[static_cast<std::size_t>(operation.direction)];
  ended_.push_back(add_task(what, std::move(work), operation.end - operation.start, after,
                            touch_data(operation, streams_[timeline_.steps()[index].stream])));
}

Work ReplayBuilder::in_collective(std::size_t index) {
  const GpuTrace::Operation& operation = trace_.operations[index];
  return {.kind = TaskKind::copy,
          .direction = CopyDirection::within_device,
          .recorded_on = devices_[operation.stream.device],
          .recorded_name = builder_.label(operation.kernel)};
}

ReplayBuilder::Point ReplayBuilder::enter_collective(std::size_t index) {
  const std::vector<Point> after = causes_of(index);
  ended_.emplace_back();
  return add_task("enter", in_collective(index), 0, after);
}

// What is left of its kernel once the first rank is through.
void ReplayBuilder::leave_collective(std::size_t index, Point entry, Point collective) {
  const Nanoseconds rest = trace_.operations[index].end - std::max(entry.end, collective.end);
  ended_[index] = add_task("leave", in_collective(index), std::max<Nanoseconds>(0, rest), {entry, collective});
}

// Programs often upload on one stream for the kernels of another.
void ReplayBuilder::take_over_upload(StreamState& from, std::size_t awaited, StreamState& to) {
  if (!from.data || from.data_used || from.last != awaited) return;
  to.data = std::exchange(from.data, {});
  to.data_used = false;
}

TaskSpec ReplayBuilder::touch_data(const GpuTrace::Operation& operation, StreamState& stream) {
  const std::span<const BufferId> data(&stream.data, 1);
  const bool is_copy = operation.kernel.empty();
  if (is_copy && operation.direction == CopyDirection::to_device) {
    // Of uploads in a row, the largest stands for all.
    const Bytes to_beat = stream.data && !stream.data_used ? builder_.edit(stream.data).size : 0;
    if (operation.bytes.value_or(0) <= to_beat) return {};
    stream.data = builder_.add_buffer({}, {.size = *operation.bytes});
    stream.data_used = false;
    return {.writes = data};
  }
  if (!stream.data) return {};
  stream.data_used = stream.data_used || !is_copy;
  return is_copy ? TaskSpec{.reads = data} : TaskSpec{.reads = data, .writes = data};
}

}  // namespace hetsched
