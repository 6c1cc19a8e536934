// The markers, their links, their shares and their progress.

/** @param {Progress} progress @param {string[]} markers */
function askForSplit({ section, split }, markers) {
  const ticks = markers.map((name) => el("input", { type: "checkbox", value: name, checked: split.includes(name) }));
  ask(`Who marks the ${section === "report" ? "reports" : section}?`,
    [...ticks.map((tick) => labelled(tick.value, tick)), el("p", "faint", "Each gets an equal share of the students. With nobody ticked, anyone takes the next.")],
    () => {
      const chosen = ticks.filter((tick) => tick.checked).map((tick) => tick.value);
      return save({ kind: "split", key: section, markers: chosen, off: chosen.length === 0 });
    });
}

/** @param {Progress} progress @param {string[]} markers */
function progressCard(progress, markers) {
  const { section, done, left, split } = progress;
  return el("section", { id: `progress-${section}`, className: "card" },
    el("div", "line", el("h3", "", section === "report" ? "Reports" : "Videos"), el("span", "points", `${done} of ${done + left} marked`)),
    el("progress", { max: Math.max(done + left, 1), value: done, ariaLabel: "Marked" }),
    table(["Marker", "Marked", "Left in their share", "Mean points"], progress.markers.map((one) =>
      [one.name, String(one.done), split.includes(one.name) ? String(one.left) : "–", one.mean === null ? "–" : shown(one.mean)])),
    desk.isInstructor && el("div", "row", button("Split this work…", () => askForSplit(progress, markers))));
}

function askForMarker() {
  const name = el("input", { required: true });
  ask("Add a marker", [labelled("Name", name)], () => save({ kind: "member", key: name.value.trim() }));
}

/** @param {string} name @param {string} key */
function markerRow(name, key) {
  const link = el("input", { readOnly: true, className: "link", ariaLabel: `The link of ${name}`, onfocus: () => link.select(),
    value: `${location.origin}${location.pathname}?key=${key}` });
  return [name, link, name !== desk.marker && button("Remove", () => decide({ kind: "member", key: name, off: true }), "quiet")];
}

async function teamScreen() {
  const { markers, keys, progress } = await fetchView("team");
  return [el("h1", "", "Team"), ...progress.map((one) => progressCard(one, markers)),
    desk.isInstructor && el("section", "card", el("h3", "", "Markers"), el("p", "faint", "Send each marker their own link. Whoever has it can mark in their name."),
      table(["Name", "Link", ""], markers.map((name) => markerRow(name, keys[name]))),
      el("div", "row", button("Add a marker…", askForMarker),
        button(desk.hidesNames ? "Show students' names" : "Hide students' names", () => decide({ kind: "hide_names", off: desk.hidesNames }))))];
}
