// The desk in Chromium, as its markers use it.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { after, afterEach, before, beforeEach, describe, it } = require("node:test");
const { edited, filesIn, launchBrowser, pdfOf } = require("./harness.js");
const { SmallClass, folderOf, halfSizes, markup, reference } = require("./small_class.js");

describe("the desk", () => {
  let work, browser, desk, page, handles, mishaps;

  const settled = (tab) => tab.waitForSelector("body[aria-busy=false]");
  const textOf = async (selector, tab = page) => (await tab.locator(selector).allInnerTexts()).join("\n");
  const score = async (tab = page) => (await textOf("#score", tab)).split(" ")[0];

  async function newTab(link) {
    const tab = await (await browser.newContext()).newPage();
    tab.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 120_000));
    tab.on("pageerror", (error) => mishaps.push(error.message));
    tab.on("dialog", (dialog) => (mishaps.push("a script opened a dialog"), dialog.dismiss()));
    tab.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|data:|blob:|file:)/.test(request.url()) || mishaps.push(request.url()));
    await tab.goto(link);
    if (link.startsWith("http")) await settled(tab);
    return tab;
  }

  async function go(hash, tab = page) {
    await tab.evaluate((route) => new Promise((done) => {
      addEventListener("hashchange", () => setTimeout(done), { once: true });
      location.hash === route ? dispatchEvent(new Event("hashchange")) : (location.hash = route);
    }), hash);
    await settled(tab);
  }
  const open = (id, tab) => go(`#student/${handles[id]}`, tab);

  async function press(keys, tab = page) {
    for (const key of keys) await tab.keyboard.press(key);
    await settled(tab);
  }

  async function click(name, within = page) {
    await within.getByRole("button", { name }).first().click();
    await settled(within.page?.() ?? within);
  }

  /** Types into the open form, a field for each text, and sends it. */
  async function fill(texts, tab = page) {
    for (const [i, text] of texts.entries()) {
      if (i > 0) await tab.keyboard.press("Tab");
      await tab.keyboard.press("Control+a");
      await tab.keyboard.insertText(text);
    }
    await press(["Enter"], tab);
  }

  /** From the files alone, with no desk running. */
  async function graded(id) {
    await work.stopDesks();
    work.grade();
    return work.result(id);
  }

  before(async () => {
    work = new SmallClass({ videos: true });
    browser = await launchBrowser();
  });
  after(async () => {
    await browser?.close();
    await work?.remove();
  });
  beforeEach(async () => {
    mishaps = [];
    desk = await work.freshDesk();
    handles = await desk.handles();
    page = await newTab(desk.link);
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    assert.deepEqual(mishaps, []);
  });

  it("opens on the missing and held marks, whose buttons settle them", async () => {
    const card = (id) => page.locator(".question", { hasText: String(id) }).first();
    const cards = await page.locator(".question").allInnerTexts();
    assert.match(cards[0], /1005 · Could not be read\s+15 points at stake\s+.*work\.zip/);
    assert.match(cards[1], /1007 · May be late\s+10 points at stake/);
    assert.match(cards[2], /1006 · Copies that score differently\s+3 points at stake/);
    assert.match(cards.at(-1), /No video of their own/);
    assert.match(await textOf("#screen"), /7 reports to mark/);

    await click("Give a score", card(1005));
    await fill(["16"]);
    assert.match(await textOf(".problem"), /Not saved: the score is worth at most 15/);
    await fill(["6,5"]);
    await click("Days late", card(1007));
    await fill(["2"]);
    await click(/Count reading \d: 7 points/, card(1006));
    await assert.rejects(desk.post("decide", { student: handles[1005] }, { kind: "adjust", points: -1, text: "x" }), /has a final score/);
    await click("Take points off", card(1000));
    await fill(["1"]);
    for (let i = 0; i < 7; ++i) await press("n0");
    await press("q");
    assert.match(await textOf("#screen"), /No mark is missing or held back/);

    await graded("1005");
    const scores = ["1000", "1005", "1006", "1007"].map((id) => [work.result(id).score, work.result(id).provisional]);
    assert.deepEqual(scores, [[14, false], [6.5, false], [12, false], [12, false]]);
  });

  it("shows a student's PDF, videos, source and checks, and keeps them inert", async () => {
    await open(1000);
    await page.locator("canvas", { hasText: "Report 1000" }).waitFor();
    const isInked = (canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, 300).data.some((byte) => byte < 50);
    assert.ok(await page.locator("canvas").evaluate(isInked));

    await press("v");
    await click("Play both");
    const plays = (video) => new Promise((done, fail) =>
      Object.assign(video, { ontimeupdate: () => done(video.controls), onerror: fail }).play().catch(fail));
    const pair = await page.locator(".duo").first().locator("video").all();
    assert.deepEqual(await Promise.all(pair.map((video) => video.evaluate(plays))), [true, true]);
    await page.locator("video").first().evaluate((video) => new Promise((done) => {
      video.pause();
      Object.assign(video, { onseeked: done, currentTime: 1.5 });
    }));
    await press("c");
    await fill(["It flips here"]);
    assert.match(await textOf(".standing.comment"), /\.mp4 at 1\.5 s.*It flips here/s);

    await open(1003);
    assert.match(await textOf("h1"), /^Half .img src=x/);
    await press("s");
    assert.ok((await textOf(".listing .hljs-comment")).includes(`</code>${markup}`));
    assert.match(await textOf(".listing .hljs-keyword"), /return/);
    await press("f");
    await page.getByText("What the code printed").click();
    assert.ok((await textOf(".check.poor")).includes(markup));
    assert.match(await textOf(".check.poor"), /base\.inertia\.box.*expected.*Hint/s);
    assert.equal(await page.locator("img").count(), 0);
  });

  it("is marked with the keyboard alone, and an item's new points reach everyone", async () => {
    const tabTo = async (name) => {
      const isThere = () => page.evaluate((text) => (document.activeElement.ariaLabel ?? document.activeElement.textContent).startsWith(text), name);
      for (let i = 0; i < 200 && !(await isThere()); ++i) await page.keyboard.press("Tab");
      await press(["Enter"]);
    };
    await press("na");
    await fill(["No plot", "2"]);
    assert.equal(await score(), "13");
    // Typed ahead of the server.
    await press("n1n0n1u");
    assert.match(await textOf("#section-report"), /unmarked/);
    await press("p");
    await fill(["Ask in the lab"]);
    await press(["s", "ArrowDown", "ArrowDown", "c"]);
    await page.keyboard.type("Mind the half sizes");
    await press(["Tab", "Space", "Enter"]);
    assert.match(await textOf(".remark"), /Mind the half sizes/);
    await press("kfc");
    await press(["Tab", "ArrowDown", "Enter"]);
    await press("ma");
    await fill(["Too short", "1"]);
    await tabTo("Change: No plot");
    await fill(["No plot of energy", "3"]);
    await tabTo("Release");
    await page.getByRole("heading", { name: "Release" }).waitFor();
    await tabTo("Write the reports");

    assert.deepEqual(["1000", "1001", "1002"].map((id) => work.result(id).score), [12, 9, 11]);
    assert.ok(work.result("1003").provisional);
    assert.match(work.read("marks/1001/report.html"), /No plot of energy \(−3\)/);
    assert.match(work.read("marks/1002/report.html"), /Videos: Too short.*Mind the half sizes/s);
    assert.match(work.read("marks/1003/report.html"), /shape\.cpp, line 3.*Mind the half sizes/s);
    assert.doesNotMatch(work.read("marks/1003/report.html") + work.read("marks/1003/result.json"), /Ask in the lab/);
  });

  it("sends a report that plays its videos with no file beside it", async () => {
    await press("n0");
    await desk.post("release");
    work.put("alone", { "report.html": work.run(["unzip", "-p", "marks/feedback.zip", "*_1000_*"]).stdout });
    const tab = await newTab(`file://${work.at("alone/report.html")}`);
    assert.equal(await tab.locator("video").first().evaluate((video) => video.play().then(() => video.videoWidth)), 448);
  });

  it("hides names", async () => {
    await go("#team");
    await click("Hide students' names");
    const ada = await newTab((await desk.addMarker("Ada")).link);
    await press("n0", ada);
    for (const hash of ["#queue", "#students", "#mistakes", "#release", "#history", `#student/${handles[1001]}`]) {
      await go(hash, ada);
      const text = (await ada.locator("body").textContent()).replace(/Student \w{6}/g, "");
      assert.doesNotMatch(text, /Zoë|Half One|Bad Zip|\b100\d\b(?<!Report 100\d)/, hash);
    }
  });

  it("gives a group partial credit once, and takes a student out", async () => {
    await go("#mistakes");
    const group = page.locator(".group").first();
    assert.match(await group.innerText(), /base\.inertia\s+[34] students/);
    await click("Give partial credit", group);
    await fill(["50", "Only a factor is off"]);
    await group.getByText("Who is in it").click();
    await click("Take out", group.locator("tr", { hasText: "Half Two" }));
    await click("Change the credit", group);
    await fill(["40"]);
    // A mend has to beat the score with its credit.
    const edits = [{ file: "shape.cpp", line: halfSizes["shape.cpp"].split("\n").findIndex((line) => line.includes("/ 12;")) + 1,
      after: "return Mat3(sums.asDiagonal()) / 3;" }];
    const { before, after } = await desk.post("mend", { student: handles[1001] }, { edits });
    assert.deepEqual([before, after], [8.2, 10]);
    assert.equal((await graded("1001")).score, 8.2);
    assert.deepEqual(["1002", "1003"].map((id) => work.result(id).score), [7, 8.2]);
    assert.deepEqual(["1001", "1002"].map((id) => work.result(id).remarks.map((one) => one.text)), [["Only a factor is off"], []]);
  });

  it("mends a line, runs the checks again, and keeps the original", async () => {
    await click("Mend the code");
    assert.equal(await score(), "4");
    const line = await textOf(".chosen code");
    assert.match(line, /\/ 3$/);

    // The code is confined as in `grade`.
    await press("e");
    await fill([`${line};\n#include "${work.at("course/secret-seed")}"`]);
    assert.match(await textOf("#trial"), /give 4, and without it 4/);
    assert.ok(!(await textOf("#trial")).includes(work.read("course/secret-seed").trim()));

    await press("e");
    await fill([`${line};`]);
    assert.match(await textOf("#trial"), /give 10, and without it 4/);
    await click("Accept this score");
    await fill(["7"]);
    assert.match(await textOf(".problem"), /worse off/);
    await fill(["1.5"]);
    assert.equal(await score(), "8.5");

    const result = await graded("1004");
    assert.equal(result.score, 8.5);
    assert.deepEqual(result.mends.map(({ before, after }) => [before, after]), [[line, `${line};`]]);
    assert.match(work.read("marks/1004/report.html"), /<ins>\+.*\/ 3;<\/ins>/);
    assert.ok(work.run(["unzip", "-p", "marks/1004/source.zip", "shape.cpp"]).stdout.includes(`${line}\n`));
  });

  it("never gives two markers the same student, and shows their means", async () => {
    await go("#team");
    const tabs = [];
    for (const name of ["Ada", "Bo"]) {
      await click("Add a marker");
      await fill([name]);
      tabs.push(await newTab(await page.getByLabel(`The link of ${name}`).inputValue()));
    }
    await press("na", tabs[0]);
    await fill(["Thin", "2"], tabs[0]);
    await press("n0", tabs[1]);
    const seen = await Promise.all(tabs.map(async (tab, i) => {
      const names = [await textOf("h1", tab)];
      for (await press("n", tab); !/left for you/.test(await textOf("#status", tab)); await press("n", tab)) {
        names.push(await textOf("h1", tab));
        await press(i === 0 ? "1" : "0", tab);
      }
      return names;
    }));
    assert.equal(seen.flat().length, 7);
    assert.equal(new Set(seen.flat()).size, 7);
    await go("#team");
    assert.match(await textOf("#progress-report"), new RegExp(`7 of 7 marked.*Ada\\s+${seen[0].length}\\s+–\\s+3\\s+Bo\\s+${seen[1].length}\\s+–\\s+5`, "s"));

    await go("#history");
    await click("Undo", page.locator("tr", { hasText: "Zoë" }).filter({ hasText: "Ada" }));
    await go("#team");
    assert.match(await textOf("#progress-report"), /6 of 7 marked/);
    await click("Remove", page.locator("tr", { hasText: "Bo" }).last());
    await press("n", tabs[1]);
    assert.match(await textOf("#status", tabs[1]), /needs a marker's key/);
  });

  it("splits the work by student or by section", async () => {
    const [ada, bo] = [await desk.addMarker("Ada"), await desk.addMarker("Bo")];
    const split = async (section, names) => {
      await go("#team");
      await click("Split this work", page.locator(`#progress-${section}`));
      for (const name of ["Ada", "Bo"]) await page.locator("dialog").getByLabel(name).setChecked(names.includes(name));
      await click("Save");
    };
    await split("report", ["Ada", "Bo"]);
    const first = await newTab(ada.link);
    await press("n0n0n0n0n0", first);
    await go("#team");
    assert.match(await textOf("#progress-report"), /Ada\s+4\s+0\s+5\s+Bo\s+0\s+3/);
    await split("report", ["Ada"]);
    await split("videos", ["Bo"]);
    const second = await newTab(bo.link);
    await press("n0", second);
    assert.match(await textOf("#section-videos", second), /by Bo/);
  });

  it("logs a regrade, lists what a rerun moved, and holds a decision on code that changed", async () => {
    await open(1001);
    await press("0f");
    await click("Give points");
    await fill(["1"]);
    await click("Log a regrade request");
    await fill(["I sent the wrong file"]);
    await click("Answer");
    await fill(["The new one is marked"]);
    work.grade();
    work.put(folderOf(1001), reference);
    try {
      work.put("course/rigid-bodies", { "overrides.toml": "[student.1002]\nscore = 9\n" });
      work.grade();
      assert.match(work.read("marks/changes.csv"), /^id,before,after,reason\n1002,7,9,.*Set by your instructor.*\n$/);
      assert.ok(work.result("1001").provisional);
      await press("0");
      assert.match(await textOf("#status"), /Not saved: this student has handed in something new/);

      await press("q");
      assert.match(await textOf(".question"), /1001 · A decision may no longer hold.*Gave base\.inertia\.box 1 point/s);
      await click("Review them");
      await click("Remove", page.locator(".standing.check"));
      await open(1002);
      await click("Final score");
      await fill(["3"]);
      assert.equal(await score(), "9");
      assert.match(await textOf("#panel"), /overrides\.toml sets score, and wins/);

      await go("#release");
      await click("Write the reports");
      assert.match(await textOf("#screen"), /wrong file\s+The new one is marked.*1001\s+13\s+15\s+base\.inertia\.box: 1 to 3/s);
      const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "worksheet.csv" }).click()]);
      const sheet = fs.readFileSync(await download.path(), "utf8");
      assert.match(sheet, /Participant 1000",[^,]*,[^,]*,,.*Participant 1001",[^,]*,[^,]*,15,/s);
      assert.match(work.run(["unzip", "-p", "marks/feedback.zip", "*_1001_*"]).stdout, /The new one is marked/);
      await graded("1001");
      assert.equal(work.read("marks/worksheet.csv"), sheet);
    } finally {
      work.put(folderOf(1001), halfSizes);
      work.grade();
    }
  });

  it("keeps what was typed when the desk is gone, and never says that it is saved", async () => {
    await press("nc");
    await desk.kill();
    await fill(["A long thought"]);
    assert.match(await textOf(".problem"), /Not saved/);
    await work.startDesk("--port", desk.port);
    await press(["Enter"]);
    assert.match(await textOf(".standing.comment"), /A long thought/);
  });

  it("has a page of similar work, with the code side by side", async (test) => {
    if (work.run(["sim_c++", "-v"]).error) return test.skip("similarity-tester is not installed");
    const hurried = filesIn("grader/rigid-bodies/calibration/blind/hurried");
    const thorough = filesIn("grader/rigid-bodies/calibration/blind/thorough");
    const disguised = (files) => Object.fromEntries(Object.entries(files).map(([name, text]) =>
      [name, text.replace(/\/\/.*/g, "").replace(/\bbody\b/g, "thing").replace(/\n/g, "\r\n\r\n")]));
    const odd = (files) => ({ ...files, "shape.cpp": edited(reference, "shape.cpp", "/ 3;", "/ 7.25;")["shape.cpp"] });
    const stubs = filesIn("student/rigid-bodies");
    const all = { own: hurried, copy: disguised(hurried), heir: odd(thorough), idle: stubs, lazy: stubs, odd: odd(stubs) };
    for (const [name, files] of Object.entries(all)) work.put(`pile/${name}`, { ...files, "report.pdf": pdfOf(name) });
    work.put("last-year/elder", thorough);
    const before = work.read("marks/grades.csv");
    work.tumble("similarity", ...Object.keys(all).map((name) => `pile/${name}`), "--earlier", "last-year/elder", "--course", "course", "--out", "alike");

    const pairs = work.read("alike/pairs.csv").trim().split("\n").map((line) => line.split(","));
    assert.deepEqual(pairs.slice(0, 3).map(([a, b]) => [a, b]), [["a", "b"], ["copy", "own"], ["heir", "earlier-1/elder"]]);
    assert.ok(pairs[2][2] > 0.9 && pairs[3][2] < 0.4, String(pairs));
    assert.ok(pairs.some(([, b]) => b === "_reference"));
    assert.doesNotMatch(String(pairs), /idle|lazy/);
    const tab = await newTab(`file://${work.at("alike/index.html")}`);
    await tab.locator("summary").first().click();
    const [left, right] = await tab.locator("details[open] .sides pre").all();
    assert.equal((await left.boundingBox()).y, (await right.boundingBox()).y);
    assert.match(await left.innerText(), /thing/);
    assert.match(await textOf("summary:has(.tag)", tab), /^\d+% heir and odd 1 rare wrong answer$/);
    assert.equal(work.read("marks/grades.csv"), before);
  });
});
