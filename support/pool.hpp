#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "support/hot_path.hpp"
#include "support/id.hpp"

namespace hetsched {

// Short-lived records with reused ids, so that a steady run allocates nothing. add() moves the others.
template <class IdType, class T>
class Pool {
 public:
  // A default record. Filling it in where it lies is much quicker than copying one that was just put together.
  IdType add() { return add(blank_); }
  IdType add(const T& value) {
    const IdType id = take();
    slots_[id].item = value;
    return id;
  }
  // A record as its last user left it.
  IdType take() {
    if (!first_free_) [[unlikely]] {
      grow();
    }
    ++size_;
    return std::exchange(first_free_, slots_[first_free_].next_free);
  }
  // The record stays readable until its id is reused.
  void remove(IdType id) {
    slots_[id].next_free = std::exchange(first_free_, id);
    --size_;
  }

  T& operator[](IdType id) { return slots_[id].item; }
  const T& operator[](IdType id) const { return slots_[id].item; }
  std::size_t size() const { return size_; }
  // Those of removed records too.
  IdRange<IdType> ids_ever_used() const { return slots_.ids(); }

  // A record in use that matches, or none. It looks at them all.
  template <class Matches>
  IdType find(Matches matches) const {
    const auto is_free = [&](IdType id) {
      IdType free = first_free_;
      while (free && free != id) free = slots_[free].next_free;
      return static_cast<bool>(free);
    };
    for (const IdType id : slots_.ids()) {
      if (matches(slots_[id].item) && !is_free(id)) return id;
    }
    return {};
  }

 private:
  // Where it wastes little, a slot fills a cache line, and is found with a shift.
  static constexpr std::size_t line = 64;
  struct alignas(sizeof(T) > line / 2 && sizeof(T) < line ? line : std::max(alignof(T), alignof(IdType))) Slot {
    T item;
    IdType next_free;
  };

  HETSCHED_RARE void grow() {
    first_free_ = IdType(slots_.size());
    slots_.resize(slots_.size() + 1);
  }

  IdVector<IdType, Slot> slots_;
  IdType first_free_;
  std::uint32_t size_ = 0;
  T blank_{};  // for a constant, GCC would use a string instruction, which is slow to start
};

}  // namespace hetsched
