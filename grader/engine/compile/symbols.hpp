// What an object file defines and needs, read and changed with binutils. Where objects are not
// ELF, as on macOS, they seem to have no symbols, and are linked as they are.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

#include "grader/engine/worker/limits.hpp"

namespace tumble {

struct Symbols {
  struct Definition {
    bool isWeak;  ///< a hook, an inline function or a template's instance
    std::size_t bytes;
  };
  /// Without the inline variables, which all files have to share.
  std::map<std::string, Definition> defined;
  std::set<std::string> needed;
  std::set<std::string> neededWeakly;  ///< those of them that were declared as hooks are
};

/// The answers are cached under `key`, which must change whenever the file does.
Symbols symbolsOf(const std::filesystem::path& object, const std::string& key,
                  Confinement confinement);

enum class Body {
  Stub,   ///< it can only throw, however that is spelt
  Empty,  ///< it only returns
  Work,
};

/// What the machine code of one of the object's functions does. `symbols` are the object's.
Body bodyOf(const std::filesystem::path& object, const Symbols& symbols, const std::string& symbol,
            Confinement confinement);

/// A copy of an object of the cache, with these symbols given other names.
std::filesystem::path renamed(const std::filesystem::path& object,
                              const std::map<std::string, std::string>& names,
                              Confinement confinement);

/// "tumble::rigid::moment" and "moment", for the symbol of that function.
std::string qualifiedName(const std::string& symbol);
std::string nameInSource(const std::string& symbol);

}  // namespace tumble
