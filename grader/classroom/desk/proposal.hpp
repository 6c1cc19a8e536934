// Turns what a marker's page asks for into a decision that may be saved.
#pragma once

#include "grader/classroom/desk/visit.hpp"

namespace tumble {

/// The marker may not do that.
struct Forbidden : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// `asked` gives the kind, the key, the points, the text and so on. The rest is filled in here.
/// `one` is null if it is not about one student. Throws InputError or Forbidden.
Decision checkedDecision(Decision asked, const Candidate* one, const DeskVisit& visit);

/// 128 random bits, in hexadecimal.
std::string randomName();

}  // namespace tumble
