#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/workload.hpp"
#include "support/error.hpp"
#include "support/parameters.hpp"

namespace hetsched {

struct LoadOptions;
class OutputFile;
class SourceFile;
class WorkloadBuilder;
class WorkloadStream;

// A file is recognised by its name or content. `NAME:file=PATH,...` names the format and sets its parameters.
struct FormatInfo {
  std::string_view name;
  std::string_view summary;
  std::vector<std::string_view> extensions;
  std::vector<ParameterInfo> parameters;  // beside `file`
  bool (*recognises)(SourceFile& file) = nullptr;
  Workload (*read)(SourceFile& file, const Parameters& parameters, Warnings& warnings) = nullptr;
  void (*write)(const Workload& workload, OutputFile& file, Warnings& warnings) = nullptr;
  // Those that it may read without being told to.
  std::vector<std::filesystem::path> (*files_beside)(const std::filesystem::path& file) = nullptr;
  void (*stream)(SourceFile& file, WorkloadStream& stream) = nullptr;
};

// Of a generated workload, about.
struct Extent {
  double tasks = 0;
  std::size_t reach = 1;  // no task refers to one further back, or uses a buffer that none since then has
};

struct GeneratorInfo {
  std::string_view name;
  std::string_view summary;
  std::vector<ParameterInfo> parameters;  // a random one lists seed_parameter
  void (*generate)(const Parameters& parameters, std::uint64_t seed, WorkloadBuilder& builder) = nullptr;
  // In place of `generate`, for one that loads other workloads. The options have the seed to use.
  Workload (*compose)(const Parameters& parameters, const std::string& origin, const LoadOptions& options,
                      Warnings& warnings) = nullptr;
  std::vector<std::filesystem::path> (*further_files)(const Parameters& parameters,
                                                      const LoadOptions& options) = nullptr;
  std::string_view caveat;                                   // a warning that each use gives
  Extent (*extent)(const Parameters& parameters) = nullptr;  // of one that can be streamed
};

inline constexpr ParameterInfo seed_parameter{"seed", "", "for the random draws; by default the run's seed"};

std::span<const FormatInfo> workload_formats();
std::span<const GeneratorInfo> workload_generators();

}  // namespace hetsched
