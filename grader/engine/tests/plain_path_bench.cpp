#include "grader/engine/tests/plain_path_bench.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

#include "base/graphics/gl/canvas.hpp"
#include "base/graphics/gl/context.hpp"
#include "base/graphics/passes/program.hpp"

namespace tumble::graphics {
namespace {

const glm::ivec2 plainSize(1280, 720);

/// A mesh with a shadow map.
constexpr Shader meshShader{"mesh", R"glsl(
VARYING vec3 point;
VARYING vec3 normal;

#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertexNormal;
uniform mat4 worldFromFigure;

void main() {
  point = (worldFromFigure * vec4(vertex, 1.0)).xyz;
  normal = mat3(worldFromFigure) * vertexNormal;
  gl_Position = clipFromWorld * vec4(point, 1.0);
}
#elif defined(DEPTH_ONLY)
void main() {}
#else
uniform mat4 shadowFromWorld;
uniform sampler2DShadow shadowMap;
uniform vec3 colour;

void main() {
  vec3 unit = normalize(normal);
  float lit = texture(shadowMap, (shadowFromWorld * vec4(point + 0.01 * unit, 1.0)).xyz);
  fragment = vec4(colour * lighting(unit, normalize(eye - point), lit), 1.0);
}
#endif
)glsl"};

struct MeshVertex {
  glm::vec3 position, normal;
};

/// Two triangles for each cell of a grid on the unit square.
template <class Patch>
void addPatch(int cells, const Patch& vertexAt, std::vector<MeshVertex>& mesh) {
  for (int cell = 0; cell < cells * cells; ++cell) {
    for (const int corner : {0, 1, 2, 2, 1, 3}) {
      const glm::ivec2 node(cell % cells + corner % 2, cell / cells + corner / 2);
      mesh.push_back(vertexAt(glm::vec2(node) / static_cast<float>(cells)));
    }
  }
}

std::vector<MeshVertex> meshOf(Figure::Kind kind) {
  std::vector<MeshVertex> mesh;
  const auto onSphere = [](glm::vec2 at) {
    const glm::vec2 angles = at * glm::pi<float>() * glm::vec2(2, 1);
    const glm::vec3 point(std::cos(angles.x) * std::sin(angles.y), std::cos(angles.y),
                          std::sin(angles.x) * std::sin(angles.y));
    return MeshVertex{point, point};
  };
  const auto onPlane = [](glm::vec2 at) {
    return MeshVertex{{100 * at.y - 50, 0, 100 * at.x - 50}, {0, 1, 0}};
  };
  if (kind == Figure::Kind::Sphere) addPatch(24, onSphere, mesh);
  if (kind == Figure::Kind::Plane) addPatch(1, onPlane, mesh);
  for (int face = 0; kind == Figure::Kind::Box && face < 6; ++face) {
    const glm::mat3 unit(1);
    const glm::vec3 normal = (face < 3 ? 1.0F : -1.0F) * unit[face % 3];
    const glm::vec3 u = unit[(face + 1) % 3];
    const auto onFace = [&](glm::vec2 at) {
      return MeshVertex{normal + (2 * at.x - 1) * u + (2 * at.y - 1) * glm::cross(normal, u),
                        normal};
    };
    addPatch(1, onFace, mesh);
  }
  return mesh;
}

/// Its OpenGL objects go with the context.
class PlainRenderer {
 public:
  PlainRenderer() {
    std::vector<MeshVertex> all;
    for (const auto kind : {Figure::Kind::Sphere, Figure::Kind::Box, Figure::Kind::Plane}) {
      const std::vector<MeshVertex> mesh = meshOf(kind);
      ranges_[kind] = {all.size(), mesh.size()};
      all.insert(all.end(), mesh.begin(), mesh.end());
    }
    GLuint id = 0;
    glGenVertexArrays(1, &id);
    glBindVertexArray(id);
    glGenBuffers(1, &id);
    glBindBuffer(GL_ARRAY_BUFFER, id);
    glBufferData(GL_ARRAY_BUFFER, std::ssize(all) * GLsizeiptr{sizeof(MeshVertex)}, all.data(),
                 GL_STATIC_DRAW);
    for (const GLuint i : {0U, 1U}) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
      const auto* offset = reinterpret_cast<const void*>(i * sizeof(glm::vec3));
      glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(MeshVertex), offset);
      glEnableVertexAttribArray(i);
    }
    glGenFramebuffers(1, &multisampled_);
    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    glEnable(GL_CULL_FACE);
    setPass(Depth::TestAndWrite, Blend::Replace);
  }

  void draw(const Picture& picture, const View& view, Image& image) {
    const glm::mat4 shadowFromWorld = view.shadowFromWorld;
    shadowMap_.select();
    glClear(GL_DEPTH_BUFFER_BIT);
    depthOnly_.use(view);
    depthOnly_.set(
        "clipFromWorld",
        glm::scale(glm::translate(glm::mat4(1), glm::vec3(-1)), glm::vec3(2)) * shadowFromWorld);
    drawFigures(picture, depthOnly_, /*withPlanes=*/false);

    glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
    glViewport(0, 0, plainSize.x, plainSize.y);
    glClearColor(0.8F, 0.86F, 0.93F, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    shadowMap_.depth().bind(shadowMapUnit);
    lit_.use(view);
    drawFigures(picture, lit_, /*withPlanes=*/true);

    resolved_.select();
    glBlitFramebuffer(0, 0, plainSize.x, plainSize.y, 0, 0, plainSize.x, plainSize.y,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    resolved_.copyTo(image);
  }

 private:
  static void attach(GLenum role, GLenum storage) {
    GLuint id = 0;
    glGenRenderbuffers(1, &id);
    glBindRenderbuffer(GL_RENDERBUFFER, id);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, 4, storage, plainSize.x, plainSize.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, role, GL_RENDERBUFFER, id);
  }

  void drawFigures(const Picture& picture, const Program& program, bool withPlanes) const {
    for (const Figure& figure : picture.figures) {
      if (!ranges_.contains(figure.kind)) continue;
      if (figure.kind == Figure::Kind::Plane && !withPlanes) continue;
      program.set("worldFromFigure", glm::mat4(glm::make_mat4x3(figure.worldFromFigure.data())));
      program.set("colour", glm::make_vec3(figure.colour.data()));
      glDrawArrays(GL_TRIANGLES, ranges_.at(figure.kind).x, ranges_.at(figure.kind).y);
    }
  }

  std::shared_ptr<void> context_ = openOffscreenContext();
  Program lit_{meshShader};
  Program depthOnly_{{meshShader}, "DEPTH_ONLY"};
  Canvas shadowMap_{glm::ivec2(shadowMapTexels), /*onlyDepth=*/true};
  Canvas resolved_{plainSize};
  GLuint multisampled_ = 0;
  std::map<Figure::Kind, glm::ivec2> ranges_;  ///< the first vertex, and the count
};

}  // namespace

void recordPlainly(Animation& animation, const std::string& file) {
  // The name goes through the environment, so that the shell takes it as text.
  setenv("TUMBLE_PLAIN_VIDEO", file.c_str(), 1);
  FILE* encoder = popen(
      "ffmpeg -v error -y -f rawvideo -pixel_format rgba -video_size 1280x720 -framerate 30 -i - "
      "-vf vflip -c:v libx264 -preset veryfast -crf 20 -pix_fmt yuv420p "
      "\"file:$TUMBLE_PLAIN_VIDEO\"",
      "w");
  if (encoder == nullptr) throw std::runtime_error("cannot run ffmpeg");
  const Staging staging = animation.staging();
  PlainRenderer renderer;
  Image image;
  for (long frame = 0; frame < std::lround(30 * staging.duration); ++frame) {
    animation.advanceTo(static_cast<double>(frame) / 30);
    renderer.draw(animation.picture(), View(staging.camera, plainSize), image);
    std::fwrite(image.pixels.data(), sizeof(Pixel), image.pixels.size(), encoder);
  }
  if (pclose(encoder) != 0) throw std::runtime_error("ffmpeg could not write " + file);
}

}  // namespace tumble::graphics
