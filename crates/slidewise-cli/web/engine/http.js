// The engine behind `slidewise serve`.

import { parse } from "./json.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1])$/;

/** @param {string} body @param {RequestInit} [options] */
async function post(body, options) {
  try {
    return await fetch(body.startsWith('{"task":"scan"') ? "api/pictures" : "api", {
      method: "POST",
      body,
      ...options,
    });
  } catch (error) {
    if (options?.signal?.aborted) throw error;
    throw new Error("the server does not answer: is slidewise serve still running?");
  }
}

/** @param {Response} response */
async function* lines(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const parts = chunk.value.split("\n");
    parts[0] = unfinished + parts[0];
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
  if (unfinished) yield unfinished;
}

/** @type {import("./engine.js").Transport} */
export const httpTransport = {
  remoteHost: LOOPBACK.test(location.hostname) ? undefined : location.hostname,

  ask: async (request) => parse(await (await post(request)).text()),

  async search(request, signal, onProgress) {
    const response = await post(request, { signal, headers: { Accept: "application/x-ndjson" } });
    for await (const line of lines(response)) {
      const message = parse(line);
      if (!message.progress) return message;
      onProgress(message);
    }
    throw new Error("the server stopped before it answered");
  },
};
