// Python draws the on-screen buttons. These clear ones lie over them, to name them for screen readers.
import { byId, element } from "./dom.js";

/** @typedef {[x: number, y: number, width: number, height: number]} Place */
/** @typedef {[control: [key: string, label: string], place: Place]} Button */

export class Controls {
  /** @type {HTMLButtonElement[]} */
  buttons = [];
  typing = element("input", {
    type: "text",
    autocomplete: "off",
    enterKeyHint: "done",
    maxLength: 10,
    placeholder: "Type here",
  });

  /** @param {import("./dom.js").Tell} tell */
  constructor(tell) {
    /** @param {string} key */
    this.tap = (key) => {
      for (const isDown of [true, false]) tell("button", key, isDown);
    };
    this.typing.oninput = () => tell("typed", this.typing.value);
    this.typing.onkeydown = (event) => {
      if (event.key === "Enter") this.tap("enter");
    };
  }

  /** @param {[Button[], number, [string, Place] | null]} controls With the pixels to a CSS pixel, and any text. */
  show([buttons, ratio, typed]) {
    for (const spare of this.buttons.splice(buttons.length)) spare.remove();
    for (const [at, [[key, label], place]] of buttons.entries()) {
      this.buttons[at] ??= byId("stage").appendChild(element("button", { tabIndex: -1 }));
      const button = placed(this.buttons[at], place, ratio);
      button.ariaLabel = label;
      // A screen reader clicks without a pointer.
      button.onclick = (event) => event.detail || key.split("+").forEach(this.tap);
    }
    if (!typed) return this.typing.remove();
    placed(this.typing, typed[1], ratio);
    if (!this.typing.isConnected) byId("stage").appendChild(this.typing).focus();
    // Letters that are picked on the screen go into the box too. A word that is being composed is left alone.
    if (this.typing.value.toUpperCase() !== typed[0]) this.typing.value = typed[0];
  }
}

/** @param {HTMLElement} control @param {Place} place @param {number} ratio */
function placed(control, place, ratio) {
  const [left, top, width, height] = place.map((pixels) => `${pixels / ratio}px`);
  Object.assign(control.style, { left, top, width, height });
  return control;
}
