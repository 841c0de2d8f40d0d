// Send requests to `studio.py`, and keep the state that its replies describe.
import { element, fromPython } from "../../page/dom.js";

// As in `core/limits.py`.
const LARGEST_PICTURE = 2048;

/** Storage may be forbidden or full. @param {() => Storage} open */
function storageFor(open) {
  /** @template T @param {(storage: Storage) => T} work @param {T} otherwise */
  const attempt = (work, otherwise) => {
    try {
      return work(open());
    } catch {
      return otherwise;
    }
  };
  return {
    get: (/** @type {string} */ key) => attempt((storage) => storage.getItem(key) ?? undefined, undefined),
    remove: (/** @type {string} */ key) => attempt((storage) => storage.removeItem(key), undefined),
    names: () => attempt(Object.keys, []),
    /** @param {string} key @param {string} value */
    put(key, value) {
      try {
        open().setItem(key, value);
        return "";
      } catch (error) {
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        return isFull ? "this browser's storage is full" : "this browser forbids storage";
      }
    },
  };
}

export class Bridge {
  /** @type {any} */
  state = {};
  /** @type {[names: string[], show: (state: any) => void][]} */
  watchers = [];
  isDecoding = false;

  /** @param {any} page */
  constructor({ pyodide, host, decoded, games }) {
    const storages = [storageFor(() => sessionStorage), storageFor(() => localStorage)];
    const { StudioHost } = pyodide.pyimport("ecs_games.frontends.web.studio.host");
    this.host = StudioHost(host, decoded, JSON.stringify(games), ...storages);
    this.studio = this.host.studio;
    this.request = this.studio.ask;
    this.watch(["undecoded"], () => this.decodePictures());
  }

  /** @param {string[]} names @param {(state: any) => void} show It is called when any of them changes. */
  watch(names, show) {
    this.watchers.push([names, show]);
  }

  /** The answer has a `refusal` if it could not be done. @param {string} request @param {...unknown} details */
  attempt(request, ...details) {
    const { changes, answer } = JSON.parse(this.request(request, JSON.stringify(details)));
    this.update(changes);
    return answer;
  }

  /** A refusal is shown as a notice. @param {string} request @param {...unknown} details */
  ask(request, ...details) {
    const answer = this.attempt(request, ...details);
    if (answer.refusal) this.notify(answer.refusal);
    return answer;
  }

  /** @param {string} notice */
  notify(notice) {
    this.update({ notice });
  }

  /** @param {object} changes */
  update(changes) {
    Object.assign(this.state, changes);
    for (const [names, show] of this.watchers) if (names.some((name) => name in changes)) show(this.state);
  }

  async decodePictures() {
    if (this.isDecoding) return;
    this.isDecoding = true;
    for (let next = this.studio.next_picture(); next; next = this.studio.next_picture()) {
      const content = fromPython(next);
      const options = /** @type {const} */ ({ colorSpaceConversion: "none" });
      const bitmap = await createImageBitmap(new Blob([content]), options).catch(() => null);
      const good = bitmap && Math.max(bitmap.width, bitmap.height) <= LARGEST_PICTURE ? bitmap : null;
      const picture = element("canvas", { width: good?.width ?? 16, height: good?.height ?? 16 });
      if (good) picture.getContext("2d", { willReadFrequently: true })?.drawImage(good, 0, 0);
      this.host.add_picture(content, picture, Boolean(good));
    }
    this.isDecoding = false;
  }
}
