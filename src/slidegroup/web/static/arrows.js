// Shows on the picture what a move will do: its arrows, and the line it runs along.

import { svg } from "./dom.js";
import { whereabouts } from "./game.js";
import { stride } from "./effects.js";

const HEAD = "M3 0-11-8-8 0-11 8z";
const SAMPLES = 48;
const GAP = 7;
// Multiples of the usual bow, in the order that they are tried.
const BOWS = [1, 0.5, 0, -0.5, -1, 1.6, -1.6, 2.4, -2.4];

/** Returns the function that shows some trips, or with none clears the picture. */
export function arrowLayer(game, image) {
  const { board } = game;
  if (!board.arrows) return spotlight(game, image);
  const layer = svg("g", { class: "arrows" });
  const strokes = [...image.querySelectorAll("[data-cells]")].map((element) => ({
    element,
    cells: element.dataset.cells.split(" ").map(Number),
  }));
  image.append(layer);

  function draw(trip, lit) {
    const { kind, from, to } = trip;
    if (board.columns) return chevron(board, trip, board.radius + 6.4);
    const isEdge = (cells) => cells.length === 2 && cells.includes(from) && cells.includes(to);
    const straight = lit.some(({ cells }) => isEdge(cells));
    const rings = (kind === "swap" ? [from, to] : [from]).map((cell) => {
      const [cx, cy] = board.centres[cell];
      return svg("circle", { class: "ring", cx, cy, r: board.radius + 3.5 });
    });
    return svg("g", { class: kind }, ...rings, from !== to && arrow(board, trip, straight));
  }

  return (trips) => {
    const empty = board.holes.map((hole) => board.cellOf[game.tiles.indexOf(hole)]);
    const touched = new Set(trips.flatMap(({ from, to }) => [from, to]).concat(empty));
    const holdsSlide = (cells) => [trips[0]?.from, trips[0]?.to].every((c) => cells.includes(c));
    const lit = strokes
      .filter(({ cells }) => cells.every((cell) => touched.has(cell)))
      .filter(({ cells }) => cells.length === 2 || holdsSlide(cells));
    image.classList.toggle("previewing", trips.length > 0);
    for (const stroke of strokes) stroke.element.classList.toggle("lit", lit.includes(stroke));
    layer.replaceChildren(...trips.map((trip) => draw(trip, lit)));
  };
}

/** Where arrows would only be a tangle, the pieces that a move takes are outlined. */
function spotlight(game, image) {
  const { cellOf } = game.board;
  const pieces = [...image.querySelectorAll(".piece")];
  const layer = svg("g", { class: "spotlight" });
  image.append(layer);
  return (trips) => {
    const touched = new Set(trips.flatMap(({ from, to }) => [from, to]));
    const points = whereabouts(game.tiles);
    const taken = pieces.filter((piece) => touched.has(cellOf[points[piece.dataset.piece]]));
    layer.replaceChildren(...outlinesOf(taken));
  };
}

/** Shapes to lay over some pieces: all the halos, and then all the rims. */
export function outlinesOf(pieces) {
  return ["halo", "rim"].flatMap((part) =>
    pieces.map((piece) => {
      const transform = piece.getAttribute("transform");
      return svg("g", { class: part, transform }, piece.firstElementChild.cloneNode());
    }),
  );
}

/** Tiles in a tray leave no room for more than an arrowhead, within `reach` of the tile. */
function chevron(board, { kind, from, to }, reach = Infinity) {
  const start = board.centres[from];
  const end = stride(board, from, to).map((length, axis) => start[axis] + length);
  const tip = between(start, end, Math.min(0.56, reach / distance(start, end)));
  return svg("g", { class: kind }, arrowhead(tip, start, 0.75));
}

function arrow(board, { kind, from, to }, straight) {
  const points = straight ? curve(board, from, to, 0) : clearCurve(board, from, to);
  if (points.length < 6) return chevron(board, { kind, from, to });
  const shaft = `M${points.slice(kind === "swap" ? 1 : 0, -1).join("L")}`;
  return svg(
    "g",
    { class: kind },
    svg("path", { class: "halo", d: shaft }),
    svg("path", { class: "shaft", d: shaft }),
    arrowhead(points.at(-1), points.at(-4)),
    kind === "swap" && arrowhead(points[0], points[3]),
  );
}

/** The first curve that crosses no tile, or else the one that comes nearest to that. */
function clearCurve(board, from, to) {
  const { centres, radius } = board;
  const length = distance(centres[from], centres[to]);
  const usual = Math.max(0.15 * length, 4 * radius - 0.2 * length);
  const room = (points) =>
    centres.reduce(
      (least, centre) => Math.min(least, ...points.map((point) => distance(point, centre))),
      radius + GAP,
    );
  const curves = BOWS.map((factor) => curve(board, from, to, factor * usual));
  const rooms = curves.map(room);
  return curves[rooms.indexOf(Math.max(...rooms))];
}

/** Points between two tiles. A positive `bow` bends towards the middle of the board. */
function curve({ centres, radius }, from, to, bow) {
  const [start, end] = [centres[from], centres[to]];
  const [x, y] = between(start, end, 0.5);
  const length = distance(start, end);
  const across = [(start[1] - end[1]) / length, (end[0] - start[0]) / length];
  const inwards = across[0] * x + across[1] * y > 0 ? -bow : bow;
  const control = [x + across[0] * inwards, y + across[1] * inwards];
  return Array.from({ length: SAMPLES + 1 }, (_, step) => step / SAMPLES)
    .map((share) => between(between(start, control, share), between(control, end, share), share))
    .filter((point) => Math.min(distance(point, start), distance(point, end)) > radius + GAP);
}

function arrowhead(tip, tail, scale = 1) {
  const degrees = (Math.atan2(tip[1] - tail[1], tip[0] - tail[0]) * 180) / Math.PI;
  const transform = `translate(${tip}) rotate(${degrees}) scale(${scale})`;
  return svg("path", { class: "head", d: HEAD, transform });
}

function between(a, b, share) {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];
}

function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
