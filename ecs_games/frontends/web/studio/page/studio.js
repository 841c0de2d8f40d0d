// Put the studio's parts together. `studio.py` decides what is in them.
import { byId } from "../../page/dom.js";
import { Bridge } from "./bridge.js";
import { Editor } from "./editor.js";
import { setUpFiles } from "./files.js";
import { Layout } from "./layout.js";
import { Manual } from "./manual.js";
import { setUpOpening, takeLink } from "./opening.js";
import { Panes } from "./panes.js";
import { setUpProjects } from "./projects.js";
import { setUpSharing } from "./sharing.js";

const [POLL_GAP, RETRY_GAP, TAB_GAP, NOTICE_TIME] = [150, 2000, 30, 9000];
const SHARED_KEYS = /^ecs-games:(\/saved\/studio|studio\/history)\//;

/** Returns the function that runs a frame. @param {any} page */
export function start(page) {
  const bridge = new Bridge(page);
  const editor = new Editor(bridge);
  const layout = new Layout(() => editor.view.focus());
  const manual = new Manual(JSON.parse(page.pyodide.FS.readFile("/studio/manual.json", { encoding: "utf8" })));
  const panes = new Panes(bridge, (file, line, column) => {
    if (bridge.ask("file", file) && bridge.state.file !== file) return;
    layout.setView("text");
    editor.goTo(line, column);
  });
  const test = () => {
    layout.setView("text");
    panes.runTests();
  };
  setUpFiles(bridge, editor);
  setUpProjects(bridge);
  setUpOpening(bridge);
  setUpSharing(bridge, page.original);
  setUpRunning(bridge, editor, layout);
  setUpBanners(bridge);
  listenToShortcuts(bridge, layout, test);
  byId("test").onclick = test;
  bridge.watch(["project"], ({ guide }) => {
    if (guide) manual.open(guide);
    layout.showManual(Boolean(guide));
    layout.setView(guide ? "manual" : "text");
  });
  bridge.ask("begin", takeLink());
  startPolling(bridge);
  return bridge.host.frame;
}

/** @param {Bridge} bridge @param {Editor} editor @param {Layout} layout */
function setUpRunning(bridge, editor, layout) {
  for (const name of ["play", "paint", "watch"]) {
    byId(name).onclick = () => {
      name === "paint" ? bridge.ask(name, editor.line) : bridge.ask(name);
      layout.show("game");
    };
  }
  bridge.watch(["isLevel", "isAgent", "mode"], ({ isLevel, isAgent, mode }) => {
    Object.assign(byId("paint"), { hidden: !isLevel, ariaPressed: `${mode === "paint"}` });
    Object.assign(byId("watch"), { hidden: !isAgent, ariaPressed: `${mode === "agent"}` });
    document.body.classList.toggle("painting", mode === "paint");
  });
}

/** @param {Bridge} bridge */
function setUpBanners(bridge) {
  /** @param {string} id @param {string} words */
  const show = (id, words) => {
    byId(id).hidden = !words;
    byId(id).firstElementChild?.replaceChildren(words);
  };
  let timer = 0;
  bridge.watch(["notice"], ({ notice }) => {
    show("notice", notice);
    clearTimeout(timer);
    timer = setTimeout(() => show("notice", ""), NOTICE_TIME);
  });
  bridge.watch(["held"], ({ held }) => show("held", held));
  bridge.watch(["unsaved"], ({ unsaved }) => {
    const remedy = "Download it before you leave. To make room, delete a project or a large file.";
    show("unsaved", unsaved && `Your latest work is not kept, as ${unsaved}. ${remedy}`);
    byId("kept").textContent = unsaved ? "" : "Kept in this browser";
  });
  byId("dismiss").onclick = () => show("notice", "");
  byId("allow").onclick = () => bridge.ask("allow");
  addEventListener("beforeunload", (event) => {
    bridge.ask("retry");
    if (bridge.state.unsaved) event.preventDefault();
  });
}

/** These are heard before the game and the editor. @param {Bridge} bridge @param {Layout} layout @param {() => void} test */
function listenToShortcuts(bridge, layout, test) {
  /** @param {KeyboardEvent} event */
  const listen = (event) => {
    const isInGame = !byId("studio").contains(document.activeElement);
    const isCommand = (event.ctrlKey || event.metaKey) && !document.querySelector("dialog");
    if (isCommand && event.key === "Enter") event.shiftKey ? test() : layout.show(isInGame ? "text" : "game");
    else if (isCommand && event.key === "s")
      bridge.notify("Each change is kept as you make it. Share makes a file.");
    // The game would take Tab too, and the keyboard could never leave it. Only Paint has a use for it.
    else if (event.key === "Tab" && isInGame && bridge.state.mode !== "paint") return event.stopPropagation();
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("keydown", listen, true);
}

/** @param {Bridge} bridge */
function startPolling(bridge) {
  setInterval(() => bridge.ask("poll"), POLL_GAP);
  setInterval(() => bridge.ask("retry"), RETRY_GAP);
  let timer = 0;
  addEventListener("storage", ({ key }) => {
    if (key !== null && !SHARED_KEYS.test(key)) return;
    // Another tab changes several keys at a time.
    clearTimeout(timer);
    timer = setTimeout(() => bridge.ask("refresh"), TAB_GAP);
  });
  const tell = () => bridge.ask("visible", !document.hidden);
  document.addEventListener("visibilitychange", tell);
  addEventListener("pagehide", () => bridge.ask("visible", false));
  addEventListener("pageshow", () => tell() && bridge.ask("refresh"));
  tell();
}
