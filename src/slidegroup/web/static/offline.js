// What answers a game's questions where there is no server. It answers as client.js does.

import { advance, copyOf, retreat } from "./game.js";
import { Search, anyOf } from "./search.js";
import { Solver } from "./solver.js";

const MOST_SHUFFLING_MOVES = 1_000_000;
const DRAWS = 30;
// A depth too rare to be drawn is found by listing the positions, if there are no more than this.
const MOST_SWEPT = 1_500_000;
// With no exact search, a walk is lengthened so many times by what a shorter way back has saved.
const WALKS = 8;
// How much wider the beam is when the player asks for a shorter solution.
const HARDER = 12;
const REVIEW_MILLISECONDS = 8000;
const NOT_FOUND = "This page found no solution. That does not prove that there is none.";

/** A puzzle small enough for exact answers is given with its `positions` and its `endings`. */
export function offlineOracle(game, given) {
  const { positions, endings } = given;
  const search = endings && new Search(game, game.board.wanted.tiles, endings);
  const solver = new Solver(game);
  // The solutions of the scrambles that were made by walks, by their tiles.
  const dealt = new Map();
  const answer = ({ place }, { moves, bound = moves.length }) => ({
    choices: game.choicesOf(place, moves),
    length: moves.length,
    lower_bound: bound,
  });

  async function solve(position, method, options) {
    const isGiven = String((position.start ?? position).tiles) === String(given.start.tiles);
    if (isGiven && given.verdict?.solvable === false) return given.verdict;
    if (!search) {
      const found = await solver.solve(position, options, method === "optimal" ? HARDER : 1);
      const moves = found ?? retraced(position);
      if (!moves) throw new Error(NOT_FOUND);
      return answer(position, { moves, bound: solver.lowerBound(position) });
    }
    // No solvable position needs more than the greatest depth.
    const moves = await search.shortest(position, { ...options, most: given.radius ?? Infinity });
    return moves ? answer(position, { moves }) : { solvable: false };
  }

  /** The last resort: take back the player's moves, to a start whose solution is known. */
  function retraced({ start, made = [] }) {
    const back = made.map((move) => game.inverseOf(move)).reverse();
    const onward = start && (game.meetsGoal(start) ? [] : dealt.get(String(start.tiles)));
    return onward && back.every(Boolean) ? back.concat(onward) : null;
  }

  /** The end of a shortest solution is a shortest solution. */
  async function atDepth(depth, options) {
    let [start, deepest] = [game.board.goal, []];
    for (let draw = 0; draw < DRAWS && deepest.length < depth; draw++) {
      const position = shuffled(game);
      const moves = await search.shortest(position, options);
      if (moves.length > deepest.length) [start, deepest] = [position, moves];
    }
    if (deepest.length < depth && positions <= MOST_SWEPT) {
      ({ start, moves: deepest } = await search.atDepth(depth, options));
    }
    start = deepest.slice(0, -depth).reduce(advance, copyOf(start));
    return { start, ...answer(start, { moves: deepest.slice(-depth) }) };
  }

  async function nearDepth(depth, options) {
    const start = copyOf(game.board.goal);
    let moves = [];
    for (let walk = 0; walk < WALKS && moves.length < depth; walk++) {
      moves = walkBack(game, start, moves, depth);
      moves = (await solver.within(moves.length - 1, start, options)) ?? moves;
    }
    if (!moves.length) moves = walkBack(game, start, moves, 1);
    dealt.set(String(start.tiles), moves);
    return { start, ...answer(start, { moves, bound: solver.lowerBound(start) }) };
  }

  async function scramble(depth, options) {
    if (depth) return (search ? atDepth : nearDepth)(depth, options);
    if (!search && !solver.isSure) return nearDepth(3 * game.board.typicalDepth, options);
    let start = shuffled(game);
    for (let draw = 1; draw < DRAWS && game.meetsGoal(start); draw++) start = shuffled(game);
    return { start };
  }

  /** From the end, each position is known to need at most one move more than the next. */
  async function review(start, moves, options) {
    const deadline = Date.now() + REVIEW_MILLISECONDS;
    const position = moves.reduce(advance, copyOf(start));
    const [distances, proved] = [[0], [true]];
    let [shortest, joins] = [[], moves.length];
    for (let step = moves.length - 1; step >= 0; step--) {
      retreat(position, moves[step]);
      const most = distances.at(-1);
      const isInTime = !step || Date.now() < deadline;
      const found = search
        ? await search.shortest(position, options)
        : isInTime && (await solver.within(most, position, options));
      if (found) [shortest, joins] = [found, step];
      distances.push(found ? found.length : most + 1);
      proved.push(
        Boolean(search) || (isInTime && solver.lowerBound(position) === distances.at(-1)),
      );
    }
    const choices = game.choicesOf(start.place, moves.slice(0, joins).concat(shortest));
    return { choices, distances: distances.reverse(), proved: proved.reverse() };
  }

  const hint = (position, options) => solve(position, "auto", options);
  return { scramble, review, hint, solve };
}

/** A long random walk from the goal, so always solvable. Its length varies, to leave no parity. */
function shuffled(game) {
  const position = copyOf(game.board.goal);
  const most = MOST_SHUFFLING_MOVES / [position.place].flat().length;
  const length = Math.min(most, 1000 + 30 * position.tiles.length ** 2) + Math.random() * 1000;
  for (let step = 0; step < length; step++) {
    const move = anyOf(game.movesFrom(position.place));
    if (move) advance(position, move);
  }
  return position;
}

/**
 * Takes random moves back from a position, until its `solution` has grown to a length, and returns
 * that. No move undoes the next unless it must.
 */
function walkBack(game, position, solution, length) {
  const moves = solution.toReversed();
  while (moves.length < length && game.movesTo(position.place).length) {
    const arriving = game.movesTo(position.place);
    const undoing = moves.length && game.inverseOf(moves.at(-1));
    moves.push(anyOf(arriving.filter((move) => move !== undoing)) ?? anyOf(arriving));
    retreat(position, moves.at(-1));
  }
  return moves.reverse();
}
