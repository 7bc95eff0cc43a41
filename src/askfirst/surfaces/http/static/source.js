// What is being worked on: a rulebook's title, or the problem with its words marked.

import { el, fill } from "./dom.js";

/** Where marks overlap, the later role here shows. */
const ROLES = {
  used: "Used in the proof",
  goal: "What is asked",
  conflict: "Cannot all be true",
  unread: "Not understood",
};

export function showSource(section, { origin, title, turn }) {
  if (origin !== "text") {
    fill(section, el("p", { class: "eyebrow" }, "Rulebook"), el("h1", {}, title));
    return;
  }
  const shown = Object.keys(ROLES).filter((role) => turn.marks.some((mark) => mark.role === role));
  const legend = shown.map((role) => el("li", { class: role }, ROLES[role]));
  fill(
    section,
    el("h1", { class: "eyebrow" }, "Word problem"),
    el("p", { class: "story" }, marked(title, turn.marks)),
    legend.length && el("ul", { class: "legend", "aria-label": "Key to the marked words" }, legend),
  );
}

function marked(text, marks) {
  // Marks count code points, where a JavaScript string counts UTF-16 units.
  const characters = [...text];
  const roles = characters.map(() => null);
  for (const role of Object.keys(ROLES)) {
    for (const mark of marks) if (mark.role === role) roles.fill(role, mark.start, mark.end);
  }
  const runs = [];
  characters.forEach((character, at) => {
    if (at && roles[at] === roles[at - 1]) runs.at(-1).text += character;
    else runs.push({ role: roles[at], text: character });
  });
  return runs.map(({ role, text }) => (role ? el("mark", { class: role, title: ROLES[role] }, text) : text));
}
