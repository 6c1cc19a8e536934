#include "grader/classroom/platforms/class_list.hpp"

#include <algorithm>

#include "base/input/input_error.hpp"
#include "grader/classroom/platforms/grade_sheet.hpp"
#include "grader/system/text.hpp"

namespace tumble {
namespace {

using Headings = std::vector<std::string>;

/// The first that a list has is its id.
const Headings keyHeadings{"id",           "canvasuserid", "username",     "githubusername",
                           "login",        "emailaddress", "emailadresse", "email",
                           "orgdefinedid", "idnumber",     "studentid",    "sisuserid",
                           "sisloginid",   "loginid",      "identifier"};
const Headings nameHeadings{"name", "student", "fullname", "studentname", "vollständigername"};
const Headings firstNameHeadings{"firstname", "givenname", "vorname"};
const Headings lastNameHeadings{"lastname", "surname", "familyname", "nachname"};

std::string plainHeading(const std::string& heading) {
  std::string plain = lowerCase(heading);
  std::erase_if(plain, [](char sign) { return contains(" _-\t", {&sign, 1}); });
  return plain;
}

/// Brightspace's export puts a '#' before an id.
std::string plainKey(const std::string& cell) {
  return trimmed(cell.substr(cell.starts_with('#') ? 1 : 0));
}

std::vector<std::size_t> placesIn(const std::multimap<std::string, std::size_t>& index,
                                  const std::string& key) {
  std::vector<std::size_t> places;
  for (auto [entry, end] = index.equal_range(key); entry != end; ++entry) {
    if (std::ranges::count(places, entry->second) == 0) places.push_back(entry->second);
  }
  return places;
}

/// A heading without the id, the kind and the maximum that a platform adds.
std::string titleIn(std::string heading) {
  for (const char* addition : {" [total pts", " |", " points grade"})
    heading = heading.substr(0, lowerCase(heading).find(addition));
  const std::size_t open = heading.rfind(" (");
  const bool hasId = open != std::string::npos && heading.ends_with(')') &&
                     isAllDigits(heading.substr(open + 2, heading.size() - open - 3));
  return hasId ? heading.substr(0, open) : heading;
}

}  // namespace

std::string sortedName(const std::string& name) {
  std::vector<std::string> words =
      split(withReplaced(withReplaced(lowerCase(name), ",", " "), "\xC2\xA0", " "), ' ');
  std::erase(words, "");
  std::ranges::sort(words);
  return join(words, " ");
}

ClassList::ClassList(const std::string& bytes, const std::string& name) {
  const std::vector<CsvRow> rows = readCsv(bytes, name);
  auto row = rows.begin();
  // A title may stand above the headings.
  for (; row != rows.end() && !headed(keyHeadings); ++row) headings_ = row->cells;
  if (!headed(keyHeadings)) {
    throw InputError(
        "{}:1: no column is headed id, username or email, so the students cannot be told apart",
        name);
  }
  platform_ =
      headed({"endoflineindicator", "orgdefinedid"}) ? Platform::Brightspace
      : headed({"canvasuserid"}) || (headed({"student"}) && headed({"section"}) && headed({"id"}))
          ? Platform::Canvas
      : headed({"githubusername"})                           ? Platform::GitHub
      : headed({"idnumber", "emailaddress", "emailadresse"}) ? Platform::Moodle
      : headed({"username"}) && headed(lastNameHeadings)     ? Platform::Blackboard
                                                             : Platform::None;
  for (; row != rows.end(); ++row) {
    const auto isFilled = [](const std::string& cell) { return !trimmed(cell).empty(); };
    const std::size_t width = std::min(row->cells.size(), headings_.size());
    if (std::any_of(row->cells.begin() + static_cast<std::ptrdiff_t>(width), row->cells.end(),
                    isFilled)) {
      throw InputError(
          "{}:{}: this row has more cells than there are headings; put a name with a comma in "
          "quotes",
          name, row->line);
    }
    const std::size_t before = people_.size();
    addPerson(*row);
    if (people_.size() == before) continue;
    if (people_.back().id.empty())
      throw InputError("{}:{}: this student has no id", name, row->line);
    const auto isTwin = [&](std::size_t other) {
      return other != before && lowerCase(people_[other].id) == lowerCase(people_.back().id);
    };
    if (std::ranges::any_of(withKey(people_.back().id), isTwin)) {
      throw InputError("{}:{}: the id {} is there twice", name, row->line, people_.back().id);
    }
  }
  if (people_.empty()) throw InputError("{}: there is no student in it", name);
}

void ClassList::addPerson(const CsvRow& row) {
  Person person{"", "", "", row.cells};
  person.cells.resize(headings_.size());
  const auto cell = [&](const Headings& names) {
    const std::optional<std::size_t> column = headed(names);
    return column ? trimmed(person.cells[*column]) : "";
  };
  if (lowerCase(cell({"student"})) == "points possible") {
    maxima_ = person.cells;
    return;
  }
  person.name = trimmed(cell(firstNameHeadings) + " " + cell(lastNameHeadings));
  if (!headed(lastNameHeadings)) person.name = cell(nameHeadings);
  person.group = cell({"group", "groupname"});
  std::vector<std::string> keys;
  for (const std::string& heading : keyHeadings) keys.push_back(plainKey(cell({heading})));
  for (const std::string& other : split(cell({"also"}), '+')) keys.push_back(trimmed(other));
  std::erase(keys, "");
  // Canvas has rows of settings, which are nobody's.
  if (keys.empty() && person.name.empty()) return;
  if (!keys.empty()) person.id = keys.front();
  for (const std::string& key : keys) byKey_.emplace(lowerCase(key), people_.size());
  if (!person.name.empty()) byName_.emplace(sortedName(person.name), people_.size());
  people_.push_back(std::move(person));
}

std::optional<std::size_t> ClassList::headed(const std::vector<std::string>& names) const {
  for (const std::string& name : names) {
    const auto found = std::ranges::find(headings_, name, plainHeading);
    if (found != headings_.end()) return static_cast<std::size_t>(found - headings_.begin());
  }
  return {};
}

std::vector<std::size_t> ClassList::withKey(const std::string& key) const {
  return placesIn(byKey_, lowerCase(key));
}

std::vector<std::size_t> ClassList::withName(const std::string& name) const {
  return placesIn(byName_, sortedName(name));
}

std::optional<std::size_t> ClassList::columnFor(const std::string& title) const {
  std::vector<std::size_t> fits;
  for (std::size_t i = 0; i < headings_.size(); ++i) {
    if (headings_[i] == title) return i;
    const std::string plain = plainHeading(title);
    if (plainHeading(titleIn(headings_[i])) == plain ||
        plainHeading(headings_[i].substr(0, headings_[i].find(" <"))) == plain) {
      fits.push_back(i);
    }
  }
  return fits.size() == 1 ? std::optional(fits[0]) : std::nullopt;
}

std::vector<std::size_t> ClassList::gradeColumns() const {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < headings_.size(); ++i) {
    // Blackboard works out a total "up to" its maximum.
    if (titleIn(headings_[i]) != headings_[i] && !contains(lowerCase(headings_[i]), "pts: up to"))
      columns.push_back(i);
  }
  return columns;
}

std::optional<double> ClassList::maximumOf(std::size_t column) const {
  std::string text = maxima_.empty() ? "" : maxima_[column];
  for (const std::string label : {"[total pts:", "maxpoints:"}) {
    const std::size_t at = lowerCase(headings_[column]).find(label);
    if (at == std::string::npos) continue;
    text = trimmed(headings_[column].substr(at + label.size()));
    text = text.substr(0, text.find_first_of(" ]>"));
  }
  const std::optional<double> most = gradeIn(text);
  return most > 0 ? most : std::nullopt;
}

std::string ClassList::upload(const std::string& heading,
                              const std::map<std::size_t, double>& grades) const {
  // What each importer finds a student by: our heading for it, and the export's.
  using Columns = std::vector<std::pair<std::string, Headings>>;
  const std::map<Platform, Columns> identities{
      {Platform::Canvas,
       {{"Student", nameHeadings}, {"ID", {"id", "canvasuserid"}}, {"Section", {"section"}}}},
      {Platform::Blackboard,
       {{"Last Name", lastNameHeadings},
        {"First Name", firstNameHeadings},
        {"Username", {"username"}}}},
      {Platform::Brightspace, {{"OrgDefinedId", {"orgdefinedid"}}, {"Username", {"username"}}}},
      {Platform::Moodle,
       {{"ID number", {"idnumber"}}, {"Email address", {"emailaddress", "emailadresse"}}}},
      {Platform::GitHub,
       {{"github_username", {"githubusername"}},
        {"roster_identifier", {"identifier", "rosteridentifier"}}}}};
  Columns columns =
      identities.contains(platform_) ? identities.at(platform_) : Columns{{"id", keyHeadings}};
  std::erase_if(columns, [&](const auto& column) {
    return !headed(column.second) && column.first != "Section";
  });
  const bool isBrightspace = platform_ == Platform::Brightspace;

  std::vector<std::string> top;
  for (const auto& column : columns) top.push_back(column.first);
  top.push_back(isBrightspace ? titleIn(heading) + " Points Grade" : heading);
  if (isBrightspace) top.emplace_back("End-of-Line Indicator");
  std::string text = csvLine(top);
  for (const auto& [place, grade] : grades) {
    for (const auto& column : columns) {
      const std::optional<std::size_t> from = headed(column.second);
      text += (from ? csvField(plainKey(people_[place].cells[*from])) : "") + ",";
    }
    text += showPoints(grade) + (isBrightspace ? ",#\n" : "\n");
  }
  return text;
}

}  // namespace tumble
