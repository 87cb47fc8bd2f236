// Personal bests and averages, for each puzzle and difficulty. docs/play.md has the stored form.

import { button, card, counted, html } from "./dom.js";
import { whereabouts } from "./game.js";
import { keep, recalled } from "./storage.js";

const SOLVES_KEPT = 100;
// For the starts and the moves of one list of solves. A browser has about five million in all.
const MOST_STORED_CHARACTERS = 200_000;
const DATES = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });

// Each takes the solves, the latest last. Less is better.
const MEASURES = {
  time: { label: "Time", write: writeTime, of: (solves) => solves.at(-1)?.time },
  moves: { label: "Moves", write: String, of: (solves) => solves.at(-1)?.moves },
  ao5: { label: "Average of 5", write: writeTime, of: (solves) => averageOf(solves, 5) },
  ao12: { label: "Average of 12", write: writeTime, of: (solves) => averageOf(solves, 12) },
};

export class Times {
  #session;
  #isKept = true;
  #body = html("div", { class: "times" });
  #list = html("details", { class: "solves" });
  element = card("Your times", this.#body);

  constructor(session) {
    this.#session = session;
  }

  /**
   * Adds the game that has just been solved. Returns the labels of the bests that it has `beaten`,
   * and the `average` of 5 if there is one.
   */
  add(depth, solve) {
    const { count, solves, best } = this.#read(depth);
    solves.push({ ...solve, date: Date.now(), game: storedGame(this.#session.game) });
    const beaten = [];
    for (const [name, { label, of }] of Object.entries(MEASURES)) {
      const value = of(solves);
      if (value < best[name]) beaten.push(label);
      if (value !== undefined) best[name] = Math.min(value, best[name] ?? value);
    }
    this.#write(depth, { count: count + 1, solves: solves.slice(-SOLVES_KEPT), best });
    return { beaten, average: MEASURES.ao5.of(solves) };
  }

  /** Shows those of a depth, or with null those of random scrambles. */
  show(depth) {
    const { count, solves, best } = this.#read(depth);
    const level = depth ? `from ${counted(depth, "move")} away` : "of random scrambles";
    const none = `No solves ${level} yet. Scramble, and solve it with no help.`;
    if (!count) return this.#body.replaceChildren(html("small", {}, none));
    const rows = Object.entries(MEASURES).map(([name, { label, write, of }]) => {
      const cell = (value) => html("td", {}, value === undefined ? "–" : write(value));
      return html(
        "tr",
        {},
        html("th", { scope: "row" }, label),
        cell(of(solves)),
        cell(best[name]),
      );
    });
    const heads = ["Latest", "Best"].map((head) => html("th", { scope: "col" }, head));
    const warning = this.#isKept ? "" : " This browser will not keep them.";
    const total = html("small", {}, `${counted(count, "solve")} ${level}.${warning}`);
    const items = solves.map((solve, index) =>
      this.#item(solve, count - solves.length + index + 1),
    );
    this.#list.replaceChildren(
      html("summary", {}, "Each solve"),
      html("ol", { tabindex: 0 }, ...items.reverse()),
    );
    this.#body.replaceChildren(
      html("table", {}, html("tr", {}, html("td"), ...heads), ...rows),
      this.#list,
      this.#clearing(depth, total),
    );
  }

  /** A second click where Clear was keeps the times, so a double click erases nothing. */
  #clearing(depth, total) {
    const erase = button("Clear for good", () => this.#write(depth, {}), { hidden: "" });
    const ask = button("Clear", () => {
      total.hidden = erase.hidden;
      erase.hidden = !erase.hidden;
      ask.textContent = erase.hidden ? "Clear" : "Keep them";
    });
    return html("p", {}, total, erase, ask);
  }

  #item({ time, moves, date, game: stored }, number) {
    const { game, player, stopwatch, review } = this.#session;
    const when = Number.isFinite(date) ? `, ${DATES.format(date)}` : "";
    const words = html("small", {}, `${counted(moves, "move")}${when}`);
    const action = (verb, act) => {
      const onclick = () => {
        act(recalledGame(game, stored));
        player.view.reveal();
      };
      return Boolean(stored) && button(verb, onclick, { "aria-label": `${verb} solve ${number}` });
    };
    return html(
      "li",
      {},
      html("span", {}, html("strong", {}, writeTime(time)), words),
      action("Review", ({ start, line }) => {
        game.load(start, line, line.length);
        review.begin();
      }),
      action("Retry", ({ start }) => stopwatch.retry(start)),
    );
  }

  #name(depth) {
    return `times-${this.#session.game.board.id}-${depth ?? "random"}`;
  }

  /** Read afresh each time, as another tab may have added some. */
  #read(depth) {
    const { count, solves, best } = recalled(this.#name(depth));
    const isSolve = (solve) => Number.isFinite(solve?.time) && Number.isFinite(solve.moves);
    const sound = Array.isArray(solves) ? solves.filter(isSolve) : [];
    const bests = Object.entries(best ?? {}).filter(([, value]) => Number.isFinite(value));
    const total = Number.isInteger(count) ? count : sound.length;
    return { count: total, solves: sound, best: Object.fromEntries(bests) };
  }

  /** The times matter more than the games, of which the oldest make way if there is no room. */
  #write(depth, record) {
    const games = (record.solves ?? []).filter((solve) => solve.game);
    let size = games.reduce((sum, { game }) => sum + game.tiles.length + game.choices.length, 0);
    while (size > MOST_STORED_CHARACTERS) size -= forgetGame(games.shift());
    this.#isKept = keep(this.#name(depth), record);
    if (!this.#isKept && games.length) {
      const solves = record.solves.map(({ game, ...solve }) => solve);
      this.#isKept = keep(this.#name(depth), { ...record, solves });
      // Where nothing can be stored, the games last as long as the page.
      if (!this.#isKept) keep(this.#name(depth), record);
    }
    this.show(depth);
  }
}

/** Goals that differ only in the tiles' names share their times, so a tile is kept as its home. */
function storedGame(game) {
  const { board, start, made } = game;
  const homes = whereabouts(board.goal.tiles);
  const tiles = start.tiles.map((tile) => homes[tile]).join(" ");
  return { tiles, place: start.place, choices: game.choicesOf(start.place, made).join(" ") };
}

function recalledGame(game, { tiles, place, choices }) {
  const start = { tiles: tiles.split(" ").map((home) => game.board.goal.tiles[home]), place };
  return { start, line: game.chosen(place, choices.split(" ").map(Number)) };
}

/** Returns the characters that are saved. */
function forgetGame(solve) {
  const { tiles, choices } = solve.game;
  delete solve.game;
  return tiles.length + choices.length;
}

/** Milliseconds as 9.87, or 1:09.87. */
export function writeTime(time) {
  const [minutes, hundredths] = [Math.floor(time / 60_000), Math.floor((time % 60_000) / 10)];
  const seconds = (hundredths / 100).toFixed(2);
  return minutes ? `${minutes}:${seconds.padStart(5, "0")}` : seconds;
}

/** As speed solvers count it: the mean of the last few, without the best and the worst. */
function averageOf(solves, count) {
  if (solves.length < count) return undefined;
  const times = solves.slice(-count).map(({ time }) => time);
  const middle = times.sort((a, b) => a - b).slice(1, -1);
  return Math.round(middle.reduce((a, b) => a + b) / middle.length);
}
