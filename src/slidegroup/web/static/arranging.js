// The editor's tool for tiles: tap two cells, or drag from one to another, to exchange their tiles.

import { svg } from "./dom.js";
import { Game } from "./game.js";
import { leastBy, spotOf } from "./gestures.js";
import { writePosition } from "./notation.js";
import { movePieces } from "./pieces.js";

const SWAP_MILLISECONDS = 160;

/** `changed` is told the tiles after each change; `kept` is what it was last told. */
export function arranging({ board, tiles }, image, kept, changed) {
  const { centres, cellOf, fronts, holes, names, labels, radius, columns } = board;
  const pointsOf = Map.groupBy(cellOf.keys(), (point) => cellOf[point]);
  // Only its tiles matter: the server works out where the hole is.
  const draft = new Game(board, { start: { tiles: kept ?? tiles, place: board.goal.place } });
  const pieceOn = (point) => image.querySelector(`[data-piece="${draft.tiles[point]}"]`);
  const cellAt = ({ x, y }) =>
    leastBy(
      [...centres.keys()],
      (cell) => Math.hypot(centres[cell][0] - x, centres[cell][1] - y),
      0,
    )[0];
  let chosen = null;
  let press = null;

  function set(tiles) {
    chosen = null;
    draft.load({ tiles, place: draft.place });
    changed(tiles);
  }

  /** A tile that is exchanged with itself is turned. Cells with unlike faces exchange nothing. */
  function exchange(a, b) {
    const [ones, others, next] = [pointsOf.get(a), pointsOf.get(b), [...draft.tiles]];
    const turns = a === b && !holes.includes(next[ones[0]]) ? 1 : 0;
    for (const [face, point] of ones.length === others.length ? ones.entries() : []) {
      next[others[face]] = draft.tiles[point];
      next[point] = draft.tiles[others[(face + turns) % others.length]];
    }
    set(next);
  }

  function tap(cell) {
    if (chosen !== null) return exchange(chosen, cell);
    chosen = cell;
    describe();
  }

  const targets = centres.map(([x, y], cell) => {
    const box = {
      x: x - radius - 2,
      y: y - radius - 2,
      width: 2 * radius + 4,
      height: 2 * radius + 4,
    };
    // A pointer's taps are taken from the whole picture, below. This click is a key's.
    const onclick = ({ detail }) => detail === 0 && tap(cell);
    return svg("rect", { ...box, rx: columns ? 9 : radius + 2, "data-slot": cell, onclick });
  });

  function describe() {
    targets.forEach((target, cell) => {
      const tile = draft.tiles[fronts[cell]];
      const content = holes.includes(tile) ? "A hole" : `Tile ${names[tile]}`;
      target.setAttribute("aria-label", `${content}, on ${labels[fronts[cell]]}`);
      target.setAttribute("aria-pressed", cell === chosen);
    });
  }

  function release() {
    if (press?.piece) press.piece.style.translate = "";
    press = null;
  }

  image.addEventListener("pointerdown", (event) => {
    const from = spotOf(image, event);
    press = event.button ? null : { from, piece: pieceOn(fronts[cellAt(from)]) };
    press?.piece?.parentNode.append(press.piece);
    image.setPointerCapture(event.pointerId);
  });
  image.addEventListener("pointermove", (event) => {
    const { x, y } = spotOf(image, event);
    if (press?.piece) press.piece.style.translate = `${x - press.from.x}px ${y - press.from.y}px`;
  });
  image.addEventListener("pointerup", (event) => {
    if (!press) return;
    const [a, b] = [cellAt(press.from), cellAt(spotOf(image, event))];
    release();
    if (a === b) tap(a);
    else exchange(a, b);
  });
  image.addEventListener("pointercancel", release);
  image.classList.add("draggable");
  image.append(svg("g", { class: "targets" }, ...targets));
  movePieces(draft, image, () => SWAP_MILLISECONDS);
  draft.watch(describe);

  const turning = fronts.length < cellOf.length ? " Tap a tile twice to turn it." : "";
  return {
    title: "Set out your tiles",
    instructions: `Drag each tile to where yours is, or tap two cells to exchange them.${turning}`,
    targets,
    pieceOn,
    reset: () => set([...board.goal.tiles]),
    ask: (oracle, options) => oracle.read({ position: writePosition(board, draft.tiles) }, options),
  };
}
