#include "base/graphics/window/panels.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace tumble::graphics {
namespace {

constexpr ImGuiWindowFlags fixedPanel = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                        ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings;

void wrappedText(const std::string& text) {
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(text.c_str());
  ImGui::PopTextWrapPos();
}

void keyButton(const char* label, unsigned key, const char* tip, Wishes& wishes, float width = 0) {
  if (ImGui::Button(label, {width, 0})) wishes.keys.push_back(key);
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", tip);
}

template <std::size_t count>
void stateRow(const char* name, const std::array<double, count>& numbers) {
  ImGui::TextDisabled("%s", name);
  for (std::size_t i = 0; i < count; ++i) {
    ImGui::SameLine(40 + 270.0F * static_cast<float>(i) / count);
    const double number = std::abs(numbers[i]) < 1e-12 ? 0 : numbers[i];
    ImGui::Text(count == 4 ? "%.4f" : "%.4g", number);
  }
}

void showState(const Actor* actor) {
  if (actor == nullptr) return ImGui::TextDisabled("Click a body to see its state.");
  wrappedText(actor->name +
              (actor->mass > 0 ? fmt::format(", {:.4g} kg", actor->mass) : ", fixed"));
  stateRow("x", actor->position);
  stateRow("q", actor->rotation);
  stateRow("v", actor->velocity);
  stateRow("ω", actor->angularVelocity);
}

/// The gauge over the whole run, with a mark at the present. A click goes to that time.
void showGauge(const Timeline& timeline, std::size_t index, Wishes& wishes) {
  const Gauge& gauge = timeline.now().gauges[index];
  ImGui::TextDisabled("%s", gauge.name.c_str());
  const std::string reading = fmt::format("{:.6g} {}", gauge.value, gauge.unit);
  const float left = ImGui::GetContentRegionMax().x - ImGui::CalcTextSize(reading.c_str()).x;
  if (left > ImGui::GetItemRectSize().x + 20) ImGui::SameLine();
  ImGui::SetCursorPosX(left);
  ImGui::TextUnformatted(reading.c_str());

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, 46);
  const double duration = std::max(timeline.staging().duration, 1e-9);
  ImGui::InvisibleButton(gauge.name.c_str(), size);
  if (ImGui::IsItemActive()) wishes.time = duration * (ImGui::GetMousePos().x - corner.x) / size.x;

  std::vector<glm::dvec2> points;
  for (const auto& [step, moment] : timeline.moments()) {
    if (index >= moment.gauges.size() || !std::isfinite(moment.gauges[index].value)) continue;
    points.emplace_back(moment.picture.time, moment.gauges[index].value);
  }
  if (points.empty()) return;
  const auto [low, high] = std::ranges::minmax(points, {}, [](glm::dvec2 p) { return p.y; });
  // Rounding alone should look flat.
  const double range = std::max({high.y - low.y, 1e-6 * std::abs(high.y), 1e-12});
  const auto place = [&, middle = (low.y + high.y) / 2](glm::dvec2 p) {
    return ImVec2(corner.x + size.x * static_cast<float>(p.x / duration),
                  corner.y + size.y * static_cast<float>(0.5 - 0.85 * (p.y - middle) / range));
  };
  std::vector<ImVec2> curve(points.size());
  std::ranges::transform(points, curve.begin(), place);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, IM_COL32(16, 21, 32, 255), 4);
  list.AddPolyline(curve.data(), static_cast<int>(curve.size()), IM_COL32(110, 175, 255, 255), 0,
                   1.5F);
  const float now = place({timeline.picture().time, 0}).x;
  list.AddLine({now, corner.y}, {now, corner.y + size.y}, IM_COL32(250, 194, 64, 255));
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("from %.6g to %.6g", low.y, high.y);
}

void showSwitches(const Timeline& timeline, bool hasGhost, Choices& choices) {
  int count = 0;
  const auto inTwoColumns = [&](const std::string& label, bool& on) {
    if (count++ % 2 == 1) ImGui::SameLine(160);
    ImGui::Checkbox(label.c_str(), &on);
  };
  for (const std::string& name : timeline.overlayNames()) {
    bool on = choices.overlays.erase(name) > 0;
    inTwoColumns(name, on);
    if (on) choices.overlays.insert(name);
  }
  inTwoColumns("wireframe", choices.wireframe);
  inTwoColumns("pause at a jump", choices.pauseAtJump);
  if (hasGhost) inTwoColumns("expected motion", choices.ghost);
  ImGui::SetNextItemWidth(-50);
  ImGui::SliderFloat("pace", &choices.pace, 0.01F, 4, "×%.2f",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_NoInput);
}

}  // namespace

void showTimeBar(const Timeline& timeline, bool running, Wishes& wishes) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({0, window.y - timeBarHeight});
  ImGui::SetNextWindowSize({window.x - sidePanelWidth, timeBarHeight});
  ImGui::Begin("time", nullptr, fixedPanel | ImGuiWindowFlags_NoScrollbar);
  keyButton("Reset", 'r', "r: go to the start, and forget your pushes", wishes, 56);
  ImGui::SameLine();
  keyButton("←", ',', "left arrow: one step back", wishes, 28);
  ImGui::SameLine();
  keyButton(running ? "Pause###play" : "Play###play", ' ', "space", wishes, 56);
  ImGui::SameLine();
  keyButton("→", '.', "right arrow: one step on", wishes, 28);
  ImGui::SameLine();

  const Staging staging = timeline.staging();
  double time = timeline.picture().time;
  const double start = 0;
  const std::string label = fmt::format("%.4f s, step {}", std::lround(time / staging.dt));
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, &start, &staging.duration,
                          label.c_str(), ImGuiSliderFlags_NoInput)) {
    wishes.time = time;
  }
  ImGui::End();
}

void showSidePanel(const Timeline& timeline, bool hasGhost, Choices& choices, Wishes& wishes) {
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({window.x - sidePanelWidth, 0});
  ImGui::SetNextWindowSize({sidePanelWidth, window.y});
  ImGui::Begin("side", nullptr, fixedPanel);
  showSwitches(timeline, hasGhost, choices);
  keyButton("Record a video", 'v', "v: the whole run, as you see it now", wishes);
  ImGui::Separator();
  for (std::size_t i = 0; i < timeline.now().gauges.size(); ++i) showGauge(timeline, i, wishes);
  ImGui::Separator();
  showState(timeline.now().find(choices.selected));
  ImGui::Separator();
  ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
  wrappedText(
      "Drag a body to push it. Drag elsewhere, or with Ctrl, to orbit; right-drag to pan; scroll "
      "to zoom. Saving your code, the scene or its script reloads it.\n"
      "Space pauses, the arrow keys step, r resets, c shows contacts, w wireframes, v records, and "
      "q quits.");
  ImGui::PopStyleColor();
  ImGui::End();
}

void showNotice(const std::string& text, bool isError, bool atTop) {
  if (text.empty()) return;
  const ImVec2 window = ImGui::GetIO().DisplaySize;
  const float width = std::max(window.x - sidePanelWidth - 24, 100.0F);
  constexpr float belowClock = 104;
  ImGui::SetNextWindowPos({12, atTop ? belowClock : window.y - timeBarHeight - 12},
                          ImGuiCond_Always, {0, atTop ? 0.0F : 1.0F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(window.y / 4, 60.0F)});
  ImGui::PushStyleColor(ImGuiCol_WindowBg, isError ? ImVec4(0.5F, 0.07F, 0.1F, 0.94F)
                                                   : ImVec4(0.1F, 0.13F, 0.19F, 0.85F));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 8);
  ImGui::Begin("notice", nullptr, fixedPanel | ImGuiWindowFlags_AlwaysAutoResize);
  wrappedText(text);
  ImGui::End();
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
}

}  // namespace tumble::graphics
