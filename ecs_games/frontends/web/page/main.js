// Load everything, and then run a frame of `host.py` for each frame of the display.
import { BackButton } from "./back.js";
import { Controls } from "./controls.js";
import { byId, bytesOf, decodePng, download, fromPython } from "./dom.js";
import { easel } from "./easel.js";
import { gamepadKeys, gamepads, HeldKeys, listenToKeys, listenToPointers } from "./input.js";
import { loadPython, loadStudio, progress, writeFile } from "./runtime.js";
import { Renderer } from "./screen.js";
import { Speakers } from "./speakers.js";
import { SavedFiles } from "./storage.js";

const SAVE_GAP = 400;
const page = /** @type {any} */ (window);
const canvas = /** @type {HTMLCanvasElement} */ (byId("screen"));
const [renderer, speakers] = [new Renderer(canvas), new Speakers()];
/** @type {unknown[][]} */
const events = [];
/** @type {import("./dom.js").Tell} */
const tell = (...event) => void events.push(event);
const [controls, pads, backButton] = [new Controls(tell), new HeldKeys(tell), new BackButton(tell)];

async function start() {
  const { files: own, ...offer } = JSON.parse(byId("offer").textContent ?? "");
  const original = document.documentElement.cloneNode(offer.studio);
  const { pyodide, engine: files } = await loadPython();
  for (const [path, content] of Object.entries(own)) files.set(path, bytesOf(atob(content)));
  const pictures = [];
  for (const [path, content] of files) {
    writeFile(pyodide.FS, path, content);
    const picture = /\.png(\.tmp)?$/i.test(path) && (await decodePng(content));
    if (picture) pictures.push([path, picture]);
  }
  const saved = new SavedFiles(pyodide.FS, tell);
  const script = {
    ...easel,
    keepPicture: renderer.pictures.set.bind(renderer.pictures),
    keepSound: speakers.keep.bind(speakers),
    /** @param {string} name @param {any} content */
    download: (name, content) => download(name, [fromPython(content)]),
    /** @param {string} path @param {any} content */
    store: (path, content) => saved.store(path, fromPython(content)),
    // A server gives the same page for a folder and for its index.html.
    address: new URL(document.baseURI).pathname.replace(/\/index\.html?$/i, "/"),
  };
  const python = pyodide.pyimport("ecs_games.frontends.web.boot").boot();
  await progress(0.9);
  const [host, decoded] = python.start(script, JSON.stringify(offer), pictures);
  const run = offer.studio
    ? await loadStudio({ pyodide, host, decoded, games: offer.games, original })
    : host.frame;
  /** @param {number} seconds */
  const frame = (seconds) => show(JSON.parse(run(seconds, JSON.stringify(events.splice(0)))));
  listen(() => {
    frame(0);
    saved.push(true);
  });
  setInterval(() => saved.push(), SAVE_GAP);
  // For the browser's own console, and for tests.
  page.ecsGames = { pyodide, host };
  let last = performance.now();
  /** @param {number} now */
  const loop = (now) => {
    pads.hold(gamepadKeys());
    frame(Math.max(now - last, 0) / 1000);
    last = now;
    byId("loading").className = "done";
    requestAnimationFrame((time) => guarded(() => loop(time)));
  };
  loop(last);
  canvas.focus();
}

/** @param {() => void} save A hidden page gets no more frames, and may never be shown again. */
function listen(save) {
  tell("touch", matchMedia("(pointer: coarse)").matches);
  // The first page is made to fit, so the size comes first.
  const measure = () => {
    const { width, height } = byId("stage").getBoundingClientRect();
    if (width && height) tell("size", width, height, devicePixelRatio);
  };
  measure();
  new ResizeObserver(measure).observe(byId("stage"));
  addEventListener("resize", measure);
  listenToKeys(tell);
  listenToPointers(canvas, tell);
  byId("console").oncontextmenu = (event) => event.preventDefault();
  // Safari zooms on a double tap, whatever the page has asked.
  byId("console").ontouchend = (event) => {
    if (!(event.target instanceof HTMLInputElement) && event.cancelable) event.preventDefault();
  };
  for (const name of ["pointerup", "keydown"])
    addEventListener(name, () => speakers.wake() && tell("sound_allowed"));
  addEventListener("blur", () => tell("focus", false));
  addEventListener("focus", () => tell("focus", true));
  document.onfullscreenchange = () => tell("fullscreen", document.fullscreenElement !== null);
  const hide = () => {
    tell("hidden");
    save();
  };
  addEventListener("pagehide", hide);
  document.onvisibilitychange = () => (document.hidden ? hide() : tell("focus", true));
}

/** @param {any} news What `Host.frame` returns. Apart from the frame and its cues, only changes are there. */
function show(news) {
  renderer.show(news.frame);
  for (const message of news.messages) console.warn(message);
  for (const [number, volume] of news.sounds) speakers.play(number, volume);
  if (news.buzz) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(news.buzz);
    for (const pad of gamepads()) {
      pad.vibrationActuator?.playEffect("dual-rumble", { duration: news.buzz, strongMagnitude: 0.7 });
    }
  }
  if (news.music) speakers.keepMusic(news.music[0], news.music[1]);
  if (news.controls) controls.show(news.controls);
  if ("backs" in news) backButton.want(news.backs);
  for (const [name, color] of Object.entries(news.theme ?? {})) {
    document.documentElement.style.setProperty(`--${name}`, color);
  }
  if ("fullscreen" in news && news.fullscreen !== Boolean(document.fullscreenElement)) {
    const asked = news.fullscreen ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
    (asked ?? Promise.reject()).catch(() => tell("fullscreen", false));
  }
}

/** @param {() => unknown} work */
async function guarded(work) {
  try {
    await work();
  } catch (error) {
    console.error(error);
    page.giveUp(`The game has stopped. ${`${error}`.trim().split("\n").at(-1)}`);
  }
}

// The last is a module that uses the exceptions of WebAssembly, as Pyodide does.
page.isNewEnough =
  "DecompressionStream" in window &&
  "roundRect" in Path2D.prototype &&
  page.WebAssembly?.validate(bytesOf("\0asm\x01\0\0\0\x01\x04\x01\x60\0\0\x0d\x03\x01\0\0"));
if (page.isNewEnough) guarded(start);
