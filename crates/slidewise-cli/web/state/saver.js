// Writes changes as they come, and keeps trying those that fail.

/** @import {Document} from "./store.js" */
import { notify, withdraw } from "../ui/notices.js";
import { Database } from "./database.js";

/** @typedef {(database: Database) => Promise<void>} Write */

const RETRY_MILLISECONDS = 3000;
const WARNING =
  "This browser is not keeping your work: its storage is full or turned off. What you do now ends with this page, unless you make room under Saved.";

export class Saver {
  #database;
  /** By the document, or the setting's name. @type {Map<unknown, Write>} */
  #unsaved = new Map();
  #flushes = 0;
  #isFailing = false;
  #retry = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Database | undefined} database */
  constructor(database) {
    this.#database = database;
    addEventListener("beforeunload", (event) => this.#isFailing && event.preventDefault());
  }

  /** @param {Document<any>} document */
  keep(document) {
    this.#queue(document, (database) => database.put(document));
  }

  /** @param {string} name @param {unknown} value */
  keepSetting(name, value) {
    this.#queue(name, (database) => database.putSetting(name, value));
  }

  /** @param {Document<any>[]} documents */
  async remove(documents) {
    for (const document of documents) this.#unsaved.delete(document);
    await this.#database?.remove(documents.map(({ key }) => key));
  }

  read() {
    return this.#database?.read().catch(() => undefined);
  }

  /** Writes at once, and resolves when all that has been changed so far is stored. @returns {Promise<void>} */
  saved() {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.#flush();
    });
  }

  /** Changes that come during a write go together after it. @param {unknown} subject @param {Write} write */
  #queue(subject, write) {
    this.#unsaved.set(subject, write);
    if (this.#flushes === 0) this.#flush();
  }

  /** Each write stands alone, so that one which is too large holds up no other. */
  async #flush() {
    const writes = [...this.#unsaved];
    if (writes.length === 0) return this.#flushes === 0 && this.#succeed();
    this.#unsaved.clear();
    this.#flushes += 1;
    const outcomes = await Promise.allSettled(
      writes.map(async ([, write]) => write(this.#database ?? (await this.#reopen()))),
    );
    this.#flushes -= 1;
    const [failed, hasMore] = [
      writes.filter((_, at) => outcomes[at].status === "rejected"),
      this.#unsaved.size > 0,
    ];
    this.#unsaved = new Map([...failed, ...this.#unsaved]);
    if (failed.length > 0) this.#fail();
    if (failed.length === 0 || hasMore) await this.#flush();
  }

  async #reopen() {
    this.#database = await Database.open();
    return this.#database;
  }

  #succeed() {
    this.#isFailing = false;
    withdraw("storage");
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  #fail() {
    if (!this.#isFailing) notify("storage", WARNING, { isAlert: true });
    this.#isFailing = true;
    clearTimeout(this.#retry);
    // A phone may have closed the connection while the page was out of sight.
    const retry = () => this.#flush();
    this.#retry = setTimeout(() => this.#reopen().then(retry, retry), RETRY_MILLISECONDS);
  }
}
