// The figures and surfaces that pictures of scenes are made of. For the framework, not for
// solutions.
#pragma once

#include "base/physics/sketch.hpp"
#include "base/picture/actor.hpp"

namespace tumble {

Figure actorFigure(const Actor& actor);
Figure ballFigure(const Vec3& centre, double radius, const Colour& colour);
Figure lineFigure(const Vec3& from, const Vec3& to, const Colour& colour);
Figure arrowFigure(const Vec3& from, const Vec3& vector, const Colour& colour);
/// A tiled plane; `normal` has unit length.
Figure planeFigure(const Vec3& point, const Vec3& normal, const Colour& colour);

/// Adds a vertex to a surface, and gives its index.
std::size_t addVertex(Surface& surface, const Vec3& at);
/// Adds a round rod, open at its ends, to a surface.
void addRod(Surface& surface, const Vec3& from, const Vec3& to, double radius);

}  // namespace tumble
