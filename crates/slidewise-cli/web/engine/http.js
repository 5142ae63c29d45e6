// The engine behind `slidewise serve`. A request that is lost, or turned away for now, is sent again.

import { notify, withdraw } from "../ui/notices.js";
import { pause } from "./job.js";
import { parse } from "./json.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1])$/;
/** `api` takes a mebibyte, and a character may have three bytes. */
const SHORT_REQUEST = 2 ** 20 / 3;
/** In milliseconds: when a quick task is slow, when it is given up, and the longest wait before the next try. */
const [SLOW, TIME_OUT, LONGEST_WAIT] = [2000, 20_000, 2000];
const TROUBLES = {
  lost: "The server does not answer. Is it still running? Your work is kept, and the app keeps trying.",
  busy: "The server is busy. The app keeps trying.",
  slow: "Waiting for the server…",
};

class Busy extends Error {}
/** Something on the way to the engine has refused the request, and would again. */
class Refused extends Error {}

/** What holds up each request. @type {Map<object, string>} */
const troubles = new Map();

/** @param {object} request @param {string | undefined} trouble */
function report(request, trouble) {
  const [before] = troubles.values();
  if (trouble) troubles.set(request, trouble);
  else troubles.delete(request);
  const [now] = troubles.values();
  if (!now) withdraw("server");
  else if (now !== before) notify("server", now);
}

/** @template T @param {(onAnswer: () => void) => Promise<T>} attempt @param {AbortSignal} [signal] */
async function persistently(attempt, signal) {
  const request = {};
  const slow = setTimeout(report, SLOW, request, TROUBLES.slow);
  /** @param {string} [trouble] */
  const update = (trouble) => {
    clearTimeout(slow);
    report(request, trouble);
  };
  try {
    for (let wait = 200; ; wait = Math.min(2 * wait, LONGEST_WAIT)) {
      try {
        return await attempt(update);
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof Refused) throw error;
        update(error instanceof Busy ? TROUBLES.busy : TROUBLES.lost);
      }
      await pause(wait);
    }
  } finally {
    update();
  }
}

/** @param {string} body @param {RequestInit} options */
async function post(body, options) {
  const isLong = body.length > SHORT_REQUEST || body.startsWith('{"task":"scan"');
  const response = await fetch(isLong ? "api/pictures" : "api", { method: "POST", body, ...options });
  if (response.status === 503 || response.status === 429) throw new Busy();
  if ([408, 502, 504].includes(response.status)) throw new Error(response.statusText);
  if (!response.ok && !response.headers.get("Content-Type")?.includes("json"))
    throw new Refused(`the server refused the request, with status ${response.status}`);
  return response;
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

  ask: (request) =>
    persistently(async () =>
      parse(await (await post(request, { signal: AbortSignal.timeout(TIME_OUT) })).text()),
    ),

  search: (request, signal, onProgress) =>
    persistently(async (onAnswer) => {
      const response = await post(request, { signal, headers: { Accept: "application/x-ndjson" } });
      onAnswer();
      for await (const line of lines(response)) {
        const message = parse(line);
        if (!message.progress) return message;
        onProgress(message);
      }
      throw new Error("the answer broke off");
    }, signal),
};
