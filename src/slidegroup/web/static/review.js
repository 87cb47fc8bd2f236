// After a solve: each move that lost ground, and the shortest line.

import { button, card, counted, html } from "./dom.js";
import { writePath } from "./notation.js";
import { Task } from "./task.js";

const MOST_LISTED = 2000;

/** Returns the card's `element`, and `begin`, which reviews the moves that have been made. */
export function reviewCard({ game, player, oracle, coach, notes, closed }) {
  const task = new Task(closed);
  const body = html("div", { class: "findings" });
  const element = card("Review", body, task.element);
  let reviewed = null;
  let chips = [];

  const spelt = () => game.choicesOf(game.start.place, game.line).join();

  async function begin() {
    const { start, made } = game;
    const review = { line: spelt(), length: made.length };
    reviewed = { line: game.line };
    element.hidden = false;
    body.replaceChildren();
    notes.add(start, { review });
    const question = (options) => oracle.review(start, made, options);
    const answer = await task.run("Reviewing the game", question, { asked: false });
    if (!answer) return body.replaceChildren(button("Review it", again));
    notes.add(start, { review: { ...review, answer } });
    present(start, made, answer);
  }

  function again() {
    game.seek(notes.on(game.start).review.length);
    begin();
  }

  /** A game that had a review, before a reload or another game, gets it back. */
  function recall() {
    const { line, length, answer } = notes.on(game.start).review ?? {};
    if (line === undefined || line !== spelt()) return;
    task.cancel();
    reviewed = { line: game.line };
    if (answer) present(game.start, game.line.slice(0, length), answer);
    else body.replaceChildren(button("Review it", again));
  }

  function present(start, made, { distances, proved, choices }) {
    const shortest = game.chosen(start.place, choices);
    const known = { choices, length: distances[0], lower_bound: proved[0] ? distances[0] : 0 };
    coach.learn(known, start);
    const losses = made.map((_, step) => distances[step + 1] + 1 - distances[step]);
    chips = made.slice(0, MOST_LISTED).map((move, step) => chip(move, step, losses[step]));
    body.replaceChildren(
      html("p", {}, reviewInWords(losses, distances[0], proved)),
      html("p", { class: "sequence", tabindex: 0 }, ...chips),
      ...(shortest.length < made.length ? shorterLine(start, shortest, proved[0]) : []),
    );
    mark();
  }

  /** A move that lost ground is a button, which goes to the position before it. */
  function chip({ text }, step, lost) {
    if (!lost) return html("span", {}, text);
    const title = `Move ${step + 1}, ${text}, lost ${counted(lost, "move")}`;
    const revisit = () => {
      game.seek(step);
      coach.hint();
    };
    const label = html("span", {}, text, html("sup", {}, `+${lost}`));
    return button(label, revisit, { class: "lost", title, "aria-label": title });
  }

  function shorterLine(start, moves, isProved) {
    const play = () => {
      game.load(start, moves);
      notes.markHelped(game.start);
      reviewed.shorter = game.line;
      element.hidden = false;
      player.view.reveal();
      player.timeline.play();
    };
    const text = writePath(game.board, start.place, moves);
    return [
      html("small", {}, isProved ? "The shortest line" : "The shortest line found"),
      html("p", { class: "notation shortest", tabindex: 0 }, text),
      button(`Play the ${isProved ? "shortest" : "shorter"} line`, play),
    ];
  }

  function mark() {
    const at = game.line === reviewed?.line ? game.at : -1;
    chips.forEach((each, step) => each.classList.toggle("next", step === at));
  }

  game.watch(() => {
    const isWon = game.cause === "play" && game.solved && !game.meetsGoal(game.start);
    if (isWon && game.line !== reviewed?.line) return begin();
    if (game.cause === "load" && game.line !== reviewed?.line) recall();
    element.hidden = ![reviewed?.line, reviewed?.shorter].includes(game.line);
    if (!element.hidden) return mark();
    if (task.isRunning) reviewed = null;
    task.cancel();
  });
  element.classList.add("review");
  return { element, begin };
}

function reviewInWords(losses, shortest, proved) {
  const mistakes = losses.filter(Boolean).length;
  const played = counted(losses.length, "move");
  if (!mistakes) return `${played}: ${proved[0] ? "none is shorter" : "none shorter was found"}.`;
  const best = `The shortest ${proved[0] ? "line" : "line found"} has ${shortest}`;
  const doubt = proved.every(Boolean) ? "" : " The distances are not all proved.";
  return `You took ${played}, of which ${mistakes} lost ground. ${best}.${doubt}`;
}
