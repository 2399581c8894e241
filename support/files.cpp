#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "support/error.hpp"
#include "support/unpacker.hpp"

namespace hetsched {
namespace {

constexpr unsigned piece_bytes = 1U << 18U;

using GzipHandle = std::unique_ptr<gzFile_s, int (*)(gzFile)>;

std::string errno_text() { return std::generic_category().message(errno); }

// Standard output may be a file that the shell opened: replacing it, or opening it afresh, would lose what is printed.
int own_stream_at(const struct stat& target) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat own {};
    if (fstat(stream, &own) == 0 && own.st_dev == target.st_dev && own.st_ino == target.st_ino) return stream;
  }
  return -1;
}

}  // namespace

struct InputFile::State {
  Unpacker file;
  std::uint64_t most_bytes = 0;
  std::uint64_t bytes = 0;
  std::string head;  // read in search of a byte-order mark, and not yet handed out

  State(const std::filesystem::path& path, std::uint64_t most_bytes) : file(path), most_bytes(most_bytes) {}

  void check_size(std::uint64_t size) const {
    if (size > most_bytes)
      file.fail(fmt::format("the file is over the size limit of {} MiB", most_bytes / limits::mebibyte));
  }

  std::size_t append(std::string& into, std::size_t count) {
    const std::size_t before = into.size();
    into.resize(before + count);
    const unsigned got = file.read(into.data() + before, static_cast<unsigned>(count));
    into.resize(before + got);
    bytes += got;
    check_size(bytes);
    if (bytes > limits::any_ratio_bytes && bytes / limits::packing_ratio > file.bytes_used()) {
      file.fail(fmt::format("the file is over the limit of unpacking to {} times its size", limits::packing_ratio));
    }
    return got;
  }
};

InputFile::InputFile(const std::filesystem::path& path, std::uint64_t most_bytes)
    : state_(std::make_unique<State>(path, most_bytes)) {
  std::error_code no_size;
  if (const std::uint64_t size = std::filesystem::file_size(path, no_size); !no_size) state_->check_size(size);
  state_->append(state_->head, 3);
  if (state_->head == "\xef\xbb\xbf") state_->head.clear();
}

InputFile::~InputFile() = default;

bool InputFile::read(std::string& into, std::size_t count) {
  std::size_t done = std::min(count, state_->head.size());
  into.append(state_->head, 0, done);
  state_->head.erase(0, done);
  while (done < count) {
    const std::size_t got = state_->append(into, std::min<std::size_t>(count - done, piece_bytes));
    if (got == 0) break;
    done += got;
  }
  return done > 0;
}

std::string read_file(const std::filesystem::path& path, std::uint64_t most_bytes) {
  InputFile file(path, most_bytes);
  std::string content;
  std::error_code no_size;
  if (const std::uint64_t size = std::filesystem::file_size(path, no_size); !no_size) content.reserve(size);
  // The piece is apart, so that the limit is met before `content` grows past it.
  for (std::string piece; file.read(piece, piece_bytes / 4); piece.clear()) content += piece;
  return content;
}

struct OutputFile::State {
  std::string name;
  std::filesystem::path target;
  std::filesystem::path draft;  // empty when writing in place
  int descriptor = -1;
  GzipHandle file{nullptr, gzclose};

  ~State() {
    file.reset();
    if (descriptor >= 0) close(descriptor);
    if (!draft.empty()) unlink(draft.c_str());
  }

  std::string failure() const { return fmt::format("{}: cannot write: {}", name, errno_text()); }

  void open_draft(const struct stat* old) {
    static std::atomic<unsigned> drafts = 0;
    std::error_code unresolved;
    // A symbolic link stays one: what it points to is replaced.
    if (auto real = std::filesystem::canonical(target, unresolved); !unresolved) target = std::move(real);
    do {
      draft = target.parent_path() / fmt::format(".hetsched-{}-{}.part", getpid(), drafts++);
      descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor >= 0 && old != nullptr) fchmod(descriptor, old->st_mode & 0777U);
  }
};

OutputFile::OutputFile(const std::filesystem::path& path) : state_(std::make_unique<State>()) {
  state_->name = path.string();
  state_->target = path;
  if (path.empty()) throw InputError("the name of an output file is empty");
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (const int stream = exists ? own_stream_at(old) : -1; stream >= 0) {
    state_->descriptor = fcntl(stream, F_DUPFD_CLOEXEC, 0);
  } else if (exists && !S_ISREG(old.st_mode)) {
    state_->descriptor = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (exists ? access(path.c_str(), W_OK) == 0 : errno == ENOENT) {
    state_->open_draft(exists ? &old : nullptr);
  }
  if (state_->descriptor < 0) throw InputError(state_->failure());
  // zlib closes what it is given, and commit() needs the file open after that. T writes without packing.
  state_->file.reset(gzdopen(fcntl(state_->descriptor, F_DUPFD_CLOEXEC, 0), path.extension() == ".gz" ? "wb" : "wbT"));
  if (!state_->file) throw RunError(state_->failure());
  gzbuffer(state_->file.get(), piece_bytes / 4);
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view text) {
  if (gzfwrite(text.data(), 1, text.size(), state_->file.get()) != text.size()) throw RunError(state_->failure());
}

void OutputFile::commit() {
  if (gzclose(state_->file.release()) != Z_OK) throw RunError(state_->failure());
  if (state_->draft.empty()) return;
  if (fsync(state_->descriptor) != 0 || rename(state_->draft.c_str(), state_->target.c_str()) != 0) {
    throw RunError(state_->failure());
  }
  state_->draft.clear();
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  OutputFile file(path);
  file.write(content);
  file.commit();
}

}  // namespace hetsched
