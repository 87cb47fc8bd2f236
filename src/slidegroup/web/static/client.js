// Asking the server. A slow answer comes after lines of progress; aborting cancels the work.

export async function ask(route, fields, { signal, onprogress } = {}) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const request = fields ? { ...post, body: JSON.stringify(fields), signal } : { signal };
  let answer = null;
  try {
    const response = await fetch(`/api/${route}`, request);
    for await (const line of linesOf(response)) {
      if ("progress" in line) onprogress?.(line);
      else answer = line;
    }
  } catch (error) {
    if (signal?.aborted) throw error;
  }
  signal?.throwIfAborted();
  if (!answer) throw new Error("The server does not answer. Is “slidegroup play” still running?");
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
