// Pass on the keyboard, the mouse, fingers, and gamepads.

/** @typedef {import("./dom.js").Tell} Tell */

const EDITING_KEYS = ["z", "y", "s", "x", "c", "v"];
const WHEEL_NOTCH = 50;
const PAD_BUTTONS =
  "a b x y leftshoulder rightshoulder - - back start leftstick rightstick up down left right".split(" ");
const DEAD_ZONE = 0.5;

/** @param {Tell} tell */
export function listenToKeys(tell) {
  addEventListener("keydown", (event) => {
    const isCommand = (event.ctrlKey || event.metaKey) && event.key.length === 1;
    const isBrowsers = isCommand ? !EDITING_KEYS.includes(event.key.toLowerCase()) : /F1[12]/.test(event.key);
    if (
      isBrowsers ||
      event.altKey ||
      (event.target instanceof Element && event.target.closest("#studio, input"))
    )
      return;
    event.preventDefault();
    if (event.repeat) return;
    tell("touch", false);
    tell("key", event.key, event.code, true);
    // macOS sends no key-up while Cmd is down.
    if (event.metaKey && isCommand) tell("key", event.key, event.code, false);
  });
  addEventListener("keyup", (event) => tell("key", event.key, event.code, false));
}

/** @param {HTMLElement} canvas @param {Tell} tell */
export function listenToPointers(canvas, tell) {
  /** @param {MouseEvent} event */
  const where = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  /** @param {PointerEvent} event @param {string} finger @param {string} mouse @param {boolean} secondary */
  const pass = (event, finger, mouse, secondary) => {
    if (event.pointerType === "mouse") tell("mouse", mouse, ...where(event), secondary, event.ctrlKey);
    else tell("finger", finger, event.pointerId, ...where(event), event.timeStamp / 1000);
  };
  // The buttons that lie over the canvas only have names. Python knows what is under a finger.
  const stage = /** @type {HTMLElement} */ (canvas.parentElement);
  stage.onpointerdown = (event) => {
    if (event.target instanceof HTMLInputElement) return;
    stage.setPointerCapture(event.pointerId);
    pass(event, "down", "press", event.button !== 0);
    if (event.pointerType !== "mouse" || event.target === canvas) tell("touch", event.pointerType !== "mouse");
  };
  stage.onpointermove = (event) => pass(event, "move", event.buttons ? "drag" : "move", event.buttons > 1);
  stage.onpointerup = (event) => pass(event, "up", "release", event.button !== 0);
  stage.onpointercancel = (event) => tell("finger", "cancel", event.pointerId);
  stage.onmouseleave = () => tell("mouse", "move", -1, -1, false, false);
  let turned = 0;
  stage.onwheel = (event) => {
    event.preventDefault();
    // A trackpad sends parts of a notch.
    turned += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_NOTCH : event.deltaY;
    if (Math.abs(turned) < WHEEL_NOTCH) return;
    tell("mouse", "scroll", ...where(event), turned > 0, event.ctrlKey);
    turned = 0;
  };
}

/** Gamepads are polled. This turns the keys that are down in each frame into presses and releases. */
export class HeldKeys {
  /** @type {Set<string>} */
  keys = new Set();

  /** @param {Tell} tell */
  constructor(tell) {
    this.tell = tell;
  }

  /** @param {Iterable<string>} keys */
  hold(keys) {
    const before = this.keys;
    this.keys = new Set(keys);
    for (const key of before) if (!this.keys.has(key)) this.tell("button", key, false);
    for (const key of this.keys) if (!before.has(key)) this.tell("button", key, true);
  }
}

export function gamepads() {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A frame or an insecure page may not be allowed them.
    return [];
  }
}

export function gamepadKeys() {
  return gamepads().flatMap((pad, at) => {
    const [x = 0, y = 0] = pad.axes;
    const way = Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up";
    const names = PAD_BUTTONS.filter((_, button) => pad.buttons[button]?.pressed);
    if (Math.max(Math.abs(x), Math.abs(y)) >= DEAD_ZONE) names.push(way);
    return names.map((name) => `pad${at ? 2 : 1}.${name}`);
  });
}
