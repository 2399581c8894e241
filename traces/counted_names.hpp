#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "traces/name_index.hpp"

namespace hetsched {

// Numbers names from 0 in the order first seen, as NameIndex does. Names with a counter take no memory for as
// long as it goes up by one, with their ids at even distances.
template <class IdType>
class CountedNames {
 public:
  IdType find(std::string_view text) const {
    const auto [stem, number] = split(text);
    const StemId id = stems_.find(stem);
    return id ? find(id, number) : IdType();
  }

  // The name's id, and whether it is new.
  std::pair<IdType, bool> add(std::string_view text) {
    const auto [stem, number] = split(text);
    const auto [stem_id, is_new_stem] = stems_.add(stem);
    if (const IdType known = is_new_stem ? IdType() : find(stem_id, number)) return {known, false};
    const std::uint32_t id = size_++;
    if (const auto last = number > 0 ? run_up_to(runs_, stem_id, number) : runs_.end(); last != runs_.end()) {
      Run& run = last->second;
      if (last->first.second + run.count == number && (run.count == 1 || run.id(run.count) == id)) {
        run.stride = (id - run.first_id) / run.count++;
        return {IdType(id), true};
      }
    }
    runs_.emplace(std::pair(stem_id, number), Run{id});
    return {IdType(id), true};
  }

 private:
  using StemId = Id<struct StemTag>;
  struct Run {
    std::uint32_t first_id = 0;
    std::uint32_t count = 1;
    std::uint32_t stride = 0;
    std::uint32_t id(std::uint32_t place) const { return first_id + place * stride; }
  };

  // The counter is the last run of digits, and the stem has a 0 in its place. Leading zeros belong to the stem, so that
  // no two names come out alike.
  std::pair<std::string_view, std::uint32_t> split(std::string_view text) const {
    constexpr std::size_t most_digits = 9;
    const auto is_digit = [&](std::size_t at) { return text[at] >= '0' && text[at] <= '9'; };
    std::size_t end = text.size();
    while (end > 0 && !is_digit(end - 1)) --end;
    if (end == 0) return {text, std::numeric_limits<std::uint32_t>::max()};
    std::size_t start = end - 1;
    while (start > 0 && is_digit(start - 1) && end - start < most_digits) --start;
    while (text[start] == '0' && start + 1 < end) ++start;
    std::uint32_t number = 0;
    for (const char digit : text.substr(start, end - start)) number = 10 * number + (digit - '0');
    return {stem_.assign(text.substr(0, start)).append(1, '0').append(text.substr(end)), number};
  }

  // The stem's last run that starts at or before the number, or the end.
  static auto run_up_to(auto& runs, StemId stem, std::uint32_t number) {
    auto run = runs.upper_bound({stem, number});
    return run != runs.begin() && (--run)->first.first == stem ? run : runs.end();
  }

  IdType find(StemId stem, std::uint32_t number) const {
    const auto run = run_up_to(runs_, stem, number);
    if (run == runs_.end() || number - run->first.second >= run->second.count) return {};
    return IdType(run->second.id(number - run->first.second));
  }

  NameIndex<StemId> stems_;
  std::map<std::pair<StemId, std::uint32_t>, Run> runs_;  // by the stem and the first number
  std::uint32_t size_ = 0;
  mutable std::string stem_;  // of the last name that was split
};

}  // namespace hetsched
