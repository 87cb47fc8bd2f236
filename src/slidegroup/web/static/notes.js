// What is remembered about each game besides its moves, which are in the address: its clock,
// whether there was help, its lesson and its review. The tab keeps them, so a reload loses none.

import { tabRecord } from "./storage.js";

export class Notes {
  #listeners = [];

  /** A game is known by its `start`. */
  on(start) {
    return tabRecord(`game-${start.id}`).get() ?? {};
  }

  add(start, fields) {
    const old = this.on(start);
    if (Object.keys(fields).every((name) => fields[name] === old[name])) return;
    tabRecord(`game-${start.id}`).set({ ...old, ...fields });
    for (const listener of this.#listeners) listener();
  }

  /** The player has had a hint, a count, a lesson or a solution. */
  markHelped(start) {
    this.add(start, { helped: true });
  }

  /** Calls the listener after every change. */
  watch(listener) {
    this.#listeners.push(listener);
  }
}
