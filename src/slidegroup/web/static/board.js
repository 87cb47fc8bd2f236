// The playable picture, with the caption that says what a move will do.

import { arrowLayer } from "./arrows.js";
import { counted, html, picture } from "./dom.js";
import { phrasesOf, tripsOf } from "./effects.js";
import { ActiveHole } from "./holes.js";
import { movePieces } from "./pieces.js";
import { makeTargets } from "./targets.js";

// A caption with no room is made smaller, by these steps.
const CAPTION_SIZES = ["", "0.85em", "0.7em", "0.55em"];
// The height that a cell's name should have, and how many times it may be enlarged to that end.
const [LEGIBLE_PIXELS, MOST_ENLARGED] = [11, 1.9];

export class BoardView {
  /** For the goal, where the cards are below the board and out of sight. */
  reminder = html("figure", { class: "reminder" });
  #suggestion = null;
  #game;
  #showTrips;
  #targets;
  #caption = html("p", { class: "caption", role: "status" });

  constructor(game, duration) {
    const image = picture(game.board.svg);
    image.setAttribute("role", "group");
    image.setAttribute("aria-label", "Board");
    this.#game = game;
    this.#showTrips = arrowLayer(game, image);
    this.image = image;
    keepNamesLegible(image);
    this.hole = new ActiveHole(game);
    movePieces(game, image, duration);
    this.#targets = makeTargets(game, image, {
      hole: this.hole,
      point: (moves) => this.#point(moves),
      describe: (moves) =>
        this.#phrases(moves)
          .map(({ text }) => text)
          .join("; "),
    });
    game.watch(() => {
      this.#suggestion = null;
      this.#point([]);
    });
    const strip = html("div", { class: "strip" }, this.#caption);
    const under = html("div", { class: "under" }, strip, this.reminder);
    this.elements = [html("div", { class: "frame" }, image), under, this.#targets.named];
  }

  /** Whether a tile slides as soon as the mouse comes over it. */
  set slidesOnHover(on) {
    this.#targets.slidesOnHover = on;
  }

  /** Points out a move, once the tiles have come to rest and until the position changes. */
  async suggest(move) {
    this.#suggestion = move;
    const moving = this.image.querySelector(".pieces").getAnimations({ subtree: true });
    await Promise.allSettled(moving.map((animation) => animation.finished));
    if (this.#suggestion === move) this.#point([]);
  }

  /** On a narrow screen, the board and its controls may have been scrolled away from. */
  reveal() {
    this.image.closest(".stage").scrollIntoView({ block: "nearest" });
  }

  #phrases(moves) {
    return phrasesOf(this.#game.board, tripsOf(this.#game, moves));
  }

  #point(pointed) {
    const suggested = this.#suggestion ? [this.#suggestion] : [];
    const moves = pointed.length ? pointed : suggested;
    // Somebody who follows a solution on a real puzzle needs to see which side turns next.
    const { board, line, at } = this.#game;
    const next = board.stickers && !moves.length ? line.slice(at, at + 1) : [];
    this.#showTrips(tripsOf(this.#game, [...moves, ...next]));
    this.#targets.mark(this.#suggestion);
    const phrases = moves.length ? this.#phrases(moves) : this.#atRest();
    if (moves[0]?.cell === null) phrases.unshift({ kind: "name", text: `${moves[0].text}:` });
    this.#caption.replaceChildren(
      ...phrases.map(({ kind, text }) => html("span", { class: kind }, text)),
    );
    // Its height is fixed, as the board would otherwise move under the pointer.
    const caption = this.#caption;
    for (const fontSize of CAPTION_SIZES) {
      caption.style.fontSize = fontSize;
      if (!moves.length || caption.offsetHeight <= caption.parentNode?.clientHeight) break;
    }
  }

  #atRest() {
    const { solved, at, start, line, options } = this.#game;
    if (solved && at > 0) {
      const how = this.#game.meetsGoal(start) ? "Solved again, after" : "Solved in";
      return [{ kind: "solved", text: `${how} ${counted(at, "move")}` }];
    }
    if (at < line.length) {
      return [
        { kind: "next", text: `Next: ${line[at].text}` },
        {
          kind: "rest",
          text: `move ${(at + 1).toLocaleString("en")} of ${line.length.toLocaleString("en")}`,
        },
      ];
    }
    return [{ kind: "rest", text: at > 0 || !options.length ? "" : this.#invitation() }];
  }

  #invitation() {
    const { board, solved, options } = this.#game;
    if (solved) return "Press Scramble to begin, or try some moves";
    if (!board.holes.length) return "Click or drag a piece, or choose a move";
    if (this.hole.isOneOfSeveral) return "Drag a tile towards a hole";
    return options.some((move) => move.cell !== null)
      ? "Choose a tile to slide it"
      : "Choose a move";
  }
}

/** On a small screen the cells' names are enlarged, each away from the rim of its cell. */
export function keepNamesLegible(image) {
  const names = [...image.querySelectorAll(".cell")].map(({ children: [ring, name] }) => {
    const number = (element, attribute) => Number(element.getAttribute(attribute));
    const [x, y, size] = [number(ring, "cx"), number(ring, "cy"), number(name, "font-size")];
    const [dx, dy] = [number(name, "x") - x, number(name, "y") - size / 3 - y];
    const reach = (number(ring, "r") + 8) / Math.hypot(dx, dy);
    name.style.transformOrigin = `${x + dx * reach}px ${y + dy * reach}px`;
    return { name, size };
  });
  new ResizeObserver(() => {
    const pixels = image.getScreenCTM()?.a || 1;
    for (const { name, size } of names) {
      name.style.scale = Math.min(MOST_ENLARGED, Math.max(1, LEGIBLE_PIXELS / size / pixels));
    }
  }).observe(image);
}
