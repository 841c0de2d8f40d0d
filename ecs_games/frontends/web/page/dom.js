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

/** Storage may be forbidden or full. Returns the reason if it fails, and otherwise "". @param {() => void} work */
export function tryStorage(work) {
  try {
    work();
    return "";
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return isFull ? "the browser's storage is full" : "the browser forbids storage";
  }
}

/** Returns a canvas, or null if the file is damaged or too large. @param {Uint8Array<ArrayBuffer>} content */
export async function decodePng(content, largestSide = Infinity) {
  const bitmap = await createImageBitmap(new Blob([content]), { colorSpaceConversion: "none" }).catch(
    () => null,
  );
  if (!bitmap || Math.max(bitmap.width, bitmap.height) > largestSide) return null;
  const canvas = element("canvas", { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d", { willReadFrequently: true })?.drawImage(bitmap, 0, 0);
  return canvas;
}
