// The board with its controls: what the page, the exported file and the notebook all share.

import { BoardView } from "./board.js";
import { html } from "./dom.js";
import { keyListener } from "./keys.js";
import { recordCard } from "./record.js";
import { Timeline } from "./timeline.js";

/** Whoever holds the player adds to its `figures`, `actions`, `side` and `shortcuts`. */
export function makePlayer(game) {
  const timeline = new Timeline(game);
  const play = (moves) => moves.length && game.play(moves);
  const view = new BoardView(game, { duration: () => timeline.duration, play });
  const made = figure("Moves made", "made");
  const figures = html("div", { class: "figures" }, made.element);
  const actions = html("div", { class: "actions" });
  const summary = html("section", { class: "card summary" }, figures, actions);
  const side = html("div", { class: "side" }, summary, recordCard(game));
  const stage = html("div", { class: "stage" }, ...view.elements, timeline.element);
  const shortcuts = { p: () => timeline.toggle() };
  game.watch(() => (made.value.textContent = game.at.toLocaleString("en")));
  return {
    element: html("div", { class: "player" }, stage, side),
    onkeydown: keyListener(game, shortcuts, play),
    ...{ game, view, timeline, figures, actions, summary, side, shortcuts },
  };
}

/** A large number under its label. */
export function figure(label, name) {
  const caption = html("span", {}, label);
  const value = html("strong", { class: name });
  return { element: html("p", { class: "figure" }, caption, value), caption, value };
}
