// Solutions of any puzzle with at most one hole, by Minkwitz's table of short words.
//
// The points are put in order. For each point, the table has words that bring a piece to it from
// each later point, and leave the earlier points as they were. A position is solved by looking up
// one word for each point. The table is filled by putting products of its own words through that
// same look-up, and keeping whichever word for an entry is the shortest. A word is a closed path
// of the hole: its `images` say where it takes each point, and it is spelt out only when needed.

import { anyOf } from "./search.js";

// Products that are tried between attempts at a position, for each point.
const ROUND = 400;
// Rounds that go on shortening the words, once the table is full enough to solve a position.
const POLISHING_ROUNDS = 12;
// The words may grow in each round. If these are not enough, the position is given up.
const LONGEST_WORD = 20_000;
// Short openings that are tried before the look-up, and the choices among alike pieces after each.
const [OPENINGS, MOST_CHOICES] = [150, 3000];

export class Chain {
  #game;
  #toHome;
  #loops;
  #order;
  #table;
  #identity;
  #isReversible;
  // The entries that are filled, each as its level and its point.
  #filled = [];
  #longest = 8;
  #polished = 0;

  constructor(game) {
    const { goal, cellOf } = game.board;
    const spelt = (moves) => wordOf(cellOf, moves);
    const fromHome = waysFrom(goal.place, (place) => game.movesFrom(place), "target");
    this.#game = game;
    this.#toHome = waysFrom(goal.place, (place) => game.movesTo(place), "source");
    for (const way of this.#toHome.values()) way.reverse();
    this.#identity = spelt([]);
    this.#loops = game.rule
      .flat()
      .map((move) => spelt([...fromHome.get(move.source), move, ...this.#toHome.get(move.target)]))
      .filter(({ images }) => images.some((image, point) => image !== point));
    this.#isReversible = game.rule.flat().every((move) => game.inverseOf(move));
    this.#order = solvingOrder(game.board, this.#loops);
    this.#table = this.#order.map((point) => new Map([[point, this.#identity]]));
  }

  /** Returns the moves, or null if none are found. */
  *solve({ tiles, place }) {
    const { cellOf, wanted } = this.#game.board;
    const colours = tiles.map((tile) => wanted.tiles[tile]);
    const home = wordOf(cellOf, this.#toHome.get(place));
    if (!this.#loops.length) return this.#lookUp(colours, home)?.moves ?? null;
    let best;
    while (!(best = this.#lookUp(colours, home))) {
      if (this.#longest > LONGEST_WORD) return null;
      yield* this.#round();
      this.#longest *= 1.25;
    }
    for (; this.#polished < POLISHING_ROUNDS; this.#polished++) yield* this.#round();
    for (let opening = 0; opening < OPENINGS; opening++) {
      const found = this.#lookUp(colours, product(home, this.#shortWord()));
      if (found?.length < best.length) best = found;
      yield;
    }
    return this.#spelling(best);
  }

  /** A word that begins with `word` and brings each colour where the goal wants it, or null. */
  #lookUp(colours, word, level = 0, effort = { left: MOST_CHOICES }) {
    const wanted = this.#game.board.wanted.points[this.#order[level]] ?? null;
    if (wanted === null) return word;
    const steps = [...colours.keys()]
      .filter((point) => colours[point] === wanted)
      .map((point) => this.#table[level].get(word.images[point]))
      .filter(Boolean);
    for (const step of steps.sort((a, b) => a.length - b.length)) {
      const longer = step.length ? product(word, step) : word;
      const found = effort.left-- > 0 && this.#lookUp(colours, longer, level + 1, effort);
      if (found) return found;
    }
    return null;
  }

  *#round() {
    for (let count = 0; count < ROUND * this.#order.length; count++) {
      const kind = this.#filled.length ? count % 4 : 0;
      if (kind === 0) this.#sift(this.#shortWord());
      else {
        const [a, b] = [this.#anyEntry(), kind === 1 ? anyOf(this.#loops) : this.#anyEntry()];
        if (a.length + b.length > this.#longest) continue;
        const both = product(a, b);
        this.#sift(kind === 1 && this.#isReversible ? product(inverted(b), both) : both);
      }
      if (count % 100 === 0) yield;
    }
  }

  #anyEntry() {
    const [level, point] = anyOf(this.#filled);
    return this.#table[level].get(point);
  }

  #shortWord() {
    let word = anyOf(this.#loops);
    while (Math.random() < 0.75) word = product(word, anyOf(this.#loops));
    return word;
  }

  /** Offers a word to the table, and then what is left of it after each look-up. */
  #sift(word) {
    for (let level = 0; level < this.#order.length && word.length <= this.#longest; level++) {
      const point = this.#order[level];
      const image = word.images[point];
      if (image === point) continue;
      const back = this.#table[level].get(image);
      this.#offer(level, word.images.indexOf(point), word.length, () => word);
      if (this.#isReversible) this.#offer(level, image, word.length, () => inverted(word));
      if (!back) return;
      word = product(word, back);
    }
  }

  #offer(level, point, length, make) {
    const old = this.#table[level].get(point);
    if (!old) this.#filled.push([level, point]);
    if (!old || length < old.length) this.#table[level].set(point, make());
  }

  #spelling({ moves, factors, inverse }) {
    if (!inverse) return moves ?? factors.flatMap((factor) => this.#spelling(factor));
    return this.#spelling(inverse)
      .map((move) => this.#game.inverseOf(move))
      .reverse();
  }
}

/** A shortest list of moves to each place, following them by their `end`. */
function waysFrom(home, movesAt, end) {
  const ways = new Map([[home, []]]);
  for (const [place, way] of ways) {
    for (const move of movesAt(place)) {
      if (!ways.has(move[end])) ways.set(move[end], [...way, move]);
    }
  }
  return ways;
}

/**
 * Each point is one that the fewest loops disturb, of those that spare the points before it. So
 * the points grow as a block, round which short words can still move. Pieces that may change
 * places come late, as a wrong choice among them is then soon found out. Free points come last.
 */
function solvingOrder({ wanted }, loops) {
  const [left, order] = [new Set(wanted.points.keys()), []];
  while (left.size) {
    const cost = (point) => loops.filter(({ images }) => images[point] !== point).length;
    const next = [...left].reduce((best, point) => (cost(point) < cost(best) ? point : best));
    loops = loops.filter(({ images }) => images[next] === next);
    left.delete(next);
    order.push(next);
  }
  const likes = (colour) => wanted.points.filter((other) => other === colour).length;
  const lateness = wanted.points.map((colour) => (colour === null ? 2 : +(likes(colour) > 1)));
  return order.sort((a, b) => lateness[a] - lateness[b]);
}

function wordOf(points, moves) {
  const onward = (at, { shifts }) => shifts.find(([a]) => a === at)?.[1] ?? at;
  const images = points.map((_, point) => moves.reduce(onward, point));
  return { images, length: moves.length, moves };
}

function product(a, b) {
  const images = a.images.map((point) => b.images[point]);
  return { images, length: a.length + b.length, factors: [a, b] };
}

function inverted(word) {
  const images = word.images.slice();
  word.images.forEach((image, point) => (images[image] = point));
  return { images, length: word.length, inverse: word };
}
