#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "models/workload_stream.hpp"
#include "support/hot_path.hpp"
#include "support/units.hpp"

namespace hetsched {

// The time covered by intervals that may overlap. Adding is cheap when they come roughly in order of their ends.
class IntervalUnion {
 public:
  void add(Seconds start, Seconds end) {
    if (start >= last_.start && start <= last_.end) [[likely]] {
      last_.end = std::max(end, last_.end);
      return;
    }
    if (end <= start) return;
    if (start <= last_.end && end >= last_.start && start > earlier_end_) {
      last_ = {std::min(last_.start, start), std::max(last_.end, end)};
    } else {
      insert(start, end);
    }
  }

  // What is settled of the other must cover what is of this one.
  void add(const IntervalUnion& other) {
    settled_ = other.settled_;
    if (other.empty()) return;
    if (empty()) {
      *this = other;
      return;
    }
    IntervalUnion both;
    const std::size_t count = size();
    std::size_t own = 0;
    for (std::size_t index = 0; index < other.size(); ++index) {
      for (; own < count && span(own).start < other.span(index).start; ++own) both.add(span(own).start, span(own).end);
      both.add(other.span(index).start, other.span(index).end);
    }
    for (; own < count; ++own) both.add(span(own).start, span(own).end);
    both.settled_ = settled_;
    *this = std::move(both);
  }

  // Keeps only the length of what lies before a time. No interval may start before that from now on.
  void settle(Seconds time) {
    const auto kept = std::ranges::lower_bound(earlier_, time, {}, &Span::end);
    for (auto span = earlier_.begin(); span != kept; ++span) settle(*span);
    earlier_.erase(earlier_.begin(), kept);
    if (!empty() && last_.end < time) settle(std::exchange(last_, {}));
    settled_until_ = time;
    earlier_end_ = std::max(earlier_end_, time);
  }

  Seconds length() const {
    Seconds total = settled_;
    for (const Span& span : earlier_) total += span.end - span.start;
    return empty() ? total : total + (last_.end - last_.start);
  }

  // Throws CannotStream if that takes only some of what is settled.
  Seconds length_between(Seconds from, Seconds to) const {
    const bool takes_settled = from < settled_range_.end && to > settled_range_.start && from < to;
    if (takes_settled && (from > settled_range_.start || to < settled_range_.end)) {
      throw CannotStream("a device changes its state between kernels");
    }
    Seconds total = takes_settled ? settled_ : 0;
    auto index = static_cast<std::size_t>(std::ranges::upper_bound(earlier_, from, {}, &Span::end) - earlier_.begin());
    for (; index < size() && span(index).end > from && span(index).start < to && from < to; ++index) {
      total += std::min(span(index).end, to) - std::max(span(index).start, from);
    }
    return total;
  }

 private:
  struct Span {
    Seconds start = -infinity;
    Seconds end = -infinity;
  };

  bool empty() const { return last_.end == -infinity; }
  std::size_t size() const { return earlier_.size() + (empty() ? 0 : 1); }
  const Span& span(std::size_t index) const { return index < earlier_.size() ? earlier_[index] : last_; }

  void settle(Span span) {
    settled_range_ = {settled_ > 0 ? settled_range_.start : span.start, span.end};
    settled_ += span.end - span.start;
  }

  HETSCHED_RARE void insert(Seconds start, Seconds end) {
    if (start < settled_until_) throw CannotStream("an activity has outlasted the tasks around it");
    if (!empty()) earlier_.push_back(last_);
    if (start > last_.end) {
      earlier_end_ = std::max(std::exchange(last_, {start, end}).end, settled_until_);
      return;
    }
    auto last = earlier_.end();
    while (last != earlier_.begin() && (last - 1)->start > end) --last;
    auto first = last;
    while (first != earlier_.begin() && (first - 1)->end >= start) --first;
    if (first == last) {
      earlier_.insert(first, {start, end});
    } else {
      *first = {std::min(start, first->start), std::max(end, (last - 1)->end)};
      earlier_.erase(first + 1, last);
    }
    last_ = earlier_.back();
    earlier_.pop_back();
    earlier_end_ = earlier_.empty() ? settled_until_ : std::max(earlier_.back().end, settled_until_);
  }

  // In order, and apart from each other. Most intervals only lengthen the last.
  std::vector<Span> earlier_;
  Seconds earlier_end_ = -infinity;
  Span last_;
  Seconds settled_ = 0;
  Span settled_range_;
  Seconds settled_until_ = -infinity;
};

}  // namespace hetsched
