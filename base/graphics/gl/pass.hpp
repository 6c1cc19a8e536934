// How what is drawn next combines with what is already there.
#pragma once

#include <epoxy/gl.h>

namespace tumble::graphics {

enum class Depth { Ignore, Test, TestAndWrite, Overwrite };
enum class Blend { Replace, Over, Darkest, Erase };

inline void setPass(Depth depth, Blend blend) {
  (depth == Depth::Ignore ? glDisable : glEnable)(GL_DEPTH_TEST);
  glDepthFunc(depth == Depth::Overwrite ? GL_ALWAYS : GL_LEQUAL);
  glDepthMask(depth == Depth::Test ? GL_FALSE : GL_TRUE);
  (blend == Blend::Replace ? glDisable : glEnable)(GL_BLEND);
  glBlendEquation(blend == Blend::Darkest ? GL_MIN : GL_FUNC_ADD);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  if (blend == Blend::Erase) glBlendFunc(GL_ZERO, GL_ZERO);
}

}  // namespace tumble::graphics
