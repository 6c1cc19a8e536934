#include "grader/system/hash.hpp"

#include <sha2.h>

#include <cstdint>

namespace tumble {

std::string hashOf(const std::vector<std::string>& texts) {
  SHA2_CTX context;
  SHA256Init(&context);
  const auto add = [&](const std::string& text) {
    SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(text.data()), text.size());
  };
  for (const std::string& text : texts) {
    add(std::to_string(text.size()) + ":");
    add(text);
  }
  char digits[SHA256_DIGEST_STRING_LENGTH];
  return SHA256End(&context, digits);
}

}  // namespace tumble
