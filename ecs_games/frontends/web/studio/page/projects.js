// The dialogs that start, choose, copy, rename and delete projects.
import { byId, element } from "../../page/dom.js";
import { askForName, button, confirmFirst, container, openDialog } from "./widgets.js";

/** @typedef {import("./bridge.js").Bridge} Bridge */

/** @param {Bridge} bridge */
export function setUpProjects(bridge) {
  byId("projects").onclick = () => showProjects(bridge);
  byId("new").onclick = () => showStarters(bridge);
  bridge.watch(["project"], ({ project }) => {
    byId("project").textContent = project;
    document.title = `${project} - ecs-games studio`;
  });
}

/** @param {Bridge} bridge */
function showStarters(bridge) {
  const { projects, starters } = bridge.ask("projects");
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map();
  for (const [origin, group, title, about, name] of starters) {
    const start = () => {
      dialog.close();
      let free = name;
      for (let number = 2; projects.includes(free); number++) free = `${name}-${number}`;
      askForName(
        "Name the project",
        free,
        "Start",
        (wanted) => bridge.attempt("start", origin, wanted).refusal,
      );
    };
    const card = button("", start, { ariaLabel: title });
    card.append(container("strong", "", title), container("span", "", about));
    if (!groups.has(group)) groups.set(group, container("div", "cards"));
    groups.get(group)?.append(card);
  }
  const body = [...groups].flatMap(([group, cards]) => [element("h3", { textContent: group }), cards]);
  const dialog = openDialog("Start a project", body, [], "wide");
}

/** @param {Bridge} bridge */
function showProjects(bridge) {
  /** @param {string} name */
  const row = (name) => {
    /** @param {string} label @param {string} ariaLabel @param {() => unknown} act */
    const choice = (label, ariaLabel, act) => {
      const choose = () => {
        dialog.close();
        act();
      };
      return button(label, choose, { ariaLabel });
    };
    /** @param {string} verb @param {string} value @param {string} request */
    const naming = (verb, value, request) =>
      choice(verb, `${verb} ${name}`, () =>
        askForName(
          `${verb} the project`,
          value,
          verb,
          (wanted) => bridge.attempt(request, name, wanted).refusal,
        ),
      );
    const words = `${name} and all its files will be gone for good.`;
    const remove = () =>
      confirmFirst("Delete the project?", words, "Delete", () => bridge.ask("delete_project", name));
    const open = choice(name, `Open ${name}`, () => bridge.ask("project", name));
    return container(
      "li",
      "",
      Object.assign(open, { ariaCurrent: `${name === bridge.state.project}` }),
      naming("Rename", name, "rename_project"),
      naming("Copy", `${name}-copy`, "copy_project"),
      choice("Delete", `Delete ${name}`, remove),
    );
  };
  const dialog = openDialog("Projects", [
    container("ul", "projects", ...bridge.ask("projects").projects.map(row)),
  ]);
}
