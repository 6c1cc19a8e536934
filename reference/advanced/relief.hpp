// Overlaps are undone by moving the bodies, not by giving them speed, which they would keep.
#pragma once

#include "contacts.hpp"
#include "solver.hpp"

namespace tumble::rigid {

/// Call it after a drift of `h`, with the movers of that drift and `all` its constraints, contacts
/// first. It leaves neither fit for further use. `share` is the part of a step that the drift was.
void relieveOverlaps(World& world, Movers& movers, ContactSet& contacts, const Constraints& all,
                     Solver& solver, double h, double share);

}  // namespace tumble::rigid
