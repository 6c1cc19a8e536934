#include "base/graphics/video.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "base/graphics/encoder.hpp"
#include "base/graphics/offscreen_context.hpp"
#include "base/graphics/renderer.hpp"
#include "base/graphics/yuv_frame.hpp"

namespace tumble {
namespace {

constexpr int secondsToReadFailure = 2;

void checkFormat(const VideoFormat& format) {
  const auto isEven = [](int length) { return length > 0 && length % 2 == 0; };
  if (isEven(format.width) && isEven(format.height) && format.framesPerSecond > 0) return;
  throw std::runtime_error("a video needs an even width and height and a positive frame rate");
}

int countFrames(double duration, double timePerFrame) {
  const double frames = std::round(duration / timePerFrame);
  if (timePerFrame > 0 && frames < 1e9) return static_cast<int>(std::max(frames, 1.0));
  throw std::runtime_error("a video needs a finite duration and a positive speed");
}

/// Turns pictures into frames for the encoder.
class FrameMaker {
 public:
  FrameMaker(const Staging& staging, const VideoFormat& format)
      : presentation_(staging), size_(format.width, format.height), frame_(size_.x, size_.y) {
    presentation_.showContacts = format.showContacts;
  }

  void draw(const Picture& picture) {
    std::swap(image_, previous_);
    renderer_.draw(picture, presentation_, size_).copyTo(image_);
    frame_.update(image_, previous_);
  }

  std::span<const std::uint8_t> frame() const { return frame_.bytes(); }

 private:
  graphics::OffscreenContext context_;
  graphics::Renderer renderer_;
  graphics::Presentation presentation_;
  glm::ivec2 size_;
  graphics::Image image_, previous_;
  graphics::YuvFrame frame_;
};

}  // namespace

void recordVideo(Animation& animation, const std::filesystem::path& file, const VideoFormat& format,
                 const std::function<void(int done, int total)>& onFrame) {
  checkFormat(format);
  const Staging staging = animation.staging();
  const double start = animation.picture().time;
  const double timePerFrame = staging.speed / format.framesPerSecond;
  int total = countFrames(staging.duration - start, timePerFrame);

  graphics::Encoder encoder(file, format);
  FrameMaker maker(staging, format);
  bool failed = false;
  for (int frame = 0; frame < total; ++frame) {
    if (!failed) {
      animation.advanceTo(start + frame * timePerFrame);
      const Picture& picture = animation.picture();
      maker.draw(picture);
      failed = !picture.failure.empty();
      if (failed) total = frame + secondsToReadFailure * format.framesPerSecond;
    }
    encoder.write(maker.frame());
    if (onFrame) onFrame(frame + 1, total);
  }
  encoder.finish();
}

}  // namespace tumble
