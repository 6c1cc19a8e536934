#include "base/physics/stash.hpp"

#include <gtest/gtest.h>

namespace tumble {
namespace {

TEST(Stash, AValueKeepsItsAddressAndACopyIsItsOwn) {
  Stash stash;
  EXPECT_EQ(stash.find<int>(), nullptr);
  int& count = stash.get<int>();
  EXPECT_EQ(count, 0);
  stash.get<double>() = 2;
  stash.get<bool>() = true;
  stash.get<char>() = 'c';
  count = 7;
  EXPECT_EQ(stash.find<int>(), &count);

  Stash copy = stash;
  copy.get<int>() = 8;
  EXPECT_EQ(count, 7);
  EXPECT_TRUE(copy.get<bool>());
  stash.clear();
  EXPECT_EQ(stash.find<double>(), nullptr);
}

}  // namespace
}  // namespace tumble
