// An island is a group of bodies that constraints connect. A fixed body connects nothing.
#pragma once

#include "constraint.hpp"

namespace tumble::rigid {

struct Island {
  std::vector<std::size_t> bodies;  ///< in an order that keeps neighbours close together
  std::vector<int> firstNeighbour;  ///< for each place in that order, the least place that it meets
  Constraints constraints;

  double length = 0;        ///< how many bodies lie on the way from one end to the other
  double height = 0;        ///< the same from a fixed body to the furthest; 0 if it touches none
  double squaredWidth = 0;  ///< the mean of (place − firstNeighbour)²
  double mass = 0, lightest = INFINITY, heaviest = 0;
  double speed = 0;  ///< of its fastest body
  bool jointed = false;
};

struct Islands {
  std::vector<Island> all;
  std::vector<int> places;  ///< of each body in its island; −1 if it is in none
};

Islands findIslands(const Movers& movers, const Constraints& constraints);

}  // namespace tumble::rigid
