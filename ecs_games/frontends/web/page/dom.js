/** @typedef {(...event: unknown[]) => void} Tell Passes an event to `host.py`, with the next frame. */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties Words go in `textContent`, and so stay words.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}) {
  return Object.assign(document.createElement(tag), properties);
}

/** @param {string} name @param {BlobPart[]} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob(content));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text Each character stands for a byte. */
export function bytesOf(text) {
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @param {any} buffer A Python `bytes`. */
export function fromPython(buffer) {
  return /** @type {Uint8Array<ArrayBuffer>} */ (buffer.toJs());
}
