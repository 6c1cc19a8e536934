// Talks to the desk's server.

const markerKey = new URLSearchParams(location.search).get("key") ?? "";

/** @param {string} path @param {object} query */
function addressOf(path, query = {}) {
  return `${path}?${new URLSearchParams({ ...query, key: markerKey })}`;
}

/** @param {string} address @param {RequestInit} [options] */
async function call(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error("the desk does not answer; is it still running?");
  });
  const reply = await response.json().catch(() => ({ error: `the answer was cut off (${response.status})` }));
  if (!response.ok || reply.error) throw new Error(reply.error);
  return reply;
}

/** @template {keyof Views} Name @param {Name} name @returns {Promise<Views[Name]>} */
function fetchView(name, query = {}) {
  return call(addressOf(`api/${name}`, query));
}

/** @template {keyof Actions} Name @param {Name} name @returns {Promise<Actions[Name]>} */
function act(name, query = {}, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return call(addressOf(`api/${name}`, query), { method: "POST", headers, body: JSON.stringify(body) });
}

/** @param {string} text @param {string} [tone] */
function say(text, tone = "") {
  Object.assign(byId("status"), { textContent: text, title: text, className: tone });
}

/** The ids of what this page has saved, for the key that undoes. @type {string[]} */
const ownDecisions = [];

/** The server answers once the decision is on its disk. @param {Decision} decision @param {About} [about] */
async function save(decision, about) {
  say("Saving…");
  const saved = await act("decide", about, decision).catch((error) => {
    throw new Error(`Not saved: ${error.message}`);
  });
  ownDecisions.push(saved.id);
  say(`Saved. ${saved.words}`, "good");
  return saved;
}

/** @param {Decision} decision @param {About} [about] */
async function decide(decision, about) {
  await save(decision, about);
  await refresh();
}

/** @param {string} id */
function undo(id) {
  return decide({ kind: "undo", key: id });
}

let lastTurn = Promise.resolve();
let turnsWaiting = 0;
let failures = 0;

/** Keys and clicks take effect in the order in which they came, however slow the network is. If one
 * fails, those behind it are dropped, as they may have been meant for another student.
 * @param {() => unknown} action */
function inTurn(action) {
  document.body.ariaBusy = String(++turnsWaiting > 0);
  const failuresBefore = failures;
  lastTurn = lastTurn.then(async () => {
    try {
      if (failures === failuresBefore) await action();
    } catch (error) {
      ++failures;
      say(messageOf(error), "poor");
    }
    document.body.ariaBusy = String(--turnsWaiting > 0);
  });
}

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));
