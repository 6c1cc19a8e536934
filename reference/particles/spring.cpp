// links.spring (handout section 2.3): links that act by forces.
#include "base/particles/hooks.hpp"

namespace tumble::particles {
namespace {

// A tension draws the ends together. Eigen normalises a zero vector to zero, so ends that coincide
// feel nothing.
void addTension(Particle& a, Particle& b, double tension) {
  const Vec3 pull = tension * (b.position - a.position).normalized();
  a.force += pull;
  b.force -= pull;
}

}  // namespace

// Hooke's law: T = k (|b − a| − L).
void applySpring(Particle& a, Particle& b, const Link& link) {
  const double stretch = (b.position - a.position).norm() - link.length;
  addTension(a, b, link.stiffness * stretch);
}

// T = c (vb − va) · n. Motion across the link is left alone, so the pair can spin freely.
void applyDamper(Particle& a, Particle& b, const Link& link, double dt) {
  const Vec3 along = (b.position - a.position).normalized();
  const double rate = (b.velocity(dt) - a.velocity(dt)).dot(along);
  addTension(a, b, link.damping * rate);
}

}  // namespace tumble::particles
