#include "traces/platforms/simgrid_routes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <optional>

#include "support/limits.hpp"
#include "support/simgrid_process.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

class RouteSurvey {
 public:
  RouteSurvey(Channel& simgrid, std::span<const std::string> names, const std::string& file, Warnings& warnings)
      : simgrid_(simgrid), names_(names), file_(file), warnings_(warnings) {
    routes_.own.resize(names.size());
  }

  HostRoutes survey(std::span<const std::string> flat_zones) && {
    find_ends(flat_zones);
    find_paths();
    drop_one_way_paths();
    relay();
    return std::move(routes_);
  }

 private:
  using Path = HostRoutes::Path;
  using End = HostRoutes::End;
  using Answers = std::vector<std::optional<Path>>;

  Answers ask(const std::vector<SimgridPair>& pairs) {
    simgrid_.put(pairs);
    simgrid_.flush();
    const auto link_names = simgrid_.get<std::vector<std::string>>();
    const auto links = simgrid_.get<std::vector<SimgridLink>>();
    for (std::size_t i = 0; i < links.size(); ++i) {
      if (links[i].sharing == SimgridLink::Sharing::other || !(links[i].bandwidth > 0)) {
        throw InputError(file_, 0,
                         fmt::format("link {} must be wired, with a bandwidth above zero", quote(link_names[i])));
      }
      routes_.wires.push_back({link_names[i], links[i].bandwidth, links[i].sharing == SimgridLink::Sharing::shared});
      latencies_.push_back(links[i].latency);
    }
    const auto latencies = simgrid_.get<std::vector<Seconds>>();
    auto crossed = simgrid_.get<std::vector<std::vector<std::uint32_t>>>();
    Answers answers(pairs.size());
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      if (!crossed[i].empty() || latencies[i] > 0) answers[i] = Path{latencies[i], std::move(crossed[i])};
    }
    return answers;
  }

  // The links of one path that the other lacks.
  Path only_in(const Path& one, Path other) const {
    Path rest;
    for (const std::uint32_t wire : one.wires) {
      if (const auto both = std::ranges::find(other.wires, wire); both != other.wires.end()) {
        other.wires.erase(both);
      } else {
        rest.wires.push_back(wire);
        rest.latency += latencies_[wire];
      }
    }
    return rest;
  }

  std::optional<Path> without_own(std::optional<Path> whole, SimgridPair pair) const {
    if (!whole) return {};
    for (const Path* own : {&routes_.own[pair.from].out, &routes_.own[pair.to].in}) {
      if (own->wires.empty()) continue;
      const Seconds latency = whole->latency - own->latency;
      whole = only_in(*whole, *own);
      if (std::abs(latency - whole->latency) > 1e-9 * own->latency) whole->latency = latency;
    }
    return whole;
  }

  // Whether all these routes are the same but for their hosts' own links, and have those.
  bool agree(const std::vector<SimgridPair>& pairs) {
    const Answers answers = ask(pairs);
    std::optional<Path> first;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
      std::optional<Path> middle = without_own(answers[i], pairs[i]);
      if (middle) {
        const std::size_t own = routes_.own[pairs[i].from].out.wires.size() + routes_.own[pairs[i].to].in.wires.size();
        if (middle->wires.size() + own != answers[i]->wires.size() || middle->latency < 0) return false;
        std::ranges::sort(middle->wires);
      }
      if (i == 0) first = middle;
      if (middle.has_value() != first.has_value()) return false;
      if (middle &&
          (middle->wires != first->wires || std::abs(middle->latency - first->latency) > 1e-9 * first->latency))
        return false;
    }
    return true;
  }

  // A host's own links are those that change when another takes its place.
  bool find_own_links(const std::vector<std::size_t>& hosts) {
    std::vector<SimgridPair> pairs;
    std::vector<SimgridPair> ring;
    for (std::size_t i = 0; i < hosts.size(); ++i) {
      const std::size_t next = hosts[(i + 1) % hosts.size()];
      const std::size_t other = hosts[(i + 2) % hosts.size()];
      pairs.insert(pairs.end(), {{hosts[i], next}, {other, next}, {next, hosts[i]}, {next, other}});
      ring.push_back({hosts[i], next});
    }
    const Answers answers = ask(pairs);
    if (std::ranges::any_of(answers, [](const auto& answer) { return !answer; })) return false;
    std::map<std::uint32_t, std::size_t> owners;
    for (std::size_t i = 0; i < hosts.size(); ++i) {
      HostRoutes::OwnLinks& own = routes_.own[hosts[i]];
      own = {only_in(*answers[4 * i], *answers[4 * i + 1]), only_in(*answers[4 * i + 2], *answers[4 * i + 3])};
      for (const Path* path : {&own.out, &own.in}) {
        for (const std::uint32_t wire : path->wires) {
          if (owners.try_emplace(wire, i).first->second != i) return false;
        }
      }
    }
    return agree(ring);
  }

  bool is_flat(const End& cluster, std::span<const End> all) {
    if (cluster.hosts.size() < 3 || !find_own_links(cluster.hosts)) return false;
    return std::ranges::all_of(all, [&](const End& other) {
      if (&other == &cluster) return true;
      std::vector<SimgridPair> out;
      std::vector<SimgridPair> in;
      for (const std::size_t host : cluster.hosts) {
        out.push_back({host, other.hosts.front()});
        in.push_back({other.hosts.front(), host});
      }
      return agree(out) && agree(in);
    });
  }

  void find_ends(std::span<const std::string> flat_zones) {
    std::vector<End> ends;
    std::map<std::string_view, std::size_t> places;
    for (std::size_t host = 0; host < names_.size(); ++host) {
      const std::string& zone = flat_zones[host];
      const std::size_t place = zone.empty() ? ends.size() : places.try_emplace(zone, ends.size()).first->second;
      if (place == ends.size()) ends.push_back({zone});
      ends[place].hosts.push_back(host);
    }
    for (const End& end : ends) {
      if (!end.zone.empty() && is_flat(end, ends)) {
        routes_.ends.push_back(end);
        continue;
      }
      for (const std::size_t host : end.hosts) {
        routes_.own[host] = {};
        routes_.ends.push_back({.hosts = {host}});
      }
    }
    std::ranges::sort(routes_.ends, {}, [](const End& end) { return end.hosts.front(); });
  }

  void add_path(std::size_t from, std::size_t to, Path path) {
    routes_.paths[{from, to}] = std::move(path);
    if (routes_.paths.size() <= limits::simgrid_routes) return;
    throw InputError(file_, 0,
                     fmt::format("it has more than {} different routes. A flat cluster counts as one host, but the "
                                 "hosts of a fat tree, a torus, a dragonfly or a Vivaldi zone each have their own",
                                 limits::simgrid_routes));
  }

  void find_paths() {
    const std::vector<End>& ends = routes_.ends;
    for (std::size_t from = 0; from < ends.size(); ++from) {
      std::vector<SimgridPair> pairs;
      pairs.reserve(ends.size());
      for (const End& to : ends) pairs.push_back({ends[from].hosts.front(), to.hosts.back()});
      Answers answers = ask(pairs);
      for (std::size_t to = 0; to < ends.size(); ++to) {
        if (answers[to]) add_path(from, to, *without_own(std::move(answers[to]), pairs[to]));
      }
    }
  }

  std::string name(std::size_t end) const { return quote(names_[routes_.ends[end].hosts.front()]); }

  void drop_one_way_paths() {
    std::vector<std::pair<std::size_t, std::size_t>> one_way;
    for (const auto& [ends, path] : routes_.paths) {
      if (!routes_.paths.contains({ends.second, ends.first})) one_way.push_back(ends);
    }
    if (one_way.empty()) return;
    for (const auto& ends : one_way) routes_.paths.erase(ends);
    warnings_.push_back(fmt::format("{}: a route with no way back, as from {} to {}, is not used ({} left out)", file_,
                                    name(one_way.front().first), name(one_way.front().second), one_way.size()));
  }

  // Through a host of the end that lies between.
  Path joined(Path first, std::size_t between, const Path& second) const {
    const HostRoutes::OwnLinks& own = routes_.own[routes_.ends[between].hosts.front()];
    for (const Path* part : {&own.in, &own.out, &second}) {
      first.latency += part->latency;
      first.wires.insert(first.wires.end(), part->wires.begin(), part->wires.end());
    }
    return first;
  }

  // Two hosts that each have a route to the first talk through its memory. One that has none reaches the others by the
  // fewest routes end to end.
  void relay() {
    const std::size_t count = routes_.ends.size();
    std::vector<std::vector<std::size_t>> neighbours(count);
    for (const auto& [ends, path] : routes_.paths) neighbours[ends.first].push_back(ends.second);
    std::vector<std::size_t> relayed;
    for (std::size_t start = 1; start < count; ++start) {
      if (std::ranges::binary_search(neighbours[start], std::size_t{0})) continue;
      std::vector<bool> seen(count);
      seen[start] = true;
      for (std::deque<std::size_t> next{start}; !next.empty(); next.pop_front()) {
        const std::size_t by = next.front();
        for (const std::size_t end : neighbours[by]) {
          if (seen[end]) continue;
          seen[end] = true;
          next.push_back(end);
          if (routes_.paths.contains({start, end})) continue;
          add_path(start, end, joined(routes_.paths.at({start, by}), by, routes_.paths.at({by, end})));
          add_path(end, start, joined(routes_.paths.at({end, by}), by, routes_.paths.at({by, start})));
        }
      }
      if (seen.front()) relayed.push_back(start);
    }
    if (relayed.empty()) return;
    warnings_.push_back(
        fmt::format("{}: host {} has no route to the first, {}, so its copies are assumed to take the "
                    "fewest routes end to end ({} in all)",
                    file_, name(relayed.front()), name(0), relayed.size()));
  }

  Channel& simgrid_;
  std::span<const std::string> names_;
  const std::string& file_;
  Warnings& warnings_;
  HostRoutes routes_;
  std::vector<Seconds> latencies_;  // of each wire
};

}  // namespace

HostRoutes ask_for_routes(Channel& simgrid, std::span<const std::string> names, std::span<const std::string> flat_zones,
                          const std::string& file, Warnings& warnings) {
  return RouteSurvey(simgrid, names, file, warnings).survey(flat_zones);
}

}  // namespace hetsched
