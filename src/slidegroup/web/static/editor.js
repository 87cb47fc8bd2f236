// Copying a real puzzle onto the screen by touch. The server says what position that is, or which
// pieces are wrong.

import { arranging } from "./arranging.js";
import { outlinesOf } from "./arrows.js";
import { keepNamesLegible } from "./board.js";
import { unsolvableWords } from "./coach.js";
import { button, html, picture, svg } from "./dom.js";
import { painting } from "./painting.js";
import { tabRecord } from "./storage.js";
import { Task } from "./task.js";

const FOCUS_STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** Opens a dialog. What has been entered is kept by the tab, even if the dialog is closed. */
export function openEditor({ game, player, oracle, coach, notes, closed }) {
  const { board } = game;
  const task = new Task(closed);
  const image = picture(board.svg);
  const faults = svg("g", { class: "spotlight" });
  const saved = tabRecord(`draft-${board.id}`);
  const changed = (draft) => {
    saved.set(draft);
    faults.replaceChildren();
    task.cancel();
  };
  const tool = (board.stickers ? painting : arranging)(game, image, saved.get(), changed);

  async function finish(isToSolve) {
    const answer = await task.run("Checking", (options) => tool.ask(oracle, options));
    if (!answer) return;
    faults.replaceChildren(...outlinesOf((answer.faults ?? []).map(tool.pieceOn)));
    if (answer.mistake) return task.fail(answer.mistake);
    if (!answer.solvable) return task.tell("unsolvable", ...unsolvableWords(answer));
    dialog.close();
    game.load(answer.start);
    notes.add(game.start, { colours: answer.colours });
    player.view.reveal();
    if (isToSolve) coach.solve({ playing: false });
  }

  const dialog = html(
    "dialog",
    { class: "editor", "aria-label": tool.title, onkeydown: (event) => event.stopPropagation() },
    html(
      "h2",
      {},
      tool.title,
      button("Close", () => dialog.close()),
    ),
    html("small", {}, tool.instructions),
    html("div", { class: "easel" }, image),
    tool.element,
    task.element,
    html(
      "div",
      { class: "row" },
      button("Start again", tool.reset),
      button("Play it myself", () => finish(false)),
      button("Solve it", () => finish(true), { class: "primary" }),
    ),
  );
  image.setAttribute("role", "group");
  image.setAttribute("aria-label", "Your puzzle");
  image.append(faults);
  keepNamesLegible(image);
  reachByKeys(tool.targets);
  dialog.addEventListener("close", () => {
    task.cancel();
    dialog.remove();
  });
  player.element.append(dialog);
  dialog.showModal();
}

/** One stop for Tab, arrows to go from each to the next, and Enter or Space for a tap. */
function reachByKeys(targets) {
  targets.forEach((target, index) => {
    target.setAttribute("role", "button");
    target.setAttribute("tabindex", index ? -1 : 0);
    target.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") target.dispatchEvent(new MouseEvent("click"));
      else if (event.key in FOCUS_STEPS) {
        targets.at((index + FOCUS_STEPS[event.key]) % targets.length).focus();
      } else return;
      event.preventDefault();
    });
  });
}
