// The studio's lists and text. `studio.py` decides what is in them.
import { byId, bytesOf, download, element } from "./dom.js";

const TYPING_PAUSE = 350;
const LINK_MARK = "#game=";
const LINE_HEIGHT = 20;

/** It leaves the address, or a reload would bring the link's game back in place of the changed one. */
function takeLink() {
  if (!location.hash.startsWith(LINK_MARK)) return "";
  const link = location.hash.slice(LINK_MARK.length);
  location.replace("#");
  return link;
}

/** @param {string} label @param {string} request @param {string[]} names */
function optionGroup(label, request, names) {
  const group = element("optgroup", { label });
  group.append(...names.map((name) => element("option", { value: `${request} ${name}`, textContent: name })));
  return group;
}

export class Studio {
  text = /** @type {HTMLTextAreaElement} */ (byId("text"));
  /** @type {any} */
  state = {};
  /** @type {number | undefined} */
  pending;

  /** @param {any} python @param {Node} original The page as it came. @param {{works: boolean, push(): void}} mirror */
  constructor(python, original, mirror) {
    this.python = python;
    this.original = original;
    this.mirror = mirror;
    this.text.oninput = () => {
      this.number();
      clearTimeout(this.pending);
      this.pending = setTimeout(() => this.flush(), TYPING_PAUSE);
    };
    this.text.onscroll = () => byId("numbers").scrollTo(0, this.text.scrollTop);
    this.onChoice("project", (value) => this.choose(value));
    this.onChoice("file", (value) => this.ask("file", value));
    this.onChoice("share", (value) => this.share(value));
    byId("add").onclick = () => this.ask("add");
    byId("paint").onclick = () => {
      this.ask("paint");
      this.edit(false);
    };
    byId("swap").onclick = () => this.edit(!document.body.classList.contains("editing"));
    addEventListener("hashchange", () => {
      const link = takeLink();
      if (link) this.ask("follow", link);
    });
    addEventListener("pagehide", () => {
      this.ask("refresh");
      mirror.push();
    });
    this.ask("begin", takeLink());
  }

  /** @param {string} id @param {(value: string) => void} act */
  onChoice(id, act) {
    const list = /** @type {HTMLSelectElement} */ (byId(id));
    list.onchange = () => act(list.value);
  }

  /** A narrow screen shows either the text or the game. @param {boolean} isEditing */
  edit(isEditing) {
    document.body.classList.toggle("editing", isEditing);
    byId("swap").textContent = isEditing ? "Play" : "Edit";
    if (!isEditing) byId("screen").focus();
  }

  flush() {
    if (this.pending === undefined) return;
    clearTimeout(this.pending);
    this.pending = undefined;
    this.ask("write", this.text.value);
  }

  refresh() {
    if (this.pending === undefined) this.ask("refresh");
  }

  /** @param {string} request @param {...string} details */
  ask(request, ...details) {
    this.flush();
    const [before, state] = [this.state, JSON.parse(this.python.ask(request, ...details))];
    const differs = (/** @type {string[]} */ ...names) =>
      names.some((name) => `${before[name]}` !== `${state[name]}`);
    this.state = state;
    if (request !== "refresh") {
      const unsaved = "This browser will not keep your work. Download it, or copy a link, before you leave.";
      byId("notice").textContent = state.notice ?? (this.mirror.works ? "" : unsaved);
    }
    if (state.text !== null) {
      this.text.value = state.text;
      if (differs("project", "file")) this.text.scrollTo(0, 0);
      this.number();
    }
    if (differs("projects", "project", "files", "file")) this.list();
    if (differs("problems")) byId("problems").replaceChildren(...state.problems.map(this.problem, this));
    Object.assign(byId("paint"), {
      disabled: !state.isLevel,
      textContent: state.isPainting ? "Play" : "Paint",
    });
    return state;
  }

  list() {
    const { projects, project, starts, files, file } = this.state;
    const remove = element("option", { value: "delete", textContent: `Delete ${project}` });
    byId("project").replaceChildren(
      optionGroup("Your games", "project", projects),
      optionGroup("Start from", "start", starts),
      remove,
    );
    byId("file").replaceChildren(
      ...files.map((/** @type {string} */ name) => element("option", { value: name, textContent: name })),
    );
    Object.assign(byId("project"), { value: `project ${project}` });
    Object.assign(byId("file"), { value: file });
  }

  number() {
    byId("numbers").textContent = this.text.value
      .split("\n")
      .map((_, at) => at + 1)
      .join("\n");
  }

  /** @param {string} value A request, and the name that it is about. */
  choose(value) {
    const [request, ...name] = value.split(" ");
    if (request !== "delete") this.ask(request, name.join(" "));
    else if (confirm(`Delete ${this.state.project} for good?`)) this.ask(request);
    this.list();
  }

  /** @param {[string, number, number, string, string]} problem */
  problem([file, line, column, severity, message]) {
    const button = element("button", { className: severity, textContent: `${file}, line ${line}: ${message}` });
    button.onclick = () => {
      if (file !== this.state.file && this.state.files.includes(file)) this.ask("file", file);
      const lines = this.text.value.split("\n");
      const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
      const at = start + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length;
      this.text.focus();
      this.text.setSelectionRange(at, at + 1);
      this.text.scrollTop = line * LINE_HEIGHT - this.text.clientHeight / 2;
    };
    return button;
  }

  /** @param {string} how */
  share(how) {
    Object.assign(byId("share"), { value: "" });
    const { project, zip, offer, title, link } = this.ask(how);
    if (zip) download(`${project}.zip`, [bytesOf(atob(zip))]);
    if (offer) download(`${project}.html`, ["<!doctype html>\n", this.pageOf(title, offer)]);
    if (link) this.offerLink(location.href.split("#")[0] + LINK_MARK + link);
  }

  /** @param {string} title @param {object} offer */
  pageOf(title, offer) {
    const copy = /** @type {HTMLElement} */ (this.original.cloneNode(true));
    copy.querySelector("#studio")?.remove();
    for (const each of copy.querySelectorAll("title, #name")) each.textContent = title;
    for (const each of copy.querySelectorAll("#offer"))
      each.textContent = JSON.stringify(offer).replaceAll("<", "\\u003c");
    return copy.outerHTML;
  }

  /** It is shown as well, since a frame may not be allowed the clipboard. @param {string} link */
  async offerLink(link) {
    const box = element("input", { value: link, readOnly: true, ariaLabel: "The link" });
    const isCopied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const reach =
      location.protocol === "file:" ? " It works on other computers once this page is on the web." : "";
    byId("notice").replaceChildren((isCopied ? "The link is copied." : "Copy this link.") + reach, box);
    box.select();
  }
}
