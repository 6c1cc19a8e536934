// How the types that all assignments share travel in a Packet.
#pragma once

#include "base/link/packet.hpp"
#include "base/physics/math.hpp"
#include "base/picture/picture.hpp"

/// Lists the members of `it`, a `Type`, that travel. Use it in namespace tumble.
#define TUMBLE_FIELDS(Type, ...)                                                               \
  template <>                                                                                  \
  struct Fields<Type> {                                                                        \
    static constexpr const char* names = #__VA_ARGS__;                                         \
    static void visit(std::type_identity_t<Type>& it, const auto& each) { each(__VA_ARGS__); } \
  }

namespace tumble {

TUMBLE_FIELDS(Quat, it.coeffs());
TUMBLE_FIELDS(Figure, it.kind, it.style, it.worldFromFigure, it.colour, it.text);

}  // namespace tumble
