// Pictures at any time, between steps too, so that a video's frame rate owes nothing to dt.
#pragma once

#include "base/picture/animation.hpp"

namespace tumble::graphics {

/// The picture `share` of the way from one step to the next. Solids keep their shape as they turn.
Picture blend(const Picture& earlier, const Picture& later, float share);

class Tween {
 public:
  /// The figures of `overlays` are added to each picture's contacts.
  Tween(Animation& animation, std::vector<std::string> overlays)
      : animation_(animation), overlays_(std::move(overlays)) {}

  /// The times must not go back.
  Picture at(double time);

 private:
  struct Key {
    long step = -1;
    Picture picture;
    std::size_t actors = 0;
  };

  Key keyAt(long step);

  Animation& animation_;
  std::vector<std::string> overlays_;
  double dt_ = animation_.staging().dt;
  Key earlier_, later_;
};

}  // namespace tumble::graphics
