// The tree that finds the few triangles of a mesh that are near a particle.
#pragma once

#include "base/geometry/triangle_tree.hpp"
#include "base/particles/obstacles.hpp"

namespace tumble::particles {

using tumble::TriangleTree;

}  // namespace tumble::particles
