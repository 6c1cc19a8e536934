"use strict";
const table = document.getElementById("students");
const wall = document.getElementById("wall");
const rows = () => [...table.tBodies[0].rows];
const firstMarkColumn = 3;

// An empty cell is a missing mark, not a low one, so it goes last in both directions.
function sortBy(heading) {
  const column = heading.cellIndex;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const compare = column >= firstMarkColumn
    ? (a, b) => a - b
    : new Intl.Collator(undefined, { numeric: true }).compare;
  table.tBodies[0].append(...rows().sort((first, second) => {
    const [a, b] = [first, second].map((row) => row.cells[column].textContent);
    return (a === "") - (b === "") || sign * compare(a, b);
  }));
  fillWall();
}

function filterBy(text) {
  for (const row of rows()) {
    const words = [...row.cells].slice(0, firstMarkColumn).map((cell) => cell.textContent);
    row.hidden = !words.join(" ").toLowerCase().includes(text.toLowerCase());
  }
  fillWall();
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
  const scene = document.getElementById("scene").value;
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
  heading.addEventListener("click", () => sortBy(heading));
}
document.getElementById("filter").addEventListener("input", (event) => filterBy(event.target.value));
document.getElementById("scene")?.addEventListener("change", fillWall);
document.getElementById("play")?.addEventListener("click", playThoseInView);
fillWall();
