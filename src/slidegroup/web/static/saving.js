// Saves the game as it stands, with its picture, as one file that plays with no server.

import { button, card, html } from "./dom.js";
import { copyOf } from "./game.js";

// The data has no "<" in it, and comes before the code.
const GAME_DATA = /(?<=id="game" type="application\/json">)[^<]*/;

/** `exportedPage` is a question whose answer is the text of an exported page of this puzzle. */
export function savingCard(session, exportedPage) {
  const { game } = session;
  const task = session.newTask();

  async function save() {
    const { board, start, line, at } = game;
    const play = { start: copyOf(start), choices: game.choicesOf(start.place, line), at };
    const { colours } = session.notes.on(start);
    const page = await task.run("Writing the file", exportedPage);
    if (!page) return;
    const text = page.replace(GAME_DATA, (old) => {
      const { verdict, gallery, ...data } = JSON.parse(old);
      const known = String(data.start.tiles) === String(start.tiles) && { verdict };
      const saved = { ...data, ...known, ...play, picture: session.picture, colours };
      return JSON.stringify(saved).replaceAll("<", "\\u003c");
    });
    const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
    const name = board.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
    html("a", { href, download: `${name.join("-")}.html` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  return card(
    "Keep this game",
    html("small", {}, "The file has the board, the moves and any picture, and plays offline."),
    html("div", { class: "row" }, button("Save as one file", save)),
    task.element,
  );
}
