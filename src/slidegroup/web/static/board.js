// The playable picture, with the caption that says what a move will do.

import { arrowLayer } from "./arrows.js";
import { counted, html, picture } from "./dom.js";
import { phrasesOf, tripsOf } from "./effects.js";
import { movePieces } from "./pieces.js";
import { makeTargets } from "./targets.js";

export class BoardView {
  /** The move that a hint or the tutor points out, until the position changes. */
  suggestion = null;
  #game;
  #showTrips;
  #caption = html("p", { class: "caption", role: "status" });

  constructor(game, { duration, play }) {
    const image = picture(game.board.svg);
    image.setAttribute("role", "group");
    image.setAttribute("aria-label", "Board");
    this.#game = game;
    this.#showTrips = arrowLayer(game.board, image);
    this.image = image;
    movePieces(game, image, duration);
    game.watch(() => (this.suggestion = null));
    const named = makeTargets(game, image, {
      play,
      point: (moves) => this.#point(moves),
      describe: (moves) => this.#phrases(moves).map(({ text }) => text).join("; "),
    });
    this.elements = [html("div", { class: "frame" }, image), this.#caption, named];
  }

  suggest(move) {
    this.suggestion = move ?? null;
    this.#point([]);
  }

  #phrases(moves) {
    return phrasesOf(this.#game.board, tripsOf(this.#game, moves));
  }

  #point(pointed) {
    const suggested = this.suggestion ? [this.suggestion] : [];
    const moves = pointed.length ? pointed : suggested;
    this.#showTrips(tripsOf(this.#game, moves));
    for (const target of this.image.querySelectorAll(".suggested")) target.classList.remove("suggested");
    this.image.querySelector(`[data-cell="${this.suggestion?.cell}"]`)?.classList.add("suggested");
    const phrases = moves.length ? this.#phrases(moves) : [this.#atRest()];
    if (moves[0]?.cell === null) phrases.unshift({ kind: "name", text: `${moves[0].text}:` });
    this.#caption.replaceChildren(...phrases.map(({ kind, text }) => html("span", { class: kind }, text)));
  }

  #atRest() {
    const { solved, at, start, board, options } = this.#game;
    const scrambled = start.tiles.some((tile, point) => tile !== board.goal.tiles[point]);
    if (solved && scrambled) return { kind: "solved", text: `Solved in ${counted(at, "move")}` };
    if (at > 0 || !options.length) return { kind: "rest", text: "" };
    const clickable = options.some((move) => move.cell !== null);
    return { kind: "rest", text: clickable ? "Choose a tile to slide it" : "Choose a move" };
  }
}
