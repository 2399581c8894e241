#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <span>
#include <utility>
#include <vector>

#include "support/hot_path.hpp"

namespace hetsched {

template <class T>
class HandlePool;

// Names a record of a HandlePool, as an Id would, but leads to it in one step. A default one names nothing and tests
// false. Handles are ordered by index, never by address.
template <class T>
class Handle {
 public:
  Handle() = default;
  std::uint32_t index() const { return slot_->index; }
  T& operator*() const { return slot_->item; }
  explicit operator bool() const { return slot_ != nullptr; }
  friend bool operator==(Handle, Handle) = default;
  friend std::strong_ordering operator<=>(Handle a, Handle b) { return a.index() <=> b.index(); }

 private:
  friend class HandlePool<T>;
  struct Slot {
    T item;
    std::uint32_t index = 0;
    Slot* next_free = nullptr;
  };
  explicit Handle(Slot* slot) : slot_(slot) {}

  Slot* slot_ = nullptr;
};

// A Pool for the records that a task's way through a run looks up dozens of times. They never move.
template <class T>
class HandlePool {
 public:
  HandlePool() = default;
  HandlePool(const HandlePool&) = delete;
  HandlePool& operator=(const HandlePool&) = delete;

  Handle<T> add() { return add(blank_); }
  Handle<T> add(const T& value) {
    if (first_free_ == nullptr) [[unlikely]] {
      grow();
    }
    Slot* slot = std::exchange(first_free_, first_free_->next_free);
    slot->item = value;
    return Handle<T>(slot);
  }
  // The record stays readable until its handle is reused.
  void remove(Handle<T> handle) { handle.slot_->next_free = std::exchange(first_free_, handle.slot_); }

  T& operator[](Handle<T> handle) { return *handle; }
  const T& operator[](Handle<T> handle) const { return *handle; }
  Handle<T> with_index(std::size_t index) const { return handles_[index]; }
  // Those of removed records too.
  std::span<const Handle<T>> ever_used() const { return handles_; }
  // It counts the free ones.
  bool empty() const {
    std::size_t unused = 0;
    for (const Slot* slot = first_free_; slot != nullptr; slot = slot->next_free) ++unused;
    return unused == handles_.size();
  }

 private:
  using Slot = typename Handle<T>::Slot;

  HETSCHED_RARE void grow() {
    first_free_ = &slots_.emplace_back();
    first_free_->index = static_cast<std::uint32_t>(handles_.size());
    handles_.push_back(Handle<T>(first_free_));
  }

  Slot* first_free_ = nullptr;
  std::vector<Handle<T>> handles_;
  std::deque<Slot> slots_;
  T blank_{};  // for a constant, GCC would use a string instruction, which is slow to start
};

}  // namespace hetsched
