#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>

#include "execute/capture/open_capture.hpp"
#include "execute/capture/whole_range.hpp"
#include "execute/opencl.hpp"

namespace hetsched::capture {

// What an action works on. All of it must last until the action ends.
struct Operands {
  std::span<const cl_mem> pieces;      // for each use; null for a piece that holds nothing yet
  std::span<const char* const> given;  // for each such transfer, its bytes
  std::span<char* const> seen;         // and where to put them
  Part part;
};

struct Played {
  opencl::Event last;
  opencl::Event kernel;  // if there was one
  opencl::Event first;   // unless it is the last
};

// Carries out a capture's actions on one device. Each piece is a buffer of its own, so an argument that spans several,
// and an image, are put together before a kernel and taken apart after it.
class Player {
 public:
  Player(const OpenCapture& capture, opencl::Session& session) : capture_(&capture), session_(&session) {}

  // Builds it at first use. A failure is a RunError that names the kernel.
  cl_kernel entry(const Launch& launch, bool for_parts = false);
  bool has_built(const Launch& launch) const { return entries_.contains({launch.program, "", launch.kernel}); }
  // The queue must be in order. This does not block.
  Played play(const Action& action, cl_command_queue queue, const Operands& operands);

 private:
  class Turn;

  bool needs_macros(ProgramId program);

  const OpenCapture* capture_;
  opencl::Session* session_;
  std::map<ProgramId, bool> needs_macros_;
  std::map<std::pair<ProgramId, std::string>, opencl::Program> programs_;  // by the macros that they were built with
  std::map<std::tuple<ProgramId, std::string, std::string>, opencl::Entry> entries_;
  // For arguments of which a launch needs only some pieces, by memory and range. They hold zeros between launches.
  std::map<std::tuple<cl_command_queue, MemoryNumber, std::uint64_t, std::uint64_t>, opencl::Mem> frames_;
  std::map<std::tuple<cl_command_queue, std::size_t, Image>, opencl::Mem> images_;  // by the argument's position too
  std::map<std::array<std::uint32_t, 3>, opencl::Owned<cl_sampler, clReleaseSampler>> samplers_;
};

}  // namespace hetsched::capture
