// Fills the Mustache templates in templates/. Text from users goes in as text, never as markup.
#pragma once

#include <kainjow/mustache.hpp>

namespace tumble {

using PageValue = kainjow::mustache::data;
using PageFields = kainjow::mustache::object;
using PageList = kainjow::mustache::list;

/// Valid in HTML and XML. Empty text is false, so a section named after it is left out.
PageValue pageText(const std::string& text);

/// Markup, for three braces, in which what stands in backticks is code and all else is text.
PageValue pageSentence(const std::string& text);

/// What `describe` makes of each item.
template <class Item, class Describe>
PageList pageList(const std::vector<Item>& items, const Describe& describe) {
  PageList list;
  for (const Item& item : items) list.push_back(describe(item));
  return list;
}

/// A relative path as a URL.
std::string pageLink(const std::string& path);

/// `part` of `whole` as a CSS length, such as "37.5%".
std::string pageShare(double part, double whole);

/// "1 point" or "2.5 points".
std::string pageCount(double count, const std::string& noun);

/// "not attempted" for "not_attempted".
std::string inWords(const std::string& name);

/// A file of templates/, or one with an absolute path, as it is.
const std::string& templateText(const std::string& name);

std::string fillTemplate(const std::string& name, const PageValue& fields);

}  // namespace tumble
