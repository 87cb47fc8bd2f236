// Solutions of sliding puzzles of any size, one tile at a time, from the far side to the hole.
//
// Each stage is a best-first search that minds only the tiles placed so far and the next one. It
// may disturb the former, if it brings them back. A node lists just the minded tiles that are
// `astray`, each as its point and its home, so a large board costs no more than a small one.

import { movesUpTo } from "./beam.js";
import { advance, copyOf, placeAfter, whereabouts } from "./game.js";

const MOST_STAGE_NODES = 150_000;
// Of several holes, only so many are moved: those nearest to the tiles that are astray.
const HOLES_TRIED = 4;
// What a step of a tile's way home counts for, and a step of the hole's way to it; a move is 1.
const [TILE_WEIGHT, HOLE_WEIGHT] = [9, 2];

/** Returns the moves, or null if some stage is too hard or cannot be done. */
export function* solveInStages(game, distances, position) {
  const { wanted, goal } = game.board;
  const fromHoles = distances.to(...[goal.place].flat());
  const homes = [...wanted.points.keys()]
    .filter((point) => wanted.points[point] !== null)
    .sort((a, b) => fromHoles[b] - fromHoles[a]);
  const points = whereabouts(position.tiles);
  const spare = Map.groupBy(points.keys(), (tile) => wanted.tiles[tile]);
  const tiles = homes.map((home) => {
    const away = (tile) => distances.to(home)[points[tile]];
    return spare
      .get(wanted.points[home])
      .sort((a, b) => away(b) - away(a))
      .pop();
  });
  const moves = yield* placeInTurn(game, distances, position, homes, tiles);
  // Half of the ways to share out the homes of alike tiles may have the wrong parity.
  const colours = homes.map((home) => wanted.points[home]);
  const second = colours.findIndex((colour, index) => colours.indexOf(colour) < index);
  if (moves || second < 0) return moves;
  const first = colours.indexOf(colours[second]);
  [tiles[first], tiles[second]] = [tiles[second], tiles[first]];
  return yield* placeInTurn(game, distances, position, homes, tiles);
}

function* placeInTurn(game, distances, start, homes, tiles) {
  const [position, minded, stages] = [copyOf(start), new Set(), []];
  const tables = [];
  const distance = (point, target) => (tables[target] ??= distances.to(target))[point];
  for (const [stage, home] of homes.entries()) {
    // Holes cannot pass each other, so a home of a hole takes whichever is nearest by then.
    const holes = [position.place].flat().filter((hole) => !minded.has(hole));
    const point = game.board.holes.includes(tiles[stage])
      ? holes.sort((a, b) => distance(a, home) - distance(b, home))[0]
      : position.tiles.indexOf(tiles[stage]);
    const root = { place: position.place, astray: point === home ? [] : [[point, home]], depth: 0 };
    minded.add(home);
    const moves = yield* bringHome(game, distance, root, minded);
    if (!moves) return null;
    moves.reduce(advance, position);
    stages.push(moves);
  }
  return stages.flat();
}

function* bringHome(game, distance, root, minded) {
  const fromTiles = (hole, { astray }) => Math.max(...astray.map(([at]) => distance(hole, at)));
  const seen = new Set();
  // Nodes by their priority, which is a whole number.
  const queues = new Map([[0, [root]]]);
  while (queues.size && seen.size < MOST_STAGE_NODES) {
    const least = Math.min(...queues.keys());
    const node = queues.get(least).pop();
    if (!queues.get(least).length) queues.delete(least);
    if (!node.astray.length) return movesUpTo(node);
    const holes = [node.place].flat();
    const nearest = holes
      .toSorted((a, b) => fromTiles(a, node) - fromTiles(b, node))
      .slice(0, HOLES_TRIED);
    for (const move of nearest.flatMap((hole) => game.rule[hole])) {
      if (move.shifts.length > 2 || holes.includes(move.target)) continue;
      const next = afterSlide(node, move, minded);
      const key = `${move.target};${next.astray}`;
      if (seen.has(key)) continue;
      seen.add(key);
      const steps = next.astray.reduce((sum, [at, home]) => sum + distance(at, home), 0);
      const reach = steps && Math.min(...[next.place].flat().map((at) => fromTiles(at, next)));
      const priority = next.depth + TILE_WEIGHT * steps + HOLE_WEIGHT * reach;
      if (!queues.has(priority)) queues.set(priority, []);
      queues.get(priority).push(next);
    }
    yield;
  }
  return null;
}

function afterSlide(parent, move, minded) {
  const astray = parent.astray.filter(([at]) => at !== move.source && at !== move.target);
  for (const [a, b] of move.shifts) {
    const isAtHome = minded.has(a) && !parent.astray.some(([, home]) => home === a);
    const home = isAtHome ? a : parent.astray.find(([at]) => at === a)?.[1];
    if (home !== undefined && home !== b) astray.push([b, home]);
  }
  astray.sort(([a], [b]) => a - b);
  const place = placeAfter(parent.place, move.source, move.target);
  return { parent, move, place, astray, depth: parent.depth + 1 };
}
