// Writes changes as they come, and keeps trying those that fail.

/** @import {Document} from "./store.js" */
import { notify, withdraw } from "../ui/notices.js";
import { Database } from "./database.js";

const RETRY_MILLISECONDS = 3000;
const WARNING =
  "This browser is not keeping your work: its storage is full or turned off. Delete something under Saved, or export before you leave.";

const nothing = () => ({
  /** @type {Set<Document<any>>} */ documents: new Set(),
  /** @type {Map<string, unknown>} */ settings: new Map(),
});

export class Saver {
  #database;
  #unsaved = nothing();
  #writes = 0;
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
    this.#unsaved.documents.add(document);
    if (this.#writes === 0) this.flush();
  }

  /** @param {string} name @param {unknown} value */
  keepSetting(name, value) {
    this.#unsaved.settings.set(name, value);
    if (this.#writes === 0) this.flush();
  }

  /** It goes alone, since it must work when there is no room for more. @param {Document<any>[]} documents */
  async remove(documents) {
    for (const document of documents) this.#unsaved.documents.delete(document);
    const keys = documents.map(({ key }) => key);
    await this.#database?.write([], [], keys);
  }

  read() {
    return this.#database?.read().catch(() => undefined);
  }

  /** Resolves once all that has been changed so far is stored. @returns {Promise<void>} */
  saved() {
    return new Promise((resolve) => {
      this.#waiting.push(resolve);
      this.flush();
    });
  }

  /** Writes at once, though an earlier write may be under way. */
  async flush() {
    const { documents, settings } = this.#unsaved;
    if (documents.size + settings.size === 0) return this.#writes === 0 && this.#succeed();
    this.#unsaved = nothing();
    this.#writes += 1;
    try {
      this.#database ??= await Database.open();
      await this.#database.write([...documents], [...settings], []);
    } catch {
      for (const document of documents) this.#unsaved.documents.add(document);
      this.#unsaved.settings = new Map([...settings, ...this.#unsaved.settings]);
      return this.#fail();
    } finally {
      this.#writes -= 1;
    }
    await this.flush();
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
    this.#retry = setTimeout(async () => {
      this.#database = await Database.open().catch(() => this.#database);
      await this.flush();
    }, RETRY_MILLISECONDS);
  }
}
