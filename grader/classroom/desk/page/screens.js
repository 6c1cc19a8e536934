// Starts the page, and shows the screen that its address names.

/** @type {DeskView} */
let desk;

/** @type {Record<string, (argument: string) => Promise<Child[]>>} */
const screens = {
  queue: queueScreen, students: studentsScreen, mistakes: mistakesScreen, team: teamScreen, release: releaseScreen, history: historyScreen,
};

/** @param {string} name @param {Child[]} children */
function showScreen(name, children) {
  const screen = byId("screen");
  const isNew = screen.className !== name;
  screen.className = name;
  refill(screen, children);
  for (const link of byId("bar").querySelectorAll("a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  if (isNew) screen.scrollTop = 0;
  if (isNew) screen.focus();
}

async function route() {
  const isFirst = !desk;
  desk = await fetchView("desk");
  if (isFirst) shownPane = markedSection = desk.section;
  byId("title").textContent = desk.title;
  byId("me").textContent = desk.marker;
  const [name, argument = ""] = location.hash.slice(1).split("/");
  opened = null;
  if (name === "student") return visit(argument);
  const known = Object.hasOwn(screens, name) ? name : "queue";
  showScreen(known, await screens[known](argument));
}

/** Shows the screen again after a decision. */
function refresh() {
  return opened ? refreshStudent(opened) : route();
}

addEventListener("DOMContentLoaded", () => {
  addEventListener("hashchange", () => inTurn(route));
  // Others have been marking meanwhile.
  addEventListener("focus", () => opened || document.querySelector("dialog") || inTurn(route));
  for (const link of byId("bar").querySelectorAll("a")) link.onclick = () => void (link.hash === location.hash && inTurn(route));
  addEventListener("keydown", onKey);
  byId("help").onclick = showKeys;
  inTurn(route);
});
