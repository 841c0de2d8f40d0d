// The browser's Back pauses a game and then leaves it, before it leaves the page.

export class BackButton {
  /** How many presses of Back the console has a use for. */
  wanted = 0;

  /** @param {import("./dom.js").Tell} tell */
  constructor(tell) {
    let before = this.depth;
    addEventListener("popstate", () => {
      const wentBack = this.depth < before;
      before = this.depth;
      if (wentBack && this.wanted) tell("back");
      // Entries are left over where the player has left a game by its menu.
      else if (wentBack) history.go(-1 - this.depth);
    });
    this.add = () => {
      history.pushState({ ecsGamesDepth: this.depth + 1 }, "");
      before = this.depth;
    };
  }

  /** How many entries this page has added to the history, up to the current one. */
  get depth() {
    return Number(history.state?.ecsGamesDepth ?? 0);
  }

  /**
   * Browsers skip an entry that was added after a Back and with no touch since, so all are added in advance.
   * @param {number} count
   */
  want(count) {
    // In the studio the history holds its links.
    this.wanted = document.getElementById("studio") ? 0 : count;
    try {
      for (let missing = this.wanted - this.depth; missing > 0; missing--) this.add();
    } catch {
      // A sandboxed frame may have no history of its own. Back then leaves the page.
    }
  }
}
