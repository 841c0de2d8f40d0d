// The on-screen buttons that `shell/touch.py` asks for.
import { byId, element } from "./dom.js";
import { HeldKeys } from "./input.js";

/** @typedef {[key: string, label: string, place: string]} Control */

const PLACES = { bar: "bar", pad: "pad", pad2: "pad2", action: "actions" };
// How far a thumb may be from a button's edge, and still be on it.
const REACH = 26;
const DIAGONAL = 9;

export class Controls {
  /** @type {Map<number, {place: HTMLElement, keys: string[]}>} */
  fingers = new Map();
  typing = element("input", {
    type: "text",
    autocomplete: "off",
    enterKeyHint: "done",
    maxLength: 10,
    placeholder: "Type here",
  });

  /** @param {import("./dom.js").Tell} tell */
  constructor(tell) {
    this.held = new HeldKeys(tell);
    for (const place of Object.values(PLACES).map(byId)) {
      place.onpointerdown = (event) => {
        if (event.target === this.typing) return;
        event.preventDefault();
        this.follow(event, place);
      };
    }
    // These are heard on the window, since a button may be gone before its finger lifts.
    addEventListener("pointermove", (event) => {
      const place = this.fingers.get(event.pointerId)?.place;
      if (place && place.id !== "bar") this.follow(event, place);
    });
    for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
      addEventListener(name, (event) => this.fingers.delete(event.pointerId) && this.press());
    }
    this.typing.oninput = () => tell("typed", this.typing.value);
    this.typing.onkeydown = (event) => {
      if (event.key === "Enter") for (const isDown of [true, false]) tell("button", "enter", isDown);
    };
  }

  /** @param {[Control[], string | null] | null} touch */
  show(touch) {
    const [controls, typed] = touch ?? [[], null];
    for (const [name, id] of Object.entries(PLACES)) {
      const [place, own] = [byId(id), controls.filter((control) => control[2] === name)];
      const kept = name === "bar" && typed !== null ? [this.typing] : [];
      for (const child of [...place.children]) if (!kept.some((each) => each === child)) child.remove();
      place.prepend(...own.map((control) => this.button(control)));
      if (kept.length && !this.typing.isConnected)
        place.appendChild(Object.assign(this.typing, { value: "" })).focus();
      // Letters that are picked on the screen go into the box too. A word that is being composed is left alone.
      if (kept.length && this.typing.value.toUpperCase() !== typed) this.typing.value = typed ?? "";
      const ways = own.map(([, label]) => label).sort();
      place.classList.toggle("flat", `${ways}` === "left,right");
      place.classList.toggle("low", `${ways}` === "down,left,right");
      place.classList.toggle("many", own.length > 4);
    }
    byId("console").classList.toggle("two", byId("pad2").childElementCount > 0);
    this.press();
  }

  /** @param {Control} control */
  button([key, label, place]) {
    const look = place.startsWith("pad") ? { className: label, ariaLabel: label } : { textContent: label };
    return element("button", { value: key, disabled: !key, tabIndex: -1, ...look });
  }

  /**
   * A thumb slides from button to button without lifting. In the corner of a pad it holds two.
   * @param {PointerEvent} event @param {HTMLElement} place
   */
  follow({ pointerId, clientX: x, clientY: y }, place) {
    const near = [...place.querySelectorAll("button")].map((button) => {
      const { left, top, right, bottom } = button.getBoundingClientRect();
      return {
        key: button.value,
        gap: Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)),
      };
    });
    near.sort((one, other) => one.gap - other.gap);
    const isCorner = place.classList.contains("pad") && near.length === 4 && near[0].gap > DIAGONAL;
    const chosen = near
      .slice(0, isCorner ? 2 : 1)
      .filter(({ key, gap }) => key && gap <= (isCorner ? 2 : 1) * REACH);
    this.fingers.set(pointerId, { place, keys: chosen.map(({ key }) => key) });
    this.press();
  }

  press() {
    this.held.hold([...this.fingers.values()].flatMap(({ keys }) => keys));
    for (const button of byId("console").querySelectorAll("button")) {
      button.classList.toggle("held", this.held.keys.has(button.value));
    }
  }
}
