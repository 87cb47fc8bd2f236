// Positions and moves read back from an address, where there is no server to read them. The forms
// are those that notation.js writes.

import { placeAfter } from "./game.js";

/** A name in quotes is one word, whatever is in it. */
export function wordsOf(text) {
  return text.match(/(?:"(?:[^"\\]|\\.)*"|[^\s,/()"])+/g) ?? [];
}

export function readPosition(board, text) {
  const tiles = text.trim().startsWith("(") ? fromCycles(board, text) : fromListing(board, text);
  const empty = board.holes.map((hole) => tiles.indexOf(hole));
  if (Array.isArray(board.goal.place)) return { tiles, place: empty.sort((a, b) => a - b) };
  const place = board.empties.findIndex((points) => String(points) === String(empty));
  if (place < 0) throw new Error("the hole cannot lie there");
  return { tiles, place };
}

export function readPath(game, place, text) {
  const { separator, withStart, runs } = game.board.notation;
  const gap = new RegExp(`[\\s\\[\\]${separator}]*`, "y");
  const moves = [];
  let at = 0;
  const take = (pattern) => {
    pattern.lastIndex = at;
    const [found] = pattern.exec(text);
    at += found.length;
    return found;
  };
  take(gap);
  if (withStart && !text.startsWith(game.board.places[place], at)) throw wrongMove(text, at);
  if (withStart) at += game.board.places[place].length;
  while ((take(gap), at < text.length)) {
    const fitting = game.movesFrom(place).filter((move) => text.startsWith(move.text, at));
    const [name] = fitting.map((move) => move.text).sort((a, b) => b.length - a.length);
    const from = at;
    at += name?.length ?? 0;
    for (let count = Number(runs && take(/\d*/y)) || 1; count > 0; count--) {
      const move = game.movesFrom(place).find((each) => each.text === name);
      if (!move) throw wrongMove(text, from);
      moves.push(move);
      place = placeAfter(place, move.source, move.target);
    }
    if (separator && at < text.length && !/[\s\],-]/.test(text[at])) throw wrongMove(text, from);
  }
  return moves;
}

function wrongMove(text, at) {
  return new Error(`no move can be made at “${text.slice(at, at + 12)}”`);
}

/** The tile on each cell in turn. Alike tiles are given out in the order of their homes. */
function fromListing({ names, holes, fronts, cellOf }, text) {
  const words = wordsOf(text).filter((word) => word !== "@");
  if (words.length !== fronts.length) {
    throw new Error(`it lists ${words.length} cells, and this puzzle has ${fronts.length}`);
  }
  const pointsOf = Map.groupBy(cellOf.keys(), (point) => cellOf[point]);
  const called = Map.groupBy(names.keys(), (tile) => (holes.includes(tile) ? "_" : names[tile]));
  const taken = new Set();
  return words.flatMap((word, cell) => {
    const candidates = called.get(word) ?? (word === "0" ? called.get("_") : null) ?? [];
    const tile = candidates.find((each) => !taken.has(cellOf[each]));
    const faces = pointsOf.get(cellOf[tile]);
    if (faces?.length !== pointsOf.get(cell).length) throw new Error(`${word} cannot lie there`);
    taken.add(cellOf[tile]);
    return faces.map((_, turn) => faces[(tile - faces[0] + turn) % faces.length]);
  });
}

function fromCycles({ labels }, text) {
  const all = wordsOf(text);
  const wrong = all.find((word, index) => !labels.includes(word) || all.indexOf(word) < index);
  if (wrong) throw new Error(`${wrong} is not a cell, or is given twice`);
  const tiles = [...labels.keys()];
  for (const cycle of text.match(/\((?:"(?:[^"\\]|\\.)*"|[^)"])*/g)) {
    const points = wordsOf(cycle).map((word) => labels.indexOf(word));
    points.forEach((point, index) => (tiles[points[(index + 1) % points.length]] = point));
  }
  return tiles;
}
