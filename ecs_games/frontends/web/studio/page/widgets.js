// Buttons, words and dialogs. Whatever a user has written goes in as text, and never as HTML.
import { byId, element } from "../../page/dom.js";

/** @param {string} label @param {() => unknown} act @param {Partial<HTMLButtonElement>} [more] */
export function button(label, act, more = {}) {
  return element("button", { type: "button", textContent: label, onclick: act, ...more });
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function container(tag, className, ...children) {
  const parent = element(tag, { className });
  parent.append(...children);
  return parent;
}

/** @param {string} words @param {string} [className] */
export function paragraph(words, className = "") {
  return element("p", { textContent: words, className });
}

/** @param {string} title @param {Node[]} body @param {HTMLElement[]} [buttons] @param {string} [className] */
export function openDialog(title, body, buttons = [], className = "") {
  const dialog = element("dialog", { className, ariaLabel: title });
  const close = button(buttons.length ? "Cancel" : "Close", () => dialog.close());
  const heading = element("h2", { textContent: title });
  dialog.append(heading, container("div", "body", ...body), container("footer", "", close, ...buttons));
  dialog.onclose = () => dialog.remove();
  byId("studio").append(dialog);
  dialog.showModal();
  // A browser would choose the body itself, if that scrolls.
  /** @type {HTMLElement | null} */ (dialog.querySelector("input, select, button"))?.focus();
  return dialog;
}

/** @param {string} title @param {string} words @param {string} verb @param {() => unknown} act */
export function confirmFirst(title, words, verb, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const dialog = openDialog(title, [paragraph(words)], [button(verb, agree, { className: "danger" })]);
}

/**
 * @param {string} title @param {string} value @param {string} verb
 * @param {(name: string) => string | undefined} act Returns the reason if the name will not do.
 */
export function askForName(title, value, verb, act) {
  const input = element("input", { value, ariaLabel: "Name", spellcheck: false, autocapitalize: "off" });
  const refusal = element("p", { className: "error", role: "alert" });
  const submit = () => {
    refusal.textContent = act(input.value) ?? "";
    if (!refusal.textContent) dialog.close();
  };
  input.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    // Or the key would go on to press whichever button gets the focus back.
    event.preventDefault();
    submit();
  };
  const dialog = openDialog(title, [input, refusal], [button(verb, submit, { className: "primary" })]);
  const dot = value.lastIndexOf(".");
  input.setSelectionRange(value.lastIndexOf("/") + 1, dot < 0 ? value.length : dot);
  return dialog;
}
