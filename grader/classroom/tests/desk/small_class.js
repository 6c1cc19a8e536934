// A Moodle class of eight, on a rubric of three quick checks that come to 10, with a report of 5.
const fs = require("node:fs");
const { Workplace, edited, filesIn, pdfOf } = require("./harness.js");

const reference = filesIn("reference/rigid-bodies");
const markup = "<img src=x onerror=alert(1)>";
const halfSizes = edited(reference, "shape.cpp", "/ 3;", "/ 12;");
const noSemicolon = edited(reference, "shape.cpp", "/ 3;", "/ 3");
const noisy = edited({ ...halfSizes, "shape.cpp": `#include <cstdio>\n// </code>${markup}\n${halfSizes["shape.cpp"]}` },
  "shape.cpp", "/ 12;", `/ (puts("${markup}"), 12);`);
const inFolder = (folder, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

/** By id: the name, the files, and the time at which they came in. */
const students = {
  1000: ["Zoë Right", reference],
  1001: ["Half One", halfSizes],
  1002: ["Half Two", halfSizes],
  1003: [`Half ${markup}`, noisy],
  1004: ["No Semicolon", noSemicolon],
  1005: ["Bad Zip", { "work.zip": "junk" }],
  1006: ["Two Copies", { ...inFolder("one", reference), ...inFolder("two", halfSizes) }],
  1007: ["Maybe Late", reference, "02/03/2026 10:00"],
};

const folderOf = (id) => `download/${students[id][0]}_${id}_assignsubmission_file`;

class SmallClass extends Workplace {
  constructor({ videos = false } = {}) {
    super();
    this.tumble("init", "course");
    this.put("course/rigid-bodies", {
      "rubric.toml": "[hidden]\n'joints.filter.pairs' = 4\n[visible]\n'base.inertia.sphere' = 3\n'base.inertia.box' = 3\n",
      "settings.toml": "report_points = 5\n[late]\npercent_per_day = 10\ndeadline = '2026-03-01 23:59'\n",
    });
    const add = (id) => this.put(folderOf(id), { ...students[id][1], "report.pdf": pdfOf(`Report ${id}`) });
    // Hers are the reference's videos, so only those are made.
    add(1000);
    if (videos) this.tumble("grade", "download", "--course", "course", "--out", "marks");
    Object.keys(students).forEach(add);
    const rows = Object.entries(students).map(([id, [name, , when = "Sunday, 1 March 2026, 9:05 PM"]]) =>
      `Participant ${id},"${name}",Submitted for grading,,15.00,Yes,"${when}",-,\n`);
    this.put("", { "grades.csv": "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed," +
      `Last modified (submission),Last modified (grade),Feedback comments\n${rows.join("")}` });
    this.grade();
  }

  grade() {
    return this.tumble("grade", "download", "--worksheet", "grades.csv", "--course", "course", "--out", "marks", "--no-videos");
  }

  async freshDesk(...flags) {
    await this.stopDesks();
    for (const file of ["course/rigid-bodies/marking", "course/rigid-bodies/overrides.toml", "marks/.state/.claims"]) {
      fs.rmSync(this.at(file), { recursive: true, force: true });
    }
    return this.startDesk(...flags);
  }
}

module.exports = { SmallClass, folderOf, halfSizes, markup, reference };
