// What the checks may ask of a solution besides its hooks.
#pragma once

#include "base/link/service.hpp"
#include "base/particles/world.hpp"

namespace tumble::particles {
inline namespace framework {

/// That of the scene which was loaded last.
World& loadedWorld();

/// Calls `relax` on a world of just these. Gives the number of times that it called `keepOut`.
TUMBLE_REQUEST std::size_t relaxAlone(std::vector<Particle>& particles,
                                      const std::vector<Link>& links, std::size_t sweeps);

}  // namespace framework
}  // namespace tumble::particles
