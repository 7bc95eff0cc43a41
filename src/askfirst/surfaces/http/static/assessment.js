// The assessment: each dimension as a strip with one cell a turn, and the evidence for it.

import { el, fill, words } from "./dom.js";

const PHASES = ["orienting", "exploring", "focusing", "deepening", "synthesising", "concluding"];
const WELL = new Set(["accelerating", "steady", "healthy"]);
const TROUBLE = new Set(["looping", "spiralling", "too_broad", "user_overloaded", "resolve_conflict"]);
const USUAL = new Set(["ask", "give_context", "conclude"]);

const STRIPS = {
  Phase: (turn) => turn.assessment.phase.value,
  Progress: (turn) => turn.assessment.progress.value,
  Health: (turn) => turn.assessment.conversationHealth.value,
  Behaviour: (turn) => turn.behaviour,
};

/** Every turn is in the strips; `number` is the one whose values are spelt out. */
export function showAssessment(frame, transcript, number) {
  const turns = transcript.map((entry) => entry.turn);
  const strips = Object.entries(STRIPS).map(([name, valueOf]) => strip(name, turns.map(valueOf), number));
  const dimensions = Object.entries(turns[number - 1].assessment).filter(([, part]) => part?.signals);
  fill(
    frame,
    el("dl", { class: "strips" }, strips),
    el(
      "details",
      { open: frame.querySelector("details")?.open },
      el("summary", {}, "Evidence"),
      el("dl", { class: "evidence" }, dimensions.map(evidence)),
    ),
  );
}

function strip(name, values, number) {
  const told = values.map((value, at) => `Turn ${at + 1}: ${say(value)}`);
  const cells = values.map((value, at) =>
    el("span", { class: `${toneOf(value)} ${at + 1 === number ? "present" : ""}`, title: told[at] }),
  );
  return [
    el("dt", {}, name),
    el("dd", { class: "cells" }, el("div", { role: "img", "aria-label": told.join("; ") }, cells)),
    el("dd", { class: "reading" }, say(values[number - 1])),
  ];
}

const evidence = ([key, { value, confidence, signals }]) => [
  el("dt", {}, `${words(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`))}: `, say(value).toLowerCase()),
  el("dd", { class: "hint" }, `${signals.join(" ")} Confidence is ${confidence}.`),
];

const say = (value) => (value === "cannot_determine" ? "Cannot tell" : words(value.replace(/^user_/, "")));

function toneOf(value) {
  if (value === "cannot_determine") return "blank";
  if (PHASES.includes(value)) return `phase-${PHASES.indexOf(value)}`;
  if (WELL.has(value) || USUAL.has(value)) return "well";
  return TROUBLE.has(value) ? "trouble" : "watch";
}
