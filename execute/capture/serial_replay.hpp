#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "execute/capture/player.hpp"

namespace hetsched::capture {

// Runs a capture's actions in their order on one queue, with no runtime and no policy. A kernel may crash or hang, so
// this is for a process of its own, which it ends by SIGALRM if the device takes far too long.
class SerialReplay {
 public:
  // `blank` is what memory holds before anything is written to it. With none, it is as the driver gives it.
  SerialReplay(const OpenCapture& capture, opencl::Session& session, std::optional<char> blank = 0);
  SerialReplay(const SerialReplay&) = delete;
  SerialReplay& operator=(const SerialReplay&) = delete;
  ~SerialReplay() { session_.finish(); }

  // Builds its kernel and makes its buffers, which play() would otherwise do.
  void prepare(ActionId id);
  // From now on, what the host gives is unpacked for many actions at once. A device that idles for milliseconds between
  // its commands, as it did not in the program, takes longer over short kernels.
  void read_ahead() { ahead_bytes_ = 256U << 20U; }
  // Blocks only if it has transfers.
  Played play(ActionId id);
  // The read-backs of the last action.
  const std::vector<std::string>& seen() const { return seen_; }
  void finish();

  std::string content(PieceId piece);
  using Contents = std::map<PieceId, std::string>;
  // Launches with stand-ins for these pieces and for any other that it writes, and returns what they end with.
  Contents try_with(ActionId id, const Contents& contents, Part part = {});
  // The kernel's time in such a trial.
  Seconds time_of(ActionId id, Part part);

  // The steps of that, for a trial that keeps its stand-ins. It must have one for each piece that the launch writes.
  using StandIns = std::map<PieceId, opencl::Mem>;
  opencl::Mem stand_in(std::string_view content) { return buffer_with(content.size(), content); }
  opencl::Event launch_on(ActionId id, const StandIns& stand_ins, Part part);
  std::string read(cl_mem mem, std::uint64_t offset, std::uint64_t bytes);
  void write(cl_mem mem, std::uint64_t offset, std::string_view bytes);
  // False if its kernel does not build in the way that parts need.
  bool builds_for_parts(ActionId id);

 private:
  StandIns stand_ins_for(ActionId id, const Contents& contents);
  opencl::Mem buffer_with(std::uint64_t bytes, std::string_view content);
  cl_mem buffer(PieceId piece);
  void unpack_given(ActionId from);
  void allow_time_for(const Action& action);

  const OpenCapture& capture_;
  opencl::Session& session_;
  Player player_;
  std::optional<char> blank_;
  IdVector<PieceId, opencl::Mem> buffers_;
  IdVector<PieceId, ActionId> last_uses_;
  ActionId last_played_;
  std::size_t ahead_bytes_ = 0;
  std::map<ContentId, std::string> unpacked_;
  std::vector<std::string> seen_;
  Seconds open_time_ = 0;  // as recorded, of the actions since the last wait
};

}  // namespace hetsched::capture
