#include "grader/engine/findings/finding.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace tumble {

std::string asCode(const std::string& name) {
  return "`" + name + "`";
}

std::string listedAsCode(const std::vector<std::string>& names) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i)
    list += (i == 0 ? "" : i + 1 < names.size() ? ", " : " and ") + asCode(names[i]);
  return list;
}

std::optional<std::string> nameOfNumber(double number, double precision) {
  using std::numbers::pi;
  const std::string sign = number < 0 ? "-" : "";
  const auto is = [&](double value) { return std::abs(std::abs(number) / value - 1) <= precision; };
  constexpr std::pair<double, const char*> named[]{
      {0.5, "½"},     {0.25, "¼"},     {pi / 180, "π/180"}, {180 / pi, "180/π"},        {pi, "π"},
      {2 * pi, "2π"}, {pi / 2, "π/2"}, {1 / pi, "1/π"},     {std::numbers::sqrt2, "√2"}};
  for (int whole = 1; whole <= 12; ++whole) {
    if (is(whole)) return sign + std::to_string(whole);
  }
  for (const auto& [value, name] : named) {
    if (is(value)) return sign + name;
  }
  for (int below = 2; below <= 12; ++below) {
    for (int above = 1; above <= (below <= 5 ? 8 : 1); ++above) {
      if (is(1.0 * above / below)) return fmt::format("{}{}/{}", sign, above, below);
    }
  }
  return {};
}

std::string numberInWords(double number, double precision) {
  const bool isNearOne = std::abs(number - 1) < 0.05;
  if (isNearOne) return fmt::format("{:.4g}", number);
  return nameOfNumber(number, precision).value_or(fmt::format("{:.3g}", number));
}

std::string memberOf(const std::string& name) {
  const std::size_t list = name.rfind("].");
  const std::size_t dot = list != std::string::npos ? list + 1 : name.find('.');
  return dot == std::string::npos ? "" : name.substr(dot + 1);
}

}  // namespace tumble
