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

inline Figure tiledFloor() {
  return placed(Figure::Kind::Plane, glm::vec3(0), glm::vec3(1), {0.8F, 0.8F, 0.8F});
}

}  // namespace tumble::graphics
