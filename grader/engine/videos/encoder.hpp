// Writes videos through the ffmpeg program, which encodes one frame while the next is drawn.
#pragma once

#include <filesystem>

#include "base/graphics/video/video.hpp"

namespace tumble {

/// Throws std::runtime_error if this program was built without them.
void requireGraphics();

/// Throws std::runtime_error, naming what is missing, if this build or machine cannot make videos.
void requireVideoSupport();

/// How many videos can be made at once, of those `wanted`. Without EGL each needs a hidden window,
/// and only the main thread may open one.
int videoJobs(int wanted);

/// Writes the animation's frames to `file` as H.264 in MP4, whatever the file's name, and whole or
/// not at all. Throws std::runtime_error if this machine cannot draw or encode.
void recordVideo(Animation& animation, const std::filesystem::path& file, const VideoFormat& format,
                 const FrameCounter& onFrame);

}  // namespace tumble
