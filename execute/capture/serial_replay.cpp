#include "execute/capture/serial_replay.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

#include "execute/capture/programs.hpp"

namespace hetsched::capture {

using opencl::check;

SerialReplay::SerialReplay(const OpenCapture& capture, opencl::Session& session, std::optional<char> blank)
    : capture_(capture),
      session_(session),
      player_(capture, session),
      blank_(blank),
      buffers_(capture->pieces.size()),
      last_uses_(capture->pieces.size()) {
  for (const ActionId id : capture->actions.ids()) {
    for (const PieceUse& use : capture->actions[id].uses) last_uses_[use.piece] = id;
  }
}

// Programs that go a little past their buffers' ends get away with it, and so should their captures.
opencl::Mem SerialReplay::buffer_with(std::uint64_t bytes, std::string_view content) {
  constexpr std::uint64_t margin = 4096;
  opencl::Mem mem = session_.buffer(bytes + margin);
  if (blank_) {
    check(clEnqueueFillBuffer(session_.kernels(), mem.get(), &*blank_, 1, content.size(),
                              bytes + margin - content.size(), 0, nullptr, nullptr),
          "clearing a buffer");
  }
  if (!content.empty()) write(mem.get(), 0, content);
  return mem;
}

cl_mem SerialReplay::buffer(PieceId id) {
  if (!buffers_[id]) {
    const Piece& piece = capture_->pieces[id];
    const std::string initial = piece.initial ? capture_.content(piece.initial) : "";
    buffers_[id] = buffer_with(piece.bytes, std::string_view(initial).substr(
                                                std::min<std::size_t>(piece.offset, initial.size()), piece.bytes));
  }
  return buffers_[id].get();
}

// A processor may well take a thousand times as long as a GPU did, and PoCL compiles again at a first launch.
void SerialReplay::allow_time_for(const Action& action) {
  if (action.launch && !player_.has_built(capture_->launches[action.launch])) {
    alarm(seconds_to_build);
    player_.entry(capture_->launches[action.launch]);
  }
  open_time_ += action.recorded_time;
  alarm(
      static_cast<unsigned>(std::clamp(60 + 1000 * open_time_, 60.0, std::max(600.0, std::min(20 * open_time_, 1e6)))));
}

void SerialReplay::prepare(ActionId id) {
  allow_time_for(capture_->actions[id]);
  for (const PieceUse& use : capture_->actions[id].uses) buffer(use.piece);
  finish();
}

void SerialReplay::unpack_given(ActionId from) {
  unpacked_.clear();
  std::size_t bytes = 0;
  for (std::size_t next = from.index(); next < capture_->actions.size() && bytes <= ahead_bytes_; ++next) {
    for (const Transfer& transfer : capture_->actions[ActionId(next)].given) {
      if (!unpacked_.contains(transfer.content))
        bytes += (unpacked_[transfer.content] = capture_.content(transfer.content)).size();
    }
  }
}

Played SerialReplay::play(ActionId id) {
  if (const ActionId last = std::exchange(last_played_, id)) {
    for (const PieceUse& use : capture_->actions[last].uses) {
      if (last_uses_[use.piece] == last) buffers_[use.piece].reset();
    }
  }
  const Action& action = capture_->actions[id];
  allow_time_for(action);
  std::vector<cl_mem> pieces;
  for (const PieceUse& use : action.uses) pieces.push_back(buffer(use.piece));
  const auto is_unpacked = [&](const Transfer& transfer) { return unpacked_.contains(transfer.content); };
  if (!std::ranges::all_of(action.given, is_unpacked)) unpack_given(id);
  std::vector<const char*> given;
  for (const Transfer& transfer : action.given) given.push_back(unpacked_.at(transfer.content).data() + transfer.skip);
  seen_.resize(action.seen.size());
  std::vector<char*> seen;
  for (const Transfer& transfer : action.seen) {
    seen_[seen.size()].resize(transfer.region.bytes());
    seen.push_back(seen_[seen.size()].data());
  }
  Played played = player_.play(action, session_.kernels(), {pieces, given, seen});
  if (!given.empty() || !seen.empty()) finish();
  return played;
}

void SerialReplay::finish() {
  check(clFinish(session_.kernels()), "running a kernel");
  open_time_ = 0;
}

std::string SerialReplay::read(cl_mem mem, std::uint64_t offset, std::uint64_t bytes) {
  std::string content(bytes, '\0');
  check(clEnqueueReadBuffer(session_.kernels(), mem, CL_TRUE, offset, bytes, content.data(), 0, nullptr, nullptr),
        "reading a buffer");
  return content;
}

void SerialReplay::write(cl_mem mem, std::uint64_t offset, std::string_view bytes) {
  check(clEnqueueWriteBuffer(session_.kernels(), mem, CL_TRUE, offset, bytes.size(), bytes.data(), 0, nullptr, nullptr),
        "writing a buffer");
}

std::string SerialReplay::content(PieceId piece) { return read(buffer(piece), 0, capture_->pieces[piece].bytes); }

bool SerialReplay::builds_for_parts(ActionId id) {
  alarm(seconds_to_build);
  try {
    return player_.entry(capture_->launches[capture_->actions[id].launch], true) != nullptr;
  } catch (const RunError&) {
    return false;
  }
}

opencl::Event SerialReplay::launch_on(ActionId id, const StandIns& stand_ins, Part part) {
  const Action& action = capture_->actions[id];
  allow_time_for(action);
  std::vector<cl_mem> pieces;
  for (const PieceUse& use : action.uses) {
    pieces.push_back(stand_ins.contains(use.piece) ? stand_ins.at(use.piece).get() : buffer(use.piece));
  }
  // Wrong data may well keep it going for ever.
  alarm(static_cast<unsigned>(std::min(20 + 20 * action.recorded_time, 1e6)));
  Played played = player_.play({.uses = action.uses, .launch = action.launch}, session_.kernels(),
                               {.pieces = pieces, .part = part});
  finish();
  return std::move(played.kernel);
}

SerialReplay::StandIns SerialReplay::stand_ins_for(ActionId id, const Contents& contents) {
  StandIns stand_ins;
  for (const auto& [piece, content] : contents) stand_ins[piece] = stand_in(content);
  for (const PieceUse& use : capture_->actions[id].uses) {
    if (use.writes && !stand_ins.contains(use.piece)) stand_ins[use.piece] = stand_in(content(use.piece));
  }
  return stand_ins;
}

Seconds SerialReplay::time_of(ActionId id, Part part) {
  return opencl::kernel_time(launch_on(id, stand_ins_for(id, {}), part).get());
}

SerialReplay::Contents SerialReplay::try_with(ActionId id, const Contents& contents, Part part) {
  StandIns stand_ins = stand_ins_for(id, contents);
  launch_on(id, stand_ins, part);
  Contents results;
  for (const auto& [piece, content] : contents) results[piece] = read(stand_ins[piece].get(), 0, content.size());
  return results;
}

}  // namespace hetsched::capture
