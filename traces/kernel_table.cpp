#include "traces/kernel_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/json.hpp"
#include "support/text.hpp"
#include "traces/own_format/workload_keys.hpp"

namespace hetsched {
namespace {

// In the order of KernelArgument::Kind and of Content.
constexpr std::array<std::string_view, 8> argument_kinds{"read", "update", "write", "local",
                                                         "int",  "long",   "float", "double"};
constexpr std::array<std::string_view, 5> data_names{"floats", "doubles", "counts", "indices", "dominant"};
constexpr std::int64_t largest_problem = std::int64_t{1} << 40U;

SizeFormula read_formula(const Field& node) {
  const std::string_view text = node.text();
  try {
    return SizeFormula(text);
  } catch (const InputError& error) {
    node.fail(error.what());
  }
}

KernelArgument read_argument(const Field& node) {
  std::vector<std::string_view> keys(argument_kinds.begin(), argument_kinds.end());
  keys.emplace_back("data");
  KernelArgument argument;
  const Field* data = nullptr;
  std::size_t kinds = 0;
  for (const Field& entry : node.entries()) {
    const std::size_t key = match_key(entry, keys);
    if (key == argument_kinds.size()) {
      data = &entry;
    } else {
      argument = {static_cast<KernelArgument::Kind>(key), read_formula(entry)};
      ++kinds;
    }
  }
  if (kinds != 1) node.fail(fmt::format("an argument has exactly one of {}", fmt::join(argument_kinds, ", ")));
  if (data != nullptr) {
    if (!argument.is_buffer()) data->fail("only a buffer has 'data'");
    argument.data = static_cast<Content>(data->choice(data_names));
  }
  return argument;
}

std::vector<double> read_size_sweep(const Field& node) {
  std::vector<double> sizes;
  if (node.is_map()) {
    struct Sweep {
      double from = 0;
      double to = 0;
      std::int64_t count = 12;
      double multiple = 1;
    } sweep;
    static constexpr Key<Sweep> keys[] = {
        {"from", [](Sweep& s, const Field& v) { s.from = v.integer(1, largest_problem); }},
        {"to", [](Sweep& s, const Field& v) { s.to = v.integer(1, largest_problem); }},
        {"count", [](Sweep& s, const Field& v) { s.count = v.integer(2, 1000); }},
        {"multiple", [](Sweep& s, const Field& v) { s.multiple = v.integer(1, largest_problem); }},
    };
    read_keys(node, keys, sweep);
    if (sweep.from < sweep.multiple || sweep.to < sweep.from) {
      node.fail("'sizes' needs 'from' and 'to', with 'multiple' <= 'from' <= 'to'");
    }
    for (std::int64_t step = 0; step < sweep.count; ++step) {
      const double size = sweep.from * std::pow(sweep.to / sweep.from, step / (sweep.count - 1.0));
      sizes.push_back(sweep.multiple * std::round(size / sweep.multiple));
    }
  } else {
    for (const Field& size : node.items()) sizes.push_back(size.integer(1, largest_problem));
  }
  std::ranges::sort(sizes);
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  return sizes;
}

std::string read_kernel_file(const Field& file) {
  const std::filesystem::path path = std::filesystem::path(*file.file).parent_path() / file.name();
  try {
    return read_file(path, limits::yaml_bytes);
  } catch (const InputError& error) {
    file.fail(error.what());
  }
}

template <class T, class Read>
std::vector<T> read_each(const Field& list, Read read) {
  std::vector<T> values;
  for (const Field& item : list.items()) values.push_back(read(item));
  return values;
}

std::size_t read_group_extent(const Field& extent) { return extent.integer(1, 1 << 20); }

}  // namespace

Kernel read_kernel_row(const Field& row) {
  struct Row : KernelCode {
    std::string name;
    int sources = 0;
    std::string format;
    std::optional<Bytes> code_size;
    std::optional<std::uint32_t> area;
    std::optional<Bytes> bitstream;
  } read;
  static constexpr Key<Row> keys[] = {
      {"name", [](Row& r, const Field& v) { r.name = v.name(); }},
      {"format", [](Row& r, const Field& v) { r.format = v.name(); }},
      {"code_size", [](Row& r, const Field& v) { r.code_size = v.bytes(); }},
      {"area", [](Row& r, const Field& v) { r.area = v.integer(1, limits::per_device); }},
      {"bitstream", [](Row& r, const Field& v) { r.bitstream = v.bytes(); }},
      {"source", [](Row& r, const Field& v) { r.source = v.text(), ++r.sources; }},
      {"file", [](Row& r, const Field& v) { r.source = read_kernel_file(v), ++r.sources; }},
      {"entry", [](Row& r, const Field& v) { r.entry = v.name(); }},
      {"options", [](Row& r, const Field& v) { r.options = v.text(); }},
      {"arguments", [](Row& r, const Field& v) { r.arguments = read_each<KernelArgument>(v, read_argument); }},
      {"range", [](Row& r, const Field& v) { r.range = read_each<SizeFormula>(v, read_formula); }},
      {"group", [](Row& r, const Field& v) { r.group = read_each<std::size_t>(v, read_group_extent); }},
      {"sizes", [](Row& r, const Field& v) { r.sizes = read_size_sweep(v); }},
  };
  read_keys(row, keys, read);
  if (read.name.empty()) row.fail("a kernel needs the key 'name'");
  Kernel kernel{.name = read.name,
                .format = read.format,
                .code_size = read.code_size.value_or(0),
                .area = read.area.value_or(1),
                .bitstream = read.bitstream.value_or(0)};
  const std::array given{!read.format.empty(), read.code_size.has_value(), read.area.has_value(),
                         read.bitstream.has_value()};
  if (row.extent == 2U + std::ranges::count(given, true)) return kernel;

  if (read.sources != 1) row.fail(fmt::format("kernel {} needs either 'source' or 'file'", quote(read.name)));
  if (read.range.empty() || read.range.size() > 3) {
    row.fail(fmt::format("kernel {} needs a 'range' of one, two or three dimensions", quote(read.name)));
  }
  if (!read.group.empty() && read.group.size() != read.range.size()) {
    row.fail(fmt::format("the 'group' of kernel {} needs as many dimensions as its 'range'", quote(read.name)));
  }
  if (read.entry.empty()) read.entry = read.name;
  kernel.code = std::make_shared<const KernelCode>(static_cast<KernelCode&>(read));
  return kernel;
}

bool is_only_named(const Kernel& kernel) {
  return !kernel.code && kernel.format.empty() && kernel.code_size == 0 && kernel.area == 1 && kernel.bitstream == 0;
}

std::string kernel_json(const Kernel& kernel) {
  Json json{{"name", kernel.name}};
  if (!kernel.format.empty()) json["format"] = kernel.format;
  if (kernel.code_size > 0) json["code_size"] = kernel.code_size;
  if (kernel.area != 1) json["area"] = kernel.area;
  if (kernel.bitstream > 0) json["bitstream"] = kernel.bitstream;
  if (!kernel.code) return json_line(std::move(json));
  const KernelCode& code = *kernel.code;
  json["source"] = code.source;
  json["entry"] = code.entry;
  json["arguments"] = Json::array();
  for (const KernelArgument& argument : code.arguments) {
    Json& entry = json["arguments"].emplace_back();
    entry[std::string(argument_kinds[static_cast<std::size_t>(argument.kind)])] = argument.value.text();
    if (argument.data != Content::floats) entry["data"] = data_names[static_cast<std::size_t>(argument.data)];
  }
  for (const SizeFormula& extent : code.range) json["range"].push_back(extent.text());
  if (!code.options.empty()) json["options"] = code.options;
  if (!code.group.empty()) json["group"] = code.group;
  if (!code.sizes.empty()) json["sizes"] = code.sizes;
  return json_line(std::move(json));
}

std::vector<Kernel> read_kernels_to_calibrate(const YamlNode& document) {
  // A workload file will do too.
  std::vector<std::string_view> keys(workload_table_names.begin(), workload_table_names.end());
  keys.emplace_back("version");
  document.allow_keys(keys);
  document.version(1);
  std::vector<Kernel> kernels;
  for (const YamlNode& row : document.at("kernels").items()) {
    Kernel kernel = read_kernel_row(fields_of(row).front());
    if (!kernel.code) continue;
    if (kernel.code->sizes.empty()) row.fail(fmt::format("kernel {} has no 'sizes' to measure", quote(kernel.name)));
    if (std::ranges::count(kernels, kernel.name, &Kernel::name) > 0) {
      row.fail(fmt::format("kernel {} is declared twice", quote(kernel.name)));
    }
    kernels.push_back(std::move(kernel));
  }
  if (kernels.empty()) document.at("kernels").fail("no kernel has 'source' or 'file'");
  return kernels;
}

}  // namespace hetsched
