#include "execute/capture/programs.hpp"

#include <fmt/format.h>

#include <vector>

#include "support/text.hpp"

namespace hetsched::capture {
namespace {

// Other compilers refuse NVIDIA's options.
std::string options_for(const Program& program, const opencl::Session& session) {
  if (session.found().product.find("NVIDIA") != std::string::npos) return program.options;
  std::string options = program.options;
  for (std::size_t at = 0; (at = options.find("-cl-nv-", at)) != std::string::npos;) {
    options.erase(at, options.find(' ', at) - at);
  }
  return options;
}

opencl::Program load_code(const OpenCapture& capture, const Program& program, const opencl::Session& session,
                          const std::string& macros) {
  const std::string code = macros + capture.code(program);
  const char* text = code.c_str();
  const std::size_t size = code.size();
  cl_device_id device = session.id();
  cl_int status = 0;
  opencl::Program loaded;
  if (program.form == Program::Form::source) {
    loaded.reset(clCreateProgramWithSource(session.context(), 1, &text, &size, &status));
  } else if (program.form == Program::Form::il) {
    loaded.reset(clCreateProgramWithIL(session.context(), text, size, &status));
    if (status != CL_SUCCESS)
      throw RunError(fmt::format("it is SPIR-V, which {} does not take", session.found().product));
    for (const auto& [id, value] : program.constants) {
      opencl::check(clSetProgramSpecializationConstant(loaded.get(), id, value.size(), value.data()),
                    "setting a specialization constant");
    }
  } else {
    const auto* binary = reinterpret_cast<const unsigned char*>(text);
    loaded.reset(clCreateProgramWithBinary(session.context(), 1, &device, &size, &binary, nullptr, &status));
    if (status != CL_SUCCESS)
      throw RunError(fmt::format("it is a binary for another device, {}", quote(capture->device)));
  }
  opencl::check(status, "reading its source");
  return loaded;
}

opencl::Program make_program(const OpenCapture& capture, ProgramId id, const opencl::Session& session,
                             const std::string& macros, bool to_link) {
  const Program& program = capture->programs[id];
  std::string options = options_for(program, session);
  cl_device_id device = session.id();
  cl_int status = 0;
  opencl::Program made;
  if (program.form == Program::Form::linked) {
    std::vector<opencl::Program> owned;
    std::vector<cl_program> inputs;
    for (const ProgramId input : program.inputs) {
      inputs.push_back(owned.emplace_back(make_program(capture, input, session, macros, true)).get());
    }
    made.reset(clLinkProgram(session.context(), 1, &device, options.c_str(), inputs.size(), inputs.data(), nullptr,
                             nullptr, &status));
  } else {
    made = load_code(capture, program, session, macros);
    if (program.form == Program::Form::source) options += session.own_options();
    status = to_link ? clCompileProgram(made.get(), 1, &device, options.c_str(), 0, nullptr, nullptr, nullptr, nullptr)
                     : clBuildProgram(made.get(), 1, &device, options.c_str(), nullptr, nullptr);
  }
  if (status == CL_SUCCESS) return made;
  throw RunError(fmt::format("it does not build for {} (OpenCL error {}):\n{}", session.found().product, status,
                             made ? session.build_log(made.get()) : ""));
}

}  // namespace

opencl::Program build_program(const OpenCapture& capture, ProgramId id, const opencl::Session& session,
                              const std::string& macros) {
  return make_program(capture, id, session, macros, false);
}

}  // namespace hetsched::capture
