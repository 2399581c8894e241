#include "support/unpacker.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <new>
#include <system_error>

#include "support/error.hpp"

namespace hetsched {

Unpacker::Unpacker(const std::filesystem::path& path) : name_(path.string()), file_(nullptr, std::fclose) {
  constexpr int gzip_wrapper = 16;
  buffer_.resize(1U << 16U);
  stream_.next_in = buffer_.data();
  file_.reset(std::fopen(path.c_str(), "rbe"));
  if (!file_) fail("cannot read: " + std::generic_category().message(errno));
  is_packed_ = is_at_member();
  if (is_packed_ && inflateInit2(&stream_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
}

Unpacker::~Unpacker() {
  if (is_packed_) inflateEnd(&stream_);
}

unsigned Unpacker::read(char* into, unsigned count) {
  if (!is_packed_) {
    const unsigned held = std::min(count, stream_.avail_in);
    std::memcpy(into, stream_.next_in, held);
    stream_.next_in += held;
    stream_.avail_in -= held;
    return held + load(into + held, count - held);
  }
  stream_.next_out = reinterpret_cast<Bytef*>(into);
  stream_.avail_out = count;
  while (stream_.avail_out > 0 && !has_ended_) {
    if (stream_.avail_in == 0) refill();
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status == Z_STREAM_END) {
      // As with gzip, files may be joined, and anything else that follows is ignored.
      has_ended_ = !is_at_member();
      inflateReset(&stream_);
    } else if (status != Z_OK) {
      fail(status == Z_BUF_ERROR ? "the gzipped file is truncated" : "the gzipped file is damaged");
    }
  }
  return count - stream_.avail_out;
}

void Unpacker::fail(std::string_view cause) const { throw InputError(name_, 0, cause); }

unsigned Unpacker::load(void* into, unsigned count) {
  const auto got = static_cast<unsigned>(std::fread(into, 1, count, file_.get()));
  if (std::ferror(file_.get()) != 0) fail("cannot read: " + std::generic_category().message(errno));
  loaded_ += got;
  return got;
}

void Unpacker::refill() {
  std::memmove(buffer_.data(), stream_.next_in, stream_.avail_in);
  stream_.next_in = buffer_.data();
  stream_.avail_in += load(buffer_.data() + stream_.avail_in, buffer_.size() - stream_.avail_in);
}

bool Unpacker::is_at_member() {
  if (stream_.avail_in < 2) refill();
  return stream_.avail_in >= 2 && stream_.next_in[0] == 0x1f && stream_.next_in[1] == 0x8b;
}

}  // namespace hetsched
