// The engine, loaded at its first use: an instance on this thread for the rules, and workers for searches.

/** @import * as Api from "./types.js" */
import load, { decode, respond } from "slidewise-bindings";
import { threads } from "slidewise-threads";
import { compile } from "../js/compile.js";
import { Pool } from "../js/pool.js";
import { parse, stringify } from "./json.js";

/** Each may take 1 GiB. */
const MOST_WORKERS = 4;

/** @type {Promise<Pool> | undefined} */
let loading;

async function start() {
  const payload = await import("./payload.js");
  const module = await compile(new Blob([fromBase64(payload.module)]));
  await load({ module_or_path: module });
  const { spawn, cores } = threads(payload.worker);
  return new Pool(spawn, module, parse, Math.min(cores || 1, MOST_WORKERS));
}

function loaded() {
  loading ??= start().catch((error) => {
    // The connection may come back.
    loading = undefined;
    throw error;
  });
  return loading;
}

/** @param {string} text */
export function fromBase64(text) {
  const characters = atob(text);
  return new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
}

export class PuzzleError extends Error {
  /** @param {Api.Refusal} refusal */
  constructor(refusal) {
    const { line, column, cell, error } = refusal;
    const place = cell ? `row ${cell.row + 1}, column ${cell.column + 1}: ` : "";
    super((line ? `line ${line}, column ${column}: ` : place) + error);
    this.name = "PuzzleError";
    this.refusal = refusal;
  }
}

/** @param {any} response */
function valid(response) {
  if (response.status === "invalid") throw new PuzzleError(response);
  return response;
}

/** A file as the engine takes it: its text, or a picture's `data:` URL. Anything else stays as it is.
 * @param {unknown} input @returns {Promise<any>} */
export async function opened(input) {
  const bytes = input instanceof Blob ? await input.arrayBuffer() : input;
  if (!(bytes instanceof ArrayBuffer || bytes instanceof Uint8Array)) return input;
  await loaded();
  try {
    return decode(new Uint8Array(bytes));
  } catch (refusal) {
    throw typeof refusal === "string" ? new PuzzleError(parse(refusal)) : refusal;
  }
}

/** For a task that ends at once, when the engine has loaded. @param {object} request */
export function ask(request) {
  return valid(parse(respond(stringify(request))));
}

/** @param {object} request @param {Api.Control} control */
export async function search(request, { signal, onProgress }) {
  const json = stringify(request);
  return valid(await (await loaded()).search(json, signal, onProgress));
}
