#include "grader/classroom/desk/team.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/classroom/marking/ruling.hpp"

namespace tumble {

std::vector<std::string> markersIn(const Markbook& book) {
  std::vector<std::string> names{instructorName};
  for (const Decision* member : book.standing(wholeClass, "member")) names.push_back(member->key);
  return names;
}

bool awaitsMarker(const Candidate& one, const std::string& section, const GradedClass& graded,
                  const Markbook& book) {
  const SubmissionStatus status = one.found.status;
  if (status == SubmissionStatus::Unreadable || status == SubmissionStatus::GraderFault)
    return false;
  const auto written = graded.course.overrides.find(one.id());
  if (written != graded.course.overrides.end() &&
      (written->second.score || (section == "report" && written->second.report))) {
    return false;
  }
  return book.inForce(one.id(), "score") == nullptr &&
         !sectionMark(one.id(), section, graded.course, book);
}

std::string ownerOf(const Candidate& one, const std::string& section, const GradedClass& graded,
                    const Markbook& book) {
  const Decision* split = book.inForce(wholeClass, "split", section);
  if (split == nullptr || split->markers.empty()) return {};
  const std::string& owner = split->markers[graded.placeOf(one) % split->markers.size()];
  // The share of someone who has left is anyone's.
  return std::ranges::count(markersIn(book), owner) > 0 ? owner : "";
}

Claims::Claims(fs::path file) : file_(std::move(file)) {
  try {
    if (exists(file_)) nlohmann::json::parse(readFile(file_)).get_to(byMarker_);
  } catch (const nlohmann::json::exception&) {
    // Each marker's next visit to a student makes their claim again.
  }
}

std::string Claims::holderOf(const std::string& id, const std::string& section,
                             const Markbook& book) const {
  for (const auto& [marker, claim] : byMarker_) {
    if (claim.first != id || claim.second != section) continue;
    if (std::ranges::count(markersIn(book), marker) > 0) return marker;
  }
  return {};
}

void Claims::take(const std::string& marker, const std::string& id, const std::string& section,
                  const Markbook& book) {
  const std::string holder = holderOf(id, section, book);
  if (holder == marker) return;
  byMarker_.erase(marker);
  if (holder.empty() && !id.empty()) byMarker_[marker] = {id, section};
  writeFile(file_, nlohmann::json(byMarker_).dump());
}

const Candidate* Claims::takeNext(const std::string& marker, const std::string& section,
                                  const Candidate* after, const GradedClass& graded,
                                  const Markbook& book) {
  const std::size_t count = graded.candidates.size();
  const std::size_t start = after != nullptr ? graded.placeOf(*after) + 1 : 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Candidate& one = graded.candidates[(start + i) % count];
    const auto isOthers = [&](const std::string& name) { return !name.empty() && name != marker; };
    if (!awaitsMarker(one, section, graded, book) || isOthers(holderOf(one.id(), section, book)) ||
        isOthers(ownerOf(one, section, graded, book))) {
      continue;
    }
    take(marker, one.id(), section, book);
    return &one;
  }
  take(marker, "", section, book);
  return nullptr;
}

}  // namespace tumble
