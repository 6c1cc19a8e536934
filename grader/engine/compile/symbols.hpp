// What an object file defines and needs, read and changed with objdump and objcopy.
#pragma once

#include <map>

#include "grader/engine/worker/workshop.hpp"
#include "grader/system/object_format.hpp"

namespace tumble {

enum class Body {
  Stub,   ///< it can only throw, however that is spelt
  Empty,  ///< it only returns
  Work,
};

struct CompiledFile {
  std::string file;
  Confinement confinement = Confinement::Off;  ///< of the tools that read it
  fs::path object{};                           ///< empty if it does not compile
  std::string error{};
  std::vector<std::string> notes{};  ///< on what was put right
  const ObjectFormat* format = &nativeObjectFormat();

  struct Definition {
    bool isWeak;  ///< a hook, an inline function or a template's instance
    std::size_t bytes;
  };
  /// Without the inline variables, which all files have to share.
  std::map<std::string, Definition> defined{};
  std::map<std::string, bool> needed{};  ///< and whether each was declared weak, as hooks are

  /// Fills in those two. They are cached under `key`, which must change whenever the object does.
  void readSymbols(const std::string& key);

  /// What the machine code of one of its functions does.
  Body bodyOf(const std::string& symbol) const;
  bool isStub(const std::string& symbol) const { return bodyOf(symbol) == Body::Stub; }

  /// A copy of the object, with these symbols given other names.
  fs::path renamed(const std::map<std::string, std::string>& names) const;
};

/// Runs one of an object format's tools, and gives what it prints.
std::string runObjectTool(const Workshop& workshop, std::vector<std::string> words);

/// "tumble::rigid::moment" and "moment", for the symbol of that function.
std::string qualifiedName(const std::string& symbol);
std::string nameInSource(const std::string& symbol);

}  // namespace tumble
