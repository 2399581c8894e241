#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <limits>
#include <utility>
#include <vector>

namespace hetsched {

// A dense index that cannot be mixed up with another kind. A default one names nothing and tests false.
template <class Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : value_(static_cast<std::uint32_t>(index)) {}
  constexpr std::uint32_t index() const { return value_; }
  constexpr explicit operator bool() const { return value_ != nothing; }
  friend constexpr auto operator<=>(Id, Id) = default;

 private:
  static constexpr std::uint32_t nothing = std::numeric_limits<std::uint32_t>::max();
  std::uint32_t value_ = nothing;
};

// Consecutive ids, mostly from 0.
template <class IdType>
class IdRange {
 public:
  struct Iterator {
    using iterator_category = std::forward_iterator_tag;
    using value_type = IdType;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = IdType;
    std::size_t position = 0;
    IdType operator*() const { return IdType(position); }
    Iterator& operator++() { return ++position, *this; }
    Iterator operator++(int) { return {position++}; }
    bool operator==(const Iterator&) const = default;
  };
  explicit IdRange(std::size_t count) : end_(count) {}
  IdRange(IdType first, IdType after_last) : begin_(first.index()), end_(after_last.index()) {}
  Iterator begin() const { return {begin_}; }
  Iterator end() const { return {end_}; }
  std::size_t size() const { return end_ - begin_; }
  IdType first() const { return IdType(begin_); }
  IdType after_last() const { return IdType(end_); }

 private:
  std::size_t begin_ = 0;
  std::size_t end_;
};

// A flat array indexed by one kind of id.
template <class IdType, class T>
class IdVector : private std::vector<T> {
  using Base = std::vector<T>;

 public:
  using Base::assign, Base::back, Base::begin, Base::clear, Base::data, Base::empty, Base::end, Base::front;
  using Base::Base;
  using Base::reserve, Base::resize, Base::size;
  using typename Base::value_type;

  decltype(auto) operator[](IdType id) { return Base::operator[](id.index()); }
  decltype(auto) operator[](IdType id) const { return Base::operator[](id.index()); }
  IdRange<IdType> ids() const { return IdRange<IdType>(size()); }
  IdType add(T value) {
    Base::push_back(std::move(value));
    return IdType(size() - 1);
  }
  // The ids of the rest go down by as many.
  void drop_front(std::size_t count) { Base::erase(begin(), begin() + static_cast<std::ptrdiff_t>(count)); }
};

// A property that most workloads never set: it takes no memory up to the last id that has it.
template <class IdType, class T>
class SparseColumn {
 public:
  T operator[](IdType id) const { return id.index() < size_ ? values_[id] : T{}; }
  bool empty() const { return size_ == 0; }
  void set(IdType id, const T& value) {
    if (id.index() >= size_) {
      if (value == T{}) return;
      values_.resize(size_ = id.index() + 1);
    }
    values_[id] = value;
  }
  void drop_front(std::uint32_t count) {
    values_.drop_front(count < size_ ? count : size_);
    size_ = static_cast<std::uint32_t>(values_.size());
  }

 private:
  IdVector<IdType, T> values_;
  std::uint32_t size_ = 0;  // quicker to read than the vector's
};

}  // namespace hetsched
