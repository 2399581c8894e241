#pragma once

#include <utility>

#include "support/id.hpp"

namespace hetsched {

// Ids that need another look, each listed once, in the order added.
template <class IdType>
class WorkList {
 public:
  explicit WorkList(std::size_t count) : next_(count) {}
  WorkList(const WorkList&) = delete;
  WorkList& operator=(const WorkList&) = delete;

  bool empty() const { return first_ == end; }

  void add(IdType id) {
    IdType& next = next_[id];
    if (next) return;
    next = end;
    *std::exchange(last_link_, &next) = id;
  }

  // `visit` may add more, the same id included.
  template <class Visit>
  void drain(Visit visit) {
    for (IdType id = first_; id != end; id = first_) {
      first_ = std::exchange(next_[id], {});
      if (first_ == end) last_link_ = &first_;
      visit(id);
    }
  }

 private:
  static constexpr IdType end{IdType().index() - 1};

  IdVector<IdType, IdType> next_;  // none if not listed
  IdType first_ = end;
  IdType* last_link_ = &first_;
};

}  // namespace hetsched
