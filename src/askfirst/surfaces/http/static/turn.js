// The present turn: a question to answer, or how things ended.

import { factForm, yesOrNo } from "./controls.js";
import { el, fill } from "./dom.js";

const ENDINGS = {
  ANSWERED: "Proven",
  CONTRADICTION_DETECTED: "Contradiction",
  PROPOSAL_EMITTED: "Not answered",
  REFUSED: "Not answered",
};
const LONGEST_HEADLINE = 90;

/** `actions` has `send(reply)`, `change(slot)`, `alternatives(show)` and `reword()`. */
export function showTurn(section, record, actions) {
  const { turn } = record;
  section.dataset.terminal = turn.terminal;
  fill(section, turn.question ? asking(record, actions) : ending(record, actions));
  // Only a field takes the focus. On a button, a second Enter would answer the next question too.
  const target = section.querySelector(".typed input") ?? section.querySelector("h2");
  target.focus({ preventScroll: true });
  section.scrollIntoView({ block: section.offsetHeight > innerHeight ? "start" : "nearest" });
}

function asking({ turn, answers }, { send }) {
  const { question, progress } = turn;
  const count = progress ? `Question ${progress.asked + 1} of at most ${progress.at_most}` : `Question ${answers.length + 1}`;
  const tone = turn.behaviour === "rephrase" ? "notice misfit" : "notice";
  const notice = turn.notice && el("p", { id: "notice", class: tone }, turn.notice);
  const help = question.help && el("p", { id: "help", class: "hint" }, question.help);
  const describedBy = [notice?.id, help?.id].filter(Boolean).join(" ") || null;
  const why = el("p", { id: "why", class: "notice", hidden: true }, question.why);
  const explain = (event) => {
    why.hidden = !why.hidden;
    event.currentTarget.setAttribute("aria-expanded", !why.hidden);
  };
  return [
    el("p", { class: "badge" }, [count, question.section].filter(Boolean).join(" · ")),
    notice,
    headline(question.text, describedBy),
    help,
    question.confirms && yesOrNo({ "aria-labelledby": "turn-title" }, (value) => send({ value })),
    factForm(question.confirms ? { ...question, bands: [] } : question, { labelledBy: "turn-title", describedBy, action: "Answer", submit: (value) => send({ value }) }),
    el(
      "div",
      { class: "row asides" },
      quiet("I don’t know", () => send({ skip: true })),
      question.why && quiet("Why?", explain, { "aria-expanded": "false", "aria-controls": "why" }),
    ),
    why,
  ];
}

function ending({ turn, answers, origin }, { change, reword, alternatives }) {
  const given = new Set(answers.map((answer) => answer.slot));
  const clash = ({ slot, text }) =>
    el("li", {}, el("span", {}, text), given.has(slot) && quiet("Change", () => change(slot), { "aria-label": `Change: ${text}` }));
  const aside = ({ slot, label }) =>
    el("li", {}, el("span", {}, label), quiet("Answer now", () => change(slot), { "aria-label": `Answer now: ${label}` }));
  const item = (line) => el("li", {}, el("span", {}, line));
  // The message is complete on its own, so it repeats lines that have their own lists here.
  const listed = new Set([...turn.conflict.map(({ text }) => `- ${text}`), ...turn.assumptions]);
  const [first, ...others] = turn.message.split("\n");
  const said = turn.set_aside.length ? others.slice(0, others.findLastIndex((line) => line.endsWith(":"))) : others;
  const rest = said.filter((line) => !listed.has(line));
  return [
    el("p", { id: "ending", class: "badge" }, ENDINGS[turn.terminal]),
    headline(first, "ending"),
    turn.conflict.length && el("ul", { class: "points" }, turn.conflict.map(clash)),
    rest.length && el("p", { class: "sequel" }, rest.join("\n")),
    part("Set aside, to answer now or later", "ul", "points", turn.set_aside.map(aside)),
    origin !== "text" && part("Why", "ul", "points", turn.reasons.map(item)),
    origin !== "text" && turn.reasons.length && whatIf(alternatives, item),
    part("Proof", "ol", "proof", turn.explanation.map(item)),
    part("Assumed", "ul", "points", turn.assumptions.map(item)),
    turn.reading?.model && el("p", { class: "hint" }, `Read by the language model ${turn.reading.model}.`),
    origin === "text" && turn.terminal !== "ANSWERED" && el("div", { class: "row asides" }, quiet("Edit the problem", reword)),
  ];
}

/** They take longer to find than a turn does, so they wait until they are wanted. */
function whatIf(alternatives, item) {
  const holder = el("div", { id: "alternatives", tabindex: -1 });
  const show = (found) => {
    const lines = found.length ? found.map(({ text }) => text) : ["No change was found that alters it."];
    fill(holder, part("What would change it", "ul", "points", lines.map(item)));
    holder.focus();
  };
  fill(holder, el("div", { class: "row asides" }, quiet("What would change this?", () => alternatives(show))));
  return holder;
}

const headline = (text, describedBy) =>
  el("h2", { id: "turn-title", tabindex: -1, class: text.length > LONGEST_HEADLINE && "long", "aria-describedby": describedBy }, text);

const part = (title, tag, look, items) =>
  items.length && el("section", {}, el("h3", { class: "eyebrow" }, title), el(tag, { class: look }, items));

const quiet = (label, onclick, attributes) =>
  el("button", { type: "button", class: "quiet", onclick, ...attributes }, label);
