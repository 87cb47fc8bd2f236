// The form for a board of one's own: paint the goal, with its colours, walls and holes.

import { button, html } from "./dom.js";
import { wordsOf } from "./reading.js";

const MOST_SIDE = 12;
// The word that stands for whichever number the cell has.
const NUMBER = "";
const USUAL_COLOURS = ["red", "orange", "yellow", "green", "blue", "purple"];
const BRUSHES = [
  ["_", "Hole"],
  ["@", "Wall"],
  [NUMBER, "Number"],
  ["?", "Anything"],
  ...USUAL_COLOURS.map((colour) => [colour, colour]),
];
const MEANINGS = { _: "hole", "@": "wall", "?": "anything" };

/** The form's `fields`. The one named `text` has the board. `changed` is called after an edit. */
export function boardFields(changed) {
  const side = (value) =>
    html("input", { value, type: "number", min: 1, max: MOST_SIDE, oninput: resize });
  const [rows, columns] = [side(3), side(4)];
  const grid = html("div", { class: "plan", role: "group", "aria-label": "The goal" });
  const box = { name: "text", rows: 2, required: "", spellcheck: "false", autocapitalize: "off" };
  const text = html("textarea", { ...box, oninput: readText });
  const other = html("input", {
    placeholder: "teal, navy, A…",
    autocapitalize: "off",
    oninput: dipOther,
    onfocus: dipOther,
  });
  const brushes = BRUSHES.map(([word, label]) => button(swatch(word, label), () => dip(word)));
  let words = ["red red green green", "red @ blue green", "yellow yellow blue _"].map(wordsOf);
  let brush = "_";

  function dip(word) {
    brush = word;
    brushes.forEach((each, index) => each.setAttribute("aria-pressed", BRUSHES[index][0] === word));
  }

  function dipOther() {
    const name = other.value.trim();
    if (name) dip(/^([\p{L}]+|[1-9]\d*)$/u.test(name) ? name : JSON.stringify(name));
  }

  function resize() {
    if (![rows, columns].every((field) => field.value && field.checkValidity())) return;
    const each = ({ valueAsNumber: length }, make) =>
      Array.from({ length }, (_, index) => make(index));
    words = each(rows, (row) => each(columns, (column) => words[row]?.[column] ?? NUMBER));
    drawPlan();
    writeText();
  }

  /** Text that is no small rectangle is left to the server, and has no plan. */
  function readText() {
    const lines = text.value
      .split(/[/\n]/)
      .map(wordsOf)
      .filter((line) => line.length);
    const fits = lines.length > 0 && Math.max(lines.length, lines[0].length) <= MOST_SIDE;
    grid.hidden = !fits || lines.some((line) => line.length !== lines[0].length);
    if (grid.hidden) return;
    [words, rows.value, columns.value] = [lines, lines.length, lines[0].length];
    drawPlan();
  }

  function writeText() {
    text.value = numbered()
      .map((line) => line.join(" "))
      .join("/");
    changed();
  }

  function numbered() {
    let count = 0;
    return words.map((line) =>
      line.map((word) => (word === "@" ? word : (count++, word || `${count}`))),
    );
  }

  function drawPlan() {
    const square = (row, column) => {
      const paint = () => {
        words[row][column] = brush;
        label();
        writeText();
      };
      const over = ({ buttons, pointerType }) =>
        buttons === 1 && pointerType === "mouse" && paint();
      return button("", paint, { onpointerdown: over, onpointerenter: over });
    };
    grid.replaceChildren(
      ...words.flatMap((line, row) => line.map((_, column) => square(row, column))),
    );
    grid.style.setProperty("--columns", words[0].length);
    grid.hidden = false;
    label();
  }

  function label() {
    numbered()
      .flat()
      .forEach((word, index) => {
        const [row, column] = [
          Math.floor(index / words[0].length) + 1,
          (index % words[0].length) + 1,
        ];
        const square = grid.children[index];
        square.setAttribute(
          "aria-label",
          `Row ${row}, column ${column}: ${MEANINGS[word] ?? word}`,
        );
        dress(square, word);
      });
  }

  dip(brush);
  drawPlan();
  text.value = numbered()
    .map((line) => line.join(" "))
    .join("/");
  return [
    html("small", {}, "Choose a brush, and tap the squares to draw the solved board."),
    html("label", {}, "Rows", rows),
    html("label", {}, "Columns", columns),
    html("div", { class: "brushes", role: "group", "aria-label": "Brushes" }, ...brushes),
    html("label", { class: "whole" }, "Another colour, or a name", other),
    grid,
    html("label", {}, "As text: _ is a hole, @ a wall, ? anything, and / ends a row", text),
  ];
}

function swatch(word, label) {
  const sample = html("span", { "aria-hidden": "true" });
  dress(sample, word || "1");
  return html(
    "span",
    {},
    sample,
    html("span", { class: USUAL_COLOURS.includes(word) && "unseen" }, label),
  );
}

/** Makes an element look like what a word stands for. */
function dress(element, word) {
  const isColour = /^[a-z]+$/i.test(word) && CSS.supports("color", word);
  element.className = `square ${MEANINGS[word] ?? ""}`;
  // The board has the usual colours in soft shades.
  const shade = USUAL_COLOURS.includes(word) ? `color-mix(in srgb, ${word} 55%, white)` : word;
  element.style.background = isColour ? shade : "";
  element.textContent = isColour || word === "_" || word === "@" ? "" : word;
}
