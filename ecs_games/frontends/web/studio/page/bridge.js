// Send requests to `studio.py`, and keep the state that its replies describe.
import { decodePng, element, fromPython, tryStorage } from "../../page/dom.js";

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
    put: (key, value) => tryStorage(() => open().setItem(key, value)),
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
      const picture = await decodePng(content, LARGEST_PICTURE);
      const blank = element("canvas", { width: 16, height: 16 });
      this.host.add_picture(content, picture ?? blank, picture !== null);
    }
    this.isDecoding = false;
  }
}
