// A figure's root has no parent to take its rotation from. It turns as the figure does on average.
#pragma once

#include <span>

#include "base/ragdoll/ball.hpp"

namespace tumble::ragdoll {
inline namespace framework {

/// The rigid turn, about their centre of mass, that best explains the balls' moves since `before`.
Quat meanTurn(std::span<const Ball> figure, std::span<const Vec3> before);

/// Turns the balls' positions about their centre of mass, and the first one's rotation with them.
void turnFigure(std::span<Ball> figure, const Quat& turn);

}  // namespace framework
}  // namespace tumble::ragdoll
