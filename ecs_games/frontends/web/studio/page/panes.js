// The panes under the text: problems, output, tests and the trace of rules.
import { byId, element } from "../../page/dom.js";
import { button, container, paragraph } from "./widgets.js";

const PANES = ["problems", "output", "tests", "trace"];
const PLACE = /File "([^"\n]+)", line (\d+)|([\p{L}\p{N}_./-]+\.\w+):(\d+)/gu;
const MOST_LINES = 300;
const MARKS = { passed: "✓", failed: "✗", skipped: "–" };

/** A failure's own sentence may wrap. Any other line may be a picture's row. @param {string} line */
function classOf(line) {
  return /^E +(\S*Error|Failed|assert)\b/.test(line) ? "error prose" : /^E\b/.test(line) ? "error" : "";
}

export class Panes {
  /**
   * @param {import("./bridge.js").Bridge} bridge
   * @param {(file: string, line: number, column: number) => void} goTo
   */
  constructor(bridge, goTo) {
    this.bridge = bridge;
    this.goTo = goTo;
    for (const name of PANES) byId(`show-${name}`).onclick = () => this.open(name);
    bridge.watch(["problems"], ({ problems }) => this.showProblems(problems));
    bridge.watch(["output"], ({ output }) => this.showOutput(output));
    bridge.watch(["trace"], ({ trace }) => this.showTrace(trace));
    bridge.watch(["crash"], ({ crash }) => crash && queueMicrotask(() => this.open("output")));
    bridge.watch(["project"], () => {
      this.fill("tests", [], "Choose Test to run each file whose name begins with test_.");
      this.count("tests", "", "");
      queueMicrotask(() => this.open("problems"));
    });
    // The results are of an earlier text.
    bridge.watch(["version"], () => {
      byId("show-tests").lastElementChild?.setAttribute("class", "dim");
      byId("verdict")?.setAttribute("class", "dim stale");
    });
  }

  /** @param {string} chosen */
  open(chosen) {
    for (const name of PANES) {
      byId(`show-${name}`).ariaPressed = `${name === chosen}`;
      byId(name).hidden = name !== chosen;
    }
    if (chosen === "output") byId(chosen).scrollTop = byId(chosen).scrollHeight;
    byId("panes").classList.toggle("tall", chosen === "tests");
    this.bridge.ask("trace", chosen === "trace");
  }

  /** @param {string} name @param {(Node | string)[]} rows @param {string} otherwise */
  fill(name, rows, otherwise) {
    const pane = byId(name);
    const isAtEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 30;
    pane.replaceChildren(...(rows.length ? rows : [paragraph(otherwise, "empty")]));
    if (isAtEnd && ["output", "trace"].includes(name)) pane.scrollTop = pane.scrollHeight;
  }

  /** @param {string} name @param {string} textContent @param {string} className */
  count(name, textContent, className) {
    Object.assign(byId(`show-${name}`).lastElementChild ?? {}, { textContent, className });
  }

  /** Each place in the project that the text names becomes a button. @param {string} text */
  linked(text) {
    const files = /** @type {string[]} */ (this.bridge.state.files);
    /** @type {(Node | string)[]} */
    const parts = [];
    let done = 0;
    for (const found of text.matchAll(PLACE)) {
      const [name, line] = [found[1] ?? found[3], Number(found[2] ?? found[4])];
      const file = files.includes(name) ? name : files.find((each) => each.endsWith(`/${name}`));
      if (!file) continue;
      const link = button(found[0], () => this.goTo(file, line, 1), { className: "place" });
      // A pane that is still filling would replace the button between its press and its release.
      link.onpointerdown = (event) => {
        event.preventDefault();
        link.click();
      };
      parts.push(text.slice(done, found.index), link);
      done = found.index + found[0].length;
    }
    return [...parts, text.slice(done)];
  }

  /** @param {[string, number, number, string, string][]} problems */
  showProblems(problems) {
    const rows = problems.map(([file, line, column, severity, message]) => {
      const row = button("", () => this.goTo(file, line, column), { className: `row ${severity}` });
      row.append(container("span", "where", `${file}, line ${line}`), " ", message);
      return row;
    });
    this.fill("problems", rows, "No problems.");
    this.count("problems", `${problems.length || ""}`, problems[0]?.[3] ?? "");
  }

  /** @param {string} output */
  showOutput(output) {
    const text = output.split("\n").slice(-MOST_LINES).join("\n");
    const empty = "What your Python prints appears here, and so do its errors.";
    this.fill("output", text ? [container("pre", "", ...this.linked(text))] : [], empty);
    this.count("output", text ? "•" : "", "");
  }

  /** @param {[boolean, string][]} trace */
  showTrace(trace) {
    const rows = trace.map(([fired, words]) => container("pre", fired ? "" : "dim", ...this.linked(words)));
    this.fill(
      "trace",
      rows,
      "Play, and each rule whose trigger comes is listed here, with why it did not fire.",
    );
  }

  async runTests() {
    this.open("tests");
    this.fill("tests", [], "Running the tests…");
    // The page can draw nothing while they run.
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const { tests = [], refusal } = this.bridge.attempt("test");
    const counts = Object.keys(MARKS).map((outcome) => ({
      outcome,
      count: tests.filter((/** @type {any} */ each) => each.outcome === outcome).length,
    }));
    const said = counts.filter(({ count }) => count).map(({ outcome, count }) => `${count} ${outcome}`);
    const tone = counts[1].count ? "error" : "good";
    const summary = element("p", {
      id: "verdict",
      className: tone,
      role: "status",
      textContent: said.join(", "),
    });
    const first = tests.find((/** @type {any} */ each) => each.outcome === "failed");
    const rows = tests.map((/** @type {any} */ test) => this.testRow(test, test === first));
    const none =
      "There are no tests. Add a file called test_game.py, with functions whose names begin with test_.";
    this.fill("tests", rows.length ? [summary, ...rows] : [], refusal ?? none);
    this.count("tests", tests.length ? `${counts[0].count}/${tests.length}` : "", tone);
  }

  /**
   * @param {{name: string, file: string, line: number, outcome: keyof typeof MARKS, text: string}} test
   * @param {boolean} open
   */
  testRow({ name, file, line, outcome, text }, open) {
    const row = element("details", { className: outcome, open });
    const mark = element("span", { textContent: MARKS[outcome], ariaLabel: outcome, role: "img" });
    const lines = (text || `${file}:${line}`).split("\n");
    const words = lines.map((each) => container("div", classOf(each), ...this.linked(`${each}\n`)));
    row.append(container("summary", "", mark, name), container("pre", "", ...words));
    return row;
  }
}
