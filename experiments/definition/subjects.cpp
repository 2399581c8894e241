#include "experiments/definition/subjects.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "experiments/definition/yaml_values.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "traces/source_spec.hpp"

namespace hetsched {
namespace {

constexpr std::string_view stem_mark = "{stem}";

// "montage" of "runs/montage.json.gz".
std::string stem_of(std::filesystem::path path) {
  if (!path.has_filename()) path = path.parent_path();
  return (path.extension() == ".gz" ? path.stem() : path).stem();
}

class SubjectReader {
 public:
  SubjectReader(Experiment& experiment, const PatternMatches* known) : experiment_(experiment), known_(known) {}

  std::vector<Grid::Pair> read(const YamlNode& root) && {
    const YamlNode* platforms = root.find("platforms");
    if (platforms != nullptr) {
      for (const YamlNode& item : one_or_more(*platforms)) {
        for (Subject& platform : subjects_of(item, "platform")) add_platform(std::move(platform.entry), item);
      }
    }
    std::vector<std::size_t> common(experiment_.platforms.size());
    std::iota(common.begin(), common.end(), 0);

    std::set<std::string> names;
    for (const YamlNode& item : one_or_more(root.at("workloads"))) {
      const YamlNode* own = item.is_map() ? item.find("platform") : nullptr;
      if (own == nullptr && common.empty()) {
        const std::string recorded(recorded_platform_name);
        common.push_back(find_or_add_platform({recorded, recorded, {}, root.line()}, root));
      }
      for (Subject& workload : subjects_of(item, "workload")) {
        require_new_label(names, "workload", workload.entry.name, item);
        pair_with(own != nullptr ? own_platforms(*own, workload.stem) : common, item);
        experiment_.workloads.push_back(std::move(workload.entry));
      }
    }
    if (platforms != nullptr) require_all_used(*platforms);

    names.clear();
    for (const YamlNode& item : one_or_more(root.at("policies"))) {
      for (Subject& policy : subjects_of(item, "policy")) {
        require_new_label(names, "policy", policy.entry.name, item);
        experiment_.policies.push_back(std::move(policy.entry));
      }
    }
    return std::move(pairs_);
  }

 private:
  struct Subject {
    ExperimentEntry entry;
    std::string stem;  // of its file
  };

  static ExperimentEntry entry_of(const YamlNode& node, std::string_view kind) {
    if (!node.is_map()) return {node.text(), node.text(), {}, node.line()};
    if (kind == "platform") {
      node.allow_keys({"name", "source", "set", "prepared"});
    } else if (kind == "workload") {
      node.allow_keys({"name", "source", "platform"});
    } else {
      node.allow_keys({"name", "source"});
    }
    const std::string& source = node.at("source").text();
    const auto* name = node.find("name");
    ExperimentEntry entry{name != nullptr ? name->text() : source, source, {}, node.line()};
    if (const auto* prepared = node.find("prepared")) entry.prepared = prepared->flag();
    if (const auto* settings = node.find("set")) {
      for (const YamlNode& setting : settings->entries()) {
        entry.settings.push_back(fmt::format("{}={}", setting.key(), flow_text(setting)));
      }
    }
    return entry;
  }

  // The source itself, or the file in `format:file=...`.
  static std::string file_in(const std::string& source) {
    return source.find(':') < source.find('=') && source.find('=') != std::string::npos ? file_parameter(source)
                                                                                        : source;
  }

  // None if the text is no pattern. An existing file wins.
  const std::vector<std::string>* matches_of(const std::string& text, const YamlNode& place) {
    if (known_ != nullptr) return known_->contains(text) ? &(experiment_.patterns[text] = known_->at(text)) : nullptr;
    const std::filesystem::path base = experiment_.file.parent_path();
    std::error_code absent;
    if (!has_wildcards(text) || std::filesystem::exists(base / text, absent)) return nullptr;
    std::vector<std::string>& paths = experiment_.patterns[text];
    try {
      paths = matching_paths(base, text);
    } catch (const std::filesystem::filesystem_error& error) {
      place.fail(
          fmt::format("{}: cannot read {}: {}", quote(text), quote(error.path1().string()), error.code().message()));
    }
    std::erase_if(paths, [&](const std::string& path) {
      return std::filesystem::equivalent(base / path, experiment_.file, absent);
    });
    if (paths.empty()) place.fail(fmt::format("no file matches {}", quote((base / text).string())));
    return &paths;
  }

  std::vector<Subject> subjects_of(const YamlNode& node, std::string_view kind) {
    const ExperimentEntry written = entry_of(node, kind);
    const std::string pattern = file_in(written.source);
    const std::vector<std::string>* paths = matches_of(pattern, node);
    if (paths == nullptr) return {{written, stem_of(pattern)}};
    const std::size_t fixed_folder = pattern.rfind('/', pattern.find_first_of("*?[")) + 1;
    std::vector<Subject> subjects;
    for (const std::string& path : *paths) {
      auto& [entry, stem] = subjects.emplace_back(Subject{written, stem_of(path)});
      boost::replace_last(entry.source, pattern, path);
      if (written.name == written.source) {
        entry.name = entry.source;
      } else if (written.name.find(stem_mark) != std::string::npos) {
        boost::replace_all(entry.name, stem_mark, stem);
      } else {
        entry.name += "/" + path.substr(std::min(fixed_folder, path.size()));
      }
    }
    return subjects;
  }

  std::size_t add_platform(ExperimentEntry entry, const YamlNode& place) {
    require_new_label(platform_names_, "platform", entry.name, place);
    platform_places_[entry.name] = experiment_.platforms.size();
    experiment_.platforms.push_back(std::move(entry));
    return experiment_.platforms.size() - 1;
  }

  std::size_t find_or_add_platform(ExperimentEntry entry, const YamlNode& place) {
    const auto known = platform_places_.find(entry.name);
    if (known == platform_places_.end()) return add_platform(std::move(entry), place);
    const ExperimentEntry& other = experiment_.platforms[known->second];
    if (place.is_map() &&
        (other.source != entry.source || other.settings != entry.settings || other.prepared != entry.prepared)) {
      place.fail(fmt::format("platform {} is another than that of line {}; give it a name of its own",
                             quote(entry.name), other.line));
    }
    return known->second;
  }

  // Each is the name of one that is known, or a new one.
  std::vector<std::size_t> own_platforms(const YamlNode& node, const std::string& stem) {
    std::set<std::size_t> places;
    for (const YamlNode& item : one_or_more(node)) {
      for (auto& [entry, own_stem] : subjects_of(item, "platform")) {
        boost::replace_all(entry.name, stem_mark, stem);
        boost::replace_all(entry.source, stem_mark, stem);
        places.insert(find_or_add_platform(std::move(entry), item));
      }
    }
    return {places.begin(), places.end()};
  }

  void pair_with(const std::vector<std::size_t>& platforms, const YamlNode& place) {
    for (const std::size_t platform : platforms) pairs_.push_back({experiment_.workloads.size(), platform});
    if (std::cmp_greater(pairs_.size(), limits::sweep_runs)) {
      place.fail(fmt::format("the runs are more than the limit of {}", limits::sweep_runs));
    }
  }

  void require_all_used(const YamlNode& platforms) const {
    std::vector<bool> used(experiment_.platforms.size());
    for (const Grid::Pair& pair : pairs_) used[pair[Grid::platform]] = true;
    const auto unused = static_cast<std::size_t>(std::find(used.begin(), used.end(), false) - used.begin());
    if (unused == used.size()) return;
    platforms.fail(fmt::format("nothing runs on platform {}, as each workload names its own",
                               quote(experiment_.platforms[unused].name)));
  }

  Experiment& experiment_;
  const PatternMatches* known_;
  std::set<std::string> platform_names_;
  std::map<std::string, std::size_t> platform_places_;
  std::vector<Grid::Pair> pairs_;
};

}  // namespace

std::vector<Grid::Pair> read_subjects(const YamlNode& root, Experiment& experiment, const PatternMatches* known) {
  return SubjectReader(experiment, known).read(root);
}

}  // namespace hetsched
