#include "grader/system/object_format.hpp"

#include <gmock/gmock.h>

namespace tumble {
namespace {

/// The symbol in a line of `objdump --syms`, in words.
std::string symbolRead(const std::string& target, const std::string& line) {
  const std::optional<ListedSymbol> symbol = objectFormatOf(target).symbolIn(line);
  if (!symbol) return "none";
  return symbol->name + (symbol->isNeeded ? " needed" : "") + (symbol->isWeak ? " weak" : "") +
         (symbol->isConstant ? " constant" : "");
}

TEST(ObjectFormats, LinuxListsSizesAndPlainNames) {
  const auto read = [](const std::string& line) { return symbolRead("aarch64-linux-gnu", line); };
  const std::string hook = "0000000000000000  w    F .text._Z1fv\t000000000000001c .hidden _Z1fv";
  EXPECT_EQ(read(hook), "_Z1fv weak constant");
  EXPECT_EQ(objectFormatOf("x86_64-pc-linux-gnu").symbolIn(hook).value_or(ListedSymbol()).bytes,
            28U);
  EXPECT_EQ(read("0000000000000000         *UND*\t0000000000000000 sin"), "sin needed");
  EXPECT_EQ(read("0000000000000000 g     O .bss.n\t0000000000000004 .hidden n"), "n");
  EXPECT_EQ(read("0000000000000000 l     F .text\t0000000000000004 _ZL1gv"), "none");
  EXPECT_EQ(read("0000000000000008       O *COM*\t0000000000000008 .hidden flag"), "flag weak");
  EXPECT_EQ(read("SYMBOL TABLE:"), "none");
}

TEST(ObjectFormats, MacOsPutsAnUnderscoreBeforeEachName) {
  const auto read = [](const std::string& line) {
    return symbolRead("arm64-apple-darwin24", line);
  };
  EXPECT_EQ(read("0000000000000000  w    F __TEXT,__text .hidden __Z1fv"), "_Z1fv weak constant");
  EXPECT_EQ(read("0000000000000000         *UND* _sin"), "sin needed");
  EXPECT_EQ(read("0000000000000040 g     O __DATA,__common .hidden _n"), "n");
  EXPECT_EQ(read("0000000000000000 l     F __TEXT,__text ltmp0"), "none");
}

}  // namespace
}  // namespace tumble
