// Numbers or a picture on the tiles.

/** @import {Board} from "../board/board.js" */
/** @import {Game} from "./game.js" */
import { clamp } from "../board/grid.js";
import { crop, loadImage, readImage } from "../board/picture.js";
import { homesOf } from "../board/tiles.js";
import { button, checkbox, choice, filePicker, row } from "../ui/controls.js";
import { byId, fill, h, set } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { recall, remember } from "../ui/storage.js";

/** The longest side of a picture as it is kept, in pixels. */
const PIXELS = 1400;
/** A panorama is kept no wider than this, so that its middle stays sharp. */
const WIDEST = 2.5;

const QUALITY = 0.88;

/** @param {HTMLImageElement} image */
const stored = (image) =>
  crop(image, clamp(image.width / image.height, 1 / WIDEST, WIDEST), PIXELS).toDataURL("image/jpeg", QUALITY);

export class Look {
  element = h("div", { class: "look" });
  #game;
  #board;
  /** A puzzle that the app deals starts as a picture, and one that is brought as the labels that it came with. */
  #style = { dealt: true, brought: false, showsNumbers: false, ...recall("look") };
  /** @type {string | undefined} The user's picture, as a `data:` address. */
  #own = recall("picture");
  /** @type {string | undefined} A picture that belongs to this game alone. */
  #borrowed = recall("borrowed");
  #cropped = "";

  /** @param {Game} game @param {Board} board */
  constructor(game, board) {
    this.#game = game;
    this.#board = board;
    game.on("load", () => {
      this.#borrow(undefined);
      this.#restyle({ brought: false });
    });
  }

  /** @param {Blob} file */
  async useFile(file) {
    await this.#keep(stored(await readImage(file)));
    if (!homesOf(this.#game.start)) notify("Your picture is kept for the next puzzle of numbered tiles.");
  }

  /** Shows a picture until another puzzle is loaded. @param {HTMLCanvasElement} image */
  useOnce(image) {
    this.#borrow(image.toDataURL("image/jpeg", QUALITY));
    return this.#restyle({ [this.#source]: true });
  }

  /** @param {string | undefined} picture */
  #borrow(picture) {
    this.#borrowed = picture;
    remember("borrowed", () => picture);
  }

  /** @param {string | undefined} picture */
  #keep(picture) {
    this.#own = picture;
    remember("picture", () => picture);
    this.#borrow(undefined);
    return this.#restyle({ [this.#source]: true });
  }

  get #source() {
    return this.#game.origin.wish ? "dealt" : "brought";
  }

  /** @param {Record<string, boolean>} change */
  #restyle(change) {
    Object.assign(this.#style, change);
    remember("look", () => this.#style);
    return this.refresh();
  }

  async refresh() {
    const { start } = this.#game;
    const { [this.#source]: usesPicture, showsNumbers } = this.#style;
    this.element.hidden = !homesOf(start);
    const hasPicture = usesPicture && !this.element.hidden;
    this.#board.element.classList.toggle("pictured", hasPicture);
    this.#board.element.classList.toggle("numbered", showsNumbers);
    this.#drawControls();
    if (!hasPicture) return;
    const standard = () => loadImage(byId("own-picture").getAttribute("src") ?? "");
    const chosen = this.#borrowed ?? this.#own;
    const image = await (chosen ? loadImage(chosen).catch(standard) : standard());
    const canvas = crop(image, start.columns / start.rows, PIXELS);
    const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.95));
    if (start !== this.#game.start) return;
    URL.revokeObjectURL(this.#cropped);
    this.#cropped = URL.createObjectURL(blob);
    set(this.#board.element, { "--picture": `url("${this.#cropped}")` });
  }

  #drawControls() {
    const { [this.#source]: usesPicture, showsNumbers } = this.#style;
    /** @type {import("../ui/controls.js").Options} */
    const faces = [
      ["picture", "Picture"],
      ["numbers", "Numbers"],
    ];
    const face = choice("Tiles show", faces, faces[usesPicture ? 0 : 1][0], (value) =>
      this.#restyle({ [this.#source]: value === "picture" }),
    );
    const upload = filePicker("Your picture", "image/*", (file) => this.useFile(file), { icon: "picture" });
    const numbers = checkbox("Numbers on the picture", showsNumbers, (checked) =>
      this.#restyle({ showsNumbers: checked }),
    );
    const forget = this.#own && button("Default picture", () => this.#keep(undefined), { class: "quiet" });
    fill(this.element, row(face, upload), usesPicture && row(numbers, forget));
  }
}
