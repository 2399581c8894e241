// Which kernels of several ranks are one collective.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "traces/profilers/rank_channels.hpp"

namespace hetsched {
namespace {

using Matches = std::vector<RankParts>;

std::string describe_part(const RankPart& part) {
  const Communication& what = *part.what;
  const std::string_view name = what.receives                         ? "receive"
                                : what.operation == Collective::other ? "sends and receives"
                                                                      : collective_name(what.operation);
  return what.bytes ? fmt::format("{} of {} bytes", name, *what.bytes) : std::string(name);
}

// Joins kernels that end together.
Matches match_by_time(RankParts parts, Nanoseconds (*margin)(const RankPart&, const RankPart&)) {
  std::ranges::stable_sort(parts, {}, &RankPart::end);
  Matches matches;
  std::vector<bool> taken(parts.size());
  for (std::size_t first = 0; first < parts.size(); ++first) {
    if (taken[first]) continue;
    const RankPart& lead = *parts[first];
    const std::size_t most = lead.what->operation == Collective::send ? 2 : lead.what->size;
    RankParts match{parts[first]};
    const RankPart* last_in = &lead;  // whose time has the least waiting in it
    std::set<std::size_t> traces{lead.kernel.trace};
    for (std::size_t next = first + 1;
         next < parts.size() && match.size() != most && parts[next]->end() - lead.end() <= margin(lead, lead); ++next) {
      const RankPart& other = *parts[next];
      const bool fits = !taken[next] && other.what->group == lead.what->group && are_alike(lead, other) &&
                        other.end() - lead.end() <= margin(*last_in, other) &&
                        other.start() <= lead.end() + rank_clock_error;
      if (!fits || !traces.insert(other.kernel.trace).second) continue;
      match.push_back(parts[next]);
      taken[next] = true;
      if (other.start() > last_in->start()) last_in = &other;
    }
    if (match.size() > 1) matches.push_back(std::move(match));
  }
  return matches;
}

// A broadcast or a reduce passes from rank to rank, so it need not.
bool ends_together(const RankParts& match) {
  const Collective operation = match.front()->what->operation;
  const auto [first, last] = std::ranges::minmax(match, {}, &RankPart::end);
  return operation == Collective::broadcast || operation == Collective::reduce ||
         last->end() - first->end() <= tight_margin(*first, *std::ranges::max(match, {}, &RankPart::start));
}

class CollectiveMatcher {
 public:
  CollectiveMatcher(std::vector<RankTrace>& ranks, const std::string& origin, Warnings& warnings)
      : ranks_(ranks), origin_(origin), warnings_(warnings), channels_(ranks) {}

  std::vector<Meeting> match() && {
    const std::vector<Nanoseconds> offsets = clock_offsets(channels_, ranks_.size());
    for (std::size_t trace = 0; trace < ranks_.size(); ++trace) shift_times(ranks_[trace].trace, offsets[trace]);
    for (const RankChannel& channel : channels_.all) match_channel(channel);
    require_one_run();
    warn_of_clocks(offsets);
    if (!mismatch_.empty()) warn(mismatch_ + ". Kernels were matched by their times instead");
    if (guessed_groups_)
      warn("the traces do not say who takes part in some collectives, so kernels that end together are taken as one");
    const auto alone = std::ranges::count(channels_.parts, false, &RankPart::matched);
    warn_of_silent_ranks();
    if (alone > 0) {
      warn(fmt::format("{} of {} kernels of collectives have no partner, and keep their times, waiting included", alone,
                       channels_.parts.size()));
    }
    return std::move(meetings_);
  }

 private:
  Rank rank_at(std::size_t trace) const { return *ranks_[trace].rank; }
  Rank rank_at(const RankPart& part) const { return rank_at(part.kernel.trace); }
  void warn(const std::string& text) { warnings_.push_back(fmt::format("{}: {}", origin_, text)); }

  // The first of each rank's kernels are one collective, and so on. Returns why that cannot be, if it cannot.
  std::string match_in_order(const RankChannel& channel, Matches& matches) const {
    const auto& [first_trace, first] = *channel.parts.begin();
    for (const auto& [trace, own] : channel.parts) {
      if (own.size() == first.size()) continue;
      return fmt::format("rank {} has {}, and rank {} has {}", rank_at(first_trace), first.size(), rank_at(trace),
                         own.size());
    }
    for (std::size_t i = 0; i < first.size(); ++i) {
      RankParts& match = matches.emplace_back();
      for (const auto& [trace, own] : channel.parts) match.push_back(own[i]);
      const RankPart& last = *std::ranges::max(match, {}, &RankPart::start);
      for (const RankPart* part : match) {
        if (part != first[i] && !are_alike(*first[i], *part)) {
          return fmt::format("number {} is {} on rank {}, and {} on rank {}", i + 1, describe_part(*first[i]),
                             rank_at(first_trace), describe_part(*part), rank_at(*part));
        }
        if (ends_too_soon(*part, last)) {
          return fmt::format("rank {} ends number {} before rank {} begins it", rank_at(*part), i + 1, rank_at(last));
        }
      }
    }
    return {};
  }

  void match_channel(const RankChannel& channel) {
    if (channel.parts.size() < 2) return;
    RankParts all;
    for (const auto& [trace, own] : channel.parts) all.insert(all.end(), own.begin(), own.end());
    if (channel.kind == RankChannel::Kind::loose) return guess(match_by_time(all, tight_margin));

    Matches in_order;
    const std::string obstacle = match_in_order(channel, in_order);
    const auto note_obstacle = [&] {
      if (mismatch_.empty()) mismatch_ = fmt::format("{} do not match: {}", channel.title, obstacle);
    };
    if (channel.kind != RankChannel::Kind::unnamed) {
      if (obstacle.empty()) return add(in_order);
      note_obstacle();
      return add(match_by_time(all, loose_margin));
    }
    // All ranks are taken as one group, unless smaller ones explain the times better.
    const auto nearly_all = [](std::size_t some, std::size_t whole) { return 10 * some >= 9 * whole; };
    if (obstacle.empty() && nearly_all(std::ranges::count_if(in_order, ends_together), in_order.size()))
      return add(in_order);
    const Matches by_time = match_by_time(all, tight_margin);
    std::size_t joined = 0;
    for (const RankParts& match : by_time) joined += match.size();
    if (obstacle.empty() && !nearly_all(joined, all.size())) return add(in_order);
    const auto is_of_all = [&](const RankParts& match) { return match.size() == channel.parts.size(); };
    const bool is_one_group = 2 * std::ranges::count_if(by_time, is_of_all) > std::ssize(by_time);
    if (!obstacle.empty() && (is_one_group || joined < all.size())) note_obstacle();
    guess(by_time);
  }

  void guess(const Matches& matches) {
    guessed_groups_ = guessed_groups_ || !matches.empty();
    add(matches);
  }

  void add(const Matches& matches) {
    for (const RankParts& match : matches) add_meetings(match);
  }

  // A rank waited for the last one that arrived before it left. In most collectives that is the last of all.
  void add_meetings(RankParts match) {
    std::ranges::stable_sort(match, {}, &RankPart::start);
    std::map<std::size_t, RankParts> by_arrivals;
    for (RankPart* part : match) {
      part->matched = true;
      const auto arrived = std::ranges::upper_bound(match, part->end(), {}, &RankPart::start) - match.begin();
      const bool met_all = part->what->holds_all() || part->what->receives ||
                           part->end() + rank_clock_error / 4 >= match.back()->start();
      by_arrivals[met_all ? match.size() : arrived].push_back(part);
    }
    const Communication& what = *match.front()->what;
    const std::size_t whole = what.operation == Collective::send ? 2 : what.size;
    for (auto& [arrived, members] : by_arrivals) {
      Meeting& meeting = meetings_.emplace_back(Meeting{.operation = what.operation});
      for (std::size_t i = arrived; i-- > 0 && by_arrivals.size() > 1;) {
        if (std::ranges::count(members, match[i]) == 0) meeting.also_awaited.push_back(match[i]->kernel);
      }
      std::ranges::sort(members, {},
                        [](const RankPart* one) { return std::pair(one->what->receives, one->kernel.trace); });
      for (const RankPart* part : members) {
        meeting.members.push_back(part->kernel);
        if (members.size() == whole && what.operation != Collective::other)
          meeting.bytes = std::max(meeting.bytes, part->what->bytes);
      }
    }
  }

  void require_one_run() const {
    std::vector<std::pair<std::size_t, std::size_t>> counts(ranks_.size());  // matched, and in all
    const bool has_all_ranks = ranks_.size() == ranks_.front().world_size;
    for (const RankChannel& channel : channels_.all) {
      if (channel.parts.size() < 2 || (channel.kind == RankChannel::Kind::unnamed && !has_all_ranks)) continue;
      for (const auto& [trace, own] : channel.parts) {
        for (const RankPart* part : own) {
          counts[trace].first += part->matched ? 1 : 0;
          counts[trace].second += part->matched || part->what->holds_all() ? 1 : 0;
        }
      }
    }
    constexpr std::string_view question = "Are the traces of the same steps of one run?";
    for (std::size_t trace = 0; trace < ranks_.size(); ++trace) {
      const auto [matched, all] = counts[trace];
      if (2 * matched >= all) continue;
      throw InputError(
          origin_, 0,
          fmt::format("{}{}only {} of the {} collectives of rank {} match another rank's. {}", mismatch_,
                      mismatch_.empty() ? "" : "; by their times, ", matched, all, rank_at(trace), question));
    }
    // The stages of a pipeline need not all overlap, but none stands apart.
    std::vector<std::tuple<Nanoseconds, Nanoseconds, std::size_t>> spans;
    for (std::size_t trace = 0; trace < ranks_.size(); ++trace) {
      spans.emplace_back(ranks_[trace].trace.operations.front().start, last_end(ranks_[trace].trace), trace);
    }
    std::ranges::sort(spans);
    const Nanoseconds began = std::get<0>(spans.front());
    Nanoseconds reached = began;
    for (const auto& [start, end, trace] : spans) {
      if (start - reached > std::max(reached - began, end - start)) {
        throw InputError(
            origin_, 0,
            fmt::format("rank {} begins {} after others have ended, and no collective ties their clocks. {}",
                        rank_at(trace), format_seconds(in_seconds(start - reached)), question));
      }
      reached = std::max(reached, end);
    }
  }

  void warn_of_silent_ranks() {
    std::vector<Rank> silent;
    for (const RankTrace& rank : ranks_) {
      if (rank.trace.communications.empty()) silent.push_back(*rank.rank);
    }
    if (silent.size() == ranks_.size()) return warn("the traces hold no collectives, so the ranks replay side by side");
    if (silent.empty()) return;
    warn(fmt::format("the collectives do not match: the trace of rank {} has none, so nothing waits for it",
                     ranks_text(silent)));
  }

  void warn_of_clocks(const std::vector<Nanoseconds>& offsets) {
    std::vector<Rank> moved;
    Nanoseconds most = 0;
    for (std::size_t trace = 0; trace < ranks_.size(); ++trace) {
      if (offsets[trace] != 0) moved.push_back(rank_at(trace));
      most = std::max(most, std::abs(offsets[trace]));
    }
    if (moved.empty()) return;
    warn(fmt::format("clocks differ: {} {} moved by {}{}, so that the ranks of a collective end it together",
                     moved.size() == 1 ? "rank" : "ranks", ranks_text(moved) + (moved.size() == 1 ? " was" : " were"),
                     moved.size() == 1 ? "" : "up to ", format_seconds(in_seconds(most))));
  }

  std::vector<RankTrace>& ranks_;
  const std::string& origin_;
  Warnings& warnings_;
  RankChannels channels_;
  std::vector<Meeting> meetings_;
  std::string mismatch_;  // the first
  bool guessed_groups_ = false;
};

}  // namespace

std::vector<Meeting> match_collectives(std::vector<RankTrace>& ranks, const std::string& origin, Warnings& warnings) {
  return CollectiveMatcher(ranks, origin, warnings).match();
}

}  // namespace hetsched
