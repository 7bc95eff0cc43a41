// What the user has said so far, and changing it.

import { factForm } from "./controls.js";
import { el, fill } from "./dom.js";

export function showAnswers(section, { answers, turn }, send) {
  const clashing = new Set(turn.conflict.map((statement) => statement.slot));
  const bandsOf = (slot) => turn.set_aside.find((each) => each.slot === slot)?.bands;
  const rows = answers.map((answer, at) =>
    row({ ...answer, bands: bandsOf(answer.slot) }, `answer-${at}`, clashing.has(answer.slot), send),
  );
  section.hidden = !rows.length;
  fill(section, el("h2", { id: "answers-title", class: "eyebrow" }, "Your answers"), el("ul", { class: "answers" }, rows));
}

/** Open the form that changes this fact. */
export function changeAnswer(section, slot) {
  const item = [...section.querySelectorAll("li")].find((li) => li.dataset.slot === slot);
  if (!item.querySelector(".editor")) item.querySelector("button").click();
}

function row(answer, id, clashes, send) {
  const verb = el("span", {}, "Change");
  const name = el("span", { class: "unseen" }, ` ${answer.label}`);
  const button = el("button", { type: "button", class: "quiet", "aria-expanded": "false", onclick: toggle }, verb, name);
  const item = el(
    "li",
    { class: clashes && "clashes", "data-slot": answer.slot },
    el("span", { id, class: "label" }, answer.label, !answer.counts && el("em", {}, " (no longer counts)")),
    el("span", { class: answer.skipped || !answer.counts ? "value hint" : "value" }, answer.skipped ? "Not known" : answer.shown),
    button,
  );

  function toggle() {
    const open = item.querySelector(".editor");
    button.setAttribute("aria-expanded", !open);
    verb.textContent = open ? "Change" : "Cancel";
    if (open) {
      open.remove();
      button.focus();
      return;
    }
    const submit = (value) => send({ slot: answer.slot, value });
    const onkeydown = (event) => event.key === "Escape" && toggle();
    const editor = el("div", { class: "editor", onkeydown }, factForm(answer, { labelledBy: id, action: "Save", submit }));
    if (answer.item) {
      const onclick = () => send({ slot: answer.item, value: null });
      editor.append(el("button", { type: "button", class: "quiet", onclick }, "Remove this one from the list"));
    }
    item.append(editor);
    const control = editor.querySelector("input:checked") ?? editor.querySelector("input, select, button");
    control.focus();
    control.select?.();
  }

  return item;
}
