// One puzzle in play: the player, and all that a game has with or without a server.

import { aboutCard } from "./about.js";
import { Coach } from "./coach.js";
import { button } from "./dom.js";
import { Game } from "./game.js";
import { Notes } from "./notes.js";
import { offlineOracle } from "./offline.js";
import { keepOwnColours } from "./painting.js";
import { photoCard } from "./photo.js";
import { makePlayer } from "./player.js";
import { recordCard } from "./record.js";
import { reviewCard } from "./review.js";
import { Scrambler } from "./scrambler.js";
import { Stopwatch } from "./stopwatch.js";
import { Task } from "./task.js";
import { Times } from "./times.js";

/**
 * `given` is what Python says of the start. Keys and dropped pictures are taken from `host`, and
 * everything stops when `closed` is aborted.
 */
export function startSession(game, given, { oracle, host, closed }) {
  const player = makePlayer(game);
  const session = { game, player, oracle, host, closed, notes: new Notes(), picture: null };
  /** A task whose message is about the present game, and goes when another game begins. */
  session.newTask = () => {
    const task = new Task(closed);
    game.watch(() => game.cause === "load" && task.cancel());
    return task;
  };
  session.times = new Times(session);
  session.coach = new Coach(session);
  session.stopwatch = new Stopwatch(session);
  session.scrambler = new Scrambler(session);
  session.review = reviewCard(session);
  if (String(game.start.tiles) === String(given.start.tiles)) {
    session.coach.learn(given.verdict ?? given);
    if (given.colours) session.notes.add(game.start, { colours: given.colours });
  }
  if (game.board.stickers) keepOwnColours(session);
  const about = aboutCard(player);
  player.side.append(session.review.element, about.element, recordCard(game));
  player.side.append(session.times.element, photoCard(session, given.picture, about));
  host.addEventListener("keydown", player.keyboard.listener, { signal: closed });
  closed.addEventListener("abort", () => player.timeline.pause());
  return session;
}

/** The board of an exported file or a notebook. `play` is where play stands, if it has begun. */
export function offlineSession(board, given, { play = given, ...surroundings }) {
  const game = new Game(board, play);
  const oracle = offlineOracle(game, given);
  const session = startSession(game, given, { oracle, ...surroundings });
  const moves = game.chosen(given.start.place, given.choices);
  const replay = () => {
    game.load(given.start, moves);
    session.coach.learn(given.verdict ?? {});
    session.player.timeline.play();
  };
  session.player.actions.append(button(moves.length ? "Replay" : "Reset", replay));
  if (given.radius) session.scrambler.offerDepths(given.radius);
  return session;
}
