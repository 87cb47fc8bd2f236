// One puzzle on the page: the player, and the cards that need the server.

import { Coach } from "./coach.js";
import { entryCard } from "./entry.js";
import { factsCard } from "./facts.js";
import { Game } from "./game.js";
import { keepLink } from "./link.js";
import { makePlayer } from "./player.js";
import { Scrambler } from "./scrambler.js";
import { tutorCard } from "./tutor.js";

/** `opened` is the server's answer to "open". Everything stops when `closed` is aborted. */
export function startSession(opened, at, closed) {
  const { board, naming, start, choices } = opened;
  const game = new Game(board);
  game.load(start, game.chosen(start.place, choices), at);
  const player = makePlayer(game);
  const session = { game, naming, player, closed };
  session.coach = new Coach(session);
  session.scrambler = new Scrambler(session);
  session.coach.learn(opened);
  const facts = factsCard(session, ({ counts, teachable }) => {
    if (counts) session.scrambler.offerDepths(counts.length - 1);
    if (teachable) facts.before(tutorCard(session));
  });
  player.side.append(facts, entryCard(session));
  keepLink(session);
  document.addEventListener("keydown", player.onkeydown, { signal: closed });
  closed.addEventListener("abort", () => player.timeline.pause());
  return player.element;
}
