// What can be clicked, touched or focused: a button over each cell, and one for each named move.

import { button, enable, html, svg } from "./dom.js";
import { followGestures, leastBy, shiftsIn, travelOf } from "./gestures.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** `point` is told the moves under the pointer or the focus. `describe` puts some into words. */
export function makeTargets(game, image, { hole, point, describe }) {
  const { centres, radius, columns, fronts, labels, names, holes } = game.board;
  const named = html("div", { class: "named", role: "group", "aria-label": "Moves" });
  const cells = holes.length ? centres.map(cellButton) : [];
  const hasArrowKeys = game.rule.flat().some(({ keys }) => keys.some((key) => STEPS[key]));
  const targets = { named, mark, slidesOnHover: false };
  const play = (moves) => moves.length && game.play(moves);
  let offers = new Map();
  // The buttons of the named moves, by their text.
  let buttons = new Map();
  let labelled = [];
  let pointing = [];
  let suggested = null;
  let marked = [];

  function aim(moves) {
    moves ??= [];
    if (moves.length === pointing.length && moves.every((move, n) => move === pointing[n])) return;
    pointing = moves;
    point(moves);
  }

  /** `chosen` gives the moves that an event means. */
  function listeners(chosen) {
    return {
      onpointermove: (event) => event.pointerType !== "touch" && aim(chosen(event)),
      onpointerdown: (event) => aim(chosen(event)),
      onpointerleave: () => aim(null),
      onfocus: (event) => event.target.matches(":focus-visible") && aim(chosen(event)),
      onblur: () => aim(null),
      onclick: (event) => play(chosen(event) ?? []),
    };
  }

  /** A tile with several ways to go takes a hint's, or the side pointed at, or the active hole. */
  function choose(cell, { clientX, clientY, shiftKey }) {
    const runs = offers.get(cell) ?? [];
    const hinted = runs.find((run) => run.length === 1 && run[0] === suggested);
    const shortest = leastBy(runs, shiftsIn, 0);
    if (hinted || shortest.length < 2) return hinted ?? shortest[0];
    if (clientX === undefined) {
      const active = shortest.find(([move]) => move.source === hole.place) ?? shortest[0];
      return shiftKey ? shortest.findLast((run) => run !== active) : active;
    }
    const box = cells[cell].getBoundingClientRect();
    const [x, y] = [clientX - box.x - box.width / 2, clientY - box.y - box.height / 2];
    const away = (run) => {
      const [dx, dy] = travelOf(game.board, fronts[cell], run);
      return -(x * dx + y * dy) / Math.hypot(dx, dy);
    };
    return leastBy(shortest, away, 0)[0];
  }

  function cellButton([x, y], cell) {
    const moves = (event) => choose(cell, event);
    const half = radius + (columns ? 2.5 : 7);
    const box = { x: x - half, y: y - half, width: 2 * half, height: 2 * half };
    return svg("rect", {
      ...box,
      ...listeners(moves),
      rx: columns ? 9 : half,
      role: "button",
      tabindex: -1,
      "data-cell": cell,
      onpointerup: () => hole.isOneOfSeveral && game.place.includes(cell) && hole.choose(cell),
      onmousemove: (event) => targets.slidesOnHover && play(moves(event) ?? []),
      onkeydown(event) {
        if (event.key === "Enter" || event.key === " ") play(moves(event) ?? []);
        else if (STEPS[event.key] && !hasArrowKeys) focusNext(cell, STEPS[event.key]);
        else return;
        event.preventDefault();
      },
    });
  }

  function focusNext(cell, step) {
    const away = (other) => ((other - cell) * step - 1 + cells.length) % cells.length;
    const [next] = [...offers.keys()].sort((a, b) => away(a) - away(b));
    cells[next]?.focus();
  }

  /** Where the arrows make moves, they cannot choose a tile, so Tab reaches any that has no key. */
  function needsTabStop(cell) {
    const isKeyless = (run) => run.length === 1 && !run[0].keys.length;
    return hasArrowKeys && !game.board.multi && offers.get(cell)?.some(isKeyless);
  }

  function label(cell) {
    const tile = game.tiles[fronts[cell]];
    const content = holes.includes(tile) ? "The hole" : `Tile ${names[tile]}`;
    const effect = offers.has(cell) ? `. ${describe(choose(cell, {}))}` : "";
    return `${content}, on ${labels[fronts[cell]]}${effect}`;
  }

  /** A button stays, and so keeps the focus, for as long as a move of its name can be made. */
  function offerNamedMoves() {
    const moves = game.options.filter((move) => move.button !== null);
    if (moves.length === buttons.size && moves.every(({ text }) => buttons.has(text))) return;
    buttons = new Map(moves.map((move) => [move.text, moveButton(move)]));
    const groups = [...Map.groupBy(moves, (move) => move.button).values()];
    named.replaceChildren(
      ...groups.map((group) => html("span", {}, ...group.map(({ text }) => buttons.get(text)))),
    );
  }

  function moveButton({ text, keys }) {
    const chosen = () => game.options.filter((move) => move.text === text).slice(0, 1);
    const title = keys.length ? `Key: ${keys[0]}` : null;
    return button(text, null, { ...listeners(chosen), title });
  }

  function mark(move) {
    suggested = move;
    for (const element of marked) element.classList.remove("suggested");
    marked = move ? [cells[move.cell] ?? buttons.get(move.text)].filter(Boolean) : [];
    for (const element of marked) element.classList.add("suggested");
  }

  const layer = svg("g", { class: "targets" }, ...cells);
  image.append(layer);
  image.classList.toggle("draggable", Boolean(columns) || !holes.length || hole.isOneOfSeveral);
  image.classList.toggle("holeless", !holes.length);
  followGestures(game, image, { offered: (cell) => offers.get(cell) ?? [], aim, play });
  game.watch(() => {
    const before = offers;
    offers = offersOf(game);
    const [tabStop] = offers.keys();
    cells.forEach((element, cell) => {
      const tile = game.tiles[fronts[cell]];
      if (labelled[cell] === tile && !offers.has(cell) && !before.has(cell)) return;
      element.setAttribute("aria-label", label(cell));
      element.setAttribute("tabindex", cell === tabStop || needsTabStop(cell) ? 0 : -1);
      enable(element, offers.has(cell));
    });
    labelled = cells.map((_, cell) => game.tiles[fronts[cell]]);
    // In a tray, and where any tile can move, there is no need to say which can.
    const tiles = labelled.filter((tile) => !holes.includes(tile));
    layer.classList.toggle("marked", !columns && offers.size < tiles.length);
    offerNamedMoves();
    pointing = [];
  });
  if (hole.isOneOfSeveral) {
    hole.watch(() => {
      layer.querySelector(".active")?.classList.remove("active");
      cells[hole.place].classList.add("active");
    });
  }
  return targets;
}

/** The runs of moves that a click on each cell may make. A run can push a whole row. */
function offersOf(game) {
  const offers = new Map();
  for (const first of game.options.filter((move) => move.cell !== null)) {
    const run = [];
    let move = first;
    // Where a row's ends are joined, a run comes back to the hole.
    while (move && move.target !== game.place) {
      run.push(move);
      offers.set(move.cell, [...(offers.get(move.cell) ?? []), [...run]]);
      const onward = game.board.notation.runs ? game.rule[move.target] : [];
      move = onward.find(({ text }) => text === first.text);
    }
  }
  return offers;
}
