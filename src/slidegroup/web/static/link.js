// The game in the address: #v=1&puzzle=m13&position=...&moves=...&at=2. docs/play.md has the form.

import { newId } from "./game.js";
import { writePath, writePosition } from "./notation.js";

const LINK_VERSION = "1";
// Safari allows 100 changes of address in ten seconds, so after a burst they are spaced out.
const LINK_BURST = 30;
const LINK_MILLISECONDS = 150;

// A long solution is written out once, and not at each step along it.
const writtenLines = new WeakMap();
// The game of each entry in the history, so that Back needs no server.
const visits = new Map();
// The address changes a moment before the page is told. A game that wrote its link in between, as
// a replay does at each move, would overwrite the address that the player has just gone to.
let knownHash = location.hash;
addEventListener("hashchange", () => (knownHash = location.hash));

/** The `opened` puzzle and the play on it, if this entry of the history has been on show. */
export function visitedGame() {
  const visit = visits.get(history.state?.visit);
  if (visit?.hash !== location.hash) return null;
  const { game, opened, start, line, at } = visit;
  return { opened, start, choices: game.choicesOf(start.place, line), at };
}

/** The fields of the address. */
export function readLink() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if ((fields.v ?? LINK_VERSION) !== LINK_VERSION) {
    throw new Error("This link was made by another version of slidegroup, and needs that one.");
  }
  return fields;
}

/** How many of its moves an address says have been made. */
export function movesMade({ at }) {
  return /^\d+$/.test(at) ? Number(at) : Infinity;
}

export function linkTo(fields) {
  const given = Object.entries({ v: LINK_VERSION, ...fields }).filter(([, value]) => value !== "");
  const query = new URLSearchParams(given).toString();
  return `#${query.replace(/%(2C|2F|3A|40)/g, decodeURIComponent)}`;
}

/** Keeps the address up to date. A new start is a new entry, so Back undoes a scramble. */
export function keepLink(game, opened, closed) {
  let visit = newId();
  let { start } = game;
  let allowance = LINK_BURST;
  let stale = false;
  const first = linkOf(game, opened.naming);

  function write() {
    stale = allowance === 0 || location.hash !== knownHash;
    if (stale || closed.aborted) return;
    const isNew = game.start !== start;
    ({ start } = game);
    if (isNew) visit = newId();
    const link = linkOf(game, opened.naming);
    // A file's own address stays bare for as long as the game is the one in the file.
    const address = location.href.split("#")[0] + (location.hash || link !== first ? link : "");
    history[isNew ? "pushState" : "replaceState"]({ visit, id: start.id }, "", address);
    knownHash = location.hash;
    visits.set(visit, { game, opened, start, line: game.line, at: game.at, hash: location.hash });
    allowance--;
  }

  const refill = setInterval(() => {
    allowance = Math.min(LINK_BURST, allowance + 1);
    if (stale) write();
  }, LINK_MILLISECONDS);
  closed.addEventListener("abort", () => clearInterval(refill));
  game.watch(write);
}

function linkOf({ board, start, line, at }, naming) {
  if (!writtenLines.has(line)) writtenLines.set(line, writePath(board, start.place, line));
  const position = writePosition(board, start.tiles);
  return linkTo({
    ...naming,
    position: position === writePosition(board, board.goal.tiles) ? "" : position,
    moves: line.length ? writtenLines.get(line) : "",
    at: at < line.length ? at : "",
  });
}
