// Times the desk with 120 students and with 1,200, in one run. docs/performance.md has the results.
//
//   node grader/classroom/tests/desk/desk_bench.js
const fs = require("node:fs");
const { Workplace, edited, filesIn, pdfOf } = require("./harness.js");

const reference = filesIn("reference/rigid-bodies");
const models = {
  right: reference,
  wrong: edited(reference, "shape.cpp", "/ 3;", "/ 12;"),
  broken: edited(reference, "shape.cpp", "/ 3;", "/ 3"),
  hurried: filesIn("grader/rigid-bodies/calibration/blind/hurried"),
};

/** Four submissions are graded with the whole rubric, and their results are copied to fill a class. */
function classOf(size, graded) {
  const work = new Workplace();
  for (const folder of ["course", "marks"]) fs.cpSync(graded.at(folder), work.at(folder), { recursive: true });
  const roster = JSON.parse(work.read("marks/.state/.roster"));
  roster.students = Array.from({ length: size }, (_, i) => {
    const model = roster.students[i % roster.students.length];
    const id = String(10_000 + i);
    for (const folder of ["marks", "marks/.state"]) fs.cpSync(work.at(folder, model.id), work.at(folder, id), { recursive: true });
    return { ...model, id, name: `Student ${i}` };
  });
  work.put("marks/.state", { ".roster": JSON.stringify(roster) });
  return work;
}

async function timed(times, action) {
  const start = performance.now();
  const result = await action();
  times.push(performance.now() - start);
  return result;
}

/** All but the last 100 are marked beforehand, so that the desk has a class's worth of decisions. */
async function prepare(size, graded) {
  const times = { start: [], next: [], save: [], "new points": [], queue: [], release: [] };
  const work = classOf(size, graded);
  const desk = await timed(times.start, () => work.startDesk());
  const item = await desk.post("decide", {}, { kind: "item", section: "report", text: "No plot", points: -2 });
  for (const student of Object.values(await desk.handles()).slice(0, -100)) {
    await desk.post("decide", { student }, { kind: "apply", key: item.key });
    await desk.post("decide", { student }, { kind: "comment", text: "A comment of about the usual length." });
  }
  return { size, work, desk, item, times, student: "" };
}

async function markOne(run) {
  const { desk, item, times } = run;
  const { handIn } = await timed(times.next, () => desk.post("next", { student: run.student, section: "report" }));
  const student = run.student = handIn.student.handle;
  // The page asks for the new mark after each decision.
  const save = async (query, decision) => (await desk.post("decide", query, decision), desk.get("mark", { student }));
  await timed(times.save, () => save({ student }, { kind: "apply", key: item.key }));
  await timed(times["new points"], () => save({}, { kind: "item", key: item.key, section: "report", text: "No plot", points: -1 }));
}

async function main() {
  const graded = new Workplace();
  graded.tumble("init", "course");
  graded.put("course/rigid-bodies", { "settings.toml": "report_points = 10\n" });
  for (const [name, files] of Object.entries(models)) graded.put(name, { ...files, "report.pdf": pdfOf(name) });
  graded.tumble("grade", ...Object.keys(models), "--course", "course", "--out", "marks", "--no-videos");
  const runs = [await prepare(120, graded), await prepare(1200, graded)];
  for (let i = 0; i < 100; ++i) for (const run of runs) await markOne(run);
  for (const { desk, times, work } of runs) {
    for (let i = 0; i < 5; ++i) await timed(times.queue, () => desk.get("queue"));
    for (const view of ["students", "mistakes", "team", "release"]) await desk.get(view);
    await timed(times.release, () => desk.post("release"));
    // For a moment the desk then holds the class twice.
    work.put("course/rigid-bodies", { "overrides.toml": "" });
    await desk.get("queue");
  }
  const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
  const peak = ({ desk }) => fs.readFileSync(`/proc/${desk.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;
  const row = ([small, large]) => ({ 120: +small.toFixed(1), 1200: +large.toFixed(1), ratio: +(large / small).toFixed(2) });
  console.table({
    ...Object.fromEntries(Object.keys(runs[0].times).map((name) => [`${name}, ms`, row(runs.map(({ times }) => median(times[name])))])),
    "peak memory, MB": row(runs.map(peak)),
  });
  for (const work of [graded, ...runs.map((run) => run.work)]) await work.remove();
}

main();
