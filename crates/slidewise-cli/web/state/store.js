// The app's one state: documents, settings, and which of them this tab shows. Every change is saved.
//
// A page writes only to records that it made: at its first change to any other, it goes on in a copy. So no
// tab can overwrite another's work. A record whose very revision has been copied is outdated, and hidden.

import { Database } from "./database.js";
import { Saver } from "./saver.js";

/** A draft's kind is that of its puzzle. @typedef {"game" | "tiles" | "blocks" | "gems" | "shot" | "pack" | "picture"} Kind */

/**
 * @template T
 * @typedef {object} Document
 * @property {string} id the same for its copies
 * @property {string} key its record's
 * @property {Kind} kind
 * @property {string} revision
 * @property {string[]} copies the revisions that it descends from
 * @property {string} tab the one that made its record
 * @property {number} touched when it was last changed or opened
 * @property {T} value never changed in place
 * @property {T[]} past
 * @property {T[]} future
 */

/** @typedef {{tab: string, screen: string, draft: string, open: Partial<Record<Kind, string>>}} View */

const VIEW = "slidewise.view";
/** An outdated record stays this long, for another tab that may still show it. */
const GRACE_MILLISECONDS = 24 * 60 * 60 * 1000;
const UNDO_STEPS = 200;

const unique = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @returns {View | undefined} */
function viewOfTab() {
  try {
    return JSON.parse(sessionStorage.getItem(VIEW) ?? "");
  } catch {
    return undefined;
  }
}

export class Store {
  #saver;
  /** @type {Document<any>[]} */
  #documents = [];
  /** @type {WeakSet<Document<any>>} */
  #ours = new WeakSet();
  /** @type {Map<Kind, Document<any>>} */
  #open = new Map();
  /** @type {Map<string, any>} */
  #settings = new Map();
  #tab = viewOfTab()?.tab ?? unique();
  #view = { screen: "play", draft: "blocks" };

  /** @param {Saver} saver */
  constructor(saver) {
    this.#saver = saver;
  }

  /** A tab that is reloaded shows what it showed, and a new one the latest work. */
  static async load() {
    const store = new Store(new Saver(await Database.open().catch(() => undefined)));
    const stored = await store.#saver.read();
    store.#documents = stored?.documents ?? [];
    store.#settings = new Map(stored?.settings.map(({ key, value }) => [key, value]));
    const { open = {}, tab: _, ...view } = { ...store.setting("view"), ...viewOfTab() };
    Object.assign(store.#view, view);
    for (const document of store.all().toReversed()) store.#open.set(document.kind, document);
    for (const document of store.#documents)
      if (open[document.kind] === document.key) store.#open.set(document.kind, document);
    store.#rememberView();
    const expired = store
      .#outdated()
      .filter(({ tab, touched }) => tab === store.#tab || touched < Date.now() - GRACE_MILLISECONDS);
    store.#drop(expired).catch(() => {});
    return store;
  }

  /** The screen on show, and the kind of draft in the editor. */
  get view() {
    return this.#view;
  }

  /** @param {Partial<Store["view"]>} change */
  show(change) {
    this.#view = { ...this.#view, ...change };
    this.set("view", this.#view);
    this.#rememberView();
  }

  /** @param {string} name */
  setting(name) {
    return this.#settings.get(name);
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    this.#settings.set(name, value);
    this.#saver.keepSetting(name, value);
  }

  /** The latest first. @param {Kind} [kind] */
  all(kind) {
    const outdated = new Set(this.#outdated());
    const wanted = this.#documents.filter((each) => !outdated.has(each) && (!kind || each.kind === kind));
    return wanted.sort((one, other) => other.touched - one.touched);
  }

  /** Takes in what other tabs have saved. */
  async refresh() {
    const stored = await this.#saver.read();
    if (!stored) return;
    const kept = this.#documents.filter((each) => this.#ours.has(each) || this.isOpen(each));
    const keys = new Set(kept.map(({ key }) => key));
    this.#documents = [...kept, ...stored.documents.filter(({ key }) => !keys.has(key))];
  }

  /** @param {Kind} kind */
  current(kind) {
    return this.#open.get(kind);
  }

  /** @param {Document<any>} document */
  isOpen(document) {
    return this.#open.get(document.kind) === document;
  }

  /** Opens a new document. The one that was open stays as it is.
   * @template T @param {Kind} kind @param {T} value @param {T[]} [past] @returns {Document<T>} */
  add(kind, value, past = []) {
    const record = { key: unique(), tab: this.#tab, revision: "", copies: [], touched: 0 };
    const document = { ...record, id: unique(), kind, value, past, future: [] };
    this.#ours.add(document);
    this.open(document);
    return document;
  }

  /** @param {Document<any>} document */
  open(document) {
    if (!this.#documents.includes(document)) this.#documents.push(document);
    this.#open.set(document.kind, document);
    this.#save(document);
  }

  /** A change that is no step to undo. @template T @param {Document<T>} document @param {T} value */
  update(document, value) {
    document.value = value;
    this.#save(document);
  }

  /** A change that the user did not make, and so does not make it their latest work.
   * @template T @param {Document<T>} document @param {T} value */
  annotate(document, value) {
    document.value = value;
    this.#save(document, document.touched);
  }

  /** @template T @param {Document<T>} document @param {T} value @param {number} [steps] the most to keep */
  edit(document, value, steps = UNDO_STEPS) {
    document.past = [...document.past, document.value].slice(-Math.min(steps, UNDO_STEPS));
    document.future = [];
    this.update(document, value);
  }

  /** Undoes from the `past`, or redoes from the `future`. @param {Document<any>} document @param {"past" | "future"} from */
  travel(document, from) {
    if (document[from].length === 0) return;
    document[from === "past" ? "future" : "past"].push(document.value);
    this.update(document, document[from].pop());
  }

  /** Deletes it for good, with its outdated copies. @param {Document<any>} document */
  async remove(document) {
    await this.refresh();
    if (this.isOpen(document)) this.#open.delete(document.kind);
    await this.#drop([document, ...this.#outdated().filter(({ id }) => id === document.id)]);
  }

  /** Resolves once all changes so far are stored. */
  saved() {
    return this.#saver.saved();
  }

  /** @param {Document<any>[]} documents */
  #drop(documents) {
    const keys = new Set(documents.map(({ key }) => key));
    this.#documents = this.#documents.filter(({ key }) => !keys.has(key));
    return this.#saver.remove(documents);
  }

  #outdated() {
    const copied = new Set(this.#documents.flatMap(({ copies }) => copies));
    return this.#documents.filter((document) => copied.has(document.revision) && !this.isOpen(document));
  }

  /** @param {Document<any>} document */
  #save(document, touched = Date.now()) {
    if (!this.#ours.has(document)) {
      this.#documents.push({ ...document });
      const stored = new Set(this.#documents.map(({ revision }) => revision));
      const copies = [...document.copies, document.revision].filter((revision) => stored.has(revision));
      Object.assign(document, { key: unique(), tab: this.#tab, copies });
      this.#ours.add(document);
    }
    Object.assign(document, { revision: unique(), touched });
    this.#saver.keep(document);
    this.#rememberView();
  }

  #rememberView() {
    const open = Object.fromEntries([...this.#open].map(([kind, { key }]) => [kind, key]));
    try {
      sessionStorage.setItem(VIEW, JSON.stringify({ ...this.#view, tab: this.#tab, open }));
    } catch {
      // A reload then shows the latest work.
    }
  }
}
