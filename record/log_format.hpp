#pragma once

#include <array>
#include <cstdint>
#include <variant>

// What the library inside a recorded process tells `hetsched record`. Both come from one build, and a log lives only
// as long as the command, so these are raw structs.
namespace hetsched::recorder {

// The folder in which each process makes its log.
inline constexpr const char* log_folder_variable = "HETSCHED_RECORD_FOLDER";
inline constexpr const char* log_prefix = "log-";
inline constexpr const char* chunk_prefix = "chunk-";
inline constexpr const char* status_file = "status";

// All processes map this file, which is there before they start, so they can still report when the disk is full.
struct Status {
  bool loaded = false;              // tells a program without OpenCL from one that ignores LD_PRELOAD
  int log_error = 0;                // the errno with which a log stopped
  std::uint64_t capture_limit = 0;  // on the bytes of distinct contents; 0 unless this is a capture
  std::uint64_t captured = 0;
};

using Nanoseconds = std::int64_t;
using Handle = std::uint64_t;  // an OpenCL object or an address; the driver reuses them

struct Interval {
  Nanoseconds begin = 0;
  Nanoseconds end = 0;
};

struct Use {
  bool reads = true;
  bool writes = true;
};

// Text: the device's name.
struct QueueMade {
  Handle queue = 0;
  Handle device = 0;
  std::uint64_t identity = 0;  // of the device, or of the one that it is a part of, in every process
  bool out_of_order = false;
  bool is_cpu = false;
};

enum class MemoryKind : std::uint8_t { object, coarse_svm, fine_svm };

struct MemoryMade {
  Handle memory = 0;
  Handle parent = 0;
  std::uint64_t offset = 0;  // in the parent
  std::uint64_t size = 0;
  MemoryKind kind = MemoryKind::object;
  Use allowed;  // to kernels
  bool initialised = false;
  bool pinned = false;
};

struct SvmFreed {
  Handle address = 0;
};

enum class Parameter : std::uint8_t { value, read_only, write_only, unrestricted, unknown };

enum class CodeForm : std::uint8_t { unknown, source, il, binary, linked };

// Text: its source. List: the programs that it was linked from.
struct ProgramMade {
  Handle program = 0;
  CodeForm form = CodeForm::unknown;
};

// Text: its name. List: a Parameter for each argument.
struct KernelMade {
  Handle kernel = 0;
  Handle cloned_from = 0;
  Handle program = 0;
};

struct ArgumentSet {
  Handle kernel = 0;
  Handle value = 0;
  std::uint32_t index = 0;
  bool is_address = false;
};

// List: the SVM addresses that the kernel reaches other than through its arguments.
struct AddressesSet {
  Handle kernel = 0;
};

// Text: the names of its kernels, with semicolons between.
struct ProgramBuilt {
  Handle program = 0;
};

// A program was asked for its binaries, and the driver generated code for them.
struct BinariesMade {
  Handle program = 0;
};

// A context lives on until the last of its objects is released, so another call may be the one that frees it.
enum class ContextStep : std::uint8_t { made, released, freed };

struct ContextCalled {
  ContextStep step = ContextStep::made;
};

// An empty launch runs nothing. Unlike a marker, it does not wait for all before it when its list is empty.
enum class Operation : std::uint8_t { kernel, copy, fill, map, unmap, migrate, marker, barrier, empty_launch };

// A memory object, or an address in host memory or SVM.
struct Place {
  Handle handle = 0;
  bool is_address = false;
};

// One of the things that this thread's next command migrates.
struct Migrating {
  Place memory;
  std::uint64_t bytes = 0;  // 0: all
};

// List: the events that it waits for.
struct Enqueued {
  Operation operation = Operation::marker;
  bool blocking = false;
  Use host_use;          // of a map or a migration
  bool to_host = false;  // a migration
  Handle queue = 0;
  Handle event = 0;
  Handle kernel = 0;
  Place from;  // a map goes from the memory to the mapped address, and an unmap back
  Place to;
  std::uint64_t bytes = 0;
  std::array<std::uint64_t, 3> global{};  // unused dimensions are 0
  std::array<std::uint64_t, 3> local{};
};

// On the device's clock.
struct Timed {
  Handle event = 0;
  Nanoseconds queued = 0;
  Nanoseconds start = 0;
  Nanoseconds end = 0;
};

// For a whole queue, or for the events of the list.
struct Waited {
  Handle queue = 0;
};

struct UserEventChanged {
  Handle event = 0;
  bool completed = false;  // false: just made
};

// The program asked whether a command had ended.
struct Polled {
  Handle event = 0;
  Nanoseconds time = 0;
  bool ended = false;
};

// On the thread that is about to run the program's callback for the end of a command.
struct CalledBack {
  Handle event = 0;
  std::uint32_t setter = 0;  // the thread that set it
  Nanoseconds set_at = 0;
  Nanoseconds time = 0;
  Nanoseconds setter_busy = 0;  // its processor time between the two
};

enum class Unseen : std::uint8_t { command_buffer, native_kernel, graphics, device_queue, extension, unknown_queue };

// Text: an extension's function. List: the objects shared with graphics.
struct LeftOut {
  Unseen what = Unseen::extension;
};

// The rest is only in a capture's log.

// Where a command's data lies in a memory: in bytes, or in an image's pixels. A pitch of 0 means no gaps.
struct Corner {
  std::array<std::uint64_t, 3> origin{};
  std::uint64_t row_pitch = 0;
  std::uint64_t slice_pitch = 0;
};

// It follows its command. A launch's global offset is `from.origin`. Text: a fill's pattern.
struct Shaped {
  Corner from;
  Corner to;
  std::array<std::uint64_t, 3> region{};
  Handle event = 0;
};

// Each says what its owner is.
enum class ContentRole : std::uint8_t {
  initial,   // a memory object
  given,     // the event of a command that read it from the host
  seen,      // the event of a command that left it there
  unmapped,  // an address that is about to be unmapped
  lent,      // fine-grain SVM, before a launch
  returned,  // the same, after a wait
  code,      // a program
  binary,    // a program that gave it out
};

// List: the digests of its chunks. Text: itself, if it is too small for a file.
struct ContentKept {
  ContentRole role = ContentRole::given;
  Handle owner = 0;
  std::uint64_t bytes = 0;
  bool lost = false;
};

// It follows its MemoryMade. The layers of an array are the next dimension.
struct ImageMade {
  Handle memory = 0;
  std::uint32_t type = 0;
  std::uint32_t channel_order = 0;
  std::uint32_t channel_type = 0;
  std::uint64_t pixel_bytes = 0;
  std::array<std::uint64_t, 3> extent{};
  std::uint64_t row_pitch = 0;
};

struct SamplerMade {
  Handle sampler = 0;
  std::array<std::uint32_t, 3> settings{};  // normalized coordinates, addressing and filter
};

struct PipeMade {
  Handle pipe = 0;
};

// Text: the value, unless the program gave none.
struct ValueSet {
  Handle kernel = 0;
  std::uint32_t index = 0;
  std::uint64_t bytes = 0;
};

// Before a build or a compilation, or after a link. Text: the options.
struct OptionsGiven {
  Handle program = 0;
};

// A specialization constant. Text: its value.
struct ConstantSet {
  Handle program = 0;
  std::uint32_t id = 0;
};

struct Paused {
  Interval time;
};

using Body = std::variant<QueueMade, MemoryMade, SvmFreed, KernelMade, ArgumentSet, AddressesSet, ProgramBuilt,
                          Enqueued, Timed, Waited, UserEventChanged, ProgramMade, Migrating, Polled, CalledBack,
                          LeftOut, Shaped, ContentKept, ImageMade, SamplerMade, PipeMade, ValueSet, OptionsGiven,
                          ConstantSet, Paused, ContextCalled, BinariesMade>;

// A record is this, the list, then the text, padded to 8 bytes. `bytes` is stored last, so a log that a crash cut
// short ends at a zero.
struct RecordHead {
  std::uint32_t bytes = 0;
  std::uint32_t thread = 0;
  std::uint32_t list_size = 0;
  std::uint32_t text_size = 0;
  Nanoseconds begin = 0;  // of the call, on the host's monotonic clock
  Nanoseconds end = 0;
  Body body;
};

}  // namespace hetsched::recorder
