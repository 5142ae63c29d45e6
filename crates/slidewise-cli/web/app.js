// Joins the screens, the bar above them, and the ways in and out.

/** @import {Transport} from "./engine/engine.js" */
/** @import {Position} from "./engine/types.js" */
/** @import {Origin} from "./play/game.js" */
import { BuildScreen } from "./build/screen.js";
import { Engine } from "./engine/engine.js";
import { Job } from "./engine/job.js";
import { Game } from "./play/game.js";
import { browse } from "./play/library.js";
import { askForNew } from "./play/new-dialog.js";
import { FIRST_WISH, fulfil } from "./play/orders.js";
import { PlayScreen } from "./play/screen.js";
import { askToExport } from "./share/export.js";
import { Importer } from "./share/import.js";
import { ShotsScreen } from "./shots/screen.js";
import { button, choice, choose } from "./ui/controls.js";
import { byId, h, isForControl } from "./ui/dom.js";
import { showHelp } from "./ui/help.js";
import { complain, notify } from "./ui/notices.js";
import { recall, remember } from "./ui/storage.js";

/** @typedef {(start: Position, origin: Origin) => Promise<void>} Open */
/** @typedef {{element: HTMLElement, onKey?: (event: KeyboardEvent) => boolean, enter?: () => void, leave?: () => void}} Screen */

/** @param {Promise<Transport>} transport */
export async function start(transport) {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    complain(event.reason);
  });
  addEventListener("error", (event) => event.error && complain(event.error));
  const engine = new Engine(await transport);
  await new App(engine, (await Game.restore(engine)) ?? (await firstGame(engine))).begin();
}

/** @param {Engine} engine */
async function firstGame(engine) {
  const { start, origin } = await fulfil(engine, FIRST_WISH, new Job().start());
  const game = new Game(engine, start);
  await game.load(start, origin);
  return game;
}

function switchTheme() {
  const root = document.documentElement;
  const isDark =
    (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
  root.dataset.theme = isDark ? "light" : "dark";
  remember("theme", () => root.dataset.theme);
}

class App {
  #engine;
  #game;
  /** @type {PlayScreen} */
  #play;
  /** @type {BuildScreen} */
  #build;
  #importer;
  /** @type {Record<string, Screen>} */
  #screens;
  #name = "play";
  #generating = new Job();
  /** @type {import("./ui/controls.js").Options} */
  #names = [
    ["play", "Play"],
    ["build", "Build"],
    ["shots", "Screenshots"],
  ];
  #tabs = choice("Screens", this.#names, this.#name, (name) => this.#show(name), "tabs");

  /** @param {Engine} engine @param {Game} game */
  constructor(engine, game) {
    this.#engine = engine;
    this.#game = game;
    const edit = (/** @type {Position} */ start) => {
      this.#build.adopt(start);
      this.#show("build");
    };
    const play = new PlayScreen(game, { again: () => this.#again(), edit: () => edit(game.start) });
    const build = new BuildScreen(engine, this.#open);
    const shots = new ShotsScreen(engine, {
      solve: async (start, picture) => {
        await this.#open(start, { title: "From a screenshot" });
        if (picture) await play.look.useOnce(picture);
        await play.toolbox.open("follow");
      },
      edit,
    });
    [this.#play, this.#build, this.#screens] = [play, build, { play, build, shots }];
    this.#importer = new Importer(engine, {
      puzzle: (start, title) => (this.#name === "build" ? build.adopt(start) : this.#open(start, { title })),
      link: (start) => this.#open(start, { title: "Shared puzzle" }),
      picture: (file) => this.#usePicture(file, shots),
    });
  }

  async begin() {
    byId("bar").append(h("nav", {}, this.#tabs), this.#actions());
    await this.#play.begin();
    this.#show(Object.hasOwn(this.#screens, recall("screen")) ? recall("screen") : "play");
    addEventListener("keydown", (event) => this.#onKey(event) && event.preventDefault());
    await this.#importer.listen();
  }

  #actions() {
    const share = () =>
      askToExport(this.#engine, this.#name === "build" ? this.#build.puzzle : this.#game.puzzle);
    return h(
      "div",
      { class: "actions" },
      button("New", () => this.#askForNew(), { icon: "plus", class: "quiet", key: "N" }),
      button("Library", () => browse(this.#engine, this.#open), {
        icon: "library",
        class: "quiet",
      }),
      button("Import", () => this.#importer.ask(), { icon: "download", class: "quiet" }),
      button("Export", share, { icon: "share", class: "quiet" }),
      button("Light or dark", switchTheme, { icon: "theme", class: "quiet bare" }),
      button("Help", showHelp, { icon: "help", class: "quiet bare", key: "?" }),
    );
  }

  /** @param {string} name */
  #show(name) {
    const screen = this.#screens[name];
    if (screen.element.isConnected) return;
    this.#screens[this.#name].leave?.();
    this.#name = name;
    remember("screen", () => name);
    choose(this.#tabs, name);
    byId("screens").replaceChildren(screen.element);
    screen.enter?.();
  }

  /** @type {Open} */
  #open = async (start, origin) => {
    this.#generating.cancel();
    await this.#game.load(start, origin);
    this.#show("play");
    scrollTo(0, 0);
  };

  /** A picture of a puzzle is read, and any other goes on the tiles. @param {Blob} file @param {ShotsScreen} shots */
  async #usePicture(file, shots) {
    if (this.#name === "shots") return shots.take(file);
    const notice = notify("Looking for a puzzle in the picture.");
    if (await shots.takeIfPuzzle(file).finally(() => notice.remove())) {
      document.querySelector("dialog")?.close();
      return this.#show("shots");
    }
    await this.#play.look.useFile(file);
    this.#show("play");
  }

  #askForNew() {
    askForNew(this.#engine, this.#game.origin.wish ?? FIRST_WISH, this.#open);
  }

  /** Another puzzle like the last. */
  async #again() {
    const { wish } = this.#game.origin;
    if (!wish) return this.#askForNew();
    const { start, origin } = await fulfil(this.#engine, wish, this.#generating.start());
    await this.#open(start, origin);
  }

  /** Whether the key was the app's. @param {KeyboardEvent} event */
  #onKey(event) {
    if (isForControl(event) || event.defaultPrevented || event.altKey || document.querySelector("dialog"))
      return false;
    const screen = this.#screens[this.#name];
    if (event.ctrlKey || event.metaKey) {
      const key = event.key.toLowerCase();
      const plain = new KeyboardEvent("keydown", { key: event.shiftKey ? "y" : key });
      return (key === "z" || key === "y") && screen.onKey?.(plain);
    }
    if (event.key === "?") showHelp();
    else if (event.key.toLowerCase() === "n") this.#askForNew();
    else return screen.onKey?.(event);
    return true;
  }
}
