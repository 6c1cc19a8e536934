// The little that is worth knowing of C++ source without compiling it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tumble {

/// The source with its comments blanked, and the brackets and semicolons within its literals too.
/// Every line keeps its number.
std::string bareCode(std::string_view source);

/// Where `word` next stands in `code` as a name of its own, or npos.
std::size_t findWord(std::string_view code, std::string_view word, std::size_t from = 0);

struct FunctionText {
  std::string name;
  std::string body;   ///< between its braces, without white space
  std::size_t start;  ///< of that in the source
  std::size_t end;
};

/// Whatever has the form `name(…) {…}` and is not within another such. It need not compile.
std::vector<FunctionText> functionsIn(std::string_view source);

struct LoopText {
  std::size_t firstLine;
  std::size_t lastLine;
  bool overRange;  ///< `for (x : range)`, which ends by itself
};

/// Each loop comes before those within it.
std::vector<LoopText> loopsIn(std::string_view source);

}  // namespace tumble
