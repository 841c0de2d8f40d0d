// Take in files that are chosen or dropped, and links.
import { byId } from "../../page/dom.js";

/** @typedef {import("./bridge.js").Bridge} Bridge */

export const LINK_MARK = "#game=";
const [MOST_FILES, MOST_BYTES] = [500, 60_000_000];

/** Take the link out of the address, or a reload would bring its game back in place of the changed one. */
export function takeLink() {
  if (!location.hash.startsWith(LINK_MARK)) return "";
  const link = location.hash.slice(LINK_MARK.length);
  location.replace("#");
  return link;
}

/** @param {Bridge} bridge */
export function setUpOpening(bridge) {
  const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
  /** @param {Iterable<File>} files @returns {[string, File][]} */
  const named = (files) => Array.from(files, (file) => [file.name, file]);
  byId("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    open(bridge, Promise.resolve(named([...(chooser.files ?? [])])));
    chooser.value = "";
  };
  addEventListener("hashchange", () => {
    const link = takeLink();
    if (link) bridge.ask("open_link", link);
  });
  /** These are heard first, or the editor would paste a dropped file's text. @param {DragEvent} event */
  const drag = (event) => {
    const { dataTransfer: dragged, type } = event;
    if (!dragged?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    byId("drop").hidden = type !== "dragover";
    if (type !== "drop") return;
    const entries = Array.from(dragged.items, (item) => item.webkitGetAsEntry()).filter(
      (each) => each !== null,
    );
    const hasFolder = entries.some((each) => each.isDirectory);
    open(bridge, hasFolder ? filesUnder(entries, []) : Promise.resolve(named([...Array.from(dragged.files)])));
  };
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(name, drag, true);
}

/** @param {any[]} entries @param {[string, File][]} found */
async function filesUnder(entries, found) {
  for (const entry of entries) {
    if (found.length > MOST_FILES || /^(\.|__pycache__$)/.test(entry.name)) continue;
    if (entry.isFile) {
      found.push([entry.fullPath.slice(1), await new Promise((give, fail) => entry.file(give, fail))]);
      continue;
    }
    // A folder is listed some entries at a time.
    const reader = entry.createReader();
    const more = () => new Promise((give, fail) => reader.readEntries(give, fail));
    for (let some = await more(); some.length; some = await more()) await filesUnder(some, found);
  }
  return found;
}

/** @param {File} file @returns {Promise<string>} */
function base64Of(file) {
  return new Promise((give, fail) => {
    const reader = new FileReader();
    reader.onload = () => give(`${reader.result}`.split(",")[1] ?? "");
    reader.onerror = fail;
    reader.readAsDataURL(file);
  });
}

/** @param {Bridge} bridge @param {Promise<[string, File][]>} listing */
async function open(bridge, listing) {
  /** @type {Record<string, string>} */
  const contents = Object.create(null);
  try {
    const files = await listing;
    if (files.length > MOST_FILES || files.reduce((sum, [, file]) => sum + file.size, 0) > MOST_BYTES) {
      return bridge.notify(
        `That is too much to open at once: over ${MOST_FILES} files or ${MOST_BYTES / 1e6} MB.`,
      );
    }
    for (const [name, file] of files) contents[name] = await base64Of(file);
  } catch {
    return bridge.notify("That could not be read. If it is a folder, make a ZIP file of it and open that.");
  }
  if (Object.keys(contents).length) bridge.ask("open", contents);
}
