// The start of the page: shows whatever the address names, or else the gallery.

import { Unreachable, ask } from "./client.js";
import { button, html, subscripted } from "./dom.js";
import { ownPuzzles } from "./forms.js";
import { galleryView } from "./gallery.js";
import { Game } from "./game.js";
import { fillHeader } from "./header.js";
import { keepLink, linkTo, movesMade, readLink, visitedGame } from "./link.js";
import { onlineSession } from "./online.js";
import { onFileDrop } from "./photo.js";
import { Task } from "./task.js";

// What is on show stays until the next thing is ready, so a server that has gone costs no game.
const [opening, drawing] = [new Task(), new Task()];
const view = html("div");
let showing = new AbortController();
// It is made once, and so keeps what is typed into it.
let gallery = null;
let galleryScroll = 0;

async function show() {
  opening.cancel();
  drawing.cancel();
  // This is read now, as the game on show can still write to the history while the next is opened.
  const id = history.state?.id;
  const visited = visitedGame();
  if (visited) return showGame(visited.opened, { ...visited, id });
  try {
    const fields = readLink();
    if (!fields.puzzle) return showGallery();
    const opened = await opening.run("Opening the puzzle", (asking) => ask("open", fields, asking));
    if (opened) return showGame(opened, { ...opened, at: movesMade(fields), id });
    if (!opening.failure || opening.failure instanceof Unreachable) return;
  } catch (error) {
    opening.fail(error.message);
  }
  // A link that failed leaves its message above the gallery.
  galleryScroll = 0;
  return showGallery();
}

function showGame(opened, play) {
  const closed = enter(opened.board.title, true);
  const game = new Game(opened.board, play);
  view.replaceChildren(onlineSession(game, opened, closed));
  keepLink(game, opened, closed);
  scrollTo(0, 0);
}

async function showGallery() {
  if (!gallery) {
    const listing = await drawing.run("Drawing the gallery", (asking) =>
      ask("gallery", null, asking),
    );
    if (!listing) return;
    gallery = galleryView(listing, ({ puzzle, goal = "", position = "" }) =>
      linkTo({ puzzle, goal, position }),
    );
    const own = ownPuzzles();
    const shortCut = button("Make a board or a puzzle of your own", () => own.scrollIntoView());
    gallery.prepend(html("p", { class: "short-cut" }, shortCut));
    gallery.append(own);
  }
  const scroll = galleryScroll;
  const closed = enter("slidegroup", false);
  view.replaceChildren(gallery);
  scrollTo(0, scroll);
  closed.addEventListener("abort", () => (galleryScroll = scrollY));
  onFileDrop(document, () => opening.fail("Choose a puzzle, and then drop the picture."), closed);
}

/** Ends what was on show. Returns the signal that will end what comes next. */
function enter(title, playing) {
  showing.abort();
  showing = new AbortController();
  document.title = title;
  document.querySelector("h1").replaceChildren(...subscripted(title));
  document.body.classList.toggle("playing", playing);
  return showing.signal;
}

history.scrollRestoration = "manual";
fillHeader(document.querySelector("header"));
document.querySelector("main").append(opening.element, drawing.element, view);
addEventListener("hashchange", show);
show();
