#include "base/physics/draw.hpp"

#include <utility>

#include "base/physics/sketch.hpp"

namespace tumble {
namespace {

struct Pen {
  Mat3 axes = Mat3::Identity();
  Vec3 origin = Vec3::Zero();
  Colour colour{1.0F, 0.55F, 0.1F};
  bool wireframe = false;
};

struct Sketch {
  bool open = false;
  Pen pen;
  std::vector<Pen> savedPens;
  std::vector<Figure> figures;
};

Sketch sketch;

void addFigure(Figure::Kind kind, const Mat3& axes, const Vec3& origin,
               const std::string& words = {}) {
  if (!sketch.open || sketch.figures.size() >= maxSketchFigures) return;
  const Pen& pen = sketch.pen;
  Figure figure = placeFigure(kind, pen.axes * axes, pen.origin + pen.axes * origin, pen.colour);
  if (pen.wireframe) figure.style = Figure::Style::Wireframe;
  figure.text = words.substr(0, maxSketchText);
  sketch.figures.push_back(std::move(figure));
}

Mat3 spanning(const Vec3& x, const Vec3& y = Vec3::Zero()) {
  Mat3 axes;
  axes << x, y, x.cross(y);
  return axes;
}

}  // namespace

void beginSketch() {
  sketch = {};
  sketch.open = true;
}

std::vector<Figure> endSketch() {
  return std::exchange(sketch, {}).figures;
}

Figure placeFigure(Figure::Kind kind, const Mat3& axes, const Vec3& origin, const Colour& colour) {
  Figure figure;
  figure.kind = kind;
  figure.colour = colour;
  Eigen::Map<Eigen::Matrix<float, 3, 4>> columns(figure.worldFromFigure.data());
  columns << axes.cast<float>(), origin.cast<float>();
  return figure;
}

namespace draw {

void colour(double red, double green, double blue) {
  sketch.pen.colour = {static_cast<float>(red), static_cast<float>(green),
                       static_cast<float>(blue)};
}

void wireframe(bool on) {
  sketch.pen.wireframe = on;
}

void push() {
  if (sketch.open) sketch.savedPens.push_back(sketch.pen);
}

void pop() {
  if (sketch.savedPens.empty()) return;
  sketch.pen = sketch.savedPens.back();
  sketch.savedPens.pop_back();
}

void translate(const Vec3& offset) {
  sketch.pen.origin += sketch.pen.axes * offset;
}

void rotate(const Quat& rotation) {
  sketch.pen.axes *= rotation.toRotationMatrix();
}

void scale(const Vec3& factors) {
  sketch.pen.axes *= Mat3(factors.asDiagonal());
}

void point(const Vec3& at) {
  addFigure(Figure::Kind::Point, Mat3::Identity(), at);
}

void line(const Vec3& from, const Vec3& to) {
  addFigure(Figure::Kind::Line, spanning(to - from), from);
}

void arrow(const Vec3& from, const Vec3& vector) {
  addFigure(Figure::Kind::Arrow, spanning(vector), from);
}

void axes(double length) {
  push();
  for (int i = 0; i < 3; ++i) {
    const Vec3 axis = Vec3::Unit(i);
    colour(axis.x(), axis.y(), axis.z());
    arrow(Vec3::Zero(), length * axis);
  }
  pop();
}

void triangle(const Vec3& a, const Vec3& b, const Vec3& c) {
  addFigure(Figure::Kind::Triangle, spanning(b - a, c - a), a);
}

void quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d) {
  triangle(a, b, c);
  triangle(a, c, d);
}

void box(const Vec3& centre, const Vec3& halfSizes) {
  addFigure(Figure::Kind::Box, halfSizes.asDiagonal(), centre);
}

void sphere(const Vec3& centre, double radius) {
  addFigure(Figure::Kind::Sphere, radius * Mat3::Identity(), centre);
}

void text(const Vec3& at, const std::string& words) {
  addFigure(Figure::Kind::Text, Mat3::Identity(), at, words);
}

}  // namespace draw
}  // namespace tumble
