// How many positions there are at each depth, with a mark at the present one.

import { counted, html, svg } from "./dom.js";

const WIDTH = 320;
const TOP = 20;
const BASE = 96;
const MOST_LABELS = 14;

/** `choose` is given the depth of a bar that is clicked. `mark` takes a depth, or null. */
export function histogram(counts, choose) {
  const pitch = WIDTH / counts.length;
  const tallest = Math.log1p(counts.reduce((a, b) => Math.max(a, b)));
  const labelEvery = [1, 2, 5, 10, 20, 50, 100, 1000].find((n) => counts.length <= n * MOST_LABELS);
  const heightOf = (depth) => (Math.log1p(counts[depth]) / tallest) * (BASE - TOP);
  const middleOf = (depth) => (depth + 0.5) * pitch;
  const account = (depth) => `${counted(counts[depth], "position")} at ${counted(depth, "move")}`;
  const caption = html("small");
  const pointer = svg("path", { class: "pointer", d: "M0-3-5-11H5z" });
  let marked = null;

  function tell(depth) {
    const scale = "Positions by moves needed, on a log scale";
    const here = depth === marked ? "You are here: " : "";
    caption.textContent = depth === null ? scale : here + account(depth);
  }

  const bars = counts.map((_, depth) => {
    const [x, height] = [depth * pitch, heightOf(depth)];
    const bar = { x: x + 0.1 * pitch, y: BASE - height, width: 0.8 * pitch, height };
    const listeners = {
      onclick: () => choose(depth),
      onpointerenter: () => tell(depth),
      onpointerleave: () => tell(marked),
    };
    return svg(
      "g",
      listeners,
      svg("rect", { class: "column", x, y: 0, width: pitch, height: BASE }),
      svg("rect", { class: "bar", rx: Math.min(3, pitch / 5), ...bar }),
      depth % labelEvery === 0 && svg("text", { x: middleOf(depth), y: BASE + 14 }, depth),
    );
  });

  function mark(depth) {
    bars[marked]?.classList.remove("here");
    bars[depth]?.classList.add("here");
    marked = depth;
    pointer.setAttribute("visibility", depth === null ? "hidden" : "visible");
    const spot = [middleOf(depth ?? 0), BASE - heightOf(depth ?? 0)];
    pointer.setAttribute("transform", `translate(${spot})`);
    tell(depth);
  }

  const label = counts.map((_, depth) => account(depth)).join("; ");
  const attributes = { viewBox: `0 6 ${WIDTH} ${BASE + 12}`, role: "img", "aria-label": label };
  const chart = svg("svg", attributes, ...bars, pointer);
  return { element: html("div", { class: "histogram" }, chart, caption), mark };
}
