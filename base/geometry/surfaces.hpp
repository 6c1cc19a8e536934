// Turns geometry into surfaces for the picture.
#pragma once

#include "base/geometry/triangle_mesh.hpp"
#include "base/picture/picture.hpp"

namespace tumble {

Surface smoothSurface(const TriangleMesh& mesh);

/// Triangles are shaded as one only where the cosine between their normals is above `smoothAbove`.
/// By default every facet shows, as a body feels it.
Surface facetedSurface(const TriangleMesh& mesh, double smoothAbove = 0.9999);

/// Along y, about the origin.
Surface capsuleSurface(double radius, double halfLength);

}  // namespace tumble
