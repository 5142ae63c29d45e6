// Joins the screens, the bar above them, and the ways in and out.

/** @import {Transport} from "./engine/engine.js" */
/** @import {Puzzle} from "./engine/types.js" */
/** @import {Game} from "./state/game.js" */
/** @import {Document} from "./state/store.js" */
import { BuildScreen } from "./build/screen.js";
import { Engine } from "./engine/engine.js";
import { Job } from "./engine/job.js";
import { showLevels, showPacks } from "./library/dialog.js";
import { addPack, gameOfLevel } from "./library/packs.js";
import { showSaved } from "./library/saved.js";
import { storedPicture } from "./play/look.js";
import { askForNew } from "./play/new-dialog.js";
import { FIRST_WISH, fulfil } from "./play/orders.js";
import { PlayScreen } from "./play/screen.js";
import { Session, stage } from "./play/session.js";
import { askToExport } from "./share/export.js";
import { Importer } from "./share/import.js";
import { fillBar } from "./shell/bar.js";
import { showHelp } from "./shell/help.js";
import { listenForKeys } from "./shell/keys.js";
import { ShotsScreen } from "./shots/screen.js";
import { bestWin, isBegun, newGame, withoutLimit } from "./state/game.js";
import { migrate } from "./state/migration.js";
import { Store } from "./state/store.js";
import { choice, choose } from "./ui/controls.js";
import { byId, set } from "./ui/dom.js";
import { complain, notify, placeNotices, withdraw } from "./ui/notices.js";

/** @typedef {{element: HTMLElement, onKey: (event: KeyboardEvent) => boolean, enter: () => void, leave: () => void}} Screen */

/** Gives the way in for files that come from elsewhere. @param {Promise<Transport>} transport */
export async function start(transport) {
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    complain(event.reason);
  });
  addEventListener("error", (event) => event.error && complain(event.error));
  const [engine, store] = await Promise.all([transport.then((ready) => new Engine(ready)), Store.load()]);
  migrate(store);
  return new App(store, await firstSession(engine, store)).begin();
}

/** A saved game that cannot be opened stays under Saved. @param {Engine} engine @param {Store} store */
async function firstSession(engine, store) {
  const saved = store.current("game");
  const staged =
    saved && (await stage(engine, saved.value).catch((error) => complain(error, "Your last game")));
  if (saved && staged) return new Session(engine, store, saved, staged);
  const game = await fulfil(engine, FIRST_WISH, new Job().start());
  const fresh = await stage(engine, game);
  return new Session(engine, store, store.add("game", game), fresh);
}

class App {
  #store;
  #session;
  #engine;
  #screens;
  #importer;
  #library;
  /** @type {Screen | undefined} */
  #screen;
  #generating = new Job();
  /** @type {import("./ui/controls.js").Options} */
  #names = [
    ["play", "Play"],
    ["build", "Build"],
    ["shots", "Screenshots"],
  ];
  #tabs = choice("Screens", this.#names, "", (name) => this.#show(name), "tabs");

  /** @param {Store} store @param {Session} session */
  constructor(store, session) {
    const { engine } = session;
    this.#store = store;
    this.#session = session;
    this.#engine = engine;
    this.#library = { engine, store, open: this.#open };
    /** @type {BuildScreen} */
    const build = new BuildScreen(engine, store, (puzzle) =>
      this.#open(newGame(puzzle, { title: "Your puzzle" })),
    );
    const edit = (/** @type {import("./engine/types.js").Position} */ start) => {
      build.adopt(start);
      this.#show("build");
    };
    const play = new PlayScreen(session, store, {
      next: () => this.#next(),
      levels: () => showLevels(this.#library, session.game.origin.level?.pack ?? ""),
      edit: () => edit(session.start),
      removeLimit: () => this.#open(withoutLimit(session.game)),
    });
    /** @param {Puzzle} puzzle @param {HTMLCanvasElement} [picture] */
    const solve = (puzzle, picture) => {
      const game = newGame(puzzle, { title: "From a screenshot" });
      return this.#open({
        ...game,
        tool: "follow",
        picture: picture && storedPicture(picture),
        isPictured: Boolean(picture),
      });
    };
    // Whoever plays on has no wish to go back.
    session.on(
      "change",
      () => (session.game.tool === "solve" && !isBegun(session.game)) || withdraw("earlier"),
    );
    const shots = new ShotsScreen(engine, store, { solve, edit });
    this.#screens = { play, build, shots };
    this.#importer = new Importer(engine, {
      puzzle: (start, title) =>
        this.#screen === build ? build.adopt(start) : this.#open(newGame(start.puzzle, { title })),
      link: (start) => this.#open(newGame(start.puzzle, { title: "Shared puzzle" })),
      pack: (puzzles, title, notes) => showLevels(this.#library, addPack(store, title, puzzles), notes),
      picture: (file, settings) => this.#usePicture(file, settings),
    });
  }

  async begin() {
    fillBar(this.#tabs, {
      create: () => this.#askForNew(),
      library: () => showPacks(this.#library),
      saved: () => this.#showSaved(),
      bring: () => this.#importer.ask(),
      share: () =>
        askToExport(
          this.#engine,
          this.#screen === this.#screens.build ? this.#screens.build.puzzle : this.#session.puzzle,
        ),
    });
    await this.#session.announce();
    this.#show(this.#store.view.screen);
    listenForKeys((event) => this.#onKey(event));
    document.addEventListener("visibilitychange", () => this.#watch(!document.hidden));
    addEventListener("pagehide", () => this.#watch(false));
    addEventListener("pageshow", () => this.#watch(!document.hidden));
    await this.#importer.listen();
    return this.#importer;
  }

  /** A page that goes out of sight may never come back. @param {boolean} isVisible */
  #watch(isVisible) {
    this.#session.watch(isVisible && this.#screen === this.#screens.play);
    if (!isVisible) this.#store.saved();
  }

  /** @param {string} name */
  #show(name) {
    const screen = /** @type {Record<string, Screen>} */ (this.#screens)[name] ?? this.#screens.play;
    if (screen === this.#screen) return;
    this.#screen?.leave();
    this.#screen = screen;
    this.#store.show({ screen: name });
    choose(this.#tabs, name);
    byId("screens").replaceChildren(screen.element);
    placeNotices();
    screen.enter();
    this.#watch(!document.hidden);
  }

  /** @param {Game | Document<Game>} game */
  #open = async (game) => {
    const earlier = this.#session.document;
    this.#generating.cancel();
    await this.#session.open(game);
    document.querySelector("dialog")?.close();
    withdraw("game", "move", "earlier");
    this.#show("play");
    const { value } = earlier;
    if (earlier !== this.#session.document && isBegun(value) && !bestWin([value]) && !value.origin.level)
      notify("earlier", "Your last game is saved.", { action: ["Go back", () => this.#open(earlier)] });
  };

  async #showSaved() {
    /** @param {Document<any>} saved */
    const reopen = (saved) => {
      if (saved.kind === "game") return this.#open(saved);
      if (saved.kind === "pack") return showLevels(this.#library, saved.id);
      this.#store.open(saved);
      dialog.close();
      if (saved.kind === "shot") return this.#show("shots");
      if (saved.kind === "picture") return this.#screens.play.look.useOwn().then(() => this.#show("play"));
      this.#store.show({ draft: saved.kind });
      this.#show("build");
    };
    const dialog = await showSaved(this.#engine, this.#store, reopen);
    // What the screen shows may have been replaced or deleted.
    set(dialog, { onclose: () => this.#screen?.enter() });
  }

  /** A picture of a puzzle is read, and any other goes on the tiles. @param {Blob} file @param {Partial<Puzzle>} settings */
  async #usePicture(file, settings) {
    const { play, shots } = this.#screens;
    const isToRead = this.#screen === shots || Object.keys(settings).length > 0;
    if (!isToRead) notify("picture", "Looking for a puzzle in the picture…");
    const isRead = await shots
      .take(file, { settings, onlyIfPuzzle: !isToRead })
      .finally(() => withdraw("picture"));
    document.querySelector("dialog")?.close();
    if (isRead) return this.#show("shots");
    const isOnTiles = await play.look.useFile(file);
    if (isOnTiles) this.#show("play");
    const finding = this.#engine.remoteHost
      ? "The picture was not sent to be read"
      : "No puzzle was found in the picture";
    const readIt = () => shots.take(file, { isGoal: false }).then(() => this.#show("shots"));
    notify("game", `${finding}, so it is ${isOnTiles ? "on the tiles" : "kept for tiles"}.`, {
      action: ["Read it", readIt],
    });
  }

  #askForNew() {
    askForNew(this.#engine, this.#session.game.origin.wish ?? FIRST_WISH, this.#open);
  }

  /** The next level, or another puzzle like the last. */
  async #next() {
    const { wish, level } = this.#session.game.origin;
    if (level) {
      const game = gameOfLevel(this.#store, level.pack, level.index + 1);
      return game ? this.#open(game) : showLevels(this.#library, level.pack);
    }
    if (!wish) return this.#askForNew();
    notify("making", "Making a puzzle…");
    await this.#open(
      await fulfil(this.#engine, wish, this.#generating.start()).finally(() => withdraw("making")),
    );
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "?") showHelp();
    else if (event.key.toLowerCase() === "n") this.#askForNew();
    else return this.#screen?.onKey(event);
    return true;
  }
}
