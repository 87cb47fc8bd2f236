// The start of an exported file: shows the game in the address, or else the one in the file.

import { html, subscripted } from "./dom.js";
import { Game, copyOf } from "./game.js";
import { galleryLink, shareButton, themeButton } from "./header.js";
import { keepLink, movesMade, readLink, visitedGame } from "./link.js";
import { readPath, readPosition } from "./reading.js";
import { savingCard } from "./saving.js";
import { offlineSession } from "./session.js";
import { Task } from "./task.js";

const wholeFile = `<!doctype html>\n${document.documentElement.outerHTML}`;
const exported = JSON.parse(document.getElementById("game").textContent);
const [trouble, view] = [new Task(), html("div")];
let showing = new AbortController();

function show() {
  const { board } = exported;
  trouble.cancel();
  showing.abort();
  showing = new AbortController();
  const surroundings = { host: document, closed: showing.signal };
  const play = { ...(visitedGame() ?? linkedGame() ?? exported), id: history.state?.id };
  const session = offlineSession(board, exported, { play, ...surroundings });
  session.player.side.append(savingCard(session, () => wholeFile));
  view.replaceChildren(session.player.element);
  keepLink(session.game, { naming: {} }, showing.signal);
}

function linkedGame() {
  try {
    const fields = readLink();
    if (!["v", "position", "moves"].some((name) => name in fields)) return null;
    const [{ board }, { position, moves = "" }] = [exported, fields];
    const start = position ? readPosition(board, position) : copyOf(board.goal);
    const game = new Game(board);
    const choices = game.choicesOf(start.place, readPath(game, start.place, moves));
    return { start, choices, at: movesMade(fields) };
  } catch ({ message }) {
    trouble.fail(`The game in the address was not opened: ${message.replace(/\.$/, "")}.`);
    return null;
  }
}

const siteLink = exported.gallery && galleryLink(exported.gallery);
document.querySelector("h1").replaceChildren(...subscripted(exported.board.title));
document.querySelector("header").append(html("nav", {}, shareButton(), themeButton(), siteLink));
document.querySelector("main").append(trouble.element, view);
addEventListener("hashchange", show);
show();
