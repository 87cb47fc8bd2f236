// Hints, solutions, and the count of the moves that are left.

import { button, checkbox, counted, html } from "./dom.js";
import { advance, copyOf } from "./game.js";
import { figure } from "./player.js";
import { Solutions } from "./solutions.js";
import { Task } from "./task.js";

// Counting waits for a pause in play, so that it never asks once for each of a burst of moves.
const PAUSE_MILLISECONDS = 150;
const ALREADY_SOLVED = "It is solved already. Try a scramble.";

export class Coach {
  #session;
  #game;
  #solutions;
  // The move that Hint has pointed out, and that of a lesson, which is the hint while it lasts.
  #hinted = null;
  #taught = null;
  #unsolvable = new WeakMap();
  #timer = null;
  #listeners = [];
  // The news of a solution lasts as long as this `line`, and shows `from` this move of it on.
  #announced = null;
  // A hint is dropped when the position changes; a search for a solution carries on.
  #glance;
  #search;
  #news;
  #verdict;
  #left = figure("", "left");
  #counting = checkbox("Count the moves left as I play", () => this.#changed());
  #hintButton = button("Hint", () => this.hint());

  constructor(session) {
    const { game, player, closed } = session;
    this.#session = session;
    this.#game = game;
    this.#solutions = new Solutions(game);
    const tasks = Array.from({ length: 4 }, () => new Task(closed));
    [this.#glance, this.#search, this.#news, this.#verdict] = tasks;
    player.figures.append(this.#left.element);
    player.actions.append(
      this.#hintButton,
      button("Solve", () => this.solve()),
    );
    player.keyboard.bind(["H", "?"], "hint", () => this.hint());
    player.switches.append(this.#counting.element);
    player.news.append(...tasks.map(({ element }) => element));
    let { start } = game;
    game.watch(() => {
      if (game.start !== start || !this.#search.isRunning) this.#search.cancel();
      if (game.line !== this.#announced?.line) this.#news.cancel();
      this.#news.element.hidden = game.at < this.#announced?.from;
      if (game.start !== start) this.#explain();
      start = game.start;
      this.#hinted = null;
      this.#solutions.retrace();
      this.#changed();
    });
  }

  /** The fewest moves that are left, if that is known and shown. */
  get depth() {
    const known = this.#shown;
    return known && known.left === known.bound ? known.left : null;
  }

  /** Calls the listener now, and whenever the depth may have changed. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** Takes in an answer about a moment of the game. Returns whether it can be solved. */
  learn(answer, moment = this.#game.moment) {
    const { solvable = true, choices = [], length, lower_bound: bound } = answer;
    if (!solvable) {
      this.#unsolvable.set(moment.start, answer);
      this.#explain();
    } else if (length !== undefined) {
      this.#solutions.note(moment, this.#game.chosen(moment.place, choices), { length, bound });
    }
    this.#show();
    return solvable;
  }

  /** Points out a lesson's next move, or with null nothing. It replaces any earlier hint. */
  teach(move) {
    if (!move && !this.#taught) return;
    [this.#taught, this.#hinted] = [move, null];
    this.#session.player.view.suggest(move);
    this.#show();
  }

  /** Points out the next move; asked again, it makes that move. */
  async hint() {
    const game = this.#game;
    const { view, timeline } = this.#session.player;
    timeline.pause();
    if (game.solved) return this.#glance.tell("news", ALREADY_SOLVED);
    if (this.#hinted) return game.play([this.#hinted]);
    if (!this.#taught && !this.#settled?.move && !(await this.#consult(true))) return;
    this.#session.notes.markHelped(game.start);
    this.#hinted = this.#taught ?? this.#solutions.at(game).move;
    view.suggest(this.#hinted);
    view.reveal();
    this.#show();
  }

  /** With `playing` false, the solution is set out to be stepped through. */
  async solve({ playing = true } = {}) {
    const game = this.#game;
    if (game.solved) return this.#glance.tell("news", ALREADY_SOLVED);
    const { moment } = game;
    this.#session.player.timeline.pause();
    const reached = this.#solutions.route(moment).reduce(advance, copyOf(moment));
    const isKnown = this.#settled && game.meetsGoal(reached);
    if (!isKnown && !(await this.#ask("Solving", moment, "auto"))) return;
    if (this.#isAt(moment)) return this.#play(moment, playing);
    const found = `Found a solution in ${this.#length(moment)}, from an earlier position.`;
    this.#announce(found, this.#playButton("Go back and play it", moment));
  }

  /** The game is left as it is, whatever is found. */
  async #improve(moment) {
    const { provesShortest } = this.#session.oracle;
    const before = this.#solutions.at(moment).left;
    const label = `Searching for ${provesShortest ? "the shortest" : "a shorter"} solution`;
    if (!(await this.#ask(label, moment, "optimal"))) return;
    const { left, bound } = this.#solutions.at(moment);
    const isOnLine = this.#game.line === this.#announced.line;
    const sentences = [
      left > bound && provesShortest && "The search ran out of time.",
      `${left < before ? "Found one" : "The best is still the one"} in`,
      `${this.#length(moment)}; ${this.#proof(moment)}.`,
      !isOnLine && "That is from an earlier position.",
    ];
    const offer = left < before && this.#playButton("Play the shorter one", moment);
    this.#announce(sentences.filter(Boolean).join(" "), offer, isOnLine ? moment.made.length : 0);
  }

  #play(moment, playing = true) {
    const { game, player, oracle, notes } = this.#session;
    const route = this.#solutions.route(moment);
    if (this.#isAt(moment)) game.lineUp(route);
    else game.load(moment.start, moment.made.concat(route), moment.made.length);
    notes.markHelped(game.start);
    const { left, bound } = this.#solutions.at(moment);
    const label = oracle.provesShortest ? "Find the shortest" : "Look for a shorter one";
    const offer = left > bound && button(label, () => this.#improve(moment));
    const found = `Found a solution in ${this.#length(moment)}; ${this.#proof(moment)}.`;
    this.#announce(found, offer, game.at);
    player.view.reveal();
    if (playing) player.timeline.play();
  }

  #playButton(label, moment) {
    return button(label, () => this.#play(moment));
  }

  #announce(news, offer, from = 0) {
    this.#announced = { line: this.#game.line, from };
    this.#news.tell("news", html("span", {}, news), offer);
    this.#news.element.hidden = this.#game.at < from;
  }

  #length(moment) {
    return counted(this.#solutions.route(moment).length, "move");
  }

  #proof(moment) {
    const { left, bound } = this.#solutions.at(moment);
    return left > bound ? `none has fewer than ${bound.toLocaleString("en")}` : "none is shorter";
  }

  #isAt({ start, made }) {
    const { line, at } = this.#game;
    const isSame = start === this.#game.start && at === made.length;
    return isSame && made.every((move, step) => move === line[step]);
  }

  /** What is known of the present position, unless a solver might do better. */
  get #settled() {
    const known = this.#solutions.at(this.#game);
    return known && (known.asked || known.left === known.bound) ? known : null;
  }

  /** During a solve with no help, the count would be a hint. */
  get #shown() {
    const game = this.#game;
    if (game.solved) return { left: 0, bound: 0 };
    return game.at === 0 || this.#session.notes.on(game.start).helped
      ? this.#solutions.at(game)
      : null;
  }

  async #ask(label, moment, method) {
    const question = (options) => this.#session.oracle.solve(moment, method, options);
    const answer = await this.#search.run(label, question);
    return answer !== null && this.learn(answer, moment);
  }

  async #consult(asked) {
    clearTimeout(this.#timer);
    const { moment } = this.#game;
    const question = (options) => this.#session.oracle.hint(moment, options);
    const answer = await this.#glance.run("Thinking", question, { asked });
    return answer !== null && this.learn(answer, moment);
  }

  #changed() {
    const game = this.#game;
    this.#glance.cancel();
    clearTimeout(this.#timer);
    if (this.#counting.input.checked) {
      this.#session.notes.markHelped(game.start);
      if (!this.#settled && !game.solved && !this.#unsolvable.has(game.start)) {
        this.#timer = setTimeout(() => this.#consult(false), PAUSE_MILLISECONDS);
      }
    }
    this.#show();
  }

  #show() {
    const known = this.#shown;
    const left = this.#unsolvable.has(this.#game.start) ? "∞" : (known?.left ?? "?");
    this.#left.caption.textContent = known?.left > known?.bound ? "Left, at most" : "Left, at best";
    this.#left.value.textContent = left.toLocaleString("en");
    this.#hintButton.textContent = this.#hinted ? "Play it" : "Hint";
    for (const listener of this.#listeners) listener();
  }

  #explain() {
    const verdict = this.#unsolvable.get(this.#game.start);
    if (!verdict) return this.#verdict.cancel();
    this.#verdict.tell("unsolvable", ...unsolvableWords(verdict));
    this.#verdict.element.scrollIntoView({ block: "nearest" });
  }
}

/** Plain words first. The mathematical reason is there for whoever opens it. */
export function unsolvableWords({
  remedy = "No moves lead from it to the goal.",
  reason,
  explanation,
}) {
  const argument = html("pre", { tabindex: 0 }, explanation);
  return [
    html("p", {}, html("strong", {}, "This position cannot be solved. "), remedy),
    Boolean(reason) &&
      html("details", {}, html("summary", {}, "Why not"), html("p", {}, reason), argument),
  ];
}
