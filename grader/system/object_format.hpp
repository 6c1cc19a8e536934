// What differs between Linux's ELF and macOS's Mach-O in building, reading and loading a library.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tumble {

struct ListedSymbol {
  std::string name;       ///< without the format's prefix
  bool isNeeded = false;  ///< and not defined here
  bool isWeak = false;
  bool isConstant = false;  ///< code, or data that cannot change
  std::size_t bytes = 0;    ///< 0 if the format does not tell
};

struct ObjectFormat {
  using Words = std::vector<std::string>;

  /// For the compiler: makes an index that is out of range fail in the standard library.
  std::string libraryAssertions;

  // For the linker, through the compiler.
  Words libraryFlags;   ///< a loadable library, without the code that nothing calls
  Words lldFlags;       ///< to add if ld.lld is installed
  Words completeFlags;  ///< refuse a symbol that nothing defines
  Words beforeArchive;  ///< link all of the archive that follows
  Words afterArchive;
  std::string aliasFlag;  ///< followed by NAME=TARGET; empty if that cannot replace a definition

  // Tools, and the options that they start with.
  std::string symbolPrefix;  ///< of each name, as the tools spell it
  std::string objdump;
  std::string disassembleOption;  ///< followed by one symbol
  Words objcopy;
  std::string addr2line;
  /// Gathers the debug information in LIBRARY.dSYM. Empty if the linker puts it in the library.
  std::string dsymutil;

  /// Reads a line of `objdump --syms`, if it is of a symbol that other files can see.
  std::optional<ListedSymbol> (*symbolIn)(const std::string& line);

  /// Where clang may keep AddressSanitizer's library. @ stands for the processor.
  Words sanitizerLibraries;
  std::string preloadVariable;
};

/// `target` is what a compiler answers to -dumpmachine.
const ObjectFormat& objectFormatOf(const std::string& target);

/// That of the libraries which this machine can load.
const ObjectFormat& nativeObjectFormat();

}  // namespace tumble
