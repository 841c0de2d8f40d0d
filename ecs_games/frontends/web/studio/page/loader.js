// Put the studio's files in place, and start its modules. They and CodeMirror's import one another by name.

const SCRIPTS = "/scripts/";
const IMPORT = /^((?:import|export) [^;"']* from )["']([^"']+)["']/gm;

/** @param {Map<string, Uint8Array<ArrayBuffer>>} files @param {any} page What `main.js` has made. */
export async function openStudio(files, page) {
  /** @type {Map<string, string>} */
  const addresses = new Map();
  /** @param {string} path @returns {string} An import map would do, but Firefox takes none so late. */
  const addressOf = (path) => {
    if (!addresses.has(path)) {
      const source = new TextDecoder().decode(files.get(path)).replace(IMPORT, (_, start, name) => {
        const other = name.startsWith(".") ? new URL(name, `file://${path}`).pathname : SCRIPTS + name;
        return `${start}"${addressOf(other)}"`;
      });
      addresses.set(path, URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    }
    return addresses.get(path) ?? "";
  };
  const { FS } = page.pyodide;
  for (const [path, content] of files) {
    if (path.startsWith(SCRIPTS)) continue;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, content);
  }
  page.pyodide.pyimport("importlib").invalidate_caches();
  const { start } = await import(addressOf(`${SCRIPTS}studio/page/studio.js`));
  return start(page);
}
