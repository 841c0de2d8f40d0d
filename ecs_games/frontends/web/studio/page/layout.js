// Which parts are showing, and where the keyboard is.
import { byId } from "../../page/dom.js";

const VIEWS = ["text", "game", "manual"];
// As in `studio.css`.
const NARROW = matchMedia("(max-width: 899px)");
const ROOMY = matchMedia("(min-width: 1600px)");

export class Layout {
  /** @param {() => void} focusText */
  constructor(focusText) {
    this.focusText = focusText;
    for (const view of VIEWS) byId(`view-${view}`).onclick = () => this.show(view);
    byId("toggle-files").onclick = () => this.showFiles(!this.has("files"));
    byId("toggle-manual").onclick = () => (this.has("manual") ? this.showManual(false) : this.show("manual"));
    this.setView("text");
    this.showManual(false);
  }

  /** @param {string} part */
  has(part) {
    return document.body.classList.contains(`with-${part}`);
  }

  /** @param {boolean} isOn */
  showFiles(isOn) {
    byId("toggle-files").ariaExpanded = `${document.body.classList.toggle("with-files", isOn)}`;
  }

  /** It takes the room that the list of files had. @param {boolean} isOn */
  showManual(isOn) {
    byId("toggle-manual").ariaPressed = `${document.body.classList.toggle("with-manual", isOn)}`;
    this.showFiles(NARROW.matches ? innerWidth >= 600 : !isOn || ROOMY.matches);
  }

  /** A narrow screen has room for only one. @param {string} view */
  setView(view) {
    document.body.dataset.view = view;
    for (const each of VIEWS) byId(`view-${each}`).ariaPressed = `${each === view}`;
  }

  /** Bring it into view, with the keyboard in it. @param {string} view */
  show(view) {
    this.setView(view);
    if (view === "manual" && !NARROW.matches) this.showManual(true);
    // On a tablet, to focus the text or the search would raise the keyboard over half the screen.
    if (view === "game") byId("screen").focus();
    else if (!matchMedia("(pointer: coarse)").matches)
      view === "text" ? this.focusText() : byId("search").focus();
  }
}
