// Shows on the picture what a move will do: its arrows, its tiles, and the line it runs along.

import { svg } from "./dom.js";

const HEAD = "M3 0-11-8-8 0-11 8z";
const SAMPLES = 48;

/** Returns the function that shows some trips, or with none clears the picture. */
export function arrowLayer(board, image) {
  const layer = svg("g", { class: "arrows" });
  const strokes = [...image.querySelectorAll("[data-cells]")].map((element) => ({
    element,
    cells: element.dataset.cells.split(" ").map(Number),
  }));
  const pieces = [...image.querySelectorAll(".piece")];
  image.append(layer);

  return (trips) => {
    const touched = new Set(trips.flatMap(({ from, to }) => [from, to]));
    const tiles = new Set(trips.flatMap((trip) => trip.tiles));
    const lit = new Set(strokes.filter(({ cells }) => cells.every((cell) => touched.has(cell))));
    const joined = ({ from, to }) =>
      [...lit].some(({ cells }) => cells.length === 2 && cells.includes(from) && cells.includes(to));
    image.classList.toggle("previewing", trips.length > 0);
    for (const stroke of strokes) stroke.element.classList.toggle("lit", lit.has(stroke));
    for (const piece of pieces) piece.classList.toggle("lit", tiles.has(+piece.dataset.piece));
    const draw = (trip) => (board.columns ? chevron(board, trip) : arrow(board, trip, joined(trip)));
    layer.replaceChildren(...trips.filter(({ from, to }) => from !== to).map(draw));
  };
}

/** Tiles in a tray leave no room for more than an arrowhead. */
function chevron({ centres }, { kind, from, to }) {
  const [start, end] = [centres[from], centres[to]];
  return svg("g", { class: kind }, arrowhead(between(start, end, 0.56), start, 0.75));
}

function arrow({ centres, radius }, { kind, from, to }, straight) {
  const [start, end] = [centres[from], centres[to]];
  const control = straight ? between(start, end, 0.5) : bowedInwards(start, end, radius);
  const points = Array.from({ length: SAMPLES + 1 }, (_, step) => step / SAMPLES)
    .map((share) => between(between(start, control, share), between(control, end, share), share))
    .filter((point) => Math.min(distance(point, start), distance(point, end)) > radius + 7);
  if (points.length < 6) return chevron({ centres }, { kind, from, to });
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

/** A control point on the side where the board's middle is, well out for a short trip. */
function bowedInwards(start, end, radius) {
  const [x, y] = between(start, end, 0.5);
  const length = distance(start, end);
  const across = [(start[1] - end[1]) / length, (end[0] - start[0]) / length];
  const side = across[0] * x + across[1] * y > 0 ? -1 : 1;
  const bow = side * Math.max(0.15 * length, 4 * radius - 0.2 * length);
  return [x + across[0] * bow, y + across[1] * bow];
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
