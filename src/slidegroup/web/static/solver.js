// Solutions with no server, of puzzles that are too large for search.js. They are seldom proved
// to be the shortest. The beam's are short; if it loses its way, a method that is sure takes over.

import { beamSearch } from "./beam.js";
import { Chain } from "./chain.js";
import { Distances } from "./distances.js";
import { advance, copyOf } from "./game.js";
import { solveInStages } from "./stages.js";

// The beam's width is this, over the work of taking one position to the goal.
const BEAM_WORK = 2_000_000;
const [NARROWEST, WIDEST] = [10, 1000];
// The chain's table grows as the cube of the points.
const MOST_CHAIN_POINTS = 300;
const BREATH_MILLISECONDS = 40;

export class Solver {
  #game;
  #distances;
  #chain = null;
  #width;

  constructor(game) {
    const { typicalDepth, cellOf, goal } = game.board;
    const shifts = game.movesFrom(goal.place).flatMap((move) => move.shifts).length;
    this.#game = game;
    this.#distances = new Distances(game);
    this.#width = Math.min(WIDEST, BEAM_WORK / typicalDepth / (shifts + cellOf.length));
  }

  /** Whether there is a method that is sure, and not only the beam. */
  get isSure() {
    const { slides, cellOf } = this.#game.board;
    return slides || cellOf.length <= MOST_CHAIN_POINTS;
  }

  /** Some moves that solve a position, or null if none are found. `effort` widens the beam. */
  async solve(position, options, effort = 1) {
    const found = await breathing(this.#anyWay(copyOf(position), effort), options);
    const moves = found && this.#tidied(found);
    return moves && this.#game.meetsGoal(moves.reduce(advance, copyOf(position))) ? moves : null;
  }

  /** A solution of at most so many moves if the beam finds one, or else null. */
  within(most, position, options) {
    return breathing(this.#beam(position, 1, most), options);
  }

  lowerBound(position) {
    return this.#distances.lowerBound(position);
  }

  *#beam(position, effort, most) {
    const width = Math.round(effort * this.#width);
    if (width < NARROWEST) return null;
    return yield* beamSearch(this.#game, this.#distances, position, width, most);
  }

  *#anyWay(position, effort) {
    const game = this.#game;
    if (game.meetsGoal(position)) return [];
    let moves = yield* this.#beam(position, effort);
    if (game.board.slides) moves ??= yield* solveInStages(game, this.#distances, position);
    const hasChain = !Array.isArray(position.place) && position.tiles.length <= MOST_CHAIN_POINTS;
    if (moves || !hasChain) return moves;
    this.#chain ??= new Chain(game);
    return yield* this.#chain.solve(position);
  }

  /** Where a move and the next cancel, or make one move together, they are replaced. */
  #tidied(moves) {
    const game = this.#game;
    const canJoin = game.board.multi || !game.board.holes.length;
    const kept = [];
    for (const move of moves) {
      const last = kept.at(-1);
      const joined = canJoin && last?.target === move.source && game.asOneMove([last, move]);
      if (last && game.inverseOf(last) === move) kept.pop();
      else if (joined) kept[kept.length - 1] = joined;
      else kept.push(move);
    }
    return kept;
  }
}

/** Runs a generator to its result, and now and then lets the page draw itself and take clicks. */
async function breathing(work, { signal, onprogress } = {}) {
  for (let breaths = 1; ; breaths++) {
    signal?.throwIfAborted();
    const pause = Date.now() + BREATH_MILLISECONDS;
    do {
      const { done, value } = work.next();
      if (done) return value;
    } while (Date.now() < pause);
    if (breaths > 5) onprogress?.({ progress: "", share: null });
    await new Promise((resume) => setTimeout(resume));
  }
}
