#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "models/ids.hpp"

namespace hetsched {

// A value, or a row of them, for each task of a workload or of a window that moves over one.
template <class T>
class TaskColumn {
 public:
  explicit TaskColumn(std::size_t width = 1) : width_(width) {}

  // Tasks that were covered before keep their values, unless the window has gone back to its start.
  void cover(IdRange<TaskId> tasks, const T& blank = {}) {
    const std::uint32_t first = tasks.first().index();
    const std::size_t gone = first < first_ ? values_.size() : std::min((first - first_) * width_, values_.size());
    values_.erase(values_.begin(), values_.begin() + static_cast<std::ptrdiff_t>(gone));
    values_.resize(tasks.size() * width_, blank);
    first_ = first;
  }

  T& operator[](TaskId task) { return values_[task.index() - first_]; }
  const T& operator[](TaskId task) const { return values_[task.index() - first_]; }
  std::span<T> row(TaskId task) { return std::span(values_).subspan((task.index() - first_) * width_, width_); }

 private:
  std::vector<T> values_;
  std::uint32_t first_ = 0;
  std::size_t width_;
};

}  // namespace hetsched
