// A game: a start, a line of moves, and how many of them have been made. The rule is all data:
// a move has a `target` place, and for each [a, b] of its `shifts`, what is on point a goes to b.
// The place of several holes is a list, with a place for each.

const GAMES_KEPT = 100;

export class Game {
  /** What the last change was: "play" for new moves, "seek" along the line, or "load". */
  cause = "load";
  /** While this returns true, Undo stops at the game's start. */
  isHeld = () => false;
  #listeners = [];
  #inverses = new Map();
  #arriving = null;
  // Undo and redo go on past a game's ends, into the games before and after it.
  #earlier = [];
  #later = [];

  constructor(board, { start = board.goal, choices = [], at = 0, id = newId() } = {}) {
    this.board = board;
    this.rule = board.moves.map((moves, source) => moves.map((move) => ({ ...move, source })));
    this.#enter({ start: { ...copyOf(start), id }, line: this.chosen(start.place, choices), at });
  }

  /** The moves that can be made now. */
  get options() {
    return this.movesFrom(this.place);
  }

  get solved() {
    return this.meetsGoal(this);
  }

  get made() {
    return this.line.slice(0, this.at);
  }

  /** The game as it stands, to be kept while a question about it is answered. */
  get moment() {
    return { start: this.start, made: this.made, tiles: [...this.tiles], place: this.place };
  }

  get canUndo() {
    return this.at > 0 || (this.#earlier.length > 0 && !this.isHeld());
  }

  get canRedo() {
    return this.at < this.line.length || this.#later.length > 0;
  }

  /** Of several holes, each has the moves that leave the others alone. */
  movesFrom(place) {
    if (!Array.isArray(place)) return this.rule[place];
    const empty = new Set(place);
    return place
      .flatMap((hole) => this.rule[hole])
      .filter(({ source, shifts }) => shifts.every(([a]) => a === source || !empty.has(a)));
  }

  /** The moves that end with the hole at a place. */
  movesTo(place) {
    if (Array.isArray(place)) return this.movesFrom(place).map((move) => this.inverseOf(move));
    this.#arriving ??= Map.groupBy(this.rule.flat(), ({ target }) => target);
    return this.#arriving.get(place) ?? [];
  }

  /** The move that undoes another, if there is one: in slide-and-swap, sliding back does not. */
  inverseOf(move) {
    if (!this.#inverses.has(move)) {
      const undoing = { source: move.target, target: move.source, shifts: reversed(move.shifts) };
      this.#inverses.set(move, this.asOneMove([undoing]));
    }
    return this.#inverses.get(move);
  }

  /** The one move that does what some moves of one hole do, if there is one. */
  asOneMove(moves) {
    const points = moves.flatMap(({ shifts }) => shifts.map(([a]) => a));
    const sources = Object.fromEntries(points.map((point) => [point, point]));
    for (const { shifts } of moves) shift(sources, shifts);
    const moved = new Set(points.filter((point) => sources[point] !== point));
    const isSame = ({ target, shifts }) =>
      target === moves.at(-1).target &&
      shifts.length === moved.size &&
      shifts.every(([a, b]) => sources[b] === a);
    return this.rule[moves[0].source].find(isSame);
  }

  meetsGoal({ tiles, place }) {
    const { wanted } = this.board;
    const suits = (colour, point) => colour === null || colour === wanted.tiles[tiles[point]];
    return wanted.points.every(suits) && (wanted.places?.includes(place) ?? true);
  }

  /** The moves that some numbers choose, one after another, with the hole starting at a place. */
  chosen(place, choices) {
    return choices.map((choice) => {
      const move = this.movesFrom(place)[choice];
      place = placeAfter(place, move.source, move.target);
      return move;
    });
  }

  /** The reverse of `chosen`. */
  choicesOf(place, moves) {
    return moves.map((move) => {
      const choice = this.movesFrom(place).indexOf(move);
      place = placeAfter(place, move.source, move.target);
      return choice;
    });
  }

  /** Calls the listener now, and after every change. */
  watch(listener) {
    this.#listeners.push(listener);
    listener();
  }

  /** Begins another game. Its `start` is a new object, whose `id` it keeps through a reload. */
  load({ tiles, place }, line = [], at = 0) {
    this.#earlier = [...this.#earlier.slice(1 - GAMES_KEPT), this.#saved];
    this.#later = [];
    this.#enter({ start: { tiles, place, id: newId() }, line, at });
  }

  /** Gives the same game other moves. */
  rewrite(line, at, cause = "seek") {
    this.#enter({ start: this.start, line, at }, cause);
  }

  /** Makes moves. Those that were undone stay ready to redo, if play follows them. */
  play(moves) {
    if (moves.some((move, step) => move !== this.line[this.at + step])) {
      this.line = this.made.concat(moves);
      this.#later = [];
    }
    this.seek(this.at + moves.length, "play");
  }

  /** Sets out the moves that come next, without making them. */
  lineUp(moves) {
    this.line = this.made.concat(moves);
    this.seek(this.at);
  }

  undo() {
    if (this.at > 0) this.seek(this.at - 1);
    else if (this.canUndo) this.#cross(this.#earlier, this.#later);
  }

  redo() {
    if (this.at < this.line.length) this.seek(this.at + 1);
    else this.#cross(this.#later, this.#earlier);
  }

  seek(wanted, cause = "seek") {
    const at = Math.max(0, Math.min(this.line.length, wanted));
    while (this.at < at) advance(this, this.line[this.at++]);
    while (this.at > at) retreat(this, this.line[--this.at]);
    this.cause = cause;
    for (const listener of this.#listeners) listener();
  }

  get #saved() {
    return { start: this.start, line: this.line, at: this.at };
  }

  #cross(from, to) {
    if (!from.length) return;
    to.push(this.#saved);
    this.#enter(from.pop());
  }

  #enter({ start, line, at }, cause = "load") {
    Object.assign(this, { start, line, at: 0, ...copyOf(start) });
    this.seek(at, cause);
  }
}

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

export function copyOf({ tiles, place }) {
  return { tiles: [...tiles], place };
}

/** Makes a move on a position, which is changed and returned. */
export function advance(position, { source, target, shifts }) {
  shift(position.tiles, shifts);
  position.place = placeAfter(position.place, source, target);
  return position;
}

/** Takes a move back. */
export function retreat(position, { source, target, shifts }) {
  return advance(position, { source: target, target: source, shifts: reversed(shifts) });
}

export function placeAfter(place, from, to) {
  if (!Array.isArray(place)) return to;
  return place.map((hole) => (hole === from ? to : hole)).sort((a, b) => a - b);
}

export function shift(tiles, shifts) {
  const carried = shifts.map(([a]) => tiles[a]);
  shifts.forEach(([, b], index) => (tiles[b] = carried[index]));
}

/** For each piece, the point that it lies on. */
export function whereabouts(tiles) {
  const points = new Array(tiles.length);
  tiles.forEach((tile, point) => (points[tile] = point));
  return points;
}

function reversed(shifts) {
  return shifts.map(([a, b]) => [b, a]);
}
