#include "base/graphics/video/video.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <stdexcept>
#include <utility>

#include "base/graphics/gl/offscreen_context.hpp"
#include "base/graphics/passes/renderer.hpp"
#include "base/graphics/video/encoder.hpp"
#include "base/graphics/video/exposure.hpp"
#include "base/graphics/video/tween.hpp"
#include "base/graphics/video/yuv_frame.hpp"

namespace tumble {
namespace {

constexpr int secondsToReadFailure = 2;
constexpr int picturesPerBlurredFrame = 16;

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

Staging stagingFor(const Animation& animation, const VideoFormat& format) {
  Staging staging = animation.staging();
  staging.speed = format.speed.value_or(staging.speed);
  staging.shutter = format.shutter.value_or(staging.shutter);
  staging.camera = format.camera.value_or(staging.camera);
  return staging;
}

/// What the camera sees while its shutter is open. A failure is shown alone, and sharp.
std::vector<Picture> picturesDuring(graphics::Tween& tween, double time, double openFor) {
  std::vector<Picture> pictures;
  for (int i = 0; i < (openFor > 0 ? picturesPerBlurredFrame : 1); ++i) {
    pictures.push_back(tween.at(time + openFor * i / picturesPerBlurredFrame));
    if (!pictures.back().failure.empty()) return {pictures.back()};
  }
  return pictures;
}

/// Turns pictures into frames for the encoder.
class FrameMaker {
 public:
  FrameMaker(const Staging& staging, const VideoFormat& format)
      : presentation_(staging), size_(format.width, format.height), frame_(size_.x, size_.y) {
    presentation_.showContacts = format.showContacts || !format.overlays.empty();
    presentation_.wireframe = format.wireframe;
  }

  void draw(std::vector<Picture> pictures) {
    std::swap(image_, previous_);
    pictures = worthDrawing(std::move(pictures), graphics::View(presentation_.camera, size_));
    for (const Picture& picture : pictures) {
      renderer_.draw(picture, presentation_, size_).copyTo(image_);
      if (pictures.size() > 1) exposure_.add(image_);
    }
    if (pictures.size() > 1) exposure_.develop(image_);
    frame_.update(image_, previous_);
  }

  std::span<const std::uint8_t> frame() const { return frame_.bytes(); }

 private:
  graphics::OffscreenContext context_;
  graphics::Renderer renderer_;
  graphics::Presentation presentation_;
  glm::ivec2 size_;
  graphics::Image image_, previous_;
  graphics::Exposure exposure_;
  graphics::YuvFrame frame_;
};

}  // namespace

void recordVideo(Animation& animation, const std::filesystem::path& file, const VideoFormat& format,
                 const std::function<void(int done, int total)>& onFrame) {
  checkFormat(format);
  const Staging staging = stagingFor(animation, format);
  const double start = animation.picture().time;
  const double timePerFrame = staging.speed / format.framesPerSecond;
  int total = countFrames(staging.duration - start, timePerFrame);

  graphics::Encoder encoder(file, format);
  FrameMaker maker(staging, format);
  graphics::Tween tween(animation, format.overlays);
  // Three stages run at once: one frame is simulated, one drawn, and one encoded.
  const auto simulate = [&](int frame) {
    return std::async(std::launch::async, picturesDuring, std::ref(tween),
                      start + frame * timePerFrame, staging.shutter * timePerFrame);
  };
  std::future<std::vector<Picture>> next = simulate(0);
  for (int frame = 0; frame < total; ++frame) {
    if (next.valid()) {
      std::vector<Picture> pictures = next.get();
      if (!pictures.back().failure.empty()) {
        total = frame + secondsToReadFailure * format.framesPerSecond;
      } else if (frame + 1 < total) {
        next = simulate(frame + 1);
      }
      maker.draw(std::move(pictures));
    }
    encoder.write(maker.frame());
    if (onFrame) onFrame(frame + 1, total);
  }
  encoder.finish();
}

}  // namespace tumble
