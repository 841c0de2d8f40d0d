// The Share dialog: a folder, a page or a link.
import { byId, bytesOf, download, element } from "../../page/dom.js";
import { LINK_MARK } from "./opening.js";
import { button, container, openDialog, paragraph } from "./widgets.js";

/** @typedef {import("./bridge.js").Bridge} Bridge */

/** @param {Bridge} bridge @param {Node} original The page as it came. */
export function setUpSharing(bridge, original) {
  const folder = () => download(`${bridge.state.project}.zip`, [bytesOf(atob(bridge.ask("folder").zip))]);
  const page = () => {
    const { title, offer } = bridge.ask("page");
    download(`${bridge.state.project}.html`, ["<!doctype html>\n", pageOf(original, title, offer)]);
  };
  byId("share").onclick = () => showWays(bridge, folder, page);
  byId("rescue").onclick = folder;
}

/** @param {Bridge} bridge @param {() => void} folder @param {() => void} page */
function showWays(bridge, folder, page) {
  const { files, level, warning, link, noLink, notInLink } = bridge.ask("sharing");
  /** @param {HTMLElement} act @param {string} words */
  const way = (act, words) => container("div", "way", act, paragraph(words));
  const copied = element("div", { role: "status" });
  const address = location.href.split("#")[0] + LINK_MARK + link;
  const linkWords = [
    "Opens in this studio, with the game files and levels.",
    notInLink.length ? `It leaves out your ${notInLink.join(", ")}.` : "",
    location.protocol === "file:" ? "It works on other computers once this page is on the web." : "",
  ];
  const plays = level ? `only ${level}, which is open` : "the whole game";
  const sizes = files.map((/** @type {[string, number]} */ [name, size]) =>
    container("li", "", name, container("span", "", `${size.toLocaleString()} bytes`)),
  );
  openDialog(`Share ${bridge.state.project}`, [
    ...(warning ? [paragraph(warning, "banner")] : []),
    way(button("Download the folder", folder), "A ZIP file of all the files, to hand in or to keep."),
    way(button("Download as a page", page), `One file that plays ${plays}. It holds all the files too.`),
    way(
      button("Copy a link", () => copy(address, copied), { disabled: !link }),
      noLink || linkWords.join(" "),
    ),
    copied,
    element("h3", { textContent: "The files" }),
    container("ul", "sizes", ...sizes),
  ]);
}

/** It is shown as well, since a frame may not be allowed the clipboard. @param {string} link @param {Element} place */
async function copy(link, place) {
  const box = element("input", { value: link, readOnly: true, ariaLabel: "The link" });
  const isCopied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  place.replaceChildren(box, paragraph(isCopied ? "The link is copied." : "Copy this link."));
  box.select();
}

/** @param {Node} original @param {string} title @param {object} offer */
function pageOf(original, title, offer) {
  const page = /** @type {HTMLElement} */ (original.cloneNode(true));
  page.querySelector("#studio")?.remove();
  for (const each of page.querySelectorAll("title, #name")) each.textContent = title;
  for (const each of page.querySelectorAll("#offer"))
    each.textContent = JSON.stringify(offer).replaceAll("<", "\\u003c");
  return page.outerHTML;
}
