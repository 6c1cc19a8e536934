#include "grader/system/hash.hpp"

#include <sha2.h>

#include <cstdint>
#include <fstream>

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

std::string hashOfFile(const std::filesystem::path& file) {
  std::ifstream stream(file, std::ios::binary);
  std::string hash = stream ? "" : file.string();
  for (std::string piece(1 << 16, '\0'); stream;) {
    stream.read(piece.data(), static_cast<std::streamsize>(piece.size()));
    hash = hashOf({hash, piece.substr(0, static_cast<std::size_t>(stream.gcount()))});
  }
  return hash;
}

}  // namespace tumble
