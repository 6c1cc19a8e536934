#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grader/authoring/exports/bake.hpp"

namespace tumble {
namespace {

/// Any byte that is not printable ASCII is written in octal: to a reader, bytes from 128 up can be
/// binary requests.
std::string ribString(const std::string& text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') literal += '\\';
    const bool plain = c >= ' ' && c <= '~';
    literal += plain ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

/// Renderers expand signs such as # and % in an image's name, and run one that starts with |.
std::string imageStem(std::string name) {
  const auto isSign = [](char c) { return c >= 0 && std::isalnum(c) == 0 && c != '-'; };
  std::replace_if(name.begin(), name.end(), isSign, '_');
  return name;
}

/// RenderMan's points are rows, so its matrices are written column by column.
std::string ribMatrix(const Eigen::Affine3d& transform) {
  return fmt::format("[{:.9g}]", fmt::join(transform.data(), transform.data() + 16, " "));
}

struct Shutter {
  double opens, closes;
};

/// RenderMan's camera looks along its +z, and its field of view spans the shorter side.
std::string ribCamera(const BakedScene& scene, long frame, Shutter shutter) {
  const Eigen::Affine3d cameraFromWorld = Eigen::Scaling(1.0, 1.0, -1.0) *
                                          scene.camera.rotation.conjugate() *
                                          Eigen::Translation3d(-scene.camera.position);
  return fmt::format(
      "Display {} \"file\" \"rgb\"\nFormat 1280 720 1\nPixelSamples 4 4\nExposure 1 2.2\n"
      "Shutter {:.9g} {:.9g}\nClipping {:.6g} {:.6g}\nProjection \"perspective\" \"fov\" [{}]\n"
      "ConcatTransform {}\n",
      ribString(fmt::format("{}.{:04}.tif", imageStem(scene.name), frame)), shutter.opens,
      shutter.closes, scene.viewingDistance / 100, scene.viewingDistance * 100, scene.fieldOfView,
      ribMatrix(cameraFromWorld));
}

std::string ribObject(const std::string& name, const Colour& colour, const std::string& requests) {
  return fmt::format(
      "AttributeBegin\nAttribute \"identifier\" \"name\" [{}]\nColor [{:.4g}]\n{}AttributeEnd\n",
      ribString(name), fmt::join(linearLight(colour), " "), requests);
}

/// A request for the moment when the shutter opens and, if that differs, when it closes.
std::string ribMotion(Shutter shutter, const std::function<std::string(double time)>& requestAt) {
  std::string opening = requestAt(shutter.opens);
  const std::string closing = requestAt(shutter.closes);
  if (opening == closing) return opening;
  return fmt::format("MotionBegin [{:.9g} {:.9g}]\n{}{}MotionEnd\n", shutter.opens, shutter.closes,
                     opening, closing);
}

/// `placeOf` gives each vertex of a surface that moves.
std::string ribPolygons(const Surface& surface,
                        const std::function<Vec3(std::size_t)>& placeOf = {}) {
  std::string sides, corners, points;
  std::size_t used = 0;  // a reader counts the points by the highest that a triangle uses
  for (const auto& triangle : surface.triangles) {
    sides += " 3";
    corners += fmt::format(" {}", fmt::join(triangle, " "));
    used = std::max(used, std::ranges::max(triangle) + 1);
  }
  for (std::size_t i = 0; i < used; ++i) {
    const Vec3 point = surface.actors.empty()
                           ? Vec3(Eigen::Vector3f(surface.vertices[i].data()).cast<double>())
                           : placeOf(i);
    points += fmt::format(" {:.7g} {:.7g} {:.7g}", point.x(), point.y(), point.z());
  }
  return fmt::format("PointsPolygons [{} ] [{} ] \"P\" [{} ]\n", sides, corners, points);
}

std::string ribTrack(const Track& track, Shutter shutter) {
  if (!track.hasShape || track.keys[0].time > shutter.opens + 1e-9) return {};
  std::string requests = ribMotion(shutter, [&](double time) {
    const Keyframe key = track.at(time);
    return "ConcatTransform " + ribMatrix(Eigen::Translation3d(key.position) * key.rotation) + '\n';
  });
  const Vec3& half = track.halfSizes;
  if (track.model) {
    requests += ribPolygons(*track.model);
  } else if (track.isBox) {
    requests +=
        fmt::format("Scale {:.9g} {:.9g} {:.9g}\n", half.x(), half.y(), half.z()) +
        "PointsPolygons [4 4 4 4 4 4] [0 4 6 2 1 3 7 5 0 1 5 4 2 6 7 3 0 2 3 1 4 5 7 6] \"P\" "
        "[-1 -1 -1 1 -1 -1 -1 1 -1 1 1 -1 -1 -1 1 1 -1 1 -1 1 1 1 1 1]\n";
  } else {
    requests += fmt::format("Sphere {0:.9g} -{0:.9g} {0:.9g} 360\n", half.x());
  }
  return ribObject(track.name, track.colour, requests);
}

std::string ribSurface(const BakedScene& scene, const Surface& surface, Shutter shutter) {
  const auto polygonsAt = [&](double time) {
    return ribPolygons(
        surface, [&](std::size_t i) { return scene.tracks[surface.actors[i]].at(time).position; });
  };
  return ribObject(surface.name, surface.colour,
                   surface.actors.empty() ? polygonsAt(0) : ribMotion(shutter, polygonsAt));
}

}  // namespace

void writeRib(const BakedScene& scene, std::ostream& out) {
  out << "##RenderMan RIB-Structure 1.1\nversion 3.03\n";
  const double rate = scene.framesPerSecond;
  const long last = std::lround(std::floor(scene.duration * rate + 1e-6));
  for (long frame = 0; frame <= last; ++frame) {
    const double opens = static_cast<double>(frame) / rate;
    const Shutter shutter{opens, opens + scene.shutter / rate};
    out << "FrameBegin " << frame << '\n' << ribCamera(scene, frame, shutter);
    out << "WorldBegin\n"
           "LightSource \"ambientlight\" 1 \"intensity\" [0.35]\n"
           "LightSource \"distantlight\" 2 \"intensity\" [0.8] \"from\" [-0.4 0.82 0.42] "
           "\"to\" [0 0 0]\n"
           "Surface \"plastic\" \"Kd\" [1] \"Ks\" [0.2]\n";
    for (const Track& track : scene.tracks) out << ribTrack(track, shutter);
    for (const Surface& surface : scene.surfaces) out << ribSurface(scene, surface, shutter);
    out << "WorldEnd\nFrameEnd\n";
  }
}

}  // namespace tumble
