#include "grader/engine/compile/symbols.hpp"

#include <cxxabi.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "grader/engine/compile/build_cache.hpp"
#include "grader/system/hash.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

std::string runBinutil(const Workshop& workshop, std::vector<std::string> words) {
  const std::optional<fs::path> program = findProgram(words.front());
  if (!program) throw std::runtime_error(words.front() + " is missing: install binutils");
  words.front() = *program;
  const Finished result = workshop.runToVerdict(words);
  if (result.exitCode == 0) return result.output;
  throw std::runtime_error(words.front() + " failed: " + shortened(result.output, 400));
}

/// From objdump's "ADDRESS FLAGS SECTION\tSIZE [VISIBILITY] NAME" to "KIND SIZE NAME", for each
/// symbol that other files can see. The kinds are nm's: T and W defined, U and w needed.
std::string condensed(const std::string& listing) {
  constexpr std::size_t flagCount = 7;
  std::string text;
  for (const std::string& line : split(listing, '\n')) {
    const std::size_t flags = line.find(' ') + 1;
    const std::size_t tab = line.find('\t');
    if (tab == std::string::npos || flags + flagCount >= tab || line[flags] == 'l') continue;
    const std::string section = line.substr(flags + flagCount + 1, tab - flags - flagCount - 1);
    const bool isWeak = line[flags + 1] == 'w';
    const bool isConstant = section.starts_with(".text") || section.starts_with(".rodata") ||
                            section.starts_with(".data.rel.ro");
    const bool isNeeded = section == "*UND*";
    if (isWeak && !isNeeded && !isConstant) continue;
    text += fmt::format("{} {} {}\n", isNeeded ? "Uw"[isWeak] : "TW"[isWeak],
                        std::strtoul(line.c_str() + tab, nullptr, 16),
                        line.substr(line.rfind(' ') + 1));
  }
  return text;
}

/// An instruction is listed as "ADDRESS:\tMNEMONIC OPERANDS". These are x86-64's and ARM64's.
Body bodyIn(const std::string& listing) {
  bool returns = false;
  bool computes = false;
  for (const std::string& line : split(listing, '\n')) {
    if (!line.starts_with(' ') || !contains(line, ":\t")) continue;
    const std::string instruction = line.substr(line.find('\t') + 1);
    const auto is = [&](const char* mnemonic) { return instruction.starts_with(mnemonic); };
    returns |= is("ret");
    computes |= !is("ret") && !is("nop") && !is("endbr") && !is("bti");
  }
  const bool throws = contains(listing, "__cxa_throw") || contains(listing, "notAttempted");
  return throws && !returns ? Body::Stub : computes ? Body::Work : Body::Empty;
}

}  // namespace

void CompiledFile::readSymbols(const std::string& key) {
#ifdef __APPLE__
  return;
#endif
  const fs::path listing = cachedFile(key + ".symbols", [&] {
    const Workshop workshop(confinement);
    return condensed(runBinutil(workshop, {"objdump", "--syms", workshop.lend(object)}));
  });
  for (const std::string& line : split(readFile(listing), '\n')) {
    const std::vector<std::string> words = split(line, ' ');
    if (words.size() != 3) continue;
    if (line[0] == 'w' || line[0] == 'U') {
      needed[words[2]] |= line[0] == 'w';
    } else {
      defined[words[2]] = {line[0] == 'W', std::stoul(words[1])};
    }
  }
}

Body CompiledFile::bodyOf(const std::string& symbol) const {
  constexpr std::size_t longestEmptyFunction = 16;
  const bool isShort = defined.at(symbol).bytes <= longestEmptyFunction;
  if (!isShort && !needed.contains("__cxa_throw")) return Body::Work;
  const fs::path verdict = cachedFile(hashOf({object.filename(), symbol}) + ".body", [&] {
    const Workshop workshop(confinement);
    const Body body = bodyIn(runBinutil(workshop, {"objdump", "--disassemble=" + symbol, "--reloc",
                                                   "--no-show-raw-insn", workshop.lend(object)}));
    return std::to_string(static_cast<int>(body));
  });
  return static_cast<Body>(std::stoi(readFile(verdict)));
}

fs::path CompiledFile::renamed(const std::map<std::string, std::string>& names) const {
  if (names.empty()) return object;
  std::string list;
  for (const auto& [before, after] : names) list += fmt::format("{} {}\n", before, after);
  return cached(hashOf({object.filename(), list}) + ".o", [&](const fs::path& copy) {
    const Workshop workshop(confinement);
    workshop.write("names", list);
    // Of the groups of sections that have one name, a linker would keep only the first.
    runBinutil(workshop, {"objcopy", "--remove-section=.group", "--redefine-syms=names",
                          workshop.lend(object), "copy"});
    workshop.take("copy", copy);
  });
}

std::string qualifiedName(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  const std::string name = demangled && symbol.starts_with("_Z") ? demangled.get() : symbol;
  return name.substr(0, name.find_first_of("([<"));
}

std::string nameInSource(const std::string& symbol) {
  const std::string name = qualifiedName(symbol);
  return shortened(name.substr(name.rfind(':') + 1), 80);
}

}  // namespace tumble
