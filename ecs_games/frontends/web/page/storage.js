// Keep the folder /saved in the browser's storage, a key to each file.
import { bytesOf } from "./dom.js";
import { writeFile } from "./runtime.js";

const ROOT = "/saved";
const PREFIX = `ecs-games:${ROOT}/`;

export class Mirror {
  /** @type {Map<string, string>} For each file, its time and size when storage last agreed with it. */
  stamps = new Map();
  works = true;

  /** @param {any} files Pyodide's file system. */
  constructor(files) {
    this.files = files;
    files.mkdirTree(ROOT);
    this.attempt(() => {
      for (const key of Object.keys(localStorage)) this.pull(key);
    });
    // Another tab has changed something.
    addEventListener("storage", (event) => this.attempt(() => this.pull(event.key ?? "")));
  }

  /** Storage may be forbidden or full, and the game goes on without it. @param {() => void} work */
  attempt(work) {
    try {
      work();
    } catch {
      this.works = false;
    }
  }

  /** @param {string} key */
  pull(key) {
    if (!key.startsWith(PREFIX) || key.includes("/../")) return;
    const [path, content] = [`${ROOT}/${key.slice(PREFIX.length)}`, localStorage.getItem(key)];
    if (content !== null) {
      writeFile(this.files, path, bytesOf(content));
      this.stamps.set(path, this.stamp(path));
    } else if (this.stamps.delete(path)) {
      this.files.unlink(path);
    }
  }

  push() {
    const paths = new Set(this.walk(ROOT));
    for (const path of new Set([...this.stamps.keys(), ...paths])) {
      const key = PREFIX + path.slice(ROOT.length + 1);
      if (!paths.has(path)) {
        this.stamps.delete(path);
        this.attempt(() => localStorage.removeItem(key));
      } else if (this.stamps.get(path) !== this.stamp(path)) {
        this.stamps.set(path, this.stamp(path));
        const text = Array.from(this.files.readFile(path), (byte) => String.fromCharCode(byte)).join("");
        this.attempt(() => localStorage.setItem(key, text));
      }
    }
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
