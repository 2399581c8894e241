#include "traces/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "models/workload_builder.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"
#include "traces/capture_archive.hpp"
#include "traces/foreign_files.hpp"
#include "traces/large_workload.hpp"
#include "traces/profilers/rank_traces.hpp"
#include "traces/registry.hpp"
#include "traces/source_file.hpp"
#include "traces/source_spec.hpp"

namespace hetsched {
namespace {

bool names_workload_file(std::string_view source, const LoadOptions& options) {
  std::error_code ignored;
  const auto status = std::filesystem::status(options.base / source, ignored);
  return std::filesystem::exists(status) && !std::filesystem::is_directory(status);
}

template <class Info>
const Info* named_by_spec(std::span<const Info> infos, std::string_view source) {
  const auto found = std::ranges::find(infos, spec_name(source), &Info::name);
  return found == infos.end() ? nullptr : &*found;
}

bool is_random(const GeneratorInfo& generator) {
  return std::ranges::count(generator.parameters, seed_parameter.name, &ParameterInfo::name) > 0;
}

std::uint64_t seed_for(const GeneratorInfo& generator, const Parameters& parameters, const LoadOptions& options) {
  if (!is_random(generator) || !parameters.has("seed")) return options.seed;
  return parameters.integer("seed", 0, std::numeric_limits<std::int64_t>::max());
}

Workload generate_workload(const GeneratorInfo& generator, std::string_view source, LoadOptions options,
                           Warnings& warnings) {
  const Parameters parameters(Spec::parse(source), generator.parameters);
  options.seed = seed_for(generator, parameters, options);
  if (!generator.caveat.empty() && std::ranges::count(warnings, generator.caveat) == 0)
    warnings.emplace_back(generator.caveat);
  if (generator.compose != nullptr) return generator.compose(parameters, std::string(source), options, warnings);
  WorkloadBuilder builder{std::string(source)};
  generator.generate(parameters, options.seed, builder);
  return std::move(builder).build();
}

std::optional<LargeWorkload> generator_if_large(const GeneratorInfo& generator, std::string_view source,
                                                const LoadOptions& options, std::size_t least_tasks) {
  const Parameters parameters(Spec::parse(source), generator.parameters);
  const Extent extent = generator.extent(parameters);
  constexpr std::size_t least_windows = 16;
  const bool fits_whole = extent.tasks <= limits::generated_tasks;
  if (extent.tasks < static_cast<double>(std::max(least_tasks, least_windows * extent.reach))) return {};
  const auto generate = [&generator, parameters, origin = std::string(source),
                         seed = seed_for(generator, parameters, options)](WorkloadStream& stream) {
    WorkloadBuilder builder(origin, &stream);
    generator.generate(parameters, seed, builder);
    std::move(builder).close();
  };
  return LargeWorkload{{generate, {.reach = extent.reach}}, fits_whole};
}

// Only a regular file can be read again. Its tasks are guessed from its size.
std::optional<LargeWorkload> file_if_large(const std::filesystem::path& path, std::size_t least_tasks) {
  constexpr std::uintmax_t bytes_a_task = 128;
  constexpr std::uintmax_t packing = 16;
  constexpr std::size_t reach = 32768;
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(path, error) * (path.extension() == ".gz" ? packing : 1);
  if (error || bytes < least_tasks * bytes_a_task) return {};
  for (const FormatInfo& format : workload_formats()) {
    if (format.stream == nullptr || std::ranges::count(format.extensions, format_extension(path)) == 0) continue;
    const auto read = [&format, path](WorkloadStream& stream) {
      SourceFile file(path);
      try {
        format.stream(file, stream);
      } catch (const InputError&) {
        refuse_foreign_file(file.name(), file.head());
        throw;
      }
    };
    return LargeWorkload{{read, {.reach = reach}}};
  }
  return {};
}

Workload read_recognised_file(const std::filesystem::path& path, Warnings& warnings) {
  SourceFile file(path);
  if (file.head().empty() && trim(file.whole()).empty()) throw InputError(file.name(), 0, "the file is empty");
  const auto formats = workload_formats();
  try {
    // The last format takes whatever is left.
    const FormatInfo& format =
        *std::find_if(formats.begin(), formats.end() - 1, [&](const auto& f) { return f.recognises(file); });
    return format.read(file, Parameters({std::string(format.name)}, format.parameters), warnings);
  } catch (const InputError&) {
    if (file.extension() != capture_extension && !starts_as_capture(file.head()))
      refuse_foreign_file(file.name(), file.head());
    throw;
  }
}

Workload read_file_as(const FormatInfo& format, std::string_view source, Warnings& warnings,
                      const LoadOptions& options) {
  std::vector<ParameterInfo> declared = format.parameters;
  declared.push_back({"file", "", "the file to read"});
  const Parameters parameters(Spec::parse(source), declared);
  SourceFile file(options.base / parameters.text("file"));
  return format.read(file, parameters, warnings);
}

[[noreturn]] void fail_unknown_workload(std::string_view source, const LoadOptions& options) {
  const std::string_view name = source.substr(0, source.find(':'));
  const std::filesystem::path path = options.base / source;
  if (name.find_first_of("./") < name.find('=')) throw InputError(path.string(), 0, "no such file");
  std::vector<std::string_view> known;
  for (const GeneratorInfo& generator : workload_generators()) known.push_back(generator.name);
  throw InputError(fmt::format("no such file, and {}", unknown_name("generator", name, known)));
}

}  // namespace

// A folder that happens to have a generator's name does not hide it.
bool names_rank_folder(std::string_view source, const LoadOptions& options) {
  std::error_code ignored;
  return !source.empty() && std::filesystem::is_directory(options.base / source, ignored) &&
         named_by_spec(workload_generators(), source) == nullptr;
}

Workload load_workload(std::string_view source, Warnings& warnings, const LoadOptions& options) {
  if (names_workload_file(source, options)) return read_recognised_file(options.base / source, warnings);
  if (names_rank_folder(source, options)) return read_rank_folder(options.base / source, warnings);
  if (const auto* generator = named_by_spec(workload_generators(), source)) {
    return generate_workload(*generator, source, options, warnings);
  }
  if (const auto* format = named_by_spec(workload_formats(), source)) {
    return read_file_as(*format, source, warnings, options);
  }
  fail_unknown_workload(source, options);
}

std::optional<LargeWorkload> open_if_large(std::string_view source, const LoadOptions& options,
                                           std::size_t least_tasks) {
  if (names_workload_file(source, options)) return file_if_large(options.base / source, least_tasks);
  const GeneratorInfo* generator = named_by_spec(workload_generators(), source);
  if (generator == nullptr || generator->extent == nullptr) return {};
  return generator_if_large(*generator, source, options, least_tasks);
}

std::vector<std::filesystem::path> further_files(std::string_view source, const LoadOptions& options) {
  const bool is_file = names_workload_file(source, options);
  for (const FormatInfo& format : workload_formats()) {
    if (format.files_beside == nullptr) continue;
    if (is_file && std::ranges::count(format.extensions, format_extension(source)) > 0) {
      return format.files_beside(options.base / source);
    }
    if (!is_file && spec_name(source) == format.name) return format.files_beside(options.base / file_parameter(source));
  }
  const auto* generator = named_by_spec(workload_generators(), source);
  if (generator == nullptr || generator->further_files == nullptr || names_workload_file(source, options)) return {};
  return generator->further_files(Parameters(Spec::parse(source), generator->parameters), options);
}

bool depends_on_seed(std::string_view source, const LoadOptions& options) {
  const auto* generator = named_by_spec(workload_generators(), source);
  return generator != nullptr && is_random(*generator) && !names_workload_file(source, options) &&
         !Parameters(Spec::parse(source), generator->parameters).has("seed");
}

namespace {

const FormatInfo& format_to_save(const std::filesystem::path& path) {
  std::vector<std::string_view> writable;
  for (const FormatInfo& format : workload_formats()) {
    if (format.write == nullptr) continue;
    if (std::ranges::count(format.extensions, format_extension(path)) > 0) return format;
    writable.push_back(format.extensions.front());
  }
  throw InputError(path.string(), 0,
                   fmt::format("the name must end in one of {}, with or without .gz", fmt::join(writable, ", ")));
}

}  // namespace

void save_workload(const Workload& workload, const std::filesystem::path& path, Warnings& warnings) {
  const FormatInfo& format = format_to_save(path);
  OutputFile file(path);
  format.write(workload, file, warnings);
  file.commit();
}

void check_can_save(const std::filesystem::path& path) {
  format_to_save(path);
  const OutputFile never_committed(path);
}

}  // namespace hetsched
