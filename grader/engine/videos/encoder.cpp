#include "grader/engine/videos/encoder.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "grader/system/files.hpp"
#include "grader/system/process.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::vector<std::string> ffmpegCommand(const fs::path& file, const VideoFormat& format) {
  // clang-format off
  return {"ffmpeg", "-nostdin", "-loglevel", "error", "-y",
          "-f", "rawvideo", "-pixel_format", "yuv420p",
          "-video_size", fmt::format("{}x{}", format.width, format.height),
          "-framerate", std::to_string(format.framesPerSecond),
          // Of the input too, or FFmpeg 7.1 and later would convert the colours.
          "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
          "-color_range", "tv", "-chroma_sample_location", "center",
          "-i", fmt::format("pipe:{}", Process::channelDescriptor),
          // Encoding is then quicker than drawing, so one thread keeps up.
          "-c:v", "libx264", "-preset", "ultrafast", "-qp", "17", "-threads", "1",
          "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
          "-color_range", "tv", "-chroma_sample_location", "center",
          // The prefix stops a name from being read as an option or a protocol.
          "-movflags", "+faststart", "-f", "mp4", "file:" + file.string()};
  // clang-format on
}

/// Adds to `messages` what ffmpeg has said so far or, with `toTheEnd`, all that it will say.
void collectMessages(const Process& ffmpeg, bool toTheEnd, std::string& messages) {
  std::array<char, 1024> buffer{};
  for (pollfd waiting{ffmpeg.output(), POLLIN, 0}; poll(&waiting, 1, toTheEnd ? -1 : 0) > 0;) {
    const ssize_t size = read(ffmpeg.output(), buffer.data(), buffer.size());
    if (size <= 0) return;
    if (messages.size() < 2000) messages.append(buffer.data(), static_cast<std::size_t>(size));
  }
}

}  // namespace

void requireGraphics() {
  if (TUMBLE_GRAPHICS != 0) return;
  throw std::runtime_error(
      "this tumble was built without graphics; `tumble doctor` says how to get them");
}

void requireVideoSupport() {
  requireGraphics();
  if (!findProgram("ffmpeg")) throw std::runtime_error("videos need the program ffmpeg");
}

int videoJobs(int wanted) {
  return TUMBLE_EGL != 0 ? wanted : 1;
}

void recordVideo(Animation& animation, const fs::path& file, const VideoFormat& format,
                 const FrameCounter& onFrame) {
  requireVideoSupport();
  PendingFile pending(file);
  Process ffmpeg({ffmpegCommand(pending.path(), format)});
  std::string messages;
  const auto finish = [&](bool sentAll) {
    shutdown(ffmpeg.channel(), SHUT_WR);
    collectMessages(ffmpeg, /*toTheEnd=*/true, messages);
    const Ending ending = ffmpeg.wait();
    if (sentAll && ending.exitCode == 0) return;
    const std::string how = ending.signal != 0 ? fmt::format("signal {}", ending.signal)
                                               : fmt::format("exit code {}", ending.exitCode);
    throw std::runtime_error(fmt::format("ffmpeg could not write {} ({}){}{}", file.string(), how,
                                         messages.empty() ? "" : ": ", trimmed(messages)));
  };
  const auto write = [&](std::span<const std::uint8_t> frame) {
    collectMessages(ffmpeg, /*toTheEnd=*/false, messages);  // or a talkative one would stall
    while (!frame.empty()) {
      const ssize_t sent = send(ffmpeg.channel(), frame.data(), frame.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) finish(/*sentAll=*/false);  // ffmpeg has stopped reading
      if (sent > 0) frame = frame.subspan(static_cast<std::size_t>(sent));
    }
  };
  // Without graphics there is no such function to link to.
  if constexpr (TUMBLE_GRAPHICS != 0) drawFrames(animation, format, write, onFrame);
  finish(/*sentAll=*/true);
  pending.commit();
}

}  // namespace tumble
