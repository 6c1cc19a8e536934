#include "grader/engine/scenes/scene_playback.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/physics/figures.hpp"
#include "grader/system/text.hpp"

namespace tumble {

void SnapshotPlayback::start(Connection& connection, Extras extras) {
  client_.emplace(connection);
  extras_ = extras;
  reset();
}

void SnapshotPlayback::reset() {
  failure_.clear();
  snapshot_ = {};
  take([&](SceneClient& client) { return begin(client); });
}

void SnapshotPlayback::advanceTo(double time) {
  const std::size_t step = outline().stepAt(std::min(time, outline().staging.duration));
  if (step <= snapshot_.steps) return;
  take([&](auto& client) { return this->advance(client, snapshot_.steps, step); });
}

void SnapshotPlayback::pull(const Pull& pull) {
  if (pull.actor >= outline().cast.size() || outline().cast[pull.actor].mass == 0) return;
  take([&](SceneClient& client) {
    return client.snapshotOf("hold", pull.actor, pull.target, pull.seconds);
  });
}

void SnapshotPlayback::take(const std::function<Snapshot(SceneClient&)>& next) {
  if (!client_ || !failure_.empty()) return;
  picture_.reset();
  try {
    snapshot_ = next(*client_);
    if (extras_.contacts) contacts_ = contactFigures(*client_);
  } catch (const SolutionFault& fault) {
    failure_ = fault.isSentence || fault.kind == SolutionFault::Kind::NotANumber
                   ? fault.what()
                   : fmt::format("after {:.4g} s the solution {}", time(), fault.what());
  }
}

const Picture& SnapshotPlayback::picture() const {
  if (picture_) return *picture_;
  Picture& picture = picture_.emplace();
  picture.time = time();
  picture.caption = outline().caption;
  picture.failure = failure_;
  picture.contacts = contacts_;
  if (!motions().empty()) paint(picture);
  picture.figures.insert(picture.figures.end(), snapshot_.drawing.begin(), snapshot_.drawing.end());
  return picture;
}

void SnapshotPlayback::paint(Picture& picture) const {
  for (const Actor& actor : actors()) picture.figures.push_back(actorFigure(actor));
}

std::vector<Actor> SnapshotPlayback::actors() const {
  std::vector<Actor> present;
  for (const Motion& motion : motions()) {
    if (outline().cast[motion.index].name.empty()) continue;
    Actor& actor = present.emplace_back(outline().cast[motion.index]);
    const Quat& q = motion.rotation;
    actor.rotation = {q.w(), q.x(), q.y(), q.z()};
    Vec3::Map(actor.position.data()) = motion.position;
    Vec3::Map(actor.velocity.data()) = motion.velocity;
    Vec3::Map(actor.angularVelocity.data()) = motion.angularVelocity;
  }
  return present;
}

std::vector<Gauge> SnapshotPlayback::pointMassEnergy(const Vec3& gravity) const {
  double kinetic = 0;
  double potential = 0;
  for (const Motion& motion : motions()) {
    const double mass = outline().cast[motion.index].mass;
    kinetic += mass * motion.velocity.squaredNorm() / 2;
    potential -= mass * gravity.dot(motion.position);
  }
  return {{"kinetic energy", "J", kinetic},
          {"gravitational energy", "J", potential},
          {"their sum", "J", kinetic + potential}};
}

std::vector<Figure> SnapshotPlayback::velocityArrows() const {
  std::vector<Figure> arrows;
  for (const Motion& motion : motions()) {
    arrows.push_back(arrowFigure(motion.position, 0.1 * motion.velocity, {0.1F, 0.4F, 0.9F}));
  }
  return arrows;
}

std::string SnapshotPlayback::csvHeader() const {
  return "time,body,x,y,z,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz\n";
}

std::string SnapshotPlayback::csvRows() const {
  std::string rows;
  for (const Actor& actor : actors()) {
    rows += fmt::format("{},{},{},{},{},{}\n", time(), csvField(actor.name),
                        fmt::join(actor.position, ","), fmt::join(actor.rotation, ","),
                        fmt::join(actor.velocity, ","), fmt::join(actor.angularVelocity, ","));
  }
  return rows;
}

}  // namespace tumble
