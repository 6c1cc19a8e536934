#include "grader/system/hash.hpp"

#include <sha2.h>

#include <cstdint>

namespace tumble {

std::string hashOf(const std::vector<std::string>& texts) {
  SHA2_CTX context;
  SHA256Init(&context);
  for (const std::string& text : texts) {
    for (const std::string& piece : {std::to_string(text.size()) + ":", text}) {
      SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(piece.data()), piece.size());
    }
  }
  char digits[SHA256_DIGEST_STRING_LENGTH];
  return SHA256End(&context, digits);
}

}  // namespace tumble
