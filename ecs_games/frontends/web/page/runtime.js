// Start Python from the parts that are in this file.

const WASM = "https://page.invalid/pyodide.asm.wasm";

// Base 85, as `as_text` in `export/engine.py` writes it: the digits run from "!" to "u", with "v" for "<".
const DIGITS = Int32Array.from({ length: 128 }, (_, code) => (code === 118 ? 60 : code) - 33);
const PADDING = "u".charCodeAt(0);

/** Five characters make four bytes. The loop is unrolled, which halves its time. @param {string} text */
function decoded(text) {
  const count = Math.ceil(text.length / 5);
  const codes = new Uint8Array(5 * count).fill(PADDING);
  new TextEncoder().encodeInto(text, codes);
  const words = new DataView(new ArrayBuffer(4 * count));
  for (let at = 0, to = 0; at < codes.length; at += 5, to += 4) {
    let word = DIGITS[codes[at]] * 85 + DIGITS[codes[at + 1]];
    word = (word * 85 + DIGITS[codes[at + 2]]) * 85 + DIGITS[codes[at + 3]];
    words.setInt32(to, Math.imul(word, 85) + DIGITS[codes[at + 4]]);
  }
  return new Uint8Array(words.buffer, 0, text.length - count);
}

/** @param {string} name */
const piecesOf = (name) => [...document.querySelectorAll(`[data-part="${name}"]`)];

/** @param {string} name @param {string} type */
function part(name, type = "") {
  const packed = piecesOf(name).map((piece) => decoded(piece.textContent ?? ""));
  const stream = new Blob(packed).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "content-type": type } });
}

/** Move the progress bar, and give the browser a moment to show it. @param {number} share */
export function progress(share) {
  /** @type {any} */ (window).showProgress(share);
  return new Promise((done) => setTimeout(done));
}

/** @param {string} name */
async function script(name) {
  return import(URL.createObjectURL(await part(name, "text/javascript").blob()));
}

/** @param {any} files Pyodide's file system. @param {string} path @param {Uint8Array} content */
export function writeFile(files, path, content) {
  files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  files.writeFile(path, content);
}

/** @returns {Promise<{pyodide: any, engine: Map<string, Uint8Array<ArrayBuffer>>}>} */
export async function loadPython() {
  const [loader, core, lock, stdlib, ...packed] = await Promise.all([
    script("pyodide.mjs"),
    script("pyodide.asm.mjs"),
    part("lock").text(),
    part("stdlib").blob(),
    ...["engine", "extras"].filter((name) => piecesOf(name).length).map((name) => part(name).arrayBuffer()),
  ]);
  await progress(0.5);
  // Pyodide takes its WebAssembly only from an address, so that one address is answered here.
  const fetch = window.fetch;
  window.fetch = async (url, options) =>
    `${url}` === WASM ? part("pyodide.asm.wasm", "application/wasm") : fetch(url, options);
  const pyodide = await loader.loadPyodide({
    indexURL: new URL(".", WASM).href,
    createPyodideModule: core.default,
    lockFileContents: lock,
    stdLibURL: URL.createObjectURL(stdlib),
    env: { PYTHONDONTWRITEBYTECODE: "1" },
  });
  window.fetch = fetch;
  await progress(0.7);
  return { pyodide, engine: new Map(packed.flatMap((each) => [...unpacked(new Uint8Array(each))])) };
}

/** Returns the function that runs a frame inside the studio. @param {object} page */
export async function loadStudio(page) {
  const [loader, packed] = await Promise.all([script("studio.mjs"), part("studio").arrayBuffer()]);
  return loader.openStudio(unpacked(new Uint8Array(packed)), page);
}

/** @param {Uint8Array<ArrayBuffer>} bytes As `pack` in `export/engine.py` wrote them. */
function unpacked(bytes) {
  let at = bytes.indexOf(10) + 1;
  const files = new Map();
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))))) {
    files.set(path, bytes.subarray(at, at + size));
    at += size;
  }
  return files;
}
