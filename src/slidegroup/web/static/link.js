// The game in the address: #v=1&puzzle=m13&position=...&moves=...&at=2. docs/play.md has the form.

import { writePath, writePosition } from "./notation.js";

const LINK_VERSION = "1";
// Browsers refuse to change the address much more often than this.
const LINK_MILLISECONDS = 120;

/** The fields of the address, or null if it names no puzzle. */
export function readLink() {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if ((fields.v ?? LINK_VERSION) !== LINK_VERSION) {
    throw new Error("This link was made by another version of slidegroup, which is needed to open it.");
  }
  return fields.puzzle ? fields : null;
}

export function linkTo(fields) {
  const given = Object.entries({ v: LINK_VERSION, ...fields }).filter(([, value]) => value !== "");
  const query = new URLSearchParams(given).toString();
  return `#${query.replace(/%(2C|2F|3A|40)/g, decodeURIComponent)}`;
}

/** Keeps the address up to date. A new start is a new page of history, so Back undoes a scramble. */
export function keepLink({ game, naming, closed }) {
  let { start } = game;
  let resting = false;
  let stale = false;

  function write() {
    stale = resting && game.start === start;
    if (stale || closed.aborted) return;
    history[game.start === start ? "replaceState" : "pushState"](null, "", linkOf(game, naming));
    start = game.start;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (stale) write();
    }, LINK_MILLISECONDS);
  }

  game.watch(write);
}

function linkOf({ board, start, line, at }, naming) {
  const position = writePosition(board, start.tiles);
  return linkTo({
    ...naming,
    position: position === writePosition(board, board.goal.tiles) ? "" : position,
    moves: line.length ? writePath(board, start.place, line) : "",
    at: at < line.length ? at : "",
  });
}
