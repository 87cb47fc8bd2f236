// The board with its controls: what the page, the exported file and the notebook all share.

import { BoardView } from "./board.js";
import { checkbox, html } from "./dom.js";
import { Keyboard } from "./keys.js";
import { setting } from "./storage.js";
import { Timeline } from "./timeline.js";

/** Whoever holds the player fills in the parts of its summary, and adds cards to its `side`. */
export function makePlayer(game) {
  const timeline = new Timeline(game);
  const view = new BoardView(game, () => timeline.duration);
  const keyboard = new Keyboard(game, view.hole);
  const made = figure("Moves made", "made");
  const names = ["figures", "dealing", "actions", "switches", "news"];
  const parts = Object.fromEntries(names.map((name) => [name, html("div", { class: name })]));
  const summary = html("section", { class: "card summary" }, ...Object.values(parts));
  const side = html("div", { class: "side" }, summary);
  const stage = html("div", { class: "stage", tabindex: -1 }, ...view.elements, timeline.element);
  const element = html("div", { class: "player" }, stage, side);
  parts.figures.append(made.element);
  if (game.board.notation.runs) parts.switches.append(hoverSwitch(view));
  keyboard.bind(["P"], "play or pause", () => timeline.toggle());
  game.watch(() => (made.value.textContent = game.at.toLocaleString("en")));

  // A slider or a menu that was used with a pointer would otherwise keep the arrow keys, and a
  // button would be pressed again by Space.
  let isPointing = false;
  const release = () => isPointing && stage.focus({ preventScroll: true });
  element.addEventListener("pointerdown", () => (isPointing = true));
  element.addEventListener("keydown", () => (isPointing = false));
  element.addEventListener("change", ({ target }) => target.matches("select") && release());
  element.addEventListener("click", ({ target }) => target.matches("[type=range]") && release());
  side.addEventListener("click", ({ target }) => {
    if (target.closest("button, [role=button]")?.matches(":focus")) release();
  });

  /** Takes the keys back from a field that is being typed in. */
  const focus = () => side.querySelector("input:focus") && stage.focus({ preventScroll: true });
  return { element, game, view, timeline, keyboard, side, focus, ...parts };
}

function hoverSwitch(view) {
  const saved = setting("hover");
  const { element, input } = checkbox("Slide tiles by pointing, with no click", (on) => {
    view.slidesOnHover = on;
    saved.set(on);
  });
  view.slidesOnHover = input.checked = saved.get() === true;
  element.classList.add("mouse-only");
  return element;
}

/** A large number under its label. */
export function figure(label, name) {
  const caption = html("span", {}, label);
  const value = html("strong", { class: name });
  return { element: html("p", { class: "figure" }, caption, value), caption, value };
}
