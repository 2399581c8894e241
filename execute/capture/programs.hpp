#pragma once

#include "execute/capture/open_capture.hpp"
#include "execute/opencl.hpp"

namespace hetsched::capture {

inline constexpr unsigned seconds_to_build = 600;  // after which a build counts as hung

// Builds it as the program did, with `macros` before each source. A failure is a RunError with the compiler's log. Any
// thread may call it.
opencl::Program build_program(const OpenCapture& capture, ProgramId id, const opencl::Session& session,
                              const std::string& macros = "");

}  // namespace hetsched::capture
