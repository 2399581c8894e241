#include "cli/distinct_files.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "support/error.hpp"
#include "support/text.hpp"
#include "traces/source_spec.hpp"

namespace hetsched::cli {

void refuse_overwriting(const std::vector<NamedFile>& inputs, const std::vector<NamedFile>& outputs) {
  std::error_code ignored;
  const auto resolved = [&](const std::string& name) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
  };
  std::map<std::filesystem::path, std::string> roles;
  for (const auto& [role, name] : inputs) {
    if (!name.empty()) roles.emplace(resolved(name), role);
    for (const std::string& path : path_parameters(name)) roles.emplace(resolved(path), role);
  }
  for (const auto& [role, name] : outputs) {
    if (name.empty() || std::filesystem::is_other(name, ignored)) continue;
    const auto [other, is_new] = roles.emplace(resolved(name), role);
    if (!is_new) throw InputError(fmt::format("{}: {} is also the file of {}", role, quote(name), other->second));
  }
}

}  // namespace hetsched::cli
