#include "traces/source_spec.hpp"

#include "support/error.hpp"
#include "support/parameters.hpp"
#include "support/text.hpp"

namespace hetsched {
namespace {

Spec spec_if_any(std::string_view source) {
  try {
    return Spec::parse(source);
  } catch (const InputError&) {
    return {};  // it may be a file's own name; if not, loading it says what is wrong
  }
}

}  // namespace

std::string spec_name(std::string_view source) { return lower_case(trim(source.substr(0, source.find(':')))); }

bool is_path_parameter(std::string_view key) {
  return key == "file" || key == "dir" || key.ends_with("_file") || key.ends_with("_dir");
}

std::string file_parameter(std::string_view source) {
  for (const auto& [key, value] : spec_if_any(source).values) {
    if (key == "file") return value;
  }
  return {};
}

std::vector<std::string> path_parameters(std::string_view source) {
  std::vector<std::string> paths;
  for (const auto& [key, value] : spec_if_any(source).values) {
    if (is_path_parameter(key)) paths.push_back(value);
  }
  return paths;
}

}  // namespace hetsched
