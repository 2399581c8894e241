#pragma once

#include <map>
#include <memory_resource>

#include "sim/runtime/assignment.hpp"

namespace hetsched {

// Assignments by falling priority, linked through their own records. While all have one priority it is a plain list.
class AssignmentQueue {
 public:
  explicit AssignmentQueue(std::pmr::memory_resource& nodes) : last_of_(&nodes) {}

  bool empty() const { return size_ == 0; }
  std::size_t size() const { return size_; }
  AssignmentId front() const { return front_; }
  AssignmentId back() const { return back_; }

  // Behind the others of its priority.
  void push_last(AssignmentId id) {
    if (back_ && at(back_).priority != at(id).priority) return push_among_others(id);
    link_between(back_, {}, id);
  }

  // Ahead of the others of its priority.
  void push_first(AssignmentId id) {
    const double priority = at(id).priority;
    if (back_ && at(back_).priority > priority) return insert_after(back_, id);
    const auto same_or_lower = last_of_.lower_bound(priority);
    insert_after(same_or_lower == last_of_.begin() ? AssignmentId() : std::prev(same_or_lower)->second, id);
  }

  void erase(AssignmentId id) {
    const AssignmentId before = at(id).previous;
    const AssignmentId after = at(id).next;
    if (!last_of_.empty()) forget_level_end(before, id, after);
    (before ? at(before).next : front_) = after;
    (after ? at(after).previous : back_) = before;
    --size_;
  }

 private:
  static Assignment& at(AssignmentId id) { return *id; }
  static bool ends_level(AssignmentId id, AssignmentId next) {
    return id && next && at(id).priority != at(next).priority;
  }

  HETSCHED_RARE void push_among_others(AssignmentId id) {
    const double priority = at(id).priority;
    if (at(back_).priority >= priority) return insert_after(back_, id);
    const auto lower = last_of_.upper_bound(priority);
    insert_after(lower == last_of_.begin() ? AssignmentId() : std::prev(lower)->second, id);
  }

  HETSCHED_RARE void forget_level_end(AssignmentId before, AssignmentId id, AssignmentId after) {
    if (ends_level(id, after)) last_of_.erase(at(id).priority);
    if (ends_level(before, after)) {
      last_of_[at(before).priority] = before;
    } else if (ends_level(before, id)) {
      last_of_.erase(at(before).priority);
    }
  }

  void link_between(AssignmentId before, AssignmentId after, AssignmentId id) {
    at(id).previous = before;
    at(id).next = after;
    (before ? at(before).next : front_) = id;
    (after ? at(after).previous : back_) = id;
    ++size_;
  }

  void insert_after(AssignmentId before, AssignmentId id) {
    const AssignmentId after = before ? at(before).next : front_;
    link_between(before, after, id);
    if (ends_level(before, id)) last_of_[at(before).priority] = before;
    if (ends_level(id, after)) last_of_[at(id).priority] = id;
  }

  AssignmentId front_;
  AssignmentId back_;
  std::size_t size_ = 0;
  std::pmr::map<double, AssignmentId, std::greater<>> last_of_;  // each priority but the lowest
};

}  // namespace hetsched
