// Asking the server. A slow answer comes after lines of progress; aborting cancels the work.

import { writePath, writePosition } from "./notation.js";

// A server at work sends four lines a second.
const SILENT_MILLISECONDS = 2000;
const SILENCE = "The server is not answering. Is “slidegroup play” suspended?";

export class Unreachable extends Error {
  message = "The server does not answer. Is “slidegroup play” still running?";
}

/** What answers a game's questions. The last argument of each is the options of `ask`. */
export function serverOracle(board, naming) {
  const about = ({ tiles }) => ({ ...naming, position: writePosition(board, tiles) });
  const path = ({ place }, moves) => writePath(board, place, moves);
  return {
    provesShortest: true,
    facts: (options) => ask("facts", naming, options),
    read: (fields, options) => ask("open", { ...naming, ...fields }, options),
    page: async (start, options) => (await ask("export", about(start), options)).page,
    painted: (colours, options) => ask("painted", { ...naming, colours }, options),
    scramble: (depth, options) => ask("scramble", { ...naming, depth }, options),
    hint: (position, options) => ask("hint", about(position), options),
    solve: (position, method, options) => ask("solve", { ...about(position), method }, options),
    review: (start, moves, options) =>
      ask("review", { ...about(start), moves: path(start, moves) }, options),
  };
}

export async function ask(route, fields, { signal, onprogress } = {}) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const request = fields ? { ...post, body: JSON.stringify(fields), signal } : { signal };
  const listen = () =>
    setTimeout(() => onprogress?.({ progress: SILENCE, share: null }), SILENT_MILLISECONDS);
  let silence = listen();
  let answer = null;
  try {
    const response = await fetch(`/api/${route}`, request);
    for await (const line of linesOf(response)) {
      clearTimeout(silence);
      silence = listen();
      if ("progress" in line) onprogress?.(line);
      else answer = line;
    }
  } catch (error) {
    if (signal?.aborted) throw error;
  } finally {
    clearTimeout(silence);
  }
  signal?.throwIfAborted();
  if (!answer) throw new Unreachable();
  if (answer.error) throw new Error(sentence(answer));
  return answer;
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

function sentence({ error, lower_bound: bound }) {
  const text = error.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  const proved = bound ? ` No solution has fewer than ${bound} moves.` : "";
  return `${text}${/[.?]$/.test(text) ? "" : "."}${proved}`;
}
