#include <sstream>
#include <string>

#include "support/text.hpp"
#include "traces/capture_archive.hpp"
#include "traces/load.hpp"
#include "traces/registry.hpp"
#include "traces/source_file.hpp"

namespace hetsched {

namespace {

bool is_capture(SourceFile& file) { return file.extension() == capture_extension || starts_as_capture(file.head()); }

// Only its recording. Its code and data are for execute/.
Workload read_capture(SourceFile& file, const Parameters& /*parameters*/, Warnings& warnings) {
  const CaptureArchive archive(file.name());
  archive.verify();
  std::istringstream notes(archive.read(capture_notes_entry));
  for (std::string note; std::getline(notes, note);) warnings.push_back(printable(note));
  return parse_workload_json_lines(archive.read(capture_workload_entry), file.name(), {});
}

}  // namespace

FormatInfo capture_format() {
  return {
      .name = "capture",
      .summary = "an OpenCL program's recording with its code and data, from `hetsched record --capture`",
      .extensions = {capture_extension},
      .recognises = is_capture,
      .read = read_capture,
  };
}

}  // namespace hetsched
