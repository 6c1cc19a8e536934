// Projected Gauss-Seidel: each constraint in turn gets the impulse that it alone needs.
#pragma once

#include "constraint.hpp"

namespace tumble::rigid {

/// Gives about the most by which a constraint was out, in m/s.
double sweep(Movers& movers, const Constraints& constraints);

/// The same measure, with nothing changed.
double worstError(const Movers& movers, const Constraints& constraints);

}  // namespace tumble::rigid
