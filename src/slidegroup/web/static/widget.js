// The start of the notebook's board. Python's model holds the game, and every view follows it.

import { html } from "./dom.js";
import { copyOf } from "./game.js";
import { offlineSession } from "./session.js";

function render({ model, el }) {
  // This attribute keeps JupyterLab's own short cuts away from the board's.
  const attributes = { class: "slidegroup widget", "data-lm-suppress-shortcuts": "true" };
  const host = html("div", { ...attributes, tabindex: -1 });
  const ending = new AbortController();
  const surroundings = { play: model.get("play"), host, closed: ending.signal };
  const { game, player, notes } = offlineSession(
    model.get("board"),
    model.get("given"),
    surroundings,
  );
  host.append(player.element);
  el.append(host);

  const spelt = ({ start, choices, at }) => [start.tiles, choices, at].join(";");
  const played = ({ start, line, at }) => ({
    start: copyOf(start),
    choices: game.choicesOf(start.place, line),
    at,
  });

  function follow() {
    const play = model.get("play");
    if (spelt(play) === spelt(played(game))) return;
    const line = game.chosen(play.start.place, play.choices);
    if (String(play.start.tiles) === String(game.start.tiles)) game.rewrite(line, play.at);
    else game.load(play.start, line, play.at);
    // The other view's moves may have been hints.
    notes.markHelped(game.start);
  }

  game.watch(() => {
    if (spelt(played(game)) === spelt(model.get("play"))) return;
    model.set("play", played(game));
    model.save_changes();
  });
  model.on("change:play", follow);
  return () => {
    model.off("change:play", follow);
    ending.abort();
  };
}

export default { render };
