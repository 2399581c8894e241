#pragma once

#include <zlib.h>

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hetsched {

// The content of a file, gzipped or not. Throws InputError.
// gzread() would do, but it misses some cuts, and its versions differ on how to find those.
class Unpacker {
 public:
  explicit Unpacker(const std::filesystem::path& path);
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;
  ~Unpacker();

  // Fewer than `count` bytes only at the end.
  unsigned read(char* into, unsigned count);
  // How much of the file itself that has taken.
  std::uint64_t bytes_used() const { return loaded_ - stream_.avail_in; }
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  unsigned load(void* into, unsigned count);
  void refill();
  bool is_at_member();

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::vector<Bytef> buffer_;
  z_stream stream_{};
  std::uint64_t loaded_ = 0;
  bool is_packed_ = false;
  bool has_ended_ = false;
};

}  // namespace hetsched
