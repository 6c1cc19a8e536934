#include "base/geometry/ground_files.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <sstream>

#include "base/input/csv_table.hpp"
#include "base/input/encoding.hpp"
#include "base/input/input_error.hpp"

namespace tumble {
namespace {

using LineWords = std::vector<std::string>;

/// A line of a file, without its comment.
struct TextLine {
  const std::string& file;
  std::size_t number;
  std::string text;

  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError("{}:{}: {}", file, number, cause);
  }

  /// The start of a word, with nothing in it that could upset a terminal.
  static std::string quoted(const std::string& word) {
    std::string start = word.substr(0, 30);
    for (char& letter : start) letter = letter < ' ' || letter > '~' ? '?' : letter;
    return "'" + start + "'";
  }

  double numberIn(std::string word) const {
    constexpr std::string_view typesetMinus = "−";
    if (word.starts_with(typesetMinus)) word.replace(0, typesetMinus.size(), "-");
    char* end = nullptr;
    const double value = std::strtod(word.c_str(), &end);
    if (word.empty() || end != word.c_str() + word.size()) fail(quoted(word) + " is not a number");
    if (!(std::abs(value) <= 1e9)) fail(quoted(word) + " is not a number from -1e9 to 1e9");
    return value;
  }
};

/// The lines that are not blank. They may end in LF, CR LF or CR. `comment` starts a comment.
std::vector<TextLine> groundLinesOf(const std::string& bytes, const std::string& file,
                                    const char* comment) {
  const std::string text = inUtf8(bytes);
  std::vector<TextLine> lines;
  for (std::size_t start = 0, number = 1; start < text.size(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    std::string line = text.substr(start, end - start);
    line.resize(std::min((line + " ").find(comment), line.size()));
    if (line.find_first_not_of(" \t") != std::string::npos) lines.push_back({file, number, line});
    start = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
  }
  return lines;
}

LineWords wordsOfLine(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

/// A corner is "vertex/texture/normal". Vertices count from 1, or backwards from the latest.
std::size_t cornerIn(const std::string& word, const TextLine& line, std::size_t vertices) {
  const double index = line.numberIn(word.substr(0, word.find('/')));
  const auto count = static_cast<double>(vertices);
  if (index == 0 || index != std::floor(index) || std::abs(index) > count) {
    line.fail(fmt::format("there is no vertex {}: {} come before this face, counted from 1", index,
                          vertices));
  }
  return static_cast<std::size_t>(index > 0 ? index - 1 : count + index);
}

/// Cuts off ears, which are corners that bulge and hold no other, so a face need not be convex.
/// `work` counts the corners that are tried, so that no file can take long.
void addFace(std::vector<std::size_t> ring, const TextLine& line, TriangleMesh& mesh,
             std::size_t& work) {
  if (ring.size() < 3 || ring.size() > 1000) line.fail("a face needs from 3 to 1000 corners");
  const auto at = [&](std::size_t k) -> const Vec3& {
    return mesh.vertices[ring[k % ring.size()]];
  };
  Vec3 normal = Vec3::Zero();
  for (std::size_t k = 1; k < ring.size(); ++k) normal += (at(k) - at(0)).cross(at(k + 1) - at(0));
  const auto turn = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
    return (b - a).cross(c - a).dot(normal);
  };
  const auto isEar = [&](std::size_t k) {
    if ((work += ring.size()) > 50'000'000)
      line.fail("too many faces have very many corners; export the mesh as triangles");
    const Vec3 &a = at(k), &b = at(k + 1), &c = at(k + 2);
    return turn(a, b, c) >= 0 && std::none_of(ring.begin(), ring.end(), [&](std::size_t other) {
             const Vec3& p = mesh.vertices[other];
             return turn(a, b, p) > 0 && turn(b, c, p) > 0 && turn(c, a, p) >= 0 && p != a &&
                    p != c;
           });
  };
  while (ring.size() >= 3) {
    std::size_t k = 0;
    while (ring.size() > 3 && !isEar(k)) {
      if (++k == ring.size()) line.fail("this face crosses itself");
    }
    const std::size_t tip = (k + 1) % ring.size();
    mesh.triangles.push_back({ring[k], ring[tip], ring[(k + 2) % ring.size()]});
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(tip));
  }
}

/// Cells are parted by semicolons or tabs, and may then have decimal commas; or by commas; or by
/// spaces. Empty cells at the end, as spreadsheets write them, do not count.
LineWords heightCellsOf(std::string text) {
  text.erase(text.find_last_not_of(" \t") + 1);
  const auto has = [&](const char* part) { return text.find(part) != std::string::npos; };
  const char separator = has(";") ? ';' : has("\t") && !has(",\t") ? '\t' : ',';
  if (separator == ',' && !has(",")) return wordsOfLine(text);
  if (separator != '\t') std::ranges::replace(text, '\t', ' ');
  if (separator != ',') std::ranges::replace(text, ',', '.');
  std::vector<CsvRow> rows = splitCsv(text, separator).rows;
  // A spreadsheet that took the whole line for one cell has put it in quotation marks.
  if (rows.empty() || rows[0].cells.size() == 1) {
    std::ranges::replace(text, '"', ' ');
    rows = splitCsv(text, separator).rows;
  }
  LineWords cells = rows.empty() ? LineWords() : rows[0].cells;
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

TriangleMesh readObj(const std::string& text, const std::string& name, bool withFaces) {
  // These say nothing about the shape of the faces.
  const std::set<std::string> skipped{"vt", "vn", "vp", "g",      "o",
                                      "s",  "l",  "p",  "mtllib", "usemtl"};
  TriangleMesh mesh;
  std::size_t lastLine = 1;
  std::size_t work = 0;
  for (const TextLine& line : groundLinesOf(text, name, "#")) {
    lastLine = line.number;
    const LineWords words = wordsOfLine(line.text);
    if (words.empty() || skipped.contains(words[0])) continue;
    if (words[0] == "v") {
      if (words.size() < 4) line.fail("a vertex needs three numbers: x, y and z");
      // A weight or a colour may follow.
      std::vector<double> numbers;
      for (std::size_t i = 1; i < words.size(); ++i) numbers.push_back(line.numberIn(words[i]));
      mesh.vertices.emplace_back(numbers.data());
    } else if (words[0] == "f") {
      std::vector<std::size_t> ring;
      for (std::size_t i = 1; i < words.size(); ++i) {
        ring.push_back(cornerIn(words[i], line, mesh.vertices.size()));
      }
      if (withFaces) addFace(ring, line, mesh, work);
    } else {
      line.fail(TextLine::quoted(words[0]) + " starts no line of a polygon mesh; 'v' and 'f' do");
    }
  }
  if (withFaces && mesh.triangles.empty())
    TextLine{name, lastLine, {}}.fail("the file ends, and has no face");
  return mesh;
}

}  // namespace

TriangleMesh parseObj(const std::string& text, const std::string& name) {
  return readObj(text, name, true);
}

std::vector<Vec3> parseObjVertices(const std::string& text, const std::string& name) {
  return readObj(text, name, false).vertices;
}

HeightTable parseHeightTable(const std::string& text, const std::string& name) {
  HeightTable terrain;
  std::size_t lastLine = 1;
  // Without the space, a spreadsheet's #N/A would hide the rest of its row.
  for (const TextLine& line : groundLinesOf(text, name, "# ")) {
    lastLine = line.number;
    const LineWords cells = heightCellsOf(line.text);
    if (cells.empty()) continue;
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty()) line.fail(fmt::format("column {} is empty", i + 1));
      terrain.heights.push_back(line.numberIn(cells[i]));
    }
    if (terrain.rows++ == 0) terrain.columns = cells.size();
    if (terrain.columns < 2) line.fail("a row needs at least two heights");
    if (cells.size() != terrain.columns) {
      line.fail(fmt::format("this row has {} heights, but the first has {}", cells.size(),
                            terrain.columns));
    }
  }
  if (terrain.rows < 2) TextLine{name, lastLine, {}}.fail("the file ends before its second row");
  return terrain;
}

}  // namespace tumble
