// Takes the player through the by-hand method, one memorised sequence at a time.

import { button, card, html } from "./dom.js";
import { advance, copyOf, retreat } from "./game.js";
import { Search } from "./search.js";
import { Task } from "./task.js";

// A move is compared with the method's only if the step's aim lies within so many moves.
const MOST_COMPARED = 12;

export function tutorCard({ game, oracle, player, coach, scrambler, notes, closed }) {
  const task = new Task(closed);
  const body = html("div", { class: "lesson", "aria-live": "polite" });
  const [main, other] = [0, 1].map((index) => button("", () => actions[index][1]()));
  const buttons = html("div", { class: "row" }, main, other);
  const element = card("Solving by hand", body, buttons, task.element);
  // The game's `start`, the `line` that the method takes from move `from` on, and its `stages`.
  let lesson = null;
  let actions = [];
  let changes = 0;

  async function begin() {
    if (game.solved && !(await scrambler.scramble(null))) return;
    const { moment } = game;
    const question = (options) => oracle.solve(moment, "hand", options);
    const answer = await task.run("Preparing the lesson", question);
    if (!answer || !(answer.solvable || coach.learn(answer, moment))) return;
    const line = moment.made.concat(game.chosen(moment.place, answer.choices));
    notes.markHelped(moment.start);
    follow({ from: moment.made.length, line, stages: answer.stages });
    // The card has moved up, to be beside the board.
    player.view.reveal();
    element.scrollIntoView({ block: "nearest" });
  }

  /** Takes up a lesson, or with null stops. The game's notes keep it through a reload. */
  function follow(plan) {
    const { start } = game;
    const kept = plan && { ...plan, line: game.choicesOf(start.place, plan.line) };
    notes.add(start, { lesson: kept });
    lesson = null;
    show();
  }

  function recalledLesson() {
    const { start } = game;
    const kept = notes.on(start).lesson;
    return kept ? { ...kept, start, line: game.chosen(start.place, kept.line) } : null;
  }

  function offer(content, ...choices) {
    body.replaceChildren(content);
    actions = choices;
    main.textContent = choices[0][0];
    other.textContent = choices[1]?.[0] ?? "";
    other.hidden = !choices[1];
  }

  /** How many of the game's moves agree with the lesson's. */
  function agreed() {
    const apart = game.made.findIndex((move, step) => move !== lesson.line[step]);
    return apart < 0 ? game.at : apart;
  }

  function show() {
    if (lesson?.start !== game.start) lesson = recalledLesson();
    element.classList.toggle("teaching", lesson !== null);
    coach.teach(null);
    if (!lesson) {
      const promise = html("p", {}, "Put a few tiles in place, and the rest follow.");
      return offer(promise, ["Teach me", begin]);
    }
    const [another, halt] = [
      ["Another one", begin],
      ["Stop", () => follow(null)],
    ];
    if (game.solved) {
      const elsewise = html("p", {}, "It is solved, but not by the method.");
      const isFollowed = agreed() === game.at && game.at >= lesson.from;
      return offer(isFollowed ? stageList(game, lesson, null) : elsewise, another, halt);
    }
    if (agreed() < game.at || game.at < lesson.from) return judge();
    const step = timedSteps(lesson).find(({ end }) => game.at < end);
    // After a step that went the player's own way, the other tiles lie differently.
    if (!step) return begin();
    const playStep = () => {
      game.lineUp(lesson.line.slice(game.at, step.end));
      player.timeline.play();
    };
    offer(stageList(game, lesson, step), ["Play this step", playStep], halt);
    coach.teach(lesson.line[game.at]);
  }

  /** Moves that do the step's work as quickly as any could are taken into the lesson. */
  async function judge() {
    const [judged, when, fork] = [lesson, changes, agreed()];
    const step = fork >= lesson.from && timedSteps(lesson).find(({ end }) => fork < end);
    const rest = step && (await asGoodAWay(game, lesson.line.slice(fork, step.end), step, fork));
    if (judged !== lesson || when !== changes) return;
    if (!rest) {
      const back = () => game.rewrite(lesson.line, Math.max(lesson.from, fork));
      const words = html("p", {}, "The method goes another way. You can return to it, or go on.");
      return offer(words, ["Take it back", back], ["Go on from here", begin]);
    }
    const line = game.made.concat(rest);
    const { aim, tiles } = step;
    const own = { aim, tiles, length: line.length - step.begin, text: `That works too. ${aim}` };
    const stages = lesson.stages.map((stage) => ({
      ...stage,
      steps: stage === step.stage ? [own] : [],
    }));
    follow({ line, stages, from: step.begin });
  }

  game.watch(() => {
    changes++;
    task.cancel();
    show();
  });
  return element;
}

/** The rest of a shortest way to a step's aim, if the moves since the `fork` began one. */
async function asGoodAWay(game, planned, step, fork) {
  const strayed = game.made.slice(fork);
  const before = strayed.toReversed().reduce(retreat, copyOf(game));
  const { holes, wanted } = game.board;
  const minded = new Set([...holes, ...step.tiles]);
  const colours = wanted.tiles.map((colour, tile) => (minded.has(tile) ? colour + 1 : 0));
  const search = new Search(game, colours, [planned.reduce(advance, copyOf(before))]);
  const now = copyOf(game);
  const best = await search.shortest(before, { most: MOST_COMPARED });
  return best && search.shortest(now, { most: best.length - strayed.length });
}

/** Every step, with its stage and the numbers of the game's moves where it begins and ends. */
function timedSteps(lesson) {
  let end = lesson.from;
  return lesson.stages.flatMap((stage) =>
    stage.steps.map((step) => ({ ...step, stage, begin: end, end: (end += step.length) })),
  );
}

function stageList(game, lesson, step) {
  const reached = step ? lesson.stages.indexOf(step.stage) : Infinity;
  const items = lesson.stages.map(({ title }, index) => {
    if (index !== reached) return html("li", { class: index < reached && "done" }, title);
    const moves = lesson.line.slice(step.begin, step.end).map(({ text }, count) => {
      const ahead = step.begin + count - game.at;
      return html("span", { class: ahead < 0 ? "played" : ahead === 0 && "next" }, text);
    });
    const how = game.board.notation.bracketed ? "Slide the tiles on these cells:" : "Play:";
    return html(
      "li",
      { "aria-current": "step" },
      html("strong", {}, title),
      html("p", {}, `${step.text} ${how}`),
      html("p", { class: "sequence" }, ...moves),
    );
  });
  return html("ol", {}, ...items);
}
