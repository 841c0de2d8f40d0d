// The text editor. It has no history of its own: each change goes to Python, and so do undo and redo.
import { acceptCompletion, autocompletion, completeAnyWord } from "@codemirror/autocomplete";
import { defaultKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { openSearchPanel, search, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState } from "@codemirror/state";
import { drawSelection, EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { byId, bytesOf, element } from "../../page/dom.js";
import { button, container, paragraph } from "./widgets.js";

const FROM_PYTHON = Annotation.define();
const COLOURS = HighlightStyle.define([
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.keyword, tags.meta], class: "code-keyword" },
  { tag: [tags.number, tags.atom, tags.bool], class: "code-number" },
  { tag: [tags.propertyName, tags.definition(tags.variableName)], class: "code-name" },
]);
const PYTHON = [StreamLanguage.define(python), indentUnit.of("    "), keymap.of([indentWithTab])];
// A game file's keys are mostly in inline tables, where the library's mode sees none.
const TOML = StreamLanguage.define({
  ...toml,
  token: (/** @type {any} */ stream, /** @type {any} */ state) =>
    !state.inString && !state.lhs && stream.match(/^[\w.-]+(?= *=)/) ? "property" : toml.token(stream, state),
});

/** A level's rows are a picture, so they are never wrapped. @param {string} file */
function extensionsFor(file) {
  if (/\.py$/i.test(file)) return [PYTHON, indentOnInput(), bracketMatching(), EditorView.lineWrapping];
  if (/\.toml$/i.test(file)) return [TOML, bracketMatching(), EditorView.lineWrapping];
  return /\.(md|json)$/i.test(file)
    ? EditorView.lineWrapping
    : EditorView.editorAttributes.of({ class: "level" });
}

/** The one replacement that makes `text` of `old`. @param {string} old @param {string} text */
function difference(old, text) {
  const shorter = Math.min(old.length, text.length);
  let [from, end] = [0, 0];
  while (from < shorter && old[from] === text[from]) from++;
  while (from + end < shorter && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from, to: old.length - end, insert: text.slice(from, text.length - end) };
}

/** @param {[name: string, sort: string, about: string]} suggestion */
function optionOf([label, sort, about]) {
  if (sort === "colour") return { label, detail: sort, swatch: about, boost: -1 };
  const words = about.split("`").map((part, at) => (at % 2 ? container("code", "", part) : part));
  const info = about ? () => container("div", "", ...words) : undefined;
  return { label, detail: sort, info, boost: sort === "kind" ? 2 : 0 };
}

/** @param {{swatch?: string}} option */
function swatchOf({ swatch }) {
  if (!swatch) return null;
  const patch = element("span", { className: "swatch" });
  patch.style.background = swatch;
  return patch;
}

export class Editor {
  view = new EditorView({ parent: byId("text") });
  /** The project and file that are showing. */
  place = "";
  /** @type {Map<string, number>} Where the cursor was in each. */
  cursors = new Map();
  isUndoing = false;

  /** @param {import("./bridge.js").Bridge} bridge */
  constructor(bridge) {
    this.bridge = bridge;
    byId("find").onclick = () => openSearchPanel(this.view);
    bridge.watch(["project", "file", "text"], (state) => this.show(state));
    bridge.watch(["project", "file", "problems"], (state) => this.mark(state));
  }

  get line() {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head).number;
  }

  /** @param {"undo" | "redo"} way */
  undoOrRedo(way) {
    this.isUndoing = true;
    this.bridge.ask(way);
    this.isUndoing = false;
    return true;
  }

  /** @param {number} line @param {number} column */
  goTo(line, column) {
    const anchor = this.offsetOf(line, column);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.view.focus();
  }

  /** Python counts characters, and an emoji is two units here. @param {number} number @param {number} column */
  offsetOf(number, column) {
    const { doc } = this.view.state;
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    return line.from + [...line.text].slice(0, Math.max(column - 1, 0)).join("").length;
  }

  /** @param {any} state */
  show({ project, file, text }) {
    const { view } = this;
    byId("text").hidden = text === null;
    byId("media").replaceChildren();
    if (text === null) queueMicrotask(() => this.showMedia(file));
    if (this.place !== `${project}/${file}`) {
      this.cursors.set(this.place, view.state.selection.main.head);
      this.place = `${project}/${file}`;
      const anchor = Math.min(this.cursors.get(this.place) ?? 0, text?.length ?? 0);
      view.setState(
        EditorState.create({ doc: text ?? "", selection: { anchor }, extensions: this.setUp(file) }),
      );
      view.dispatch({ effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    } else if (text !== null) {
      const changes = difference(view.state.doc.toString(), text);
      const cursor = { selection: { anchor: changes.from + changes.insert.length }, scrollIntoView: true };
      view.dispatch({ changes, annotations: FROM_PYTHON.of(true), ...(this.isUndoing ? cursor : {}) });
    }
  }

  /** @param {string} file */
  showMedia(file) {
    const { content } = this.bridge.ask("content");
    if (/\.png$/i.test(file)) {
      const picture = element("img", { src: `data:image/png;base64,${content}`, alt: file });
      byId("media").replaceChildren(picture, paragraph(`Give it to a kind: look = { shape = "${file}" }`));
    } else if (/\.wav$/i.test(file)) {
      const listen = button("Listen", () => this.listen(content));
      byId("media").replaceChildren(listen, paragraph(`Play it in a rule: do = "sound ${file}"`));
    } else {
      byId("media").replaceChildren(paragraph(file ? "This file cannot be edited here." : "Add a file."));
    }
  }

  /** @param {string} content */
  async listen(content) {
    const context = new AudioContext();
    const buffer = await context.decodeAudioData(bytesOf(atob(content)).buffer).catch(() => null);
    if (!buffer) return this.bridge.notify("This is not a whole WAV file. Export it again, in 16-bit PCM.");
    const source = new AudioBufferSourceNode(context, { buffer });
    source.onended = () => context.close();
    source.connect(context.destination);
    source.start();
  }

  /** @param {any} state */
  mark({ file, problems }) {
    const { state } = this.view;
    const here = /** @type {[string, number, number, string, string][]} */ (problems).filter(
      ([name]) => name === file,
    );
    const diagnostics = here.map(([, line, column, severity, message]) => {
      const from = this.offsetOf(line, column);
      const word = /^("[^"]+"|[\w-]+|.?)/u.exec(state.sliceDoc(from, state.doc.lineAt(from).to))?.[0] ?? "";
      return { from, to: from + word.length, severity, message };
    });
    this.view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** @param {any} context */
  complete(context) {
    const word = context.matchBefore(/\w*/);
    if (!(context.explicit || word.text || context.matchBefore(/\w\./)) || /^\d/.test(word.text)) return null;
    const { options } = this.bridge.attempt("complete", context.state.sliceDoc(0, context.pos));
    const known = options.map(optionOf);
    const isCode = /\.py$/i.test(this.place) && word.text && !context.matchBefore(/#.*/);
    const labels = new Set(known.map((/** @type {any} */ each) => each.label));
    const written = isCode ? (completeAnyWord(context)?.options ?? []) : [];
    const others = written.filter((/** @type {any} */ each) => !labels.has(each.label));
    return { from: word.from, options: [...known, ...others], validFor: /^\w*$/ };
  }

  /** @param {string} file */
  setUp(file) {
    const [undo, redo] = [() => this.undoOrRedo("undo"), () => this.undoOrRedo("redo")];
    const isCode = /\.py$/i.test(file);
    return [
      lineNumbers(),
      lintGutter(),
      drawSelection(),
      highlightActiveLine(),
      syntaxHighlighting(COLOURS),
      search({ top: true }),
      autocompletion({
        override: [(/** @type {any} */ context) => this.complete(context)],
        icons: false,
        // In Python, Enter after a word should begin a line, unless a name has been chosen with the arrows.
        selectOnOpen: !isCode,
        addToOptions: [{ render: swatchOf, position: 20 }],
      }),
      keymap.of([
        { key: "Mod-z", run: undo, shift: redo, preventDefault: true },
        { key: "Mod-y", run: redo, preventDefault: true },
        { key: "Tab", run: acceptCompletion },
        ...searchKeymap,
        ...lintKeymap,
        ...defaultKeymap,
      ]),
      extensionsFor(file),
      EditorView.contentAttributes.of({ "aria-label": `The text of ${file}` }),
      EditorView.domEventHandlers({
        // The browser's own Undo, from a menu or a tablet's keyboard.
        beforeinput: (/** @type {InputEvent} */ { inputType }) =>
          (inputType === "historyUndo" && undo()) || (inputType === "historyRedo" && redo()),
      }),
      EditorView.updateListener.of((/** @type {any} */ update) => {
        const isOwn = update.transactions.some((/** @type {any} */ each) => !each.annotation(FROM_PYTHON));
        if (update.docChanged && isOwn) this.bridge.ask("write", update.state.doc.toString());
      }),
    ];
  }
}
