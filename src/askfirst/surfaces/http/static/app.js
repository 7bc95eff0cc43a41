// Chooses the view from the address, and carries the user's actions to the server.

import { changeAnswer, showAnswers } from "./answers.js";
import * as api from "./api.js";
import { showAssessment } from "./assessment.js";
import { byId, el, fill } from "./dom.js";
import { showGraph } from "./graph.js";
import { showSource } from "./source.js";
import { followTheme } from "./theme.js";
import { showTurn } from "./turn.js";

/** The investigation on show. Its id is in the address's fragment, which no server or log sees. */
let record = null;
let busy = false;

const addressedId = () => location.hash.slice(1);

async function route() {
  const { asking } = await api.describeServer();
  byId("gate").hidden = asking;
  const id = addressedId();
  if (!id) return openHome();
  try {
    await openCase(id);
  } catch (error) {
    if (error.status !== 404) throw error;
    history.replaceState(null, "", location.pathname);
    await openHome();
    report("That link leads to no investigation. It may have been deleted.");
  }
}

async function openHome() {
  const { rulebooks } = await api.listRulebooks();
  if (addressedId()) return;
  byId("catalog").hidden = !rulebooks.length;
  fill(byId("rulebooks"), rulebooks.map(rulebookItem));
  reveal("home", "askfirst");
  if (record) byId("problem").focus();
}

function rulebookItem({ name, title, error }) {
  const onclick = () => act(() => begin({ rulebook: name }));
  const note = error ? `Cannot be used: ${error.split("\n")[0]}` : name;
  const parts = [el("strong", {}, title), el("span", { class: "hint" }, note)];
  return el("li", {}, el("button", { type: "button", disabled: Boolean(error), onclick }, parts));
}

async function begin(source) {
  const { id } = await api.start(source);
  history.pushState(null, "", `#${id}`);
  await openCase(id);
}

async function openCase(id) {
  const latest = await api.read(id);
  if (addressedId() !== id) return;
  record = latest;
  // A word problem's text is the user's own, and a title would put it in the browser's history.
  reveal("case", `${record.origin === "text" ? "Word problem" : record.title} · askfirst`);
  showSource(byId("source"), record);
  showAnswers(byId("answers"), record, send);
  Object.assign(byId("replay-turn"), { max: record.turn_number, value: record.turn_number });
  byId("replay").hidden = record.turn_number === 1;
  byId("copy").textContent = "Copy link";
  showInsight();
  showTurn(byId("turn"), record, { send, reword, alternatives, change: (slot) => changeAnswer(byId("answers"), slot) });
}

function showInsight() {
  const number = byId("replay-turn").valueAsNumber;
  byId("replay-label").textContent = `Turn ${number} of ${record.turn_number}`;
  showGraph(byId("graph"), record.snapshots[number - 1]);
  showAssessment(byId("assessment"), record.transcript, number);
}

function send(reply) {
  const { id, turn_number } = record;
  act(async () => {
    try {
      await api.reply(id, { turn_number, ...reply });
    } catch (error) {
      if (error.status !== 409) throw error;
      report("This turn was answered somewhere else, so your reply was not used. Here is the latest.");
    }
    await openCase(id);
  });
}

const alternatives = (show) => act(async () => show((await api.alternatives(record.id)).alternatives));

function reword() {
  byId("problem").value = record.title;
  location.hash = "";
}

function reveal(view, title) {
  for (const section of document.querySelectorAll(".view")) section.hidden = section.id !== view;
  document.title = title;
}

function report(message) {
  fill(byId("trouble"), message && el("p", { class: "banner bad" }, message));
  byId("trouble").firstChild?.scrollIntoView({ block: "nearest" });
}

/** Do one thing at a time. */
async function act(work) {
  if (busy) return;
  busy = true;
  document.body.classList.add("busy");
  await attempt(work);
  document.body.classList.remove("busy");
  busy = false;
}

/** On failure the page stays as it was, with whatever was typed. */
async function attempt(work) {
  report(null);
  try {
    await work();
  } catch (error) {
    if (!(error instanceof api.ApiError)) reportError(error);
    if (error.status !== 401) return report(error.message);
    if (!byId("unlock").hidden) report("That is not this server's token.");
    reveal("unlock", "askfirst");
    byId("token").select();
  }
}

function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act(work);
  });
}

onSubmit(byId("problem-form"), () => begin({ text: byId("problem").value }));
onSubmit(byId("unlock-form"), () => {
  api.useToken(byId("token").value);
  return route();
});
byId("problem").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
});
for (const button of document.querySelectorAll("[data-sample]")) {
  button.addEventListener("click", () => {
    byId("problem").value = button.dataset.sample;
    byId("problem").focus();
  });
}
// The second half of a double click may land on the next question's button, and would answer it.
byId("turn").addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest("button") && event.stopPropagation(),
  { capture: true },
);
byId("replay-turn").addEventListener("input", showInsight);
// Browsers offer the clipboard only on loopback and HTTPS.
byId("copy").hidden = !navigator.clipboard;
byId("copy").addEventListener("click", () =>
  attempt(async () => {
    await navigator.clipboard.writeText(location.href);
    byId("copy").textContent = "Link copied";
  }),
);
byId("delete").addEventListener("click", () => {
  if (!confirm("Delete this investigation and every answer in it?")) return;
  act(async () => {
    await api.remove(record.id);
    location.replace("#");
  });
});
addEventListener("hashchange", () => attempt(route));
followTheme(byId("theme"));
attempt(route);
