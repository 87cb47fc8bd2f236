// Dragging a tile the way that it should go; and where there is no hole, clicking a piece.

import { stride } from "./effects.js";
import { whereabouts } from "./game.js";

// A press becomes a drag after this share of a tile's radius.
const LEAST_DRAG = 0.4;
// The least merit of a drag that makes a move; it is about the cosine of the angle between them.
// On a net a sticker may jump to another side, so there only a drag right against it is refused.
const [LEAST_MERIT, LEAST_MERIT_ON_A_NET] = [0.35, -0.3];

/** `offered` gives the runs of moves that a cell's tile can begin. */
export function followGestures(game, image, { offered, aim, play }) {
  const { cellOf, fronts, holes, poses, radius } = game.board;
  let press = null;
  let hasDragged = false;

  function pointUnder({ target }) {
    if (holes.length) return fronts[target.dataset.cell];
    const point = whereabouts(game.tiles)[target.closest(".piece")?.dataset.piece];
    return poses[point]?.[3] ? point : fronts[cellOf[point]];
  }

  function runsFrom(point) {
    if (holes.length) return offered(cellOf[point]);
    const turns = game.options.filter(({ shifts }) => shifts.some(([a]) => a === point));
    return turns.map((move) => [move]);
  }

  /** The run that takes the tile most nearly that way, and then most nearly that far. */
  function dragged(point, [x, y]) {
    const merit = (run) => {
      const [dx, dy] = travelOf(game.board, point, run);
      const lengths = [Math.hypot(dx, dy), Math.hypot(x, y)];
      const cosine = (x * dx + y * dy) / (lengths[0] * lengths[1] || 1);
      const fit = Math.min(...lengths) / Math.max(...lengths);
      return cosine + 0.15 * (fit - 1) - 1e-4 * shiftsIn(run);
    };
    const best = leastBy(runsFrom(point), (run) => -merit(run), 0)[0];
    return best && merit(best) > (holes.length ? LEAST_MERIT : LEAST_MERIT_ON_A_NET) ? best : null;
  }

  /** The smallest move of the piece. For a sticker, that is a turn of its own side. */
  function clicked(event) {
    const point = pointUnder(event);
    const smallest = leastBy(runsFrom(point), shiftsIn, 0);
    const far = (run) => Math.hypot(...travelOf(game.board, point, run));
    const [run] = fronts.length < cellOf.length ? leastBy(smallest, far, radius / 2) : smallest;
    const isBackwards = event.shiftKey || event.type === "contextmenu";
    return run && isBackwards ? [game.inverseOf(run[0]) ?? run[0]] : run;
  }

  function release() {
    press = null;
    aim(null);
  }

  const listeners = {
    pointerdown(event) {
      const point = pointUnder(event);
      hasDragged = false;
      press = point === undefined || event.button ? null : { point, from: spotOf(image, event) };
    },
    pointermove(event) {
      if (!event.buttons) press = null;
      if (!press) return holes.length || aim(clicked(event));
      const { x, y } = spotOf(image, event);
      const way = [x - press.from.x, y - press.from.y];
      const isFar = Math.hypot(...way) > LEAST_DRAG * radius;
      if (isFar && !hasDragged) image.setPointerCapture(event.pointerId);
      hasDragged ||= isFar;
      if (hasDragged) aim((press.run = isFar ? dragged(press.point, way) : null));
    },
    pointerup() {
      const run = press?.run;
      release();
      if (run) play(run);
    },
    pointercancel: release,
    // A finger on a piece that can move drags it. Anywhere else, it scrolls the page.
    touchmove(event) {
      if (press && runsFrom(press.point).length && event.touches.length === 1)
        event.preventDefault();
    },
    pointerleave: (event) => event.target === image && aim(null),
    click(event) {
      if (hasDragged) event.stopPropagation();
      else if (!holes.length) play(clicked(event) ?? []);
      hasDragged = false;
    },
    contextmenu(event) {
      const run = !holes.length && clicked(event);
      if (!run) return;
      event.preventDefault();
      play(run);
    },
  };
  for (const [type, listener] of Object.entries(listeners)) {
    image.addEventListener(type, listener, { capture: true, passive: false });
  }
  game.watch(() => (press = null));
}

/** Where a pointer is, in the picture's own units. */
export function spotOf(image, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(image.getScreenCTM().inverse());
}

/** How far some moves take what is on a point. */
export function travelOf({ poses, period }, point, moves) {
  const onward = (at, { shifts }) => shifts.find(([a]) => a === at)?.[1] ?? at;
  return stride({ centres: poses, period }, point, moves.reduce(onward, point));
}

export function shiftsIn(moves) {
  return moves.reduce((count, move) => count + move.shifts.length - 1, 0);
}

/** The items whose cost is within `slack` of the least. */
export function leastBy(items, cost, slack) {
  const costs = items.map(cost);
  const least = Math.min(...costs);
  return items.filter((_, index) => costs[index] <= least + slack);
}
