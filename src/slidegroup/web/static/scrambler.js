// Scrambles: at random, or as many moves from the goal as the player chooses.

import { button, counted, html, menu } from "./dom.js";
import { setting } from "./storage.js";
import { Task } from "./task.js";

// Each as a share of the greatest depth, or of a typical one where that is unknown.
const DIFFICULTIES = { Easy: 0.25, Medium: 0.5, Hard: 0.75 };
const OTHER = "other";

export class Scrambler {
  #session;
  #task;
  #saved;
  #menu = menu("Difficulty", [], { onchange: () => this.#chosen() });
  #number = html("input", { type: "number", min: 1, required: "", onchange: () => this.#chosen() });
  #field = html("label", { class: "depth" }, "Moves from the goal", this.#number);

  constructor(session) {
    const { game, player, closed } = session;
    const { id, typicalDepth, mostDepth } = game.board;
    const deal = () => this.#isValid() && this.scramble(this.#depth);
    this.#session = session;
    this.#task = new Task(closed);
    this.#saved = setting(`difficulty ${id}`);
    this.#offer(DIFFICULTIES, typicalDepth, mostDepth);
    this.#number.addEventListener("keydown", ({ key }) => key === "Enter" && deal());
    player.dealing.append(button("Scramble", deal, { class: "primary" }), this.#menu, this.#field);
    player.news.append(this.#task.element);
    player.keyboard.bind(["S", "N"], "scramble", deal);
    game.watch(() => {
      // A scramble that comes late must not take away a game that has been played meanwhile.
      const isLate = this.#task.isRunning;
      if (isLate || game.cause === "load") this.#task.cancel();
      if (isLate && game.cause === "play") {
        this.#task.tell("news", "You played on, so the scramble was called off.");
      }
    });
  }

  /** The greatest depth has been counted. */
  offerDepths(radius) {
    this.#offer({ ...DIFFICULTIES, Hardest: 1 }, radius, radius);
  }

  /** Returns whether it was done. With a depth of null, any unsolved position may come. */
  async scramble(depth) {
    const { game, player, oracle, coach, stopwatch } = this.#session;
    player.timeline.pause();
    const answer = await this.#task.run("Scrambling", (options) => oracle.scramble(depth, options));
    if (!answer) return false;
    if (game.meetsGoal(answer.start)) {
      this.#task.tell("news", "No moves can make this puzzle unsolved.");
      return false;
    }
    game.load(answer.start);
    stopwatch.deal(depth);
    coach.learn(answer);
    player.view.reveal();
    player.focus();
    const { length, lower_bound: bound } = answer;
    if (depth && (length !== depth || bound !== depth)) {
      const short = length < depth && length === bound ? " No deeper one was found." : "";
      const about = length === bound ? "" : "at most ";
      this.#task.tell("news", `This one needs ${about}${counted(length, "move")}.${short}`);
    }
    return true;
  }

  get #depth() {
    return Number(this.#menu.value === OTHER ? this.#number.value : this.#menu.value) || null;
  }

  #isValid() {
    if (this.#field.hidden || this.#number.checkValidity()) return true;
    const most = Number(this.#number.max).toLocaleString("en");
    this.#task.fail(`The moves from the goal must be a whole number from 1 to ${most}.`);
    return false;
  }

  #chosen() {
    this.#field.hidden = this.#menu.value !== OTHER;
    this.#task.cancel();
    if (!this.#isValid()) return;
    this.#saved.set(this.#depth);
    this.#session.times.show(this.#depth);
  }

  #offer(shares, scale, most) {
    const names = new Map(Object.entries(shares).map(([name, x]) => [Math.ceil(x * scale), name]));
    names.delete(0);
    const levels = [...names].map(([depth, name]) => [depth, `${name}: ${counted(depth, "move")}`]);
    const options = [["", "At random"], ...levels, [OTHER, "Any depth…"]];
    this.#menu.replaceChildren(...options.map(([value, text]) => new Option(text, value)));
    const saved = this.#saved.get();
    const depth = Number.isInteger(saved) && saved > 0 ? Math.min(most, saved) : 0;
    this.#menu.value = names.has(depth) ? depth : depth ? OTHER : "";
    Object.assign(this.#number, { max: most, value: depth || Math.ceil(scale / 2) });
    this.#field.hidden = this.#menu.value !== OTHER;
    this.#session.times.show(this.#depth);
  }
}
