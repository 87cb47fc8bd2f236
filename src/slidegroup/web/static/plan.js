// An answer about one moment of a game. It stays good for as long as play follows it, which is
// why hints reach the goal in the promised number of moves even where that is not the fewest.

import { writePosition } from "./notation.js";

/** The game as it stands, to be kept while a question about it is answered. */
export function momentOf(game) {
  const { start, made, place } = game;
  return { start, made, place, position: writePosition(game.board, game.tiles) };
}

export class Plan {
  #game;

  /** The answer may hold only the first of its `length` moves. */
  constructor(game, moment, { choices = [], length, lower_bound: bound = length, stages = [] }) {
    this.#game = game;
    this.start = moment.start;
    this.position = moment.position;
    this.from = moment.made.length;
    this.line = moment.made.concat(game.chosen(moment.place, choices));
    Object.assign(this, { length, bound, stages });
  }

  /** How many of the game's moves agree with the plan's. */
  get agreed() {
    const { line, at } = this.#game;
    let count = 0;
    while (count < at && line[count] === this.line[count]) count++;
    return count;
  }

  get followed() {
    const { start, at } = this.#game;
    return start === this.start && at >= this.from && this.agreed === at;
  }

  get left() {
    return this.from + this.length - this.#game.at;
  }

  get optimal() {
    return this.length === this.bound;
  }

  get rest() {
    return this.line.slice(this.#game.at);
  }

  /** This plan, with the moves of an earlier one if those are fewer: a search can be cut short. */
  keepingBest(earlier) {
    const comparable = earlier?.position === this.position && earlier.from === this.from;
    if (comparable && earlier.length < this.length) {
      this.line = this.line.slice(0, this.from).concat(earlier.line.slice(this.from));
      this.length = earlier.length;
    }
    return this;
  }

  /** Takes the game back to where it left the plan, with the plan's moves ahead. */
  resume() {
    const agreed = this.#game.start === this.start ? this.agreed : 0;
    this.#game.load(this.start, this.line, Math.max(this.from, agreed));
  }
}
