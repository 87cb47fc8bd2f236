// Times a solve, from its first move to its last, and says whether it counts.
//
// It keeps these notes on a game: whether it is `timed`, the `depth` at which it was `dealt`, an
// `excuse` for not counting it, when it `began`, and once it is solved its `result`.

import { button, counted, html } from "./dom.js";
import { figure } from "./player.js";
import { writeTime } from "./times.js";

const TICK_MILLISECONDS = 100;

export class Stopwatch {
  #session;
  #time = figure("Time", "time");
  #pace = html("p", { class: "pace" });
  #result = html("div", { class: "task result", "aria-live": "polite" });
  #ticking = null;
  #previous = null;

  constructor(session) {
    const { game, player, notes, closed } = session;
    this.#session = session;
    player.figures.append(this.#time.element);
    player.figures.after(this.#pace);
    const again = () => game.line.length && this.retry(game.start);
    player.actions.append(button("Retry", again, { title: "The same scramble again" }));
    player.news.append(this.#result);
    player.keyboard.bind(["R", "A"], "retry", again);
    game.isHeld = () => isUnderWay(this.#attempt) && !excuseFor(this.#attempt);
    game.watch(() => this.#changed());
    notes.watch(() => this.#show());
    closed.addEventListener("abort", () => clearInterval(this.#ticking));
  }

  /** The game that has just begun is a fresh scramble. */
  deal(depth) {
    this.#note({ dealt: true, depth });
    this.#session.times.show(depth);
  }

  retry(start) {
    this.#session.game.load(start);
    this.#note({ dealt: true, excuse: "you had seen this scramble" });
  }

  get #attempt() {
    return this.#session.notes.on(this.#session.game.start);
  }

  #note(fields) {
    this.#session.notes.add(this.#session.game.start, fields);
  }

  #changed() {
    const { game, notes } = this.#session;
    const [left, { start }] = [this.#previous, game];
    this.#previous = start;
    // A second game from the same start could be used to find the way in the first.
    if (left && left !== start && String(left.tiles) === String(start.tiles)) {
      notes.add(left, { excuse: notes.on(left).excuse ?? "you started it again" });
    }
    this.#note({ timed: this.#attempt.timed ?? (game.at === 0 && !game.solved) });
    const { timed, began } = this.#attempt;
    if (timed && game.cause === "play") this.#note({ began: began ?? now() });
    if (isUnderWay(this.#attempt) && game.solved) this.#finish();
    clearInterval(this.#ticking);
    if (isUnderWay(this.#attempt)) {
      this.#ticking = setInterval(() => this.#tick(), TICK_MILLISECONDS);
    }
    this.#show();
  }

  #finish() {
    const { game, times } = this.#session;
    const { began, depth } = this.#attempt;
    const [time, moves, excuse] = [now() - began, game.at, excuseFor(this.#attempt)];
    const { beaten = [], average } = excuse ? {} : times.add(depth, { time, moves });
    const sentences = [
      `${counted(moves, "move")} in ${withUnit(time)}.`,
      excuse && `Not counted, as ${excuse}.`,
      average !== undefined && `Your last five average ${withUnit(average)}.`,
      ...beaten.map((label) => `${label}: a new best!`),
    ];
    const words = sentences.filter(Boolean).join(" ");
    this.#note({ result: { time, moves, words, isBest: beaten.length > 0 } });
  }

  /** A scramble that no longer counts says so at once, and not only when it has been solved. */
  #show() {
    const { game } = this.#session;
    const { dealt, result } = this.#attempt;
    const excuse = dealt && !result && !game.solved && excuseFor(this.#attempt);
    const isEnd = game.solved && game.at === result?.moves;
    const words = isEnd ? result.words : excuse ? `This solve will not count, as ${excuse}.` : "";
    const kind = isEnd ? `message ${result.isBest ? "best" : "news"}` : "aside";
    if (words !== this.#result.textContent) {
      this.#result.replaceChildren(words && html("p", { class: kind }, words));
    }
    this.#tick();
  }

  #tick() {
    const { game } = this.#session;
    const { timed, began, result } = this.#attempt;
    const time = result?.time ?? (began === undefined ? 0 : now() - began);
    const moves = result?.moves ?? game.at;
    const pace = time >= TICK_MILLISECONDS ? ((1000 * moves) / time).toFixed(1) : "0.0";
    const isMissed = timed === false && !game.meetsGoal(game.start);
    // Hundredths would only flicker while the clock runs.
    const shown = writeTime(time).slice(0, result ? undefined : -1);
    this.#time.value.textContent = isMissed ? "–" : shown;
    this.#pace.textContent = isMissed ? "Not timed: opened in mid-game" : `${pace} moves a second`;
  }
}

/** Milliseconds, on a clock that runs on through a reload. */
function now() {
  return Math.round(performance.timeOrigin + performance.now());
}

function withUnit(time) {
  return time < 60_000 ? `${writeTime(time)} s` : writeTime(time);
}

function isUnderWay({ began, result }) {
  return began !== undefined && !result;
}

function excuseFor({ helped, excuse, dealt }) {
  return helped ? "you had help" : (excuse ?? (dealt ? null : "it was not a scramble"));
}
