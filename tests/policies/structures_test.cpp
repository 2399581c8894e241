#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "policies/common/task_queue.hpp"
#include "policies/graphs/learnt_times.hpp"
#include "policies/planning/ranks.hpp"
#include "policies/planning/timeline.hpp"
#include "support/random.hpp"
#include "tests/harness/catch.hpp"

namespace hetsched {

TEST_CASE("a learnt time does not depend on which size was seen last") {
  for (const auto& sizes : {std::vector<double>{0, 100, 400}, {400, 100, 0}, {0, 400, 100}}) {
    LearntTimes times;
    for (const double size : sizes) times.add(size, size == 0 ? 1 : size * size);
    CHECK(times.predict(0) == 1);
    CHECK(times.predict(100) == 10'000);
    CHECK(std::round(times.predict(200)) == 40'000);
    CHECK_FALSE(times.knows(200));
    times.forget();
    CHECK_FALSE(times.knows(sizes.back()));
  }
}

TEST_CASE("a timeline finds the same first gap as a scan of all bookings") {
  Random random(1);
  Timeline timeline;
  std::set<std::pair<Seconds, Seconds>> booked;
  int insertions = 0;
  for (int i = 0; i < 1000; ++i) {
    // Whole numbers, so that exact fits and tasks of no length are common.
    const auto ready = static_cast<Seconds>(random.below(3000));
    const auto length = static_cast<Seconds>(random.below(7));
    Seconds start = ready;
    for (const auto& [from, to] : booked) {
      if (start + length <= from) break;
      start = std::max(start, to);
    }
    REQUIRE(timeline.earliest_start(ready, length) == start);
    insertions += start < timeline.tail() ? 1 : 0;
    timeline.book(start, start + length);
    booked.emplace(start, start + length);
  }
  CHECK(insertions > 500);
}

TEST_CASE("a task queue gives the least key, then the task written first, whatever the order of arrival") {
  Random random(2);
  TaskQueue queue;
  std::set<std::pair<double, TaskId>> sorted;
  for (std::size_t i = 0; i < 2000; ++i) {
    const auto key = static_cast<double>((i >> 3U) + random.below(3));
    const TaskId task(i ^ 5U);
    queue.push(key, task);
    sorted.emplace(key, task);
    while (!sorted.empty() && random.uniform() < 0.48) {
      REQUIRE(queue.pop() == sorted.extract(sorted.begin()).value().second);
    }
    REQUIRE(queue.size() == sorted.size());
    REQUIRE(queue.empty() == sorted.empty());
  }
}

TEST_CASE("ranks that differ only by rounding tie") {
  CHECK(without_rounding_error(0.1 + 0.2) == without_rounding_error(0.3));
  CHECK(without_rounding_error(79.99999999999999) == 80);
  CHECK(without_rounding_error(80.000001) > 80);
}

}  // namespace hetsched
