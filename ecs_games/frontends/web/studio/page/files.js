// The list of files, and the buttons that act on the open one.
import { byId, element } from "../../page/dom.js";
import { askForName, button, confirmFirst, container, openDialog, paragraph } from "./widgets.js";

/** @typedef {import("./bridge.js").Bridge} Bridge */

/** @param {Bridge} bridge @param {import("./editor.js").Editor} editor */
export function setUpFiles(bridge, editor) {
  const { state } = bridge;
  /** @param {string} title @param {string} value @param {string} verb @param {string[]} request */
  const withName = (title, value, verb, [request, ...details]) =>
    askForName(title, value, verb, (name) => bridge.attempt(request, ...details, name).refusal);
  byId("add-level").onclick = () => withName("New level", bridge.ask("level_name").name, "Add", ["add_level"]);
  byId("add-file").onclick = () => withName("New file", "systems.py", "Add", ["add_file"]);
  byId("rename").onclick = () => withName("Rename the file", state.file, "Rename", ["rename_file", state.file]);
  byId("delete").onclick = () => {
    const { file } = state;
    confirmFirst("Delete the file?", `${file} will be gone for good.`, "Delete", () =>
      bridge.ask("delete_file", file),
    );
  };
  byId("undo").onclick = () => editor.undoOrRedo("undo");
  byId("redo").onclick = () => editor.undoOrRedo("redo");
  byId("history").onclick = () => showHistory(bridge);
  bridge.watch(["files", "file", "problems"], () => listFiles(bridge));
  bridge.watch(["canUndo", "canRedo", "file"], ({ canUndo, canRedo, file }) => {
    const enabled = { undo: canUndo, redo: canRedo, history: canUndo, rename: file, delete: file };
    for (const [id, is] of Object.entries(enabled)) Object.assign(byId(id), { disabled: !is });
  });
}

/** @param {Bridge} bridge */
function listFiles(bridge) {
  const { files, file, problems } = bridge.state;
  const [list, rows] = [byId("file-list"), /** @type {HTMLElement[]} */ ([])];
  const hadFocus = list.contains(document.activeElement);
  let folder = "";
  for (const name of /** @type {string[]} */ (files)) {
    const cut = name.lastIndexOf("/") + 1;
    if (name.slice(0, cut) !== folder) rows.push(paragraph(name.slice(0, cut)));
    folder = name.slice(0, cut);
    const [, , , severity = ""] = problems.find((/** @type {string[]} */ each) => each[0] === name) ?? [];
    const facts = { ariaLabel: name, title: name, ariaCurrent: `${name === file}`, className: severity };
    rows.push(button(name.slice(cut), () => bridge.ask("file", name), facts));
  }
  list.replaceChildren(...rows);
  byId("file-name").textContent = file;
  if (hadFocus) rows.find((row) => row.ariaCurrent === "true")?.focus();
}

/** @param {Bridge} bridge */
function showHistory(bridge) {
  const steps = /** @type {[number, string][]} */ (bridge.ask("history").steps);
  const format = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
  const list = element("select", { size: 12, ariaLabel: "Earlier versions" });
  for (const [time, cause] of steps)
    list.add(new Option(`${format.format(time * 1000)}, before ${cause.toLowerCase()}`));
  const text = element("pre", { tabIndex: 0 });
  const show = () => text.replaceChildren(bridge.ask("earlier", list.selectedIndex).text);
  Object.assign(list, { selectedIndex: 0, onchange: show });
  show();
  const restore = () => {
    dialog.close();
    bridge.ask("restore", text.textContent);
  };
  const dialog = openDialog(
    `Earlier versions of ${bridge.state.file}`,
    [container("div", "versions", list, text)],
    [button("Bring this back", restore, { className: "primary" })],
    "wide",
  );
}
