// A puzzle on the served page: a session, and the cards that need the server.

import { serverOracle } from "./client.js";
import { button } from "./dom.js";
import { openEditor } from "./editor.js";
import { entryCard } from "./entry.js";
import { factsCard } from "./facts.js";
import { savingCard } from "./saving.js";
import { startSession } from "./session.js";
import { tutorCard } from "./tutor.js";

/** `opened` is the server's answer to "open". */
export function onlineSession(game, opened, closed) {
  const oracle = serverOracle(game.board, opened.naming);
  const session = startSession(game, opened, { oracle, host: document, closed });
  const { times, scrambler, player } = session;
  const facts = factsCard(session, opened, ({ counts, teachable }) => {
    if (counts) scrambler.offerDepths(counts.length - 1);
    if (teachable) facts.before(tutorCard(session));
  });
  const verb = game.board.stickers ? "Paint" : "Set out";
  const enter = button(`${verb} your own puzzle`, () => openEditor(session), { class: "whole" });
  if (!game.board.stickers || game.board.painting) player.actions.append(enter);
  times.element.after(facts, entryCard(session));
  player.side.append(savingCard(session, (options) => oracle.page(game.start, options)));
  return player.element;
}
