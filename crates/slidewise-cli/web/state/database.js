// The browser's IndexedDB, which holds format version 2 of the saves.

/** @import {Document} from "./store.js" */

const VERSION = 2;
const SHELVES = ["documents", "settings"];

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Millions of moves are far quicker to copy as one text, which is made once. @type {WeakMap<object, string>} */
const texts = new WeakMap();

/** @param {string[]} moves */
function textOf(moves) {
  if (!texts.has(moves)) texts.set(moves, JSON.stringify(moves));
  return texts.get(moves);
}

/** @param {Document<any>} document @param {(moves: any) => unknown} convert */
function withMoves(document, convert) {
  if (document.kind !== "game") return document;
  const lines = document.value.lines.map((/** @type {any} */ line) => ({
    ...line,
    moves: convert(line.moves),
  }));
  return { ...document, value: { ...document.value, lines } };
}

export class Database {
  #connection;

  /** @param {IDBDatabase} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.onversionchange = () => connection.close();
  }

  static async open() {
    const request = indexedDB.open("slidewise", VERSION);
    request.onupgradeneeded = () => {
      for (const name of SHELVES) request.result.createObjectStore(name, { keyPath: "key" });
    };
    return new Database(await answerTo(request));
  }

  /** @returns {Promise<{documents: Document<any>[], settings: {key: string, value: unknown}[]}>} */
  async read() {
    const transaction = this.#connection.transaction(SHELVES);
    const [documents, settings] = await Promise.all(
      SHELVES.map((name) => answerTo(transaction.objectStore(name).getAll())),
    );
    return { documents: documents.map((document) => withMoves(document, JSON.parse)), settings };
  }

  /** @param {Document<any>} document */
  put(document) {
    return this.#write("documents", (shelf) => shelf.put(withMoves(document, textOf)));
  }

  /** @param {string} key @param {unknown} value */
  putSetting(key, value) {
    return this.#write("settings", (shelf) => shelf.put({ key, value }));
  }

  /** @param {string[]} keys of documents */
  remove(keys) {
    return this.#write("documents", (shelf) => keys.map((key) => shelf.delete(key)));
  }

  /** It is handed over before this returns, so it outlasts a page that is closing.
   * @param {string} name @param {(shelf: IDBObjectStore) => unknown} change */
  async #write(name, change) {
    const transaction = this.#connection.transaction(name, "readwrite");
    change(transaction.objectStore(name));
    transaction.commit();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
