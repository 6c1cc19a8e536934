#include "base/graphics/passes/model_pass.hpp"

#include <algorithm>

namespace tumble::graphics {
namespace {

/// Endless ground is drawn as far as this many triangles or tiles reach, all around the eye.
constexpr float mostGroundTriangles = 1.5e6F;
constexpr float mostGroundTiles = 1e5F;

struct ModelVertex {
  glm::vec4 position, normal;
  glm::vec4 inside;  ///< barycentric, but never zero at an edge that gets no ink
};

/// An edge that only one triangle has is a rim or a crease, and is inked.
std::vector<ModelVertex> verticesOfModel(const Surface& shape) {
  const auto at = [&](std::size_t i) { return glm::make_vec3(shape.vertices[i].data()); };
  std::vector<glm::vec3> normals(shape.vertices.size(), glm::vec3(0));
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  for (const auto& corners : shape.triangles) {
    const glm::vec3 area =
        glm::cross(at(corners[1]) - at(corners[0]), at(corners[2]) - at(corners[0]));
    for (std::size_t i = 0; i < 3; ++i) {
      normals[corners[i]] += area;
      edges.emplace_back(std::minmax(corners[i], corners[(i + 1) % 3]));
    }
  }
  std::sort(edges.begin(), edges.end());
  std::vector<ModelVertex> vertices;
  for (const auto& corners : shape.triangles) {
    glm::vec4 lift(0);
    for (std::size_t i = 0; i < 3; ++i) {
      const std::pair<std::size_t, std::size_t> opposite =
          std::minmax(corners[(i + 1) % 3], corners[(i + 2) % 3]);
      const auto [first, last] = std::equal_range(edges.begin(), edges.end(), opposite);
      lift[static_cast<int>(i)] = last - first > 1 ? 100 : 0;
    }
    for (int i = 0; const std::size_t corner : corners) {
      const glm::vec3 normal = normals[corner] / (glm::length(normals[corner]) + 1e-30F);
      vertices.push_back({{at(corner), 1}, {normal, 0}, lift});
      vertices.back().inside[i++] += 1;
    }
  }
  return vertices;
}

bool ballIsInView(glm::vec3 centre, float radius, const View& view) {
  const glm::mat4 rows = glm::transpose(view.clipFromWorld);
  return std::ranges::all_of(std::array{rows[0], -rows[0], rows[1], -rows[1]}, [&](glm::vec4 row) {
    const glm::vec4 side = rows[3] + row;
    return glm::dot(side, glm::vec4(centre, 1)) > -radius * glm::length(glm::vec3(side));
  });
}

}  // namespace

ModelPass::Batch::Batch(const Surface& shape) {
  const std::vector<ModelVertex> all = verticesOfModel(shape);
  fillBuffer(vertices, all, GL_STATIC_DRAW);
  count = static_cast<int>(all.size());
  for (const ModelVertex& vertex : all) {
    low = glm::min(low, glm::vec3(vertex.position));
    high = glm::max(high, glm::vec3(vertex.position));
  }
}

void ModelPass::arrange(const std::vector<Model>& models, const View& view) {
  std::erase_if(batches_, [](const auto& batch) { return batch.first.use_count() == 1; });
  for (auto& [shape, batch] : batches_) batch.copies.clear();
  order_.clear();
  for (const Model& model : models) {
    if (model.shape->triangles.empty()) continue;
    Batch& batch = batches_.try_emplace(model.shape, *model.shape).first->second;
    if (batch.copies.empty()) order_.push_back(&batch);
    batch.castsShadow = model.castsShadow;
    const glm::vec3 colour = glm::make_vec3(model.place.colour.data());
    const bool isEndless = model.period[0] > 0;
    // The rim of a tile is no edge of the ground.
    const Solid copy{glm::mat4(columnsOf(model.place)),
                     {colour, model.place.style == Figure::Style::Patterned ? 1 : 0},
                     glm::vec4(isEndless ? 1 : 0.62F)};
    isEndless ? addTiles(model, copy, view, batch) : batch.copies.push_back(copy);
  }
}

void ModelPass::addTiles(const Model& model, Solid tile, const View& view, Batch& batch) {
  const glm::vec2 period = glm::make_vec2(model.period.data());
  const float tiles =
      std::clamp(3 * mostGroundTriangles / static_cast<float>(batch.count), 9.0F, mostGroundTiles);
  batch.horizon = std::min(9 * view.sceneScale, std::sqrt(tiles * period.x * period.y) / 2);
  const glm::vec3 middle = (batch.low + batch.high) / 2.0F;
  const float radius = glm::distance(middle, batch.high);
  const glm::vec2 nearest =
      glm::round(glm::vec2(view.eye.x - middle.x, view.eye.z - middle.z) / period);
  const glm::ivec2 reach(glm::min(glm::ceil(batch.horizon / period), 1000.0F));
  for (int j = -reach.y; j <= reach.y; ++j) {
    for (int i = -reach.x; i <= reach.x; ++i) {
      const glm::vec2 shift = (nearest + glm::vec2(i, j)) * period;
      tile.worldFromFigure[3] = {shift.x, 0, shift.y, 1};
      const glm::vec3 centre = middle + glm::vec3(tile.worldFromFigure[3]);
      if (glm::distance(centre, view.eye) < batch.horizon + radius &&
          ballIsInView(centre, radius, view))
        batch.copies.push_back(tile);
    }
  }
}

void ModelPass::drawFromSun(const View& view) const {
  for (const Batch* batch : order_) {
    if (!batch->castsShadow) continue;
    depthFromSun_.use(view);
    drawCopies(batch->copies, batch->count, &batch->vertices);
  }
}

void ModelPass::draw(const View& view, bool wireframe, float tileSize) const {
  glPolygonMode(GL_FRONT_AND_BACK, wireframe ? GL_LINE : GL_FILL);
  for (const Batch* batch : order_) {
    surface_.use(view);
    surface_.set("horizon", batch->horizon);
    surface_.set("tileSize", tileSize);
    drawCopies(batch->copies, batch->count, &batch->vertices);
  }
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

std::vector<glm::vec3> ModelPass::shadowCorners() const {
  std::vector<glm::vec3> corners;
  for (const Batch* batch : order_) {
    if (!batch->castsShadow) continue;
    for (const Solid& copy : batch->copies) {
      for (int i = 0; i < 8; ++i) {
        const glm::vec3 corner = glm::mix(batch->low, batch->high, glm::bvec3(i & 1, i & 2, i & 4));
        corners.emplace_back(copy.worldFromFigure * glm::vec4(corner, 1));
      }
    }
  }
  return corners;
}

}  // namespace tumble::graphics
