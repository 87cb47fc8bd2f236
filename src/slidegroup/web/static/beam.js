// Short solutions by beam search. Of the positions one move further on, only those whose pieces
// are nearest their homes are kept, so it is quick, but it may lose its way.

import { placeAfter } from "./game.js";
import { scattered } from "./solutions.js";

// It gives up when the best score has not improved for so many moves.
const PATIENCE = 60;
// What a step costs. The tiles that belong farthest from the hole cost more, so they go home
// first, and the last tiles are left room to move. A step of the hole itself costs 1.
const [STEP_COST, FAR_COST] = [8, 5];

/** Returns the moves, or null if it finds no solution of `most` moves or fewer. */
export function* beamSearch(game, distances, position, width, most = Infinity) {
  const { tiles: colourOf, places } = game.board.wanted;
  const costs = costsOf(game.board, distances);
  const code = (point, colour) => scattered(point * colourOf.length + colour + 1) >> 2;

  /** Only the children that are kept get a board of their own. */
  function child(parent, move) {
    let { score, hash } = parent;
    for (const [a, b] of move.shifts) {
      const colour = parent.colours[a];
      score += costs[colour][b] - costs[colour][a];
      hash ^= code(a, colour) ^ code(b, colour);
    }
    return { parent, move, score, hash, colours: null, place: null };
  }

  const colours = position.tiles.map((tile) => colourOf[tile]);
  const score = colours.reduce((sum, colour, point) => sum + costs[colour][point], 0);
  const seen = new Set([0]);
  let layer = [{ parent: null, move: null, score, hash: 0, colours, place: position.place }];
  let record = { score, depth: 0 };
  for (let depth = 0; layer.length && depth <= most && depth < record.depth + PATIENCE; depth++) {
    const end = layer.find(({ score, place }) => !score && (places?.includes(place) ?? true));
    if (end) return movesUpTo(end);
    if (layer[0].score < record.score) record = { score: layer[0].score, depth };
    const byScore = [];
    for (const parent of layer) {
      for (const move of game.movesFrom(parent.place)) {
        const node = child(parent, move);
        (byScore[node.score] ??= []).push(node);
      }
    }
    const next = [];
    for (const node of Object.values(byScore).flat()) {
      if (next.length === width) break;
      if (seen.has(node.hash)) continue;
      const { parent, move } = node;
      seen.add(node.hash);
      node.colours = parent.colours.slice();
      for (const [a, b] of move.shifts) node.colours[b] = parent.colours[a];
      node.place = placeAfter(parent.place, move.source, move.target);
      next.push(node);
    }
    for (const parent of layer) parent.colours = null;
    layer = next;
    yield;
  }
  return null;
}

/** For each colour, what a piece of it costs on each point. */
function costsOf({ wanted, holes, empties, goal }, distances) {
  const fromHoles = distances.to(...[goal.place].flat().flatMap((place) => empties[place]));
  const farthest = Math.max(1, ...fromHoles);
  const costs = [];
  for (const [point, tile] of goal.tiles.entries()) {
    const colour = wanted.tiles[tile];
    const step = holes.includes(tile) ? 1 : STEP_COST + (FAR_COST * fromHoles[point]) / farthest;
    costs[colour] ??= Int32Array.from(distances.home(colour), (steps) => step * steps);
  }
  return costs;
}

/** The moves from the root of a search to one of its nodes. */
export function movesUpTo(node) {
  const moves = [];
  for (; node.parent; node = node.parent) moves.push(node.move);
  return moves.reverse();
}
