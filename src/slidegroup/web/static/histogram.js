// How many positions there are at each depth, with a mark at the present one.

import { counted, html, svg } from "./dom.js";

const WIDTH = 320;
const TOP = 20;
const BASE = 96;
const MOST_LABELS = 14;
const BAR_STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** `choose` is given the depth of a bar that is pressed. `mark` takes a depth, or null. */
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
  // A finger cannot point without pressing, so its first tap on a bar only reads it.
  let tapped = null;
  let isTouch = false;

  function tell(depth) {
    const scale = "Positions by moves needed, on a log scale";
    const here = depth === marked ? "You are here: " : "";
    caption.textContent = depth === null ? scale : here + account(depth);
  }

  const bars = counts.map((_, depth) => {
    const [x, height] = [depth * pitch, heightOf(depth)];
    const bar = { x: x + 0.1 * pitch, y: BASE - height, width: 0.8 * pitch, height };
    const telling = { onpointerenter: () => tell(depth), onpointerleave: () => tell(marked) };
    // The goal is no scramble.
    const pressing = depth > 0 && {
      role: "button",
      tabindex: depth === 1 ? 0 : -1,
      "aria-label": `Scramble to one of ${account(depth)}`,
      onpointerdown: ({ pointerType }) => (isTouch = pointerType === "touch"),
      onclick: () => click(depth),
      onfocus: () => tell(depth),
      onblur: () => tapped === null && tell(marked),
      onkeydown: (event) => press(event, depth),
    };
    return svg(
      "g",
      { ...telling, ...pressing },
      svg("rect", { class: "column", x, y: 0, width: pitch, height: BASE }),
      svg("rect", { class: "bar", rx: Math.min(3, pitch / 5), ...bar }),
      depth % labelEvery === 0 && svg("text", { x: middleOf(depth), y: BASE + 14 }, depth),
    );
  });

  function click(depth) {
    const isReading = isTouch && tapped !== depth;
    tapped = isReading ? depth : null;
    if (isReading) caption.textContent = `${account(depth)}. Tap again to play one.`;
    else choose(depth);
  }

  function press(event, depth) {
    if (event.key === "Enter" || event.key === " ") choose(depth);
    else if (event.key in BAR_STEPS) {
      const next = bars[Math.max(1, Math.min(bars.length - 1, depth + BAR_STEPS[event.key]))];
      for (const bar of bars.slice(1)) bar.setAttribute("tabindex", bar === next ? 0 : -1);
      next.focus();
    } else return;
    event.preventDefault();
  }

  function mark(depth) {
    bars[marked]?.classList.remove("here");
    bars[depth]?.classList.add("here");
    [marked, tapped] = [depth, null];
    pointer.setAttribute("visibility", depth === null ? "hidden" : "visible");
    const spot = [middleOf(depth ?? 0), BASE - heightOf(depth ?? 0)];
    pointer.setAttribute("transform", `translate(${spot})`);
    tell(depth);
  }

  const viewBox = `0 6 ${WIDTH} ${BASE + 12}`;
  const attributes = { viewBox, role: "group", "aria-label": "Positions by moves needed" };
  const chart = svg("svg", attributes, ...bars, pointer);
  return {
    element: html("div", { class: "histogram" }, chart, caption, countsTable(counts)),
    mark,
  };
}

function countsTable(counts) {
  const row = (tag, ...cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const rows = counts.map((count, depth) => row("td", depth, count.toLocaleString("en")));
  const table = html("table", {}, row("th", "Moves needed", "How many"), ...rows);
  return html("details", {}, html("summary", {}, "The counts"), table);
}
