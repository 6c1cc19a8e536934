// Makes classes, runs `tumble` and its desk in a scratch folder, and opens them in Chromium.
const { spawn, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");

const root = path.resolve(__dirname, "../../../..");
const program = path.resolve(process.env.TUMBLE_PROGRAM ?? path.join(root, "build/bin/tumble"));

function filesIn(folder) {
  const names = fs.readdirSync(path.join(root, folder));
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(root, folder, name), "utf8")]));
}

/** The files, with one piece of one of them replaced. */
function edited(files, name, before, after) {
  if (!files[name].includes(before)) throw new Error(`${name} lacks ${before}`);
  return { ...files, [name]: files[name].replace(before, after) };
}

class Workplace {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "desk é-"));
  desks = new Set();

  at = (...parts) => path.join(this.folder, ...parts);
  read = (...parts) => fs.readFileSync(this.at(...parts), "utf8");
  result = (id) => JSON.parse(this.read("marks", id, "result.json"));

  put(folder, files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.at(folder, name)), { recursive: true });
      fs.writeFileSync(this.at(folder, name), content);
    }
  }

  run = (words) => spawnSync(words[0], words.slice(1), { cwd: this.folder, encoding: "utf8" });

  tumble(...words) {
    const { status, stdout, stderr } = this.run([program, ...words]);
    if (status !== 0) throw new Error(`tumble ${words.join(" ")} ended with ${status}:\n${stdout}${stderr}`);
    return stdout + stderr;
  }

  async startDesk(...flags) {
    const child = spawn(program, ["desk", "marks", "--course", "course", ...flags], { cwd: this.folder });
    let errors = "";
    child.stderr.on("data", (piece) => (errors += piece));
    const ended = new Promise((done) => child.on("close", done));
    const link = await new Promise((done, fail) => {
      readline.createInterface(child.stdout).once("line", done);
      ended.then((code) => fail(new Error(`the desk ended with ${code}: ${errors}`)));
    });
    const desk = { link, pid: child.pid, port: new URL(link).port, ...clientOf(link), kill: () => (child.kill("SIGKILL"), ended) };
    this.desks.add(desk);
    return desk;
  }

  async stopDesks() {
    for (const desk of this.desks) await desk.kill();
    this.desks.clear();
  }

  async remove() {
    await this.stopDesks();
    fs.rmSync(this.folder, { recursive: true, force: true });
  }
}

/** What the page's script does, without a browser. */
function clientOf(link) {
  const address = (name, query = {}) => {
    const url = new URL(name, link);
    url.search = new URLSearchParams({ key: new URL(link).searchParams.get("key"), ...query });
    return url;
  };
  const call = async (url, options) => {
    const response = await fetch(url, options);
    const reply = await response.json();
    if (!response.ok) throw Object.assign(new Error(reply.error), { status: response.status });
    return reply;
  };
  const get = (name, query) => call(address(`api/${name}`, query));
  const post = (name, query, body = {}) =>
    call(address(`api/${name}`, query), { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
  const addMarker = async (name) => {
    await post("decide", {}, { kind: "member", key: name });
    const own = String(address("/", { key: (await get("team")).keys[name] }));
    return { link: own, ...clientOf(own) };
  };
  const handles = async () => Object.fromEntries((await get("students")).rows.map(({ student }) => [student.id, student.handle]));
  return { address, get, post, addMarker, handles };
}

function launchBrowser() {
  const executablePath = process.env.PATH.split(":").map((folder) => path.join(folder, "chromium")).find(fs.existsSync);
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return require(path.join(root, "build/npm/node_modules/playwright-core")).chromium.launch({ executablePath, headless: false, args: ["--headless", ...args] });
}

/** A page of text. It asks its viewer to run a script as it opens. */
function pdfOf(text) {
  const content = `BT /F1 28 Tf 60 760 Td (${text}) Tj ET`;
  const objects = ["<</Type/Catalog/Pages 2 0 R/OpenAction<</S/JavaScript/JS(app.alert(1))>>>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`];
  let pdf = "%PDF-1.4\n";
  let table = "xref\n0 5\n0000000000 65535 f \n";
  objects.forEach((object, i) => {
    table += `${String(pdf.length).padStart(10, "0")} 00000 n \n`;
    pdf += `${i + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${pdf}${table}trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n${pdf.length}\n%%EOF\n`;
}

module.exports = { Workplace, clientOf, edited, filesIn, launchBrowser, pdfOf, program };
