// Which keys are the app's. They are, whatever has the focus, unless that very key is needed there.

const PRESSING = [" ", "Enter"];
const CHOOSING = [
  ...PRESSING,
  "ArrowUp",
  "ArrowDown",
  "ArrowLeft",
  "ArrowRight",
  "Home",
  "End",
  "PageUp",
  "PageDown",
];

/** Whether text is typed or pasted there. @param {EventTarget | null} target */
export const takesText = (target) =>
  target instanceof Element && target.matches("textarea, input:not([type]), input[type=text]");

/** @param {(event: KeyboardEvent) => boolean | undefined} onKey says whether it used the key */
export function listenForKeys(onKey) {
  /** A control that was clicked has the focus by the way: the user's keys are still meant for the game.
   * @type {Element | null} */
  let clicked = null;
  addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Element ? target.closest("label, button, select, input, summary") : null;
  });

  /** @param {KeyboardEvent} event */
  const isNeeded = ({ target, key, ctrlKey, metaKey }) => {
    if (!(target instanceof Element)) return false;
    if (takesText(target))
      return !target.matches("[inputmode=numeric]") || ctrlKey || metaKey || !/^[a-z?]$/i.test(key);
    if (clicked?.contains(target) || target.matches(".tabs [aria-pressed=true]")) return false;
    if (target.matches("select, [type=range]")) return CHOOSING.includes(key);
    return target.matches("button, input, summary") && PRESSING.includes(key);
  };

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = null;
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]") || isNeeded(event))
      return;
    const [letter, isCommand] = [event.key.toLowerCase(), event.ctrlKey || event.metaKey];
    if (isCommand && letter !== "z" && letter !== "y") return;
    if (onKey(isCommand ? new KeyboardEvent("keydown", { key: event.shiftKey ? "y" : letter }) : event))
      event.preventDefault();
  });
}
