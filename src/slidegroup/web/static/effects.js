// What some moves would do to the tiles, as trips between cells and in words.

import { shift } from "./game.js";

/** Each tile's trip. A pair that change places is one trip, of the kind "swap". */
export function tripsOf(game, moves) {
  const { cellOf, fronts, holes } = game.board;
  const sources = game.tiles.map((_, point) => point);
  for (const move of moves) shift(sources, move.shifts);
  const trips = new Map();
  sources.forEach((source, point) => {
    const tile = game.tiles[source];
    const [from, to] = [cellOf[source], cellOf[point]];
    if (source === point || source !== fronts[from] || holes.includes(tile)) return;
    const back = trips.get(to);
    if (back?.to === from) Object.assign(back, { kind: "swap", tiles: [tile, ...back.tiles] });
    else trips.set(from, { kind: "slide", from, to, tiles: [tile], turns: point !== fronts[to] });
  });
  return [...trips.values()].sort((a, b) => a.kind.localeCompare(b.kind));
}

/** Phrases, each with the kind of trip that it tells of. */
export function phrasesOf(board, trips) {
  // A net shows no names.
  if (board.stickers) return [{ kind: "slide", text: "the outlined stickers turn" }];
  const slides = trips.filter((trip) => trip.kind === "slide");
  const swaps = trips.filter((trip) => trip.kind === "swap");
  const names = (tiles) => inWords(tiles.map((tile) => board.names[tile]));
  const phrases = [];
  if (slides.length) {
    const tiles = names(slides.flatMap((trip) => trip.tiles));
    const verb = board.holes.length ? "slide" : "move";
    const into = Array.isArray(board.goal.place) ? `on ${board.labels[slides[0].to]}` : "";
    const alone = board.holes.length ? `slides into the hole ${into}` : "turns where it is";
    const text = slides.length > 1 ? `Tiles ${tiles} ${verb}` : `Tile ${tiles} ${alone}`;
    phrases.push({ kind: "slide", text: text.trimEnd() });
  }
  if (swaps.length) {
    const [first, ...others] = swaps.map((trip) => names(trip.tiles));
    const turning = swaps.every((trip) => trip.turns) ? " and turn over" : "";
    const also = others.length > 3 ? [`${others.length} more pairs`] : others;
    const text = `${first} swap${turning}${also.length ? `, as do ${also.join(", ")}` : ""}`;
    phrases.push({ kind: "swap", text });
  }
  return phrases;
}

/** The way from one cell to another, which on a torus may go over an edge. */
export function stride({ centres, period }, from, to) {
  return [0, 1].map((axis) => {
    const straight = centres[to][axis] - centres[from][axis];
    const round = period && 2 * Math.abs(straight) > period[axis];
    return round ? straight - Math.sign(straight) * period[axis] : straight;
  });
}

function inWords(names) {
  if (names.length > 6) return `${names.slice(0, 4).join(", ")} and ${names.length - 4} more`;
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0];
}
