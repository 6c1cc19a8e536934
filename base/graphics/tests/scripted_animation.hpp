// Animations whose figures follow a formula, for testing and timing the graphics without physics.
#pragma once

#include <cmath>
#include <cstring>
#include <functional>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "base/picture/animation.hpp"

namespace tumble::graphics {

class ScriptedAnimation : public Animation {
 public:
  using Script = std::function<Picture(double time)>;

  ScriptedAnimation(const Staging& staging, Script script)
      : staging_(staging), script_(std::move(script)), picture_(script_(0)) {}

  Staging staging() const override { return staging_; }
  void reset() override { picture_ = script_(0); }
  const Picture& picture() const override { return picture_; }

  void advanceTo(double time) override {
    if (!picture_.failure.empty()) return;
    const double nearestStep = std::round(time / staging_.dt) * staging_.dt;
    picture_ = script_(nearestStep);
    picture_.time = nearestStep;
  }

 private:
  Staging staging_;
  Script script_;
  Picture picture_;
};

/// A patterned figure, scaled by `size`, turned by `angle` about `axis`, and moved to `origin`.
inline Figure placed(Figure::Kind kind, glm::vec3 origin, glm::vec3 size, Colour colour,
                     float angle = 0, glm::vec3 axis = {0, 1, 0}) {
  const glm::mat4x3 transform(
      glm::scale(glm::rotate(glm::translate(glm::mat4(1), origin), angle, axis), size));
  Figure figure{kind, Figure::Style::Patterned, {}, colour, {}};
  std::memcpy(figure.worldFromFigure.data(), glm::value_ptr(transform),
              sizeof figure.worldFromFigure);
  return figure;
}

/// An upright sheet of 24 by 24 cells, with a wave running along it.
inline Surface wavySheet(double time) {
  constexpr std::size_t side = 25;
  Surface sheet{{}, {}, {0.88F, 0.29F, 0.24F}};
  for (std::size_t i = 0; i < side * side; ++i) {
    const glm::vec2 at = glm::vec2(glm::uvec2(i % side, i / side)) / 24.0F;
    const float wave = 0.15F * at.x * std::sin(9 * at.x + 3 * at.y - 6 * static_cast<float>(time));
    sheet.vertices.push_back({1.2F * at.x - 0.2F, 0.6F + 0.8F * at.y, 0.2F + wave});
    if (i % side == 0 || i < side) continue;
    sheet.triangles.push_back({i - side - 1, i - side, i});
    sheet.triangles.push_back({i - side - 1, i, i - 1});
  }
  return sheet;
}

inline Figure tiledFloor() {
  return placed(Figure::Kind::Plane, glm::vec3(0), glm::vec3(1), {0.8F, 0.8F, 0.8F});
}

}  // namespace tumble::graphics
