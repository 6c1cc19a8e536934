// The ffmpeg program, fed raw frames. It encodes one while the caller draws the next.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include "base/graphics/video/video.hpp"

namespace tumble::graphics {

/// Every failure is a std::runtime_error that quotes ffmpeg.
class Encoder {
 public:
  Encoder(const std::filesystem::path& file, const VideoFormat& format);

  /// If `finish` was not reached, stops ffmpeg and removes the partial file.
  ~Encoder();
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;

  /// `frame` is the bytes of a YuvFrame.
  void write(std::span<const std::uint8_t> frame);

  /// Waits until the file is complete.
  void finish();

 private:
  void collectMessages(int flags);
  int waitForExit();
  [[noreturn]] void fail(int status) const;

  std::filesystem::path file_;
  int socket_ = -1;  ///< frames go out through it and ffmpeg's messages come back
  pid_t process_ = 0;
  bool started_ = false;  ///< whether a frame was accepted, so that the file is ours to remove
  bool finished_ = false;
  std::string messages_;
};

}  // namespace tumble::graphics
