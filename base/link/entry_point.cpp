#include <new>

#include "base/link/protocol.hpp"
#include "base/link/service.hpp"
#include "base/physics/hook.hpp"
#include "base/script/script.hpp"

namespace tumble {
namespace {

Packet withoutAnswer(Outcome outcome, const std::string& text) {
  Packet reply;
  reply.write(outcome, text);
  return reply;
}

Packet replyTo(Packet request) try {
  static const Service service = [] {
    Service all = assignmentService();
    offerHooks(all);
    return all;
  }();
  Packet reply;
  reply.write(Outcome::Answered);
  service.answer(request, reply);
  return reply;
} catch (const NotAttempted& stub) {
  return withoutAnswer(Outcome::NotAttempted, stub.task);
} catch (const SceneStopped& stop) {
  Packet reply = withoutAnswer(Outcome::Stopped, stop.why);
  reply.write(stop.task);
  return reply;
} catch (const std::bad_alloc&) {
  return withoutAnswer(Outcome::OutOfMemory, "");
} catch (const std::exception& error) {
  return withoutAnswer(Outcome::Threw, error.what());
} catch (...) {
  return withoutAnswer(Outcome::Threw, "something that is not a std::exception");
}

}  // namespace
}  // namespace tumble

volatile std::size_t tumbleHeartbeat = 0;
tumble::ScriptMaker tumbleScriptMaker = nullptr;

extern "C" [[gnu::visibility("default")]] const double* tumbleAnswer(const double* request,
                                                                     std::size_t size,
                                                                     std::size_t* replySize) {
  // It lasts until the next call, so it is a copy without the room that the packet had to spare.
  static std::vector<double> reply;
  reply = std::vector(tumble::replyTo(tumble::Packet({request, request + size})).numbers());
  *replySize = reply.size();
  return reply.data();
}
