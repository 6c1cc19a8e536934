#include "grader/engine/compile/toolchain.hpp"
