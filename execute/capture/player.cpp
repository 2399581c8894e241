#include "execute/capture/player.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "execute/capture/programs.hpp"
#include "support/text.hpp"

namespace hetsched::capture {

using opencl::check;

// The commands of one action.
class Player::Turn {
 public:
  Turn(Player& player, const Action& action, cl_command_queue queue, const Operands& operands)
      : player_(player), capture_(*player.capture_), action_(action), queue_(queue), operands_(operands) {}

  Played play() && {
    for (std::size_t i = 0; i < action_.given.size(); ++i) upload(action_.given[i].region, operands_.given[i]);
    if (action_.launch) {
      launch(capture_->launches[action_.launch]);
    } else if (action_.image.type != 0) {
      fill_image();
    } else if (!action_.pattern.empty()) {
      fill();
    } else if (action_.to.bytes() > 0) {
      copy();
    }
    for (std::size_t i = 0; i < action_.seen.size(); ++i) download(action_.seen[i].region, operands_.seen[i]);
    if (last_ == nullptr) check(clEnqueueMarkerWithWaitList(queue_, 0, nullptr, next()), "marking a queue");
    clFlush(queue_);
    return {opencl::Event(std::exchange(last_, nullptr)), std::move(kernel_), std::move(first_)};
  }

  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { next(); }

 private:
  using Sizes = std::array<std::size_t, 3>;
  static constexpr Sizes zeros{};

  // Bytes `begin` to `end` of a memory, in one buffer that starts at its byte `start`.
  struct Window {
    MemoryNumber memory = 0;
    std::uint64_t begin = 0;
    std::uint64_t end = 0;
    std::uint64_t start = 0;
    cl_mem mem = nullptr;
    bool joined = false;  // unless that is a piece's
    opencl::Mem own;      // unless it is that, or a frame

    Sizes at(const Region& region) const { return {region.offset - start, 0, 0}; }
  };

  cl_event* next() {
    opencl::Event before(std::exchange(last_, nullptr));
    if (!first_) first_ = std::move(before);
    return &last_;
  }

  // Calls `visit(use, its buffer, offset there, offset in the window, bytes)`.
  template <class Visit>
  void for_each_overlap(const Window& window, Visit visit) const {
    for (std::size_t i = 0; i < action_.uses.size(); ++i) {
      const Piece& piece = capture_->pieces[action_.uses[i].piece];
      const std::uint64_t begin = std::max(window.begin, piece.offset);
      const std::uint64_t end = std::min(window.end, piece.offset + piece.bytes);
      if (piece.memory != window.memory || begin >= end || operands_.pieces[i] == nullptr) continue;
      visit(action_.uses[i], operands_.pieces[i], begin - piece.offset, begin - window.begin, end - begin);
    }
  }

  void clear(cl_mem mem, std::uint64_t offset, std::uint64_t bytes) {
    const std::size_t step = (offset | bytes) % sizeof(cl_uint4) == 0 ? sizeof(cl_uint4) : 1;
    check(clEnqueueFillBuffer(queue_, mem, zeros.data(), step, offset, bytes, 0, nullptr, next()), "clearing a buffer");
  }

  Window open(MemoryNumber memory, std::uint64_t begin, std::uint64_t end, std::uint64_t alignment = 1,
              bool for_launch = false) {
    Window window{memory, begin, end, begin};
    std::uint64_t covered = 0;
    for_each_overlap(window,
                     [&](const PieceUse&, cl_mem mem, std::uint64_t offset, std::uint64_t, std::uint64_t bytes) {
                       covered += bytes;
                       if (bytes != end - begin || offset % alignment != 0) return;
                       window.mem = mem;
                       window.start = begin - offset;
                     });
    if (window.mem != nullptr) return window;
    const bool has_holes = covered < end - begin;
    opencl::Mem& joined = has_holes && for_launch ? player_.frames_[{queue_, memory, begin, end}] : window.own;
    if (!joined) {
      constexpr std::uint64_t margin = 256;  // as a piece has, for kernels that go a little past the end
      joined = player_.session_->buffer(end - begin + margin);
      if (has_holes) clear(joined.get(), 0, end - begin);
    }
    window.mem = joined.get();
    window.joined = true;
    for_each_overlap(window, [&](const PieceUse&, cl_mem mem, std::uint64_t from, std::uint64_t to,
                                 std::uint64_t bytes) {
      check(clEnqueueCopyBuffer(queue_, mem, window.mem, from, to, bytes, 0, nullptr, next()), "joining sub-buffers");
    });
    return window;
  }

  Window open(const Region& region) { return open(region.memory, region.offset, region.end()); }

  void write_back(const Window& window) {
    if (!window.joined) return;
    for_each_overlap(window, [&](const PieceUse& use, cl_mem mem, std::uint64_t to, std::uint64_t from,
                                 std::uint64_t bytes) {
      if (use.writes)
        check(clEnqueueCopyBuffer(queue_, window.mem, mem, from, to, bytes, 0, nullptr, next()), "parting sub-buffers");
      if (!window.own) clear(window.mem, from, bytes);
    });
  }

  // With one slice, OpenCL works out a pitch that it accepts.
  static std::size_t slice_pitch(const Region& region) { return region.extent[2] > 1 ? region.slice_pitch : 0; }

  // Calls `move(a piece's buffer, offset there, offset in the region, bytes)`, if that does for all of the region.
  template <class Move>
  bool move_piece_by_piece(const Region& region, Move move) {
    const Window window{region.memory, region.offset, region.end()};
    std::uint64_t covered = 0;
    for_each_overlap(window, [&](const PieceUse&, cl_mem, auto, auto, std::uint64_t bytes) { covered += bytes; });
    if (region.has_gaps() || covered != region.bytes()) return false;
    for_each_overlap(window, [&](const PieceUse&, auto... where) { move(where...); });
    return true;
  }

  void upload(const Region& region, const char* bytes) {
    const auto write = [&](cl_mem mem, std::uint64_t to, std::uint64_t from, std::uint64_t count) {
      check(clEnqueueWriteBuffer(queue_, mem, CL_FALSE, to, count, bytes + from, 0, nullptr, next()),
            "writing a buffer");
    };
    if (move_piece_by_piece(region, write)) return;
    const Window window = open(region);
    const Sizes at = window.at(region);
    check(region.has_gaps()
              ? clEnqueueWriteBufferRect(queue_, window.mem, CL_FALSE, at.data(), zeros.data(), region.extent.data(),
                                         region.row_pitch, slice_pitch(region), 0, 0, bytes, 0, nullptr, next())
              : clEnqueueWriteBuffer(queue_, window.mem, CL_FALSE, at[0], region.bytes(), bytes, 0, nullptr, next()),
          "writing a buffer");
    write_back(window);
  }

  void download(const Region& region, char* bytes) {
    const auto read = [&](cl_mem mem, std::uint64_t from, std::uint64_t to, std::uint64_t count) {
      check(clEnqueueReadBuffer(queue_, mem, CL_FALSE, from, count, bytes + to, 0, nullptr, next()),
            "reading a buffer");
    };
    if (move_piece_by_piece(region, read)) return;
    const Window window = open(region);
    const Sizes at = window.at(region);
    check(region.has_gaps()
              ? clEnqueueReadBufferRect(queue_, window.mem, CL_FALSE, at.data(), zeros.data(), region.extent.data(),
                                        region.row_pitch, slice_pitch(region), 0, 0, bytes, 0, nullptr, next())
              : clEnqueueReadBuffer(queue_, window.mem, CL_FALSE, at[0], region.bytes(), bytes, 0, nullptr, next()),
          "reading a buffer");
  }

  void copy() {
    const Region& from = action_.from;
    const Region& to = action_.to;
    const Window source = open(from);
    const Window target = open(to);
    const Sizes from_at = source.at(from);
    const Sizes to_at = target.at(to);
    check(
        from.has_gaps() || to.has_gaps()
            ? clEnqueueCopyBufferRect(queue_, source.mem, target.mem, from_at.data(), to_at.data(), to.extent.data(),
                                      from.row_pitch, slice_pitch(from), to.row_pitch, slice_pitch(to), 0, nullptr,
                                      next())
            : clEnqueueCopyBuffer(queue_, source.mem, target.mem, from_at[0], to_at[0], to.bytes(), 0, nullptr, next()),
        "copying a buffer");
    write_back(target);
  }

  void fill() {
    const Region& to = action_.to;
    const Window window = open(to.memory, to.offset, to.end(), action_.pattern.size());
    check(clEnqueueFillBuffer(queue_, window.mem, action_.pattern.data(), action_.pattern.size(), window.at(to)[0],
                              to.bytes(), 0, nullptr, next()),
          "filling a buffer");
    write_back(window);
  }

  // Only the driver knows how to turn a colour into a pixel.
  void fill_image() {
    const Window window = open(action_.from);
    const std::uint64_t offset = window.at(action_.from)[0];
    cl_mem image = load_image(action_.image, 0, window, offset);
    Sizes pixels = action_.to.extent;
    pixels[0] /= action_.image.pixel_bytes;
    check(clEnqueueFillImage(queue_, image, action_.pattern.data(), action_.origin.data(), pixels.data(), 0, nullptr,
                             next()),
          "filling an image");
    store_image(image, action_.image, window, offset);
    write_back(window);
  }

  opencl::Mem make_image(const Image& image) const {
    const auto [width, second, third] = image.extent;
    const bool is_row_array = image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
    const opencl::Mem pixels =
        image.type == CL_MEM_OBJECT_IMAGE1D_BUFFER ? player_.session_->buffer(width * image.pixel_bytes) : nullptr;
    const cl_image_format format{image.channel_order, image.channel_type};
    cl_image_desc shape{image.type, width, is_row_array ? 1 : second, image.type == CL_MEM_OBJECT_IMAGE3D ? third : 1,
                        is_row_array ? second : third};
    shape.buffer = pixels.get();
    cl_int status = 0;
    opencl::Mem made(clCreateImage(player_.session_->context(), CL_MEM_READ_WRITE, &format, &shape, nullptr, &status));
    check(status, "making an image");
    return made;
  }

  cl_mem load_image(const Image& image, std::size_t position, const Window& window, std::uint64_t offset) {
    opencl::Mem& made = player_.images_[{queue_, position, image}];
    if (!made) made = make_image(image);
    check(clEnqueueCopyBufferToImage(queue_, window.mem, made.get(), offset, zeros.data(), image.extent.data(), 0,
                                     nullptr, next()),
          "loading an image");
    return made.get();
  }

  void store_image(cl_mem made, const Image& image, const Window& window, std::uint64_t offset) {
    check(clEnqueueCopyImageToBuffer(queue_, made, window.mem, zeros.data(), image.extent.data(), offset, 0, nullptr,
                                     next()),
          "storing an image");
  }

  // Arguments that share bytes must share a buffer.
  std::vector<Window> open_arguments(const Launch& launch) {
    std::vector<std::tuple<MemoryNumber, std::uint64_t, std::uint64_t>> ranges;
    for (const Argument& argument : launch.arguments) {
      if (argument.kind == Argument::Kind::memory)
        ranges.emplace_back(argument.memory, argument.offset, argument.offset + argument.bytes);
    }
    std::ranges::sort(ranges);
    std::vector<Window> windows;
    for (auto range = ranges.begin(); range != ranges.end();) {
      auto [memory, begin, end] = *range;
      for (++range; range != ranges.end() && std::get<0>(*range) == memory && std::get<1>(*range) < end; ++range) {
        end = std::max(end, std::get<2>(*range));
      }
      constexpr std::uint64_t any_alignment = 4096;
      windows.push_back(open(memory, begin, end, any_alignment, true));
    }
    return windows;
  }

  cl_sampler sampler(const std::array<std::uint32_t, 3>& settings) {
    auto& made = player_.samplers_[settings];
    cl_int status = 0;
    if (!made) made.reset(clCreateSampler(player_.session_->context(), settings[0], settings[1], settings[2], &status));
    check(status, "making a sampler");
    return made.get();
  }

  cl_mem view(const Window& window, const Argument& argument) {
    if (argument.offset == window.start) return window.mem;
    const cl_buffer_region region{argument.offset - window.start, argument.bytes};
    cl_int status = 0;
    views_.emplace_back(clCreateSubBuffer(window.mem, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status));
    check(status, "pointing two arguments into one buffer");
    return views_.back().get();
  }

  bool writes(const Argument& argument) const {
    return std::ranges::any_of(
        action_.uses, [&](const PieceUse& use) { return use.writes && argument.covers(capture_->pieces[use.piece]); });
  }

  void launch(const Launch& launch) {
    const bool is_part = operands_.part.tiles < operands_.part.of;
    cl_kernel entry = player_.entry(launch, is_part);
    const std::vector<Window> windows = open_arguments(launch);
    const auto window_of = [&](const Argument& argument) -> const Window& {
      return *std::find_if(windows.rbegin(), windows.rend(), [&](const Window& window) {
        return window.memory == argument.memory && window.begin <= argument.offset;
      });
    };
    const auto check_launch = [&](cl_int status) {
      if (status != CL_SUCCESS) check(status, "launching kernel " + quote(launch.kernel));
    };
    std::map<Argument, cl_mem> images;
    for (cl_uint position = 0; position < launch.arguments.size(); ++position) {
      const Argument& argument = launch.arguments[position];
      const auto set = [&](auto handle) { check_launch(clSetKernelArg(entry, position, sizeof(void*), &handle)); };
      if (argument.kind == Argument::Kind::value) {
        check_launch(clSetKernelArg(entry, position, argument.value.size(), argument.value.data()));
      } else if (argument.kind == Argument::Kind::room) {
        check_launch(clSetKernelArg(entry, position, argument.bytes, nullptr));
      } else if (argument.kind == Argument::Kind::sampler) {
        set(sampler(argument.sampler));
      } else if (const Window& window = window_of(argument); argument.image.type == 0) {
        set(view(window, argument));
      } else {
        cl_mem& image = images[argument];
        if (image == nullptr) image = load_image(argument.image, position, window, argument.offset - window.start);
        set(image);
      }
    }
    const auto [dimensions, offset, global, local] =
        range_of(launch, operands_.part, is_part && player_.needs_macros(launch.program));
    check_launch(clEnqueueNDRangeKernel(queue_, entry, dimensions, offset.data(), global.data(),
                                        local[0] != 0 ? local.data() : nullptr, 0, nullptr, next()));
    clRetainEvent(last_);
    kernel_.reset(last_);
    for (const auto& [argument, image] : images) {
      const Window& window = window_of(argument);
      if (writes(argument)) store_image(image, argument.image, window, argument.offset - window.start);
    }
    for (const Window& window : windows) write_back(window);
  }

  Player& player_;
  const OpenCapture& capture_;
  const Action& action_;
  cl_command_queue queue_;
  const Operands& operands_;
  cl_event last_ = nullptr;
  opencl::Event kernel_;
  opencl::Event first_;
  std::vector<opencl::Mem> views_;
};

bool Player::needs_macros(ProgramId program) {
  const auto [known, is_new] = needs_macros_.emplace(program, false);
  if (is_new) known->second = asks_about_range(*capture_, program);
  return known->second;
}

cl_kernel Player::entry(const Launch& launch, bool for_parts) {
  const std::string macros = for_parts && needs_macros(launch.program) ? whole_range_macros(launch) : "";
  opencl::Entry& entry = entries_[{launch.program, macros, launch.kernel}];
  if (entry) return entry.get();
  try {
    opencl::Program& program = programs_[{launch.program, macros}];
    if (!program) program = build_program(*capture_, launch.program, *session_, macros);
    cl_int status = 0;
    entry.reset(clCreateKernel(program.get(), launch.kernel.c_str(), &status));
    check(status, "looking it up");
  } catch (const RunError& error) {
    throw RunError(fmt::format("kernel {}: {}", quote(launch.kernel), error.what()));
  }
  return entry.get();
}

Played Player::play(const Action& action, cl_command_queue queue, const Operands& operands) {
  return Turn(*this, action, queue, operands).play();
}

}  // namespace hetsched::capture
