// The editor's tool for a net: choose a colour, and tap the stickers that have it.

import { button, checkbox, html } from "./dom.js";

const UNPAINTED = "#6b7280";

/**
 * A colour is a number in `board.palette`. `changed` is told the colour of each point, or null,
 * after each change; `kept` is what it was last told.
 */
export function painting({ board }, image, kept, changed) {
  const { palette, stickers, poses, goal } = board;
  const pieceOn = (point) => image.querySelector(`[data-piece="${goal.tiles[point]}"]`);
  const row = (point) => Math.round(poses[point][1] / 10);
  const points = [...stickers.keys()].sort((a, b) => row(a) - row(b) || poses[a][0] - poses[b][0]);
  const targets = points.map(pieceOn);
  const pots = palette.map(({ fill }, colour) => {
    const pot = button(html("span"), () => dip(colour), { class: "pot" });
    pot.style.setProperty("--paint", fill);
    return pot;
  });
  let colours = kept ?? stickers.map(() => null);
  let brush = 0;

  function dip(colour) {
    brush = colour;
    show();
  }

  function set(painted) {
    changed((colours = painted));
    show();
  }

  function show() {
    points.forEach((point, index) => {
      const { fill = UNPAINTED, name = "not painted" } = palette[colours[point]] ?? {};
      targets[index].firstElementChild.setAttribute("fill", fill);
      targets[index].setAttribute("aria-label", `Sticker ${index + 1}, ${name}`);
    });
    pots.forEach((pot, colour) => {
      const count = (some) => some.filter((each) => each === colour).length;
      const left = count(stickers) - count(colours);
      const words = left < 0 ? `${-left} too many` : `${left} left`;
      pot.firstChild.textContent = left < 0 ? `+${-left}` : left || "✓";
      pot.classList.toggle("over", left < 0);
      pot.setAttribute("aria-label", `${palette[colour].name}, ${words}`);
      pot.setAttribute("aria-pressed", colour === brush);
    });
  }

  points.forEach((point, index) => {
    const paint = () => set(colours.with(point, brush));
    const brushOver = ({ buttons, pointerType }) =>
      buttons === 1 && pointerType === "mouse" && paint();
    targets[index].dataset.point = point;
    targets[index].addEventListener("click", paint);
    targets[index].addEventListener("pointerdown", brushOver);
    targets[index].addEventListener("pointerenter", brushOver);
  });
  const zoom = checkbox("Enlarge the net", (on) => image.classList.toggle("enlarged", on));
  image.classList.add("holeless");
  show();

  return {
    title: "Paint your puzzle",
    instructions: board.painting,
    element: html(
      "div",
      { class: "pots", role: "group", "aria-label": "Colours" },
      ...pots,
      zoom.element,
    ),
    targets,
    pieceOn,
    reset: () => set(stickers.map(() => null)),
    ask: (oracle, options) => oracle.painted(colours, options),
  };
}

/**
 * A puzzle that was painted as it was held another way keeps its owner's colours: the note
 * `colours` gives the one to show for each of the palette's. A new game takes those of the last.
 */
export function keepOwnColours({ game, player, notes }) {
  const { palette, stickers } = game.board;
  let shown;
  function show() {
    const colours = notes.on(game.start).colours ?? shown;
    if (colours === shown) return notes.add(game.start, { colours });
    shown = colours;
    for (const piece of player.view.image.querySelectorAll(".piece")) {
      const [shape, own] = [piece.firstElementChild, stickers[piece.dataset.piece]];
      // A sticker that may end anywhere stays grey.
      if (!palette.some(({ fill }) => fill === shape.getAttribute("fill"))) continue;
      shape.setAttribute("fill", palette[colours[own]].fill);
    }
  }
  game.watch(show);
  notes.watch(show);
}
