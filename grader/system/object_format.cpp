#include "grader/system/object_format.hpp"

#include <cstdlib>

#include "grader/system/host.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

/// In both formats a line starts with an address of 16 digits, seven flags and a section, and ends
/// with the name.
constexpr std::size_t flagsColumn = 17;
constexpr std::size_t sectionColumn = flagsColumn + 8;

std::optional<ListedSymbol> visibleSymbolIn(const std::string& line) {
  if (line.size() <= sectionColumn || line.find_first_not_of("0123456789abcdef") != 16 ||
      line[flagsColumn] == 'l') {
    return {};
  }
  const std::string section = line.substr(sectionColumn);
  // The linker merges common symbols, such as a sanitizer's, as it does weak ones.
  return ListedSymbol{.name = line.substr(line.rfind(' ') + 1),
                      .isNeeded = section.starts_with("*UND*"),
                      .isWeak = line[flagsColumn + 1] == 'w' || section.starts_with("*COM*")};
}

/// The section is followed by a tab and the size.
std::optional<ListedSymbol> elfSymbolIn(const std::string& line) {
  std::optional<ListedSymbol> symbol = visibleSymbolIn(line);
  if (!symbol || !contains(line, "\t")) return {};
  const std::string section = line.substr(sectionColumn);
  symbol->isConstant = section.starts_with(".text") || section.starts_with(".rodata") ||
                       section.starts_with(".data.rel.ro");
  symbol->bytes = std::strtoul(line.c_str() + line.find('\t'), nullptr, 16);
  return symbol;
}

std::optional<ListedSymbol> machOSymbolIn(const std::string& line) {
  std::optional<ListedSymbol> symbol = visibleSymbolIn(line);
  if (!symbol || !symbol->name.starts_with('_')) return {};
  symbol->name.erase(0, 1);
  const std::string section = line.substr(sectionColumn);
  symbol->isConstant = section.starts_with("__TEXT,") || section.starts_with("__DATA,__const");
  return symbol;
}

const ObjectFormat& elf() {
  static const ObjectFormat format{
      .libraryAssertions = "-D_GLIBCXX_ASSERTIONS",
      .libraryFlags = {"-shared", "-pthread", "-Wl,--gc-sections"},
      // With a thread for each core of a large machine, lld passes the limit on address space.
      .lldFlags = {"-fuse-ld=lld", "-Wl,--threads=1"},
      .completeFlags = {"-Wl,--no-undefined"},
      .beforeArchive = {"-Wl,--whole-archive"},
      .afterArchive = {"-Wl,--no-whole-archive"},
      .aliasFlag = "-Wl,--defsym=",
      .symbolPrefix = "",
      .objdump = "objdump",
      .disassembleOption = "--disassemble=",
      // Of the groups of sections that have one name, a linker would keep only the first.
      .objcopy = {"objcopy", "--remove-section=.group"},
      .addr2line = "addr2line",
      .dsymutil = "",
      .symbolIn = elfSymbolIn,
      .sanitizerLibraries = {"libclang_rt.asan-@.so", "libclang_rt.asan.so"},
      .preloadVariable = "LD_PRELOAD"};
  return format;
}

/// Apple's linker refuses an undefined symbol unasked. Its -alias adds a definition, and does not
/// replace a weak one. Xcode has no objcopy, so the tools are LLVM's.
const ObjectFormat& machO() {
  static const ObjectFormat format{
      .libraryAssertions = "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
      .libraryFlags = {"-dynamiclib", "-Wl,-dead_strip"},
      .lldFlags = {},
      .completeFlags = {},
      // Of two weak definitions the first counts, and clang would move a bare -force_load forward.
      .beforeArchive = {"-Wl,-force_load"},
      .afterArchive = {},
      .aliasFlag = "",
      .symbolPrefix = "_",
      .objdump = "llvm-objdump",
      .disassembleOption = "--disassemble-symbols=",
      .objcopy = {"llvm-objcopy"},
      .addr2line = "llvm-addr2line",
      .dsymutil = "dsymutil",
      .symbolIn = machOSymbolIn,
      .sanitizerLibraries = {"lib/darwin/libclang_rt.asan_osx_dynamic.dylib"},
      .preloadVariable = "DYLD_INSERT_LIBRARIES"};
  return format;
}

}  // namespace

const ObjectFormat& objectFormatOf(const std::string& target) {
  return contains(target, "-apple-") ? machO() : elf();
}

const ObjectFormat& nativeObjectFormat() {
  return thisHost() == Host::MacOs ? machO() : elf();
}

}  // namespace tumble
