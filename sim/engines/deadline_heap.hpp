#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "support/hot_path.hpp"
#include "support/units.hpp"

namespace hetsched {

// Small enough to travel in two registers.
struct Deadline {
  double due = infinity;
  std::uint64_t payload = 0;
};

// A binary min-heap whose top is infinite when it is empty. The standard one spends twice the instructions on the few
// entries that are usual here.
class DeadlineHeap {
 public:
  std::size_t size() const { return size_; }
  const Deadline& top() const { return entries_[1]; }
  std::span<const Deadline> all() const { return {entries_.data() + 1, size_}; }

  // Half the time it holds one at most.
  void push(Deadline entry) {
    if (size_ == 0) {
      entries_[size_ = 1] = entry;
      return;
    }
    if (size_ == most_) [[unlikely]] {
      grow();
    }
    Deadline* const entries = entries_.data();
    std::size_t place = ++size_;
    for (; entry.due < entries[place / 2].due; place /= 2) entries[place] = entries[place / 2];
    entries[place] = entry;
  }

  Deadline pop() {
    Deadline* const entries = entries_.data();
    const Deadline first = entries[1];
    if (size_ == 1) {
      size_ = 0;
      entries[1].due = infinity;
      return first;
    }
    const Deadline last = entries[size_];
    const std::size_t size = --size_;
    entries[size + 1].due = infinity;
    Deadline* place = entries + 1;
    for (std::size_t child = 2; child <= size; child *= 2) {
      child += entries[child + 1].due < entries[child].due ? 1 : 0;
      if (last.due <= entries[child].due) break;
      *place = entries[child];
      place = entries + child;
    }
    *place = last;
    return first;
  }

  void clear() {
    for (; size_ > 0; --size_) entries_[size_].due = infinity;
  }

  // Returns whether any went. It takes as long as filling the heap.
  template <class Matches>
  bool erase_if(Matches matches) {
    const std::size_t before = std::exchange(size_, 0);
    for (std::size_t place = 1; place <= before; ++place) {
      const Deadline entry = std::exchange(entries_[place], {});
      if (!matches(entry.payload)) push(entry);
    }
    return size_ < before;
  }

 private:
  HETSCHED_RARE void grow() { entries_.resize((most_ *= 2) + 1); }

  std::size_t size_ = 0;
  std::size_t most_ = 1;
  // From index 1. Before the first is one that nothing passes, and after the last are infinite ones.
  std::vector<Deadline> entries_{{-infinity}, {}};
};

}  // namespace hetsched
