#include "base/graphics/video/encoder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <stdexcept>
#include <system_error>
#include <vector>

extern char** environ;

namespace tumble::graphics {
namespace {

std::vector<std::string> ffmpegCommand(const std::filesystem::path& file,
                                       const VideoFormat& format) {
  // clang-format off
  return {"ffmpeg", "-nostdin", "-loglevel", "error", "-y",
          "-f", "rawvideo", "-pixel_format", "yuv420p",
          "-video_size", fmt::format("{}x{}", format.width, format.height),
          "-framerate", std::to_string(format.framesPerSecond), "-i", "pipe:0",
          // A fixed number of threads bounds the memory on a machine with many cores.
          "-c:v", "libx264", "-preset", "superfast", "-crf", "20", "-bf", "0", "-threads", "2",
          "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
          "-color_range", "tv", "-chroma_sample_location", "center",
          // The prefix stops a name from being read as an option or a protocol.
          "-movflags", "+faststart", "-f", "mp4", "file:" + file.string()};
  // clang-format on
}

/// A two-way pipe that other threads' children do not inherit. It is made of sockets because
/// writing to one whose reader has died can fail without raising SIGPIPE.
std::array<int, 2> openChannel() {
  std::array<int, 2> ends{};
#ifdef SOCK_CLOEXEC
  const int result = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data());
#else
  const int result = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  if (result == 0) {
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
#endif
  if (result != 0) throw std::system_error(errno, std::generic_category(), "cannot run ffmpeg");
  return ends;
}

/// Starts `command` with `channel` as its input and outputs. Returns 0 or an error number.
int spawnOnChannel(std::vector<std::string> command, int channel, pid_t& process) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_adddup2(&actions, channel, stream);
  }
  const int error =
      posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Encoder::Encoder(const std::filesystem::path& file, const VideoFormat& format) : file_(file) {
  const auto [ours, theirs] = openChannel();
  socket_ = ours;
  const int error = spawnOnChannel(ffmpegCommand(file, format), theirs, process_);
  close(theirs);
  if (error == 0) return;
  close(socket_);
  throw std::system_error(error, std::generic_category(), "cannot run ffmpeg (is it installed?)");
}

Encoder::~Encoder() {
  if (process_ != 0) {
    kill(process_, SIGKILL);
    waitForExit();
  }
  close(socket_);
  std::error_code ignored;
  if (started_ && !finished_ && is_regular_file(file_, ignored)) remove(file_, ignored);
}

void Encoder::write(std::span<const std::uint8_t> frame) {
  collectMessages(MSG_DONTWAIT);  // or a talkative ffmpeg would fill the channel and stall
  while (!frame.empty()) {
    const ssize_t sent = send(socket_, frame.data(), frame.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) fail(waitForExit());
    frame = frame.subspan(static_cast<std::size_t>(sent));
  }
  started_ = true;
}

void Encoder::finish() {
  const int status = waitForExit();
  if (status != 0) fail(status);
  finished_ = true;
}

void Encoder::collectMessages(int flags) {
  std::array<char, 1024> buffer{};
  while (true) {
    const ssize_t received = recv(socket_, buffer.data(), buffer.size(), flags);
    if (received < 0 && errno == EINTR) continue;
    if (received <= 0) return;
    if (messages_.size() < 2000)
      messages_.append(buffer.data(), static_cast<std::size_t>(received));
  }
}

int Encoder::waitForExit() {
  shutdown(socket_, SHUT_WR);
  collectMessages(0);
  int status = 0;
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) continue;
  process_ = 0;
  return status;
}

void Encoder::fail(int status) const {
  const std::string ending = WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                                                 : fmt::format("exit code {}", WEXITSTATUS(status));
  const std::string said = messages_.substr(0, messages_.find_last_not_of('\n') + 1);
  throw std::runtime_error(fmt::format("ffmpeg could not write {} ({}){}{}", file_.string(), ending,
                                       said.empty() ? "" : ": ", said));
}

}  // namespace tumble::graphics
