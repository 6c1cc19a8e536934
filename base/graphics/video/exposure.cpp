#include "base/graphics/video/exposure.hpp"

#include <algorithm>
#include <functional>

namespace tumble::graphics {
namespace {

/// About how many pixels the fastest point moves between two pictures.
float pixelsMoved(const Picture& a, const Picture& b, const View& view) {
  float most = 0;
  const auto measure = [&](glm::vec3 from, glm::vec3 to) {
    const glm::vec4 clip = view.clipFromWorld * glm::vec4(from, 1);
    const bool farOutOfSight = std::max(std::abs(clip.x), std::abs(clip.y)) > 1.5F * clip.w;
    if (!farOutOfSight) most = std::max(most, glm::distance(from, to) / view.pixelWidthAt(from));
  };
  const auto measureFigure = [&](const Figure& earlier, const Figure& later) {
    const glm::mat4x3 from = columnsOf(earlier);
    const glm::mat4x3 to = columnsOf(later);
    for (int axis = 0; axis < 3; ++axis) measure(from[3] + from[axis], to[3] + to[axis]);
  };
  for (std::size_t i = 0; i < std::min(a.figures.size(), b.figures.size()); ++i)
    measureFigure(a.figures[i], b.figures[i]);
  for (std::size_t i = 0; i < std::min(a.models.size(), b.models.size()); ++i)
    measureFigure(a.models[i].place, b.models[i].place);
  for (std::size_t i = 0; i < std::min(a.surfaces.size(), b.surfaces.size()); ++i) {
    const auto& from = a.surfaces[i].vertices;
    const auto& to = b.surfaces[i].vertices;
    for (std::size_t k = 0; k < std::min(from.size(), to.size()); ++k) {
      measure(glm::make_vec3(from[k].data()), glm::make_vec3(to[k].data()));
    }
  }
  return most;
}

}  // namespace

std::vector<Picture> worthDrawing(std::vector<Picture> pictures, const View& view) {
  float gap =
      pixelsMoved(pictures.front(), pictures.back(), view) / static_cast<float>(pictures.size());
  std::size_t stride = 1;
  for (; stride < pictures.size() && 2 * gap <= 2; stride *= 2) gap *= 2;
  const double time = pictures.front().time;
  std::vector<Picture> chosen;
  for (std::size_t i = 0; i < pictures.size(); i += stride) {
    chosen.emplace_back(std::move(pictures[i])).time = time;
  }
  return chosen;
}

void Exposure::add(const Image& image) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.pixels.data());
  sums_.resize(image.pixels.size() * sizeof(Pixel));
  ++count_;
  std::transform(sums_.begin(), sums_.end(), bytes, sums_.begin(), std::plus<std::uint16_t>());
}

void Exposure::develop(Image& image) const {
  const unsigned count = count_;
  std::transform(
      sums_.begin(), sums_.end(), reinterpret_cast<std::uint8_t*>(image.pixels.data()),
      [count](unsigned sum) { return static_cast<std::uint8_t>((sum + count / 2) / count); });
}

}  // namespace tumble::graphics
