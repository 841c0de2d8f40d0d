// Keep the folder /saved in the browser's storage, a key to each file.
import { bytesOf, tryStorage } from "./dom.js";
import { writeFile } from "./runtime.js";

const ROOT = "/saved";
const PREFIX = `ecs-games:${ROOT}/`;
// The studio reads and writes its projects by itself.
const STUDIO = `${PREFIX}studio/`;
const RETRY_GAP = 2000;

/** @param {string} path */
const keyOf = (path) => PREFIX + path.slice(ROOT.length + 1);

export class SavedFiles {
  /** @type {Map<string, string>} For each file, its time and size when storage last agreed with it. */
  stamps = new Map();
  /** @type {Map<string, string>} For each file that storage has refused, its stamp at the last try. */
  refused = new Map();
  lastRetry = 0;

  /** @param {any} files Pyodide's file system. @param {import("./dom.js").Tell} tell */
  constructor(files, tell) {
    this.files = files;
    this.tell = tell;
    files.mkdirTree(ROOT);
    tryStorage(() => {
      for (const key of Object.keys(localStorage)) this.pull(key);
    });
    // Another tab has changed something.
    addEventListener("storage", (event) => tryStorage(() => this.pull(event.key ?? "")));
  }

  /** Returns the reason if it fails, and otherwise "". @param {string} path @param {Uint8Array} content */
  store(path, content) {
    const text = Array.from(content, (byte) => String.fromCharCode(byte)).join("");
    return tryStorage(() => localStorage.setItem(keyOf(path), text));
  }

  /** @param {string} key */
  pull(key) {
    if (!key.startsWith(PREFIX) || key.startsWith(STUDIO) || key.includes("/../")) return;
    const [path, content] = [`${ROOT}/${key.slice(PREFIX.length)}`, localStorage.getItem(key)];
    if (content !== null) {
      writeFile(this.files, path, bytesOf(content));
      this.stamps.set(path, this.stamp(path));
    } else if (this.stamps.delete(path)) {
      this.files.unlink(path);
    }
  }

  /** @param {boolean} [isLastChance] Try again at once what has been refused. */
  push(isLastChance = false) {
    const paths = new Set(this.walk(ROOT));
    const isRetry = isLastChance || performance.now() - this.lastRetry > RETRY_GAP;
    const worked = this.refused.size === 0;
    if (isRetry) this.lastRetry = performance.now();
    for (const path of new Set([...this.stamps.keys(), ...this.refused.keys()])) {
      if (paths.has(path)) continue;
      this.refused.delete(path);
      if (this.stamps.delete(path)) tryStorage(() => localStorage.removeItem(keyOf(path)));
    }
    for (const path of paths) {
      const stamp = this.stamp(path);
      if (this.stamps.get(path) === stamp || (this.refused.get(path) === stamp && !isRetry)) continue;
      const reason = this.store(path, this.files.readFile(path));
      if (!reason) {
        this.stamps.set(path, stamp);
        this.refused.delete(path);
        continue;
      }
      if (!this.refused.has(path)) this.tell("unsaved", path.split("/").at(-1), reason);
      this.refused.set(path, stamp);
    }
    if (!worked && this.refused.size === 0) this.tell("saved");
  }

  /** @param {string} path */
  stamp(path) {
    const status = this.files.stat(path);
    return `${+status.mtime} ${status.size} ${status.ino}`;
  }

  /** @param {string} path @returns {string[]} */
  walk(path) {
    if (!this.files.isDir(this.files.stat(path).mode)) return [path];
    const names = /** @type {string[]} */ (this.files.readdir(path));
    return names
      .filter((name) => name !== "." && name !== "..")
      .flatMap((name) => this.walk(`${path}/${name}`));
  }
}
