// How many moves a tile needs to get from one point to another, if nothing else mattered.

export class Distances {
  #board;
  // For each point, those from which some move brings a tile to it.
  #sources;
  #tables = new Map();
  #homes;
  #mostCarried;

  constructor({ board, rule }) {
    const carried = rule
      .flat()
      .map(({ source, shifts }) => shifts.filter(([a]) => !board.empties[source].includes(a)));
    const sources = board.cellOf.map(() => new Set());
    for (const [a, b] of carried.flat()) sources[b].add(a);
    this.#board = board;
    this.#sources = sources.map((each) => [...each]);
    this.#homes = Map.groupBy(board.cellOf.keys(), (point) => board.wanted.points[point]);
    this.#mostCarried = carried.reduce((most, shifts) => Math.max(most, shifts.length), 1);
  }

  /** The distance from each point to the nearest of some. It is 0 if none can be reached. */
  to(...targets) {
    const key = targets.join();
    if (!this.#tables.has(key)) {
      const table = new Uint16Array(this.#sources.length);
      const reached = new Set(targets);
      for (const point of reached) {
        for (const source of this.#sources[point]) {
          if (!reached.has(source)) table[source] = table[point] + 1;
          reached.add(source);
        }
      }
      this.#tables.set(key, table);
    }
    return this.#tables.get(key);
  }

  /** The same for the points on which the goal wants a colour. */
  home(colour) {
    return this.to(...(this.#homes.get(colour) ?? []));
  }

  /** No solution is shorter than this, as one move takes only so many tiles one step each. */
  lowerBound({ tiles }) {
    const { wanted, holes } = this.#board;
    const steps = tiles.map((tile, point) =>
      holes.includes(tile) ? 0 : this.home(wanted.tiles[tile])[point],
    );
    return Math.max(...steps, Math.ceil(steps.reduce((a, b) => a + b) / this.#mostCarried));
  }
}
