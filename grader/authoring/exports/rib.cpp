#include <fmt/format.h>

#include <algorithm>

#include "grader/authoring/exports/formats.hpp"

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

class RibWriter {
 public:
  RibWriter(const BakedScene& scene, std::ostream& out) : scene_(scene), out_(out) {}

  void write() {
    out_ << "##RenderMan RIB-Structure 1.1\nversion 3.03\n";
    const double rate = scene_.framesPerSecond;
    const long last = std::lround(std::floor(scene_.duration * rate + 1e-6));
    for (long frame = 0; frame <= last; ++frame) {
      times_ = {static_cast<double>(frame) / rate};
      if (scene_.shutter > 0) times_.push_back(times_[0] + scene_.shutter / rate);
      out_ << "FrameBegin " << frame << '\n';
      writeCamera(frame);
      out_ << "WorldBegin\n"
              "LightSource \"ambientlight\" 1 \"intensity\" [0.35]\n"
              "LightSource \"distantlight\" 2 \"intensity\" [0.8] \"from\" [-0.4 0.82 0.42] "
              "\"to\" [0 0 0]\n"
              "Surface \"plastic\" \"Kd\" [1] \"Ks\" [0.2]\n";
      for (const Track& track : scene_.tracks) writeTrack(track);
      for (const Surface& surface : scene_.surfaces) writeSurface(surface);
      out_ << "WorldEnd\nFrameEnd\n";
    }
  }

 private:
  /// RenderMan's camera looks along its +z, and its field of view spans the shorter side.
  void writeCamera(long frame) {
    const Camera& camera = scene_.camera;
    const Eigen::Affine3d cameraFromWorld = Eigen::Scaling(1.0, 1.0, -1.0) *
                                            cameraRotation(camera).conjugate() *
                                            Eigen::Translation3d(-Vec3(camera.position.data()));
    out_ << fmt::format(
        "Display {} \"file\" \"rgb\"\nFormat 1280 720 1\nPixelSamples 4 4\nExposure 1 2.2\n"
        "Shutter {:.9g} {:.9g}\nClipping {:.6g} {:.6g}\nProjection \"perspective\" \"fov\" [{}]\n"
        "ConcatTransform {}\n",
        ribString(fmt::format("{}.{:04}.tif", imageStem(scene_.name), frame)), times_.front(),
        times_.back(), viewingDistance(camera) / 100, viewingDistance(camera) * 100,
        camera.fieldOfView, ribMatrix(cameraFromWorld));
  }

  void beginObject(const std::string& name, const Colour& colour) {
    out_ << fmt::format("AttributeBegin\nAttribute \"identifier\" \"name\" [{}]\nColor [{:.4g}]\n",
                        ribString(name), fmt::join(linearLight(colour), " "));
  }

  /// Writes a request for the moment when the shutter opens and, if that differs, when it closes.
  template <class Request>
  void writeMoving(const Request& requestAt) {
    const std::string opening = requestAt(times_.front());
    const std::string closing = requestAt(times_.back());
    if (opening == closing) {
      out_ << opening;
    } else {
      out_ << fmt::format("MotionBegin [{:.9g}]\n{}{}MotionEnd\n", fmt::join(times_, " "), opening,
                          closing);
    }
  }

  void writeTrack(const Track& track) {
    if (track.shape == Track::Shape::None || track.keys[0].time > times_[0] + 1e-9) return;
    beginObject(track.name, track.colour);
    writeMoving([&](double time) {
      const Keyframe key = track.at(time);
      return "ConcatTransform " + ribMatrix(Eigen::Translation3d(key.position) * key.rotation) +
             '\n';
    });
    const Vec3& half = track.halfSizes;
    if (track.shape == Track::Shape::Sphere) {
      out_ << fmt::format("Sphere {0:.9g} -{0:.9g} {0:.9g} 360\n", half.x());
    } else {
      out_
          << fmt::format("Scale {:.9g} {:.9g} {:.9g}\n", half.x(), half.y(), half.z())
          << "PointsPolygons [4 4 4 4 4 4] [0 4 6 2 1 3 7 5 0 1 5 4 2 6 7 3 0 2 3 1 4 5 7 6] \"P\" "
             "[-1 -1 -1 1 -1 -1 -1 1 -1 1 1 -1 -1 -1 1 1 -1 1 -1 1 1 1 1 1]\n";
    }
    out_ << "AttributeEnd\n";
  }

  void writeSurface(const Surface& surface) {
    std::string sides, corners;
    for (const auto& triangle : surface.triangles) {
      sides += " 3";
      corners += fmt::format(" {}", fmt::join(triangle, " "));
    }
    // A reader counts the points by the highest that a triangle uses.
    std::size_t used = 0;
    for (const auto& triangle : surface.triangles) {
      used = std::max(used, std::ranges::max(triangle) + 1);
    }
    beginObject(surface.name, surface.colour);
    writeMoving([&](double time) {
      std::string points;
      for (std::size_t i = 0; i < used; ++i) {
        const Vec3 point = surface.actors.empty()
                               ? Vec3(Eigen::Vector3f(surface.vertices[i].data()).cast<double>())
                               : scene_.tracks[surface.actors[i]].at(time).position;
        points += fmt::format(" {:.7g} {:.7g} {:.7g}", point.x(), point.y(), point.z());
      }
      return fmt::format("PointsPolygons [{} ] [{} ] \"P\" [{} ]\n", sides, corners, points);
    });
    out_ << "AttributeEnd\n";
  }

  const BakedScene& scene_;
  std::ostream& out_;
  std::vector<double> times_;
};

}  // namespace

void writeRib(const BakedScene& scene, std::ostream& out) {
  RibWriter(scene, out).write();
}

}  // namespace tumble
