#include "base/graphics/video/video.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <future>
#include <stdexcept>

#include "base/graphics/gl/context.hpp"
#include "base/graphics/passes/renderer.hpp"
#include "base/graphics/video/exposure.hpp"
#include "base/graphics/video/tween.hpp"

namespace tumble {
namespace {

using namespace graphics;

constexpr int secondsToReadFailure = 2;
constexpr int picturesPerBlurredFrame = 16;

int countFrames(double duration, double timePerFrame) {
  const double frames = std::round(duration / timePerFrame);
  if (timePerFrame > 0 && frames < 1e9) return static_cast<int>(std::max(frames, 1.0));
  throw std::runtime_error("a video needs a finite duration and a positive speed");
}

/// What the camera sees while its shutter is open. A failure is shown alone, and sharp.
std::vector<Picture> picturesDuring(Tween& tween, double time, double openFor) {
  std::vector<Picture> pictures;
  for (int i = 0; i < (openFor > 0 ? picturesPerBlurredFrame : 1); ++i) {
    pictures.push_back(tween.at(time + openFor * i / picturesPerBlurredFrame));
    if (!pictures.back().failure.empty()) return {pictures.back()};
  }
  return pictures;
}

// A frame holds brightness (Y) for each pixel, then blueness (U) and redness (V) for each square of
// four. With R, G and B from 0 to 1, and L = 0.2126 R + 0.7152 G + 0.0722 B:
//   Y = 16 + 219 L,   U = 128 + 224 (B - L) / 1.8556,   V = 128 + 224 (R - L) / 1.5748.
// The weights below are those, for bytes, times 2¹⁶.
std::uint8_t luma(Pixel p) {
  return static_cast<std::uint8_t>(
      16 + ((11966 * p.red + 40254 * p.green + 4064 * p.blue + (1 << 15)) >> 16));
}

/// `weighted` is summed over four pixels, which makes its scale 2¹⁸.
std::uint8_t chroma(int weighted) {
  return static_cast<std::uint8_t>(128 + ((weighted + (1 << 17)) >> 18));
}

/// Converts a strip of `image`, two rows high, into its places in `frame`.
void convertStrip(const Image& image, int left, int top, int length, std::uint8_t* frame) {
  const std::ptrdiff_t width = image.width;
  const std::ptrdiff_t area = width * image.height;
  const Pixel* upper = image.row(top);
  const Pixel* lower = image.row(top + 1);
  std::uint8_t* y = frame + top * width;
  std::uint8_t* u = frame + area + top * width / 4;
  std::uint8_t* v = u + area / 4;
  for (int x = left; x < left + length; x += 2) {
    const Pixel a = upper[x], b = upper[x + 1], c = lower[x], d = lower[x + 1];
    y[x] = luma(a);
    y[x + 1] = luma(b);
    y[width + x] = luma(c);
    y[width + x + 1] = luma(d);
    const int red = a.red + b.red + c.red + d.red;
    const int green = a.green + b.green + c.green + d.green;
    const int blue = a.blue + b.blue + c.blue + d.blue;
    u[x / 2] = chroma(-6596 * red - 22188 * green + 28784 * blue);
    v[x / 2] = chroma(28784 * red - 26145 * green - 2639 * blue);
  }
}

/// Converts the parts of `image` that differ from `previous`, which `frame` holds unless it is
/// empty.
void updateFrame(const Image& image, const Image& previous, std::vector<std::uint8_t>& frame) {
  constexpr int stripLength = 64;
  frame.resize(image.pixels.size() * 3 / 2);
  for (int y = 0; y < image.height; y += 2) {
    for (int x = 0; x < image.width; x += stripLength) {
      const int length = std::min(stripLength, image.width - x);
      const auto same = [&](int row) {
        const std::size_t size = static_cast<std::size_t>(length) * sizeof(Pixel);
        return std::memcmp(image.row(row) + x, previous.row(row) + x, size) == 0;
      };
      if (!previous.pixels.empty() && same(y) && same(y + 1)) continue;
      convertStrip(image, x, y, length, frame.data());
    }
  }
}

}  // namespace

void drawFrames(Animation& animation, const VideoFormat& format,
                const std::function<void(std::span<const std::uint8_t>)>& write,
                const FrameCounter& onFrame) {
  const auto isEven = [](int length) { return length > 0 && length % 2 == 0; };
  if (!isEven(format.width) || !isEven(format.height) || format.framesPerSecond <= 0) {
    throw std::runtime_error("a video needs an even width and height and a positive frame rate");
  }
  Staging staging = animation.staging();
  staging.speed = format.speed.value_or(staging.speed);
  staging.camera = format.camera.value_or(staging.camera);
  const double start = animation.picture().time;
  const double timePerFrame = staging.speed / format.framesPerSecond;
  int total = countFrames(staging.duration - start, timePerFrame);

  Presentation presentation(staging);
  presentation.showContacts = !format.overlays.empty();
  presentation.wireframe = format.wireframe;
  const glm::ivec2 size(format.width, format.height);
  const std::shared_ptr<void> context = openOffscreenContext();
  Renderer renderer;
  Image image, previous;
  std::vector<std::uint8_t> bytes;
  const auto draw = [&](const std::vector<Picture>& pictures) {
    std::swap(image, previous);
    Exposure exposure;
    for (const Picture& picture : pictures) {
      presentation.camera = picture.camera.value_or(staging.camera);
      renderer.draw(picture, presentation, size).copyTo(image);
      if (pictures.size() > 1) exposure.add(image);
    }
    if (pictures.size() > 1) exposure.develop(image);
    updateFrame(image, previous, bytes);
  };

  // Three stages run at once: one frame is simulated, one drawn, and one encoded.
  Tween tween(animation, format.overlays);
  const double openFor = format.shutter.value_or(staging.shutter) * timePerFrame;
  const auto simulate = [&](int frame) {
    return std::async(std::launch::async, picturesDuring, std::ref(tween),
                      start + frame * timePerFrame, openFor);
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
      const View view(pictures[0].camera.value_or(staging.camera), size);
      draw(worthDrawing(std::move(pictures), view));
    }
    write(bytes);
    if (onFrame) onFrame(frame + 1, total);
  }
}

}  // namespace tumble
