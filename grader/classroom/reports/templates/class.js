const table = document.getElementById("students");
const wall = document.getElementById("wall");
const rows = () => [...table.tBodies[0].rows];
const firstMarkColumn = 3;
const filter = document.getElementById("filter");
const scenes = document.getElementById("scene");

// The search, the sort and the wall's scene last as long as the tab, so they outlive a visit to a report.
const view = { search: "", column: null, sign: 1, scene: "" };
try {
  Object.assign(view, JSON.parse(sessionStorage.getItem(location.pathname)));
} catch {
  // A browser that blocks storage starts afresh each time.
}

function changeView(changes) {
  Object.assign(view, changes);
  showView();
  sessionStorage.setItem(location.pathname, JSON.stringify(view));
}

function showView() {
  sortRows(view.column, view.sign);
  filterRows(view.search);
  fillWall();
}

// An empty cell is a missing mark, not a low one, so it goes last in both directions.
function sortRows(column, sign) {
  const headings = table.tHead.rows[0].cells;
  if (!headings[column]) return;
  for (const heading of headings) heading.removeAttribute("aria-sort");
  headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const compare = column >= firstMarkColumn
    ? (a, b) => a - b
    : new Intl.Collator(undefined, { numeric: true }).compare;
  table.tBodies[0].append(...rows().sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[column].textContent);
    return (a === "") - (b === "") || sign * compare(a, b);
  }));
}

function filterRows(text) {
  for (const row of rows()) {
    const words = [...row.cells].slice(0, firstMarkColumn).map((cell) => cell.textContent);
    row.hidden = !plainLetters(words.join(" ")).includes(plainLetters(text).trim());
  }
}

function tile(folder, scene, caption) {
  const video = Object.assign(document.createElement("video"), {
    poster: `${folder}/videos/${scene}.jpg`, muted: true, playsInline: true, preload: "none",
  });
  video.dataset.source = `${folder}/videos/${scene}.mp4`;
  video.addEventListener("click", () => play(video));
  const link = Object.assign(document.createElement("a"), {
    href: `${folder}/report.html`, textContent: caption,
  });
  const figure = document.createElement("figure");
  figure.append(video, document.createElement("figcaption"));
  figure.lastChild.append(link);
  return figure;
}

function fillWall() {
  if (!wall) return;
  const scene = scenes.value;
  const shown = rows().filter((row) => !row.hidden && row.dataset.scenes.split(" ").includes(scene));
  wall.replaceChildren(tile(wall.dataset.reference, scene, "Reference"), ...shown.map((row) =>
    tile(row.dataset.folder, scene, `${row.cells[1].textContent} · ${row.cells[3].textContent}`)));
}

function play(video) {
  video.src = video.dataset.source;
  video.play().catch(() => {});
}

// A browser has too few decoders for a whole class, so a video out of view gives its own back.
function playThoseInView() {
  for (const video of wall.querySelectorAll("video")) {
    const box = video.getBoundingClientRect();
    if (box.bottom > 0 && box.top < innerHeight) {
      play(video);
    } else if (video.src) {
      video.removeAttribute("src");
      video.load();
    }
  }
}

for (const heading of table.tHead.rows[0].cells) {
  const column = heading.cellIndex;
  heading.addEventListener("click", () => changeView({ column, sign: view.column === column ? -view.sign : 1 }));
}
filter.addEventListener("input", () => changeView({ search: filter.value }));
scenes?.addEventListener("change", () => changeView({ scene: scenes.value }));
document.getElementById("play")?.addEventListener("click", playThoseInView);

filter.value = view.search;
for (const option of scenes?.options ?? []) option.selected = option.value === view.scene;
showView();
