// The manual, beside the text. Its HTML is the manual's own, from `export/studio/manual.py`.
import { byId, element } from "../../page/dom.js";
import { button, container, paragraph } from "./widgets.js";

const CONTENTS = "docs/README.md";
const MOST_RESULTS = 40;
const EXCERPT = 70;

/** @typedef {{page: string, anchor: string, title: string, text: string}} Section */

export class Manual {
  article = byId("article");
  search = /** @type {HTMLInputElement} */ (byId("search"));
  /** @type {{show: () => void, scroll: number}[]} What has been shown, with the present last. */
  trail = [];
  /** @type {Section[] | undefined} */
  sections;

  /** @param {Record<string, {title: string, html: string}>} pages */
  constructor(pages) {
    this.pages = pages;
    byId("contents").onclick = () => this.open(CONTENTS);
    byId("back").onclick = () => this.back();
    this.search.oninput = () => {
      const words = this.search.value;
      if (this.article.className === "results") this.trail.pop();
      if (words.trim()) this.go(() => this.showResults(words));
      else this.trail.at(-1)?.show();
    };
    this.article.onclick = (event) => {
      const link = event.target instanceof Element && event.target.closest("a[data-page]");
      if (!(link instanceof HTMLElement)) return;
      event.preventDefault();
      this.open(link.dataset.page ?? "", link.dataset.to);
      this.article.focus();
    };
    this.open(CONTENTS);
  }

  /** @param {string} page @param {string} [anchor] */
  open(page, anchor = "") {
    this.go(() => Object.assign(this.article, { className: "", innerHTML: this.pages[page].html }));
    if (anchor) this.article.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`)?.scrollIntoView();
  }

  /** @param {() => void} show */
  go(show) {
    Object.assign(this.trail.at(-1) ?? {}, { scroll: this.article.scrollTop });
    this.trail.push({ show, scroll: 0 });
    this.showLast();
  }

  back() {
    this.trail.pop();
    this.showLast();
  }

  showLast() {
    const { show, scroll } = this.trail[this.trail.length - 1];
    show();
    this.article.scrollTop = scroll;
    Object.assign(byId("back"), { disabled: this.trail.length < 2 });
  }

  /** A section is found if it has all the words, and comes first if its heading has. @param {string} typed */
  showResults(typed) {
    this.sections ??= Object.keys(this.pages).flatMap((page) => this.sectionsOf(page));
    const words = typed.toLowerCase().trim().split(/\s+/);
    /** @param {string} text */
    const has = (text) => words.every((word) => text.toLowerCase().includes(word));
    const found = this.sections.filter(({ title, text }) => has(`${title} ${text}`));
    found.sort((one, other) => Number(has(other.title)) - Number(has(one.title)));
    const rows = found.slice(0, MOST_RESULTS).map(({ page, anchor, title, text }) => {
      const at = Math.max(text.toLowerCase().indexOf(words[0]) - EXCERPT / 2, 0);
      const row = button("", () => this.open(page, anchor), { className: "row" });
      row.append(
        container("strong", "", title),
        container("span", "", `…${text.slice(at, at + 2 * EXCERPT)}…`),
      );
      return row;
    });
    this.article.className = "results";
    this.article.replaceChildren(
      ...(rows.length ? rows : [paragraph("The manual has nothing with all those words.")]),
    );
  }

  /** @param {string} page */
  sectionsOf(page) {
    const { title, html } = this.pages[page];
    /** @type {Section[]} */
    const sections = [];
    for (const part of element("template", { innerHTML: html }).content.children) {
      const [anchor, words] = [part.getAttribute("data-anchor"), part.textContent ?? ""];
      if (anchor !== null)
        sections.push({ page, anchor, title: words === title ? title : `${title}: ${words}`, text: "" });
      else if (sections.length) sections[sections.length - 1].text += `${words} `;
    }
    return sections;
  }
}
