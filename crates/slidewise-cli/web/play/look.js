// Numbers or a picture on the tiles.

/** @import {Dress} from "../board/board.js" */
/** @import {Store} from "../state/store.js" */
/** @import {Session} from "./session.js" */
import { clamp } from "../board/grid.js";
import { crop, loadImage, readImage } from "../board/picture.js";
import { homesOf } from "../board/tiles.js";
import { Job } from "../engine/job.js";
import { button, checkbox, choice, filePicker, row } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";

/** The longest side of a picture as it is kept, in pixels. */
const PIXELS = 1400;
/** A panorama is kept no wider than this, so that its middle stays sharp. */
const WIDEST = 2.5;
/** A puzzle that the app deals starts as a picture, and one that is brought as the labels that it came with. */
const STYLE = { dealt: true, showsNumbers: false };

/** @param {HTMLImageElement | HTMLCanvasElement} image */
export const storedPicture = (image) =>
  crop(image, clamp(image.width / image.height, 1 / WIDEST, WIDEST), PIXELS).toDataURL("image/jpeg", 0.88);

/** Sends `change` when `dress` is another. */
export class Look extends EventTarget {
  element = h("div", { class: "look" });
  /** @type {Dress | undefined} */
  dress;
  #session;
  #store;
  #job = new Job();

  /** @param {Session} session @param {Store} store */
  constructor(session, store) {
    super();
    this.#session = session;
    this.#store = store;
    session.on("load", () => this.#refresh());
  }

  /** The one before stays under Saved. Says whether this game's tiles can carry it. @param {Blob} file */
  async useFile(file) {
    this.#store.add("picture", storedPicture(await readImage(file)));
    return this.useOwn();
  }

  /** Puts the open one of the user's pictures on the tiles, and says whether they can carry it. */
  async useOwn() {
    this.#store.set("ownPicture", true);
    this.#session.note((game) => ({ ...game, isPictureAside: true }));
    await this.#use(true);
    return homesOf(this.#session.start) !== undefined;
  }

  /** @returns {string | undefined} */
  get #own() {
    const { picture, isPictureAside } = this.#session.game;
    const isWanted = this.#store.setting("ownPicture") && (!picture || isPictureAside);
    return isWanted ? this.#store.current("picture")?.value : undefined;
  }

  /** @param {boolean} isPictured */
  #use(isPictured) {
    if (this.#session.game.origin.wish) return this.#restyle({ dealt: isPictured });
    this.#session.note((game) => ({ ...game, isPictured }));
    return this.#refresh();
  }

  get #style() {
    const [{ dealt, showsNumbers }, { origin, isPictured }] = [
      { ...STYLE, ...this.#store.setting("look") },
      this.#session.game,
    ];
    return { usesPicture: origin.wish ? dealt : isPictured, showsNumbers };
  }

  /** @param {Record<string, boolean>} change */
  #restyle(change) {
    this.#store.set("look", { ...this.#store.setting("look"), ...change });
    return this.#refresh();
  }

  async #refresh() {
    const [{ start, game }, signal] = [this.#session, this.#job.start()];
    const { usesPicture, showsNumbers } = this.#style;
    this.element.hidden = !homesOf(start);
    this.#drawControls();
    if (!usesPicture || this.element.hidden) return this.#wear(undefined);
    const standard = () => loadImage(byId("own-picture").getAttribute("src") ?? "");
    const chosen = this.#own ?? game.picture;
    const image = await (chosen ? loadImage(chosen).catch(standard) : standard());
    const picture = crop(image, start.columns / start.rows, PIXELS);
    const blob = await new Promise((resolve) => picture.toBlob(resolve, "image/jpeg", 0.95));
    if (!signal.aborted) this.#wear({ picture, address: URL.createObjectURL(blob), showsNumbers });
  }

  /** @param {Dress | undefined} dress */
  #wear(dress) {
    URL.revokeObjectURL(this.dress?.address ?? "");
    this.dress = dress;
    this.dispatchEvent(new Event("change"));
  }

  #drawControls() {
    const { usesPicture, showsNumbers } = this.#style;
    /** @type {import("../ui/controls.js").Options} */
    const faces = [
      ["picture", "Picture"],
      ["numbers", "Numbers"],
    ];
    const face = choice("Tiles show", faces, faces[usesPicture ? 0 : 1][0], (value) =>
      this.#use(value === "picture"),
    );
    const upload = filePicker("Your picture", "image/*", (file) => this.useFile(file), { icon: "picture" });
    const numbers = checkbox("Numbers on the picture", showsNumbers, (checked) =>
      this.#restyle({ showsNumbers: checked }),
    );
    const putAway = () => {
      this.#store.set("ownPicture", false);
      return this.#refresh();
    };
    const forget = this.#own && button("Default picture", putAway, { class: "quiet" });
    fill(this.element, row(face, upload), usesPicture && row(numbers, forget));
  }
}
