// What the desk refuses, and what it keeps when it is killed.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const net = require("node:net");
const { after, before, describe, it } = require("node:test");
const { clientOf, program } = require("./harness.js");
const { SmallClass } = require("./small_class.js");

/** Sends the text as it is to our own desk, and gives its answer. */
function exchange(desk, text) {
  return new Promise((done) => {
    let answer = "";
    const socket = net.connect(desk.port, "127.0.0.1", () => socket.write(text));
    socket.on("data", (piece) => (answer += piece)).on("error", () => {}).on("close", () => done(answer));
  });
}

describe("the desk's server", () => {
  let work;
  before(() => (work = new SmallClass()));
  after(() => work?.remove());

  it("refuses a request with no key, from elsewhere, malformed or too large", async () => {
    const desk = await work.freshDesk("--origin", "https://desk.example.edu");
    const { search: key, host } = new URL(desk.link);
    assert.match(desk.link, /^http:\/\/127\.0\.0\.1:\d+\/\?key=\w{32}$/);
    const handles = await desk.handles();
    const get = (path, headers = "", name = host) => `GET ${path} HTTP/1.1\r\nHost: ${name}\r\n${headers}\r\n`;
    const post = (body, headers = "Content-Type: application/json\r\n", length = Buffer.byteLength(body), query = `&student=${handles[1000]}`) =>
      `POST /api/decide${key}${query} HTTP/1.1\r\nHost: ${host}\r\nContent-Length: ${length}\r\n${headers}\r\n${body}`;
    const note = '{"kind":"note","text":"x"}';
    const cases = [
      [get(`/${key}`), 200, "Content-Security-Policy: default-src 'none'"],
      [get(`/${key}`, "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document\r\n"), 200, "Marking desk"],
      [get(`/api/desk${key}`, "Origin: https://desk.example.edu\r\n", "desk.example.edu"), 200, "instructor"],
      [get(`/api/desk${key}`, "Range: bytes=900000-\r\n"), 200, "instructor"],
      ...["/", "/desk.js", "/api/queue", "/file", "/?key=", `/${key}0`].map((path) => [get(path), 401, "needs a marker's key"]),
      [get(`/api/queue${key}`, "Origin: https://other.example\r\n"), 403, "another origin"],
      [get(`/api/queue${key}`, "Origin: null\r\n"), 403, "another origin"],
      [get(`/api/queue${key}`, "Sec-Fetch-Site: same-site\r\n"), 403, "another origin"],
      [get(`/api/queue${key}`, "", "other.example"), 403, "another origin"],
      [post(note, "Content-Type: application/json\r\nOrigin: http://127.0.0.1:1\r\n"), 403, "another origin"],
      [get(`/nothing${key}`), 404, "no such page"],
      [get(`/file${key}&student=${handles[1000]}&name=../../course/secret-seed`), 400, "no such file"],
      [get(`/file${key}&name=.state/.desk-key`), 400, "no such file"],
      [get(`/${"x".repeat(9000)}`), 414, "malformed or too long"],
      ["nonsense\r\n\r\n", 400, "malformed or too long"],
      [post("", undefined, 1 << 30), 413, "at most 256 KiB"],
      [post("", "Content-Encoding: gzip\r\n"), 411, "not encoded"],
      [post("", "Content-Type: text/plain\r\n"), 415, "application/json"],
      [post("{"), 400, "not JSON"],
      [post("[".repeat(100_000)), 400, "nested too deeply"],
      [post('{"kind":"score","points":"9"}'), 400, "'points' must be a number"],
      [post('{"kind":"score","points":-1}'), 400, "no negative number"],
      [post('{"kind":"score"}'), 400, "needs a number"],
      [post('{"kind":"bribe"}'), 400, "unknown kind"],
      [post('{"kind":"check","key":"base.inertia.box","points":4}'), 400, "at most 3"],
      [post('{"kind":"reading","points":2}'), 400, "no such reading"],
      [post('{"kind":"mend","points":0,"gained":["base.inertia.box"]}'), 400, "run the change"],
      [post('{"kind":"comment","text":"x","file":"shape.cpp","line":9999}'), 400, "no such line"],
      [post(`{"kind":"note","text":"${"x".repeat(10_001)}"}`), 400, "at most 10000 bytes"],
      [post(note, undefined, undefined, "&student=nobody"), 400, "no such student"],
      [post('{"kind":"member","key":"INSTRUCTOR"}', undefined, undefined, ""), 400, "already a marker"],
    ];
    for (const [request, status, words] of cases) {
      const answer = await exchange(desk, request);
      assert.ok(answer.startsWith(`HTTP/1.1 ${status} `) && answer.includes(words), `${request.slice(0, 300)}\n${answer.slice(0, 900)}`);
    }
    assert.deepEqual((await desk.get("history")).entries, []);
  });

  it("sends a PDF only as a download, in any range", async () => {
    const desk = await work.freshDesk();
    const student = (await desk.handles())[1000];
    const { handIn } = await desk.post("open", { student, section: "report" });
    const address = desk.address("file", { student, name: handIn.reports[0].token });
    const pdf = work.read("marks/1000/submitted/report.pdf");
    for (const [range, text] of [["0-", pdf], ["1-3", "PDF"], ["5-99999", pdf.slice(5)], ["99999-", pdf], ["0-1,3-4", pdf]]) {
      const response = await fetch(address, { headers: { Range: `bytes=${range}` } });
      assert.equal(await response.text(), text, range);
      assert.deepEqual(["Content-Type", "Content-Disposition"].map((name) => response.headers.get(name)), ["application/octet-stream", "attachment"]);
    }
  });

  it("keeps the instructor's powers from a marker", async () => {
    const desk = await work.freshDesk();
    const ada = await desk.addMarker("../Ada");
    const added = (await ada.get("history")).entries[0].id;
    for (const decision of [{ kind: "member", key: "Eve" }, { kind: "hide_names", off: true }, { kind: "undo", key: added }]) {
      await assert.rejects(ada.post("decide", {}, decision), { status: 403 });
    }
    await assert.rejects(ada.post("release"), { status: 403 });
    assert.deepEqual((await ada.get("team")).keys, {});
    await ada.post("decide", {}, { kind: "phrase", text: "Good", marker: "instructor" });
    assert.deepEqual(fs.readdirSync(work.at("course/rigid-bodies/marking")).sort(), ["instructor.jsonl", "x..-ada.jsonl"]);
  });

  it("says what is wrong with its folders and its port", async () => {
    const desk = await work.freshDesk();
    fs.cpSync(work.at("course"), work.at("copy"), { recursive: true });
    for (const [words, message] of [
      [["marks", "--course", "course"], /another `tumble desk`/],
      [["marks", "--course", "copy", "--port", desk.port], /is it in use/],
      [["download", "--course", "copy"], /no class has been graded here/],
      [["marks", "--course", "download"], /course\.toml: no such file/],
      [["marks", "--course", "copy", "--port", "70000"], /0 to 65535/],
    ]) {
      const { status, stderr } = work.run([program, "desk", ...words]);
      assert.equal(status, 2, stderr);
      assert.match(stderr, message);
    }
  });

  it("opens results that have no roster, as the first release left them", async () => {
    const roster = work.read("marks/.state/.roster");
    fs.rmSync(work.at("marks/.state/.roster"));
    const desk = await work.freshDesk();
    assert.equal((await desk.get("students")).rows.length, 8);
    await assert.rejects(desk.post("release"), /run `tumble grade`/);
    work.put("marks/.state", { ".roster": roster });
    assert.ok((await desk.post("release")).files.includes("worksheet.csv"));
  });

  it("loses nothing that it confirmed, when it is killed 20 times under two markers' writes", async () => {
    let desk = await work.freshDesk();
    const markers = [await desk.addMarker("Ada"), await desk.addMarker("Bo")].map(({ link }) => clientOf(link));
    const student = (await desk.handles())[1000];
    const held = (await markers[0].post("next", { section: "report" })).handIn.student.handle;
    const confirmed = [];
    for (let round = 0; round < 20; ++round) {
      const due = confirmed.length + 3 + (round * 7) % 11;
      const writes = markers.map(async (marker) => {
        for (;;) {
          const text = `é ${confirmed.length} `.repeat(1 + (confirmed.length * 37) % 900).trim();
          confirmed.push([(await marker.post("decide", { student }, { kind: "comment", text })).id, text]);
          // The other marker's write is under way.
          if (confirmed.length >= due) setTimeout(desk.kill, round % 3);
        }
      });
      for (const { reason } of await Promise.allSettled(writes)) assert.equal(reason.status, undefined, reason.message);
      await desk.kill();
      desk = await work.startDesk("--port", desk.port);
    }
    const kept = new Map((await desk.get("mark", { student })).standing.map(({ id, text }) => [id, text]));
    assert.ok(confirmed.length > 100);
    assert.deepEqual(confirmed.filter(([id, text]) => kept.get(id) !== text), []);
    assert.notEqual((await markers[1].post("next", { section: "report" })).handIn.student.handle, held);
    await desk.kill();
    work.grade();
    assert.equal(work.result("1000").remarks.length, kept.size);
  });
});
