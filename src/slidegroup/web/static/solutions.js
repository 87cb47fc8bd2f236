// The best solution known from each position that any answer has passed through. A later answer
// can only shorten it, so hints reach the goal in the promised number of moves or fewer.

import { advance, copyOf, retreat } from "./game.js";

// A player who has left a solution is led back to it from up to so many moves away.
const MOST_RETRACED = 300;

export class Solutions {
  #game;
  // By digest: the next `move` if it is known, the moves `left`, a proved `bound` on those, and
  // whether a solver was `asked` about the position or led through it.
  #entries = new Map();

  constructor(game) {
    this.#game = game;
  }

  at(position) {
    return this.#entries.get(this.#walker(position).digest());
  }

  /** `moves` may be only the first of the solution's `length`. */
  note(position, moves, { length, bound = 0, asked = true }) {
    const walker = this.#walker(position);
    const digests = [walker.digest(), ...moves.map((move) => walker.digest(advance, move))];
    let left = length - moves.length;
    for (let step = moves.length; step >= 0; step--) {
      const entry = this.#entries.get(digests[step]) ?? { left: Infinity, bound: 0, asked };
      const isBetter = left < entry.left || (left === entry.left && !entry.move);
      if (isBetter) Object.assign(entry, { left, move: moves[step] });
      entry.bound = Math.max(entry.bound, bound - step);
      entry.asked ||= asked;
      this.#entries.set(digests[step], entry);
      left = entry.left + 1;
    }
  }

  /** Notes that taking back the last moves, where moves can do that, leads to a known solution. */
  retrace() {
    const game = this.#game;
    const walker = this.#walker(game);
    const back = [];
    while (this.#entries.size && back.length < Math.min(game.at, MOST_RETRACED)) {
      const move = game.line[game.at - 1 - back.length];
      if (!game.inverseOf(move)) return;
      back.push(game.inverseOf(move));
      const entry = this.#entries.get(walker.digest(retreat, move));
      if (entry) {
        const [length, bound] = [entry.left + back.length, entry.bound - back.length];
        return this.note(game, back, { length, bound, asked: false });
      }
    }
  }

  /** As many moves of the best solution as are known. */
  route(position) {
    const walker = this.#walker(position);
    const moves = [];
    let move = this.at(position)?.move;
    while (move) {
      moves.push(move);
      move = this.#entries.get(walker.digest(advance, move))?.move;
    }
    return moves;
  }

  /** A 53-bit Zobrist hash, kept up move by move: a long solution has too many boards to keep. */
  #walker(start) {
    const colours = this.#game.board.wanted.tiles;
    const position = copyOf(start);
    let [high, low] = [0, 0];
    const toggle = (point) => {
      const pair = point * colours.length + colours[position.tiles[point]];
      high ^= scattered(2 * pair + 1);
      low ^= scattered(2 * pair + 2);
    };
    position.tiles.forEach((_, point) => toggle(point));
    return {
      digest(step, move) {
        if (step) {
          for (const [point] of move.shifts) toggle(point);
          step(position, move);
          for (const [point] of move.shifts) toggle(point);
        }
        return (high >>> 0) * 2 ** 21 + (low >>> 11);
      },
    };
  }
}

/** A number's bits, well mixed. */
export function scattered(number) {
  for (const odd of [0x9e3779b1, 0x85ebca6b, 0xc2b2ae35]) {
    number = Math.imul(number ^ (number >>> 15), odd);
  }
  return number ^ (number >>> 16);
}
