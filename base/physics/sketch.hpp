// Collects the calls of draw.hpp into a list of figures. For the framework, not for solutions.
#pragma once

#include <cstddef>
#include <vector>

#include "base/physics/math.hpp"
#include "base/picture/picture.hpp"

namespace tumble {

/// A sketch keeps this many figures, and this many bytes of each text; the rest is dropped.
constexpr std::size_t maxSketchFigures = 10000;
constexpr std::size_t maxSketchText = 200;

/// Starts an empty sketch. Drawing calls outside a sketch do nothing.
void beginSketch();
std::vector<Figure> endSketch();

/// A figure whose own x, y and z axes are the columns of `axes`, in world space.
Figure placeFigure(Figure::Kind kind, const Mat3& axes, const Vec3& origin, const Colour& colour);

}  // namespace tumble
