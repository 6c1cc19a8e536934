// Drawing for debugging. Call these from any hook: what a step draws shows in the window or video
// frame that follows it. They cost next to nothing when no picture is wanted.
#pragma once

#include <string>

#include "base/physics/math.hpp"

namespace tumble::draw {

// Each step starts in world space, drawing in solid orange.

void colour(double red, double green, double blue);  ///< each from 0 to 1
void wireframe(bool on);

/// `push` saves the transform, colour and wireframe setting, and `pop` brings them back.
void push();
void pop();

/// To draw in a body's space: `translate(body.position); rotate(body.rotation);`.
void translate(const Vec3& offset);
void rotate(const Quat& rotation);
void scale(const Vec3& factors);

void point(const Vec3& at);
void line(const Vec3& from, const Vec3& to);
void arrow(const Vec3& from, const Vec3& vector);
void axes(double length = 1);  ///< x red, y green, z blue
void triangle(const Vec3& a, const Vec3& b, const Vec3& c);
void quad(const Vec3& a, const Vec3& b, const Vec3& c, const Vec3& d);
void box(const Vec3& centre, const Vec3& halfSizes);
void sphere(const Vec3& centre, double radius);
void text(const Vec3& at, const std::string& words);

}  // namespace tumble::draw
