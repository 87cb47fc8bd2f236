// The forms for a puzzle of one's own.

import { boardFields } from "./boardform.js";
import { ask } from "./client.js";
import { copyButton } from "./copying.js";
import { html, menu } from "./dom.js";
import { linkTo } from "./link.js";
import { Task } from "./task.js";

const EXAMPLE_GRAPH = "a b\nb c\nc d\nd e\ne a\na f\nf c";

export function ownPuzzles() {
  const forms = html("div", { class: "forms" }, boardForm(), rectangleForm(), graphForm());
  return html("section", { class: "own" }, html("h2", {}, "Your own"), forms);
}

/** The board is checked after each edit, so that a link is not shared before it is seen to fail. */
function boardForm() {
  const naming = ({ text }) => ({ puzzle: `board:${text.trim()}` });
  const link = () => new URL(linkTo(naming(fieldsOf(form))), location.href).href;
  const share = html(
    "p",
    { class: "share" },
    "Copy its link",
    copyButton("link", "Copy the board's link", link),
  );
  const edited = () => form.dispatchEvent(new Event("input"));
  const form = puzzleForm("A board of your own", [...boardFields(edited), share], naming, true);
  form.classList.add("board-form");
  return form;
}

function rectangleForm() {
  const side = (name, value) =>
    html("input", { name, value, type: "number", min: 1, required: "" });
  const goals = [
    ["", "Hole last"],
    ["blank-first", "Hole first"],
    ["spiral", "Spiral"],
    ["row", "First row only"],
    ["fringe", "First row and column"],
  ];
  const metrics = [
    ["", "One tile"],
    ["multi", "A whole push"],
  ];
  const fields = [
    labelled("Rows", side("rows", 3)),
    labelled("Columns", side("columns", 5)),
    labelled("Holes", side("holes", 1)),
    labelled("Goal", menu("Goal", goals, { name: "goal" })),
    labelled("A move is", menu("A move is", metrics, { name: "metric" })),
  ];
  const naming = ({ rows, columns, holes, goal, metric }) => ({
    puzzle: `${rows}x${columns}`,
    holes: holes === "1" ? "" : holes,
    metric,
    goal,
  });
  return puzzleForm("Any rectangle", fields, naming);
}

function graphForm() {
  const rules = [
    ["graph:", "Slides"],
    ["swap:", "Slide-and-swap"],
    ["design:", "Conway's, on a design"],
    ["gens:", "Generators, with no hole"],
    ["", "A name, or TOML"],
  ];
  const box = { name: "text", rows: 4, required: "", spellcheck: "false" };
  const fields = [
    labelled(
      "Edges, graph6, a name such as prism7, blocks, generators, or a rule",
      html("textarea", box, EXAMPLE_GRAPH),
    ),
    labelled("Rule", menu("Rule", rules, { name: "rule" })),
    labelled("The hole's home", html("input", { name: "hole", placeholder: "0, or the last" })),
  ];
  const naming = ({ rule, text, hole }) => ({ puzzle: rule + text.trim(), hole });
  return puzzleForm("Any graph or design", fields, naming);
}

/** The puzzle is tried first, so that a mistake is shown beside what was typed. */
function puzzleForm(title, fields, namingOf, checksEdits = false) {
  const task = new Task();
  const tried = (naming, asked) =>
    task.run("Building the puzzle", (options) => ask("open", naming, options), { asked });
  const oninput = ({ currentTarget }) =>
    checksEdits ? tried(namingOf(fieldsOf(currentTarget)), false) : task.cancel();
  async function onsubmit(event) {
    event.preventDefault();
    const naming = namingOf(fieldsOf(event.target));
    if (await tried(naming, true)) location.hash = linkTo(naming);
  }
  const parts = [html("h3", {}, title), ...fields, html("button", { class: "primary" }, "Play")];
  const attributes = { class: "card", "aria-label": title, onsubmit, oninput };
  return html("form", attributes, ...parts, task.element);
}

function fieldsOf(form) {
  return Object.fromEntries(new FormData(form));
}

function labelled(label, control) {
  return html("label", {}, label, control);
}
