// Typing or pasting a position, or moves. The server reads them, in any form that it knows.

import { button, card, html } from "./dom.js";
import { writePosition } from "./notation.js";
import { Task } from "./task.js";

export function entryCard({ game, oracle, player, coach, notes, closed }) {
  const task = new Task(closed);
  const box = html("textarea", {
    rows: 2,
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": "A position or moves",
    placeholder: "Tiles in order, cycles, or moves",
    oninput: () => task.cancel(),
  });

  function read(fields) {
    player.timeline.pause();
    if (box.value.trim()) return task.run("Reading", (options) => oracle.read(fields, options));
    task.fail("Type or paste something first.");
    return null;
  }

  async function setPosition() {
    const answer = await read({ position: box.value });
    if (!answer) return;
    game.load(answer.start);
    player.view.reveal();
    coach.learn(answer);
  }

  async function playMoves() {
    const position = writePosition(game.board, game.tiles);
    const answer = await read({ position, moves: box.value });
    if (!answer) return;
    notes.markHelped(game.start);
    game.play(game.chosen(game.place, answer.choices));
    player.view.reveal();
  }

  // An error is about the board as it was, and a late answer must not take away what is played.
  game.watch(() => task.cancel());
  const buttons = [
    button("Set position", setPosition),
    button("Make moves", playMoves),
    button("Reset", () => game.load(game.board.goal)),
  ];
  return card("Type or paste", box, html("div", { class: "row" }, ...buttons), task.element);
}
