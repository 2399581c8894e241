#pragma once

#include <string>
#include <vector>

namespace hetsched::cli {

struct NamedFile {
  std::string role;  // "the workload", "--report"
  std::string name;  // empty if not given; an input's may be a spec
};

// Throws InputError if an output is also an input, a file that an input's parameters name, or another output.
void refuse_overwriting(const std::vector<NamedFile>& inputs, const std::vector<NamedFile>& outputs);

}  // namespace hetsched::cli
