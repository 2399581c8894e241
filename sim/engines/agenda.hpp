#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/engine.hpp"
#include "sim/engines/deadline_heap.hpp"
#include "support/handle_pool.hpp"

namespace hetsched {

// A timer or a flow: its place in the order started, above its token.
using NumberedToken = std::uint64_t;

constexpr Engine::Token token_of(NumberedToken activity) { return static_cast<Engine::Token>(activity); }

// What the native engines have in common: the clock, the timers, the flows that are waiting out their delay, and the
// list of what has ended. An engine adds the sharing of flows, each of which takes a `Way`.
template <class Way>
class Agenda {
 public:
  struct DelayedFlow {
    Way way{};
    BytesPerSecond cap = 0;
    double bytes = 0;
    NumberedToken activity = 0;
  };

  Seconds now() const { return now_; }
  Seconds next() const { return std::min(timers_.top().due, joins_.top().due); }

  void start_timer(Engine::Token token, Seconds end) { timers_.push({end, numbered(token)}); }
  void start_unshared(Engine::Token token, const Flow& flow) {
    start_timer(token, now_ + flow.delay + flow.bytes / flow.rate);
  }
  void delay(Engine::Token token, const Flow& flow, Way way) {
    joins_.push({now_ + flow.delay, delayed_.add({way, flow.rate, flow.bytes, numbered(token)}).index()});
  }
  // For one that turns out to share nothing.
  void go_on_unshared(const DelayedFlow& flow) { timers_.push({now_ + flow.bytes / flow.cap, flow.activity}); }

  // Calls `step` until something has ended, or it returns false.
  template <class Step>
  Engine::Instant advance(Step step) {
    first_ended_ = nothing;
    do {
      if (!step()) [[unlikely]] {
        return {now_};
      }
    } while (first_ended_ == nothing);
    if (!also_ended_.empty()) [[unlikely]] {
      return {now_, ended_in_order()};
    }
    return {now_, {&(only_token_ = token_of(first_ended_)), 1}};
  }

  // Returns the latest time of the same instant: sums that are equal on paper, such as 0.1 + 0.2 and 0.3, must be one.
  Seconds move_to(Seconds time) {
    now_ = std::max(now_, time);
    return time * (1 + 1e-14);
  }
  void end(NumberedToken activity) {
    if (first_ended_ == nothing) [[likely]] {
      first_ended_ = activity;
    } else {
      end_another(activity);
    }
  }
  void end_timers(Seconds horizon) {
    while (timers_.top().due <= horizon) {
      const Deadline timer = timers_.pop();
      now_ = std::max(now_, timer.due);
      end(timer.payload);
    }
  }
  template <class Join>
  void end_delays(Seconds horizon, Join join) {
    while (joins_.top().due <= horizon) {
      const auto flow = delayed_.with_index(joins_.pop().payload);
      join(delayed_[flow]);
      delayed_.remove(flow);
    }
  }

  // As Engine's, of all but the flows that have joined.
  bool cancel(Engine::Token token) {
    const bool any_timer = timers_.erase_if([&](NumberedToken activity) { return token_of(activity) == token; });
    const bool any_flow = joins_.erase_if([&](std::uint64_t index) {
      const auto flow = delayed_.with_index(index);
      if (token_of(delayed_[flow].activity) != token) return false;
      delayed_.remove(flow);
      return true;
    });
    return any_timer || any_flow;
  }
  Seconds time_left(Engine::Token token) const {
    Seconds longest = 0;
    for (const Deadline& timer : timers_.all()) {
      if (token_of(timer.payload) == token) longest = std::max(longest, timer.due - now_);
    }
    for (const Deadline& joining : joins_.all()) {
      const DelayedFlow& flow = delayed_[delayed_.with_index(joining.payload)];
      if (token_of(flow.activity) == token) longest = std::max(longest, joining.due - now_ + flow.bytes / flow.cap);
    }
    return longest;
  }

 private:
  static constexpr NumberedToken nothing = ~NumberedToken{0};

  NumberedToken numbered(Engine::Token token) { return (started_ += NumberedToken{1} << 32U) | token; }
  HETSCHED_RARE void end_another(NumberedToken activity) { also_ended_.push_back(activity); }
  HETSCHED_RARE std::span<const Engine::Token> ended_in_order() {
    also_ended_.push_back(first_ended_);
    std::ranges::sort(also_ended_);
    tokens_.clear();
    for (const NumberedToken activity : also_ended_) tokens_.push_back(token_of(activity));
    also_ended_.clear();
    return tokens_;
  }

  Seconds now_ = 0;
  NumberedToken started_ = 0;
  DeadlineHeap timers_;
  DeadlineHeap joins_;
  HandlePool<DelayedFlow> delayed_;
  NumberedToken first_ended_ = nothing;  // mostly it is the only one
  std::vector<NumberedToken> also_ended_;
  Engine::Token only_token_ = 0;
  std::vector<Engine::Token> tokens_;
};

}  // namespace hetsched
