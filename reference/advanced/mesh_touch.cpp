// A convex body against a mesh.
//
// Each triangle near the body gets a plane that parts the two. Taken alone, a triangle of a flat
// floor would turn an edge towards the body, and that would be a bump. So the triangles are taken
// in the order in which the body meets them, and one that lies behind an earlier one's plane gets
// that plane. This needs no knowledge of neighbours, so it also serves where brushes merely abut.
#include "parting.hpp"

namespace tumble::rigid {
namespace {

struct NearTriangle {
  const Triangle* triangle;
  Parting now;
  double turn;  ///< the lower, the sooner it is met
};

/// All that has normal · p ≤ height is out of the body's reach.
struct Shield {
  Vec3 normal;
  double height;
  double time;  ///< the share of its move after which the body is on the plane; 0 if it never is
};

class MeshSearch {
 public:
  void run(const Solid& body, const std::vector<Triangle>& triangles, double margin,
           const Vec3& travel, std::vector<Touch>& touches) {
    const Convex shape(body);
    slop_ = slopFor(body.size);
    firstTravel_ = travel_ = travel;
    room_ = std::max(margin - travel.norm(), 0.0);
    shields_.clear();
    near_.clear();
    for (const Triangle& triangle : triangles) {
      const Parting now = ConvexPair(shape, Convex(triangle)).nearest();
      if (now.clearance <= margin + 2 * slop_) near_.push_back({&triangle, now, now.clearance});
    }
    const auto inTurn = [](const NearTriangle& one, const NearTriangle& other) {
      return std::pair(one.turn, one.now.clearance) < std::pair(other.turn, other.now.clearance);
    };
    const auto rest = std::partition(near_.begin(), near_.end(), [&](const NearTriangle& near) {
      return ConvexPair(shape, Convex(*near.triangle)).isTouching(near.now);
    });
    std::sort(near_.begin(), rest, inTurn);
    for (auto near = near_.begin(); near != rest; ++near) meet(shape, *near, touches);

    // What it touches now has turned its move aside, and the rest are met along that new way.
    const auto end = std::remove_if(rest, near_.end(), [&](const NearTriangle& near) {
      return staysClear(near.now.normal, near.now.clearance - 2 * slop_);
    });
    for (auto near = rest; near != end; ++near) {
      const ConvexPair pair(shape, Convex(*near->triangle));
      near->turn =
          shieldOver(*near->triangle) != nullptr ? 1 : pair.forMove(near->now, travel_).time;
    }
    std::sort(rest, end, inTurn);
    for (auto near = rest; near != end; ++near) meet(shape, *near, touches);
  }

 private:
  /// Whether a plane that far away is out of reach, whichever of the two ways the body goes.
  bool staysClear(const Vec3& normal, double gap) const {
    return gap + std::min({0.0, normal.dot(firstTravel_), normal.dot(travel_)}) > room_;
  }

  bool hides(const Shield& shield, const Vec3& point) const {
    return shield.normal.dot(point) <= shield.height + slop_ / 10;
  }

  const Shield* shieldOver(const Triangle& triangle) const {
    for (const Shield& shield : shields_) {
      if (hides(shield, triangle.a) && hides(shield, triangle.b) && hides(shield, triangle.c))
        return &shield;
    }
    return nullptr;
  }

  void meet(const Convex& shape, const NearTriangle& near, std::vector<Touch>& touches) {
    const Convex triangle(*near.triangle);
    const ConvexPair pair(shape, triangle);
    if (const Shield* shield = shieldOver(*near.triangle))
      return pair.addOverlay(shield->normal, shield->time * travel_, touches);

    const Touch tip = pair.tip(near.now);
    const bool isTipHidden =
        std::any_of(shields_.begin(), shields_.end(),
                    [&](const Shield& shield) { return hides(shield, tip.onB()); });
    Parting parting = pair.forMove(near.now, travel_);
    if (isTipHidden) {
      // It rises from a crease, and what the body will meet is its face.
      Vec3 face = triangle.wayOut({});
      face *= std::copysign(1.0, face.dot(shape.centre() - near.triangle->a));
      const double gap = pair.gapAlong(face);
      const bool isClear = gap > slop_ && gap + face.dot(travel_) >= 0;
      if (isClear || gap >= tip.gap - slop_) {
        parting.normal = face;
      } else if (shape.isBall() && pair.isTouching(near.now)) {
        return;
      }
    }
    const double gap = std::max(pair.gapAlong(parting.normal), 0.0);
    if (!staysClear(parting.normal, gap)) pair.addTouches(parting, travel_, touches);
    shields_.push_back(
        {parting.normal, triangle.reach(parting.normal), parting.time < 1 ? parting.time : 0});
    travel_ -= std::min(0.0, gap + parting.normal.dot(travel_)) * parting.normal;
  }

  double slop_ = 0;
  double room_ = 0;  ///< for what the travel does not foretell
  Vec3 firstTravel_ = Vec3::Zero(), travel_ = Vec3::Zero();
  std::vector<NearTriangle> near_;
  std::vector<Shield> shields_;
};

}  // namespace

double findMeshTouches(const Solid& a, const Mesh& mesh, double margin, const Vec3& travel,
                       std::vector<Touch>& touches) {
  thread_local std::vector<Triangle> triangles;
  thread_local MeshSearch search;
  const Vec3 reach = (a.hasCorners() ? Vec3(a.axes.cwiseAbs() * a.half) : a.half).array() +
                     std::max(margin - travel.norm(), 0.0);
  mesh.findTriangles({a.centre + travel.cwiseMin(0) - reach, a.centre + travel.cwiseMax(0) + reach},
                     triangles);
  const std::size_t first = touches.size();
  search.run(a, triangles, margin, travel, touches);
  thinOut(touches, first, margin);
  return 0;
}

// If the point's foot is outside an edge, the nearest point is on such an edge.
Vec3 nearestOnTriangle(const Vec3& point, const Triangle& triangle) {
  const Vec3 normal = (triangle.b - triangle.a).cross(triangle.c - triangle.a);
  Vec3 nearest = point - normal.dot(point - triangle.a) / normal.squaredNorm() * normal;
  double least = HUGE_VAL;
  const auto tryEdge = [&](const Vec3& from, const Vec3& to) {
    const Vec3 edge = to - from;
    if (edge.cross(point - from).dot(normal) >= 0) return;
    const Vec3 onEdge =
        from + std::clamp(edge.dot(point - from) / edge.squaredNorm(), 0.0, 1.0) * edge;
    if ((onEdge - point).squaredNorm() >= least) return;
    least = (onEdge - point).squaredNorm();
    nearest = onEdge;
  };
  tryEdge(triangle.a, triangle.b);
  tryEdge(triangle.b, triangle.c);
  tryEdge(triangle.c, triangle.a);
  return nearest;
}

}  // namespace tumble::rigid
