// The right form for each type of fact.

import { el } from "./dom.js";

const MOST_RADIOS = 8;

/**
 * A form for one fact, named by the element `labelledBy`. It calls `submit` with the reply.
 * Numbers go as typed, so that the server reads them exactly.
 */
export function factForm(fact, { labelledBy, describedBy, action, submit }) {
  const naming = { "aria-labelledby": labelledBy, "aria-describedby": describedBy };
  if (fact.type === "boolean") return yesOrNo(naming, submit);
  const { field, read, extra } = controlFor(fact)(fact, naming);
  const onsubmit = (event) => {
    event.preventDefault();
    submit(read());
  };
  const button = el("button", { class: "primary" }, action);
  return el("form", { class: "fact", onsubmit }, field, button, bands(fact, naming, submit) ?? extra);
}

/** A button for each range that says all that matters. */
function bands(fact, naming, submit) {
  if (!fact.bands?.length) return null;
  const option = (band) => el("button", { type: "button", class: "option", onclick: () => submit(band) }, band);
  const hint = el("p", { class: "hint" }, "Or just choose a range:");
  return el("div", { class: "options bands", role: "group", ...naming }, hint, fact.bands.map(option));
}

function controlFor(fact) {
  if (!fact.choices?.length) return typed;
  return fact.many || fact.choices.length <= MOST_RADIOS ? ticks : menu;
}

export function yesOrNo(naming, submit) {
  const option = (label, value) =>
    el("button", { type: "button", class: "option", onclick: () => submit(value) }, label);
  return el("div", { class: "pair", role: "group", ...naming }, option("Yes", true), option("No", false));
}

function ticks(fact, naming) {
  const earlier = [fact.value].flat();
  const inputs = fact.choices.map((choice) =>
    el("input", {
      type: fact.many ? "checkbox" : "radio",
      name: "choice",
      required: !fact.many,
      checked: earlier.includes(choice),
    }),
  );
  const options = inputs.map((input, at) => el("label", { class: "option" }, input, fact.labels[at]));
  const hint = fact.many && el("p", { class: "hint" }, "Tick all that apply, or none.");
  const role = fact.many ? "group" : "radiogroup";
  const ticked = () => fact.choices.filter((_, at) => inputs[at].checked);
  return {
    field: el("div", { class: "options", role, ...naming }, hint, options),
    read: () => (fact.many ? ticked() : ticked()[0]),
  };
}

function menu(fact, naming) {
  const options = fact.labels.map((label, at) =>
    el("option", { value: at, selected: fact.choices[at] === fact.value }, label),
  );
  const field = el("select", { required: true, ...naming }, el("option", { value: "" }, "Choose…"), options);
  return { field, read: () => fact.choices[field.value] };
}

function typed(fact, naming) {
  // A date picker cannot show a range.
  const dated = fact.type === "date" && !fact.bound;
  const counted = fact.type === "integer" || fact.type === "list";
  // A phone's number pad has no minus sign.
  const unsigned = fact.type !== "date" && !fact.bound && fact.min != null && fact.min >= 0;
  const unit = fact.unit && el("span", { class: "unit", id: `${naming["aria-labelledby"]}-unit` }, fact.unit);
  const input = el("input", {
    ...naming,
    "aria-describedby": [unit?.id, naming["aria-describedby"]].filter(Boolean).join(" ") || null,
    type: dated ? "date" : "text",
    inputmode: unsigned && (counted ? "numeric" : "decimal"),
    min: dated && fact.min,
    max: dated && fact.max,
    placeholder: !dated && fact.min != null && fact.max != null && `${fact.min} to ${fact.max}`,
    value: fact.bound ? fact.shown : (dated || counted || fact.type === "text") && fact.value,
    required: true,
    autocomplete: "off",
  });
  const measured = ["number", "integer", "date"].includes(fact.type) && !fact.bound;
  return { field: el("div", { class: "typed" }, input, unit), read: () => input.value, extra: measured && asRange(input, dated) };
}

/** A date picker and a number pad have no words, so this turns the field into plain text. */
function asRange(input, dated) {
  const onclick = (event) => {
    event.currentTarget.parentElement.remove();
    input.type = "text";
    input.removeAttribute("inputmode");
    input.placeholder = dated ? "before 1990, or in March 2024" : "under 500, or 100 to 200";
    input.focus();
  };
  return el("div", { class: "as-range" }, el("button", { type: "button", class: "quiet", onclick }, "Give a range instead"));
}
