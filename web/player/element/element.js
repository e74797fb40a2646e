// The <doom-fire> element: a clock and a canvas round the engine.

import { ATTRIBUTES, adoptEarlyProperties, droppable, isOn, setFlag, setText, whole } from "./attributes.js";
import { draw, startEngine } from "./engine.js";
import { styleOf } from "./style.js";
import { viewObserver } from "./view.js";

/** @import { Engine, Fire } from "./engine.js" */

const TAG = "doom-fire";
/** After a stall, at most this many milliseconds are caught up. */
const LONGEST_LAG = 200;
/** The milliseconds that a loaded page has to bring a fire, before its name is taken for a mistake. */
const PATIENCE = 1000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

class DoomFire extends HTMLElement {
  static observedAttributes = ATTRIBUTES;
  /** @type {Map<string, Fire>} */
  static fires = new Map();
  /** @type {Set<DoomFire>} */
  static connected = new Set();

  #canvas = document.createElement("canvas");
  #sheet = new CSSStyleSheet();
  #viewObserver = viewObserver((isInView, isMostlyInView) => {
    this.#isInView = isInView;
    this.#isMostlyInView = isMostlyInView;
    this.#schedule();
  });
  #resizeObserver = new ResizeObserver(() => this.#width === this.#wantedWidth() || this.#reopen());
  #onReducedMotion = () => this.#open();
  /** @type {Fire | undefined} */
  #fire;
  /** @type {Engine | undefined} */
  #engine;
  /** The width that the engine was last asked for. */
  #width = 0;
  #animationRequest = 0;
  #nameTimer = 0;
  /** When the next frame is due, or 0 while it rests. */
  #due = 0;
  #isInView = false;
  #isMostlyInView = false;
  #hasStarted = false;
  #hasEnded = false;
  #wasToldToPlay = false;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [this.#sheet];
    root.append(document.createElement("slot"));
    adoptEarlyProperties(this);
  }

  get name() { return this.getAttribute("name") ?? this.#fire?.name; }
  set name(value) { setText(this, "name", value); }

  get frame() { return this.getAttribute("frame") ?? undefined; }
  set frame(value) { setText(this, "frame", value); }

  get seed() { return this.getAttribute("seed") ?? this.#fire?.seed; }
  set seed(value) { setText(this, "seed", value); }

  get paused() { return isOn(this.getAttribute("paused")) || (reducedMotion.matches && !this.#wasToldToPlay); }
  set paused(value) { setFlag(this, "paused", value); }

  get endless() { return isOn(this.getAttribute("endless")); }
  set endless(value) { setFlag(this, "endless", value); }

  get fill() { return isOn(this.getAttribute("fill")); }
  set fill(value) { setFlag(this, "fill", value); }

  get lit() { return droppable(this.getAttribute("lit") !== "false"); }
  set lit(value) { setText(this, "lit", value == null ? value : isOn(value)); }

  get ended() { return this.#hasEnded; }

  play() {
    this.#wasToldToPlay = true;
    this.paused = false;
    if (this.#hasEnded) this.#open(0n);
    else this.#followPaused();
  }

  pause() {
    this.paused = true;
  }

  connectedCallback() {
    DoomFire.connected.add(this);
    this.#viewObserver.observe(this);
    this.#resizeObserver.observe(this);
    reducedMotion.addEventListener("change", this.#onReducedMotion);
    this.load();
  }

  disconnectedCallback() {
    DoomFire.connected.delete(this);
    this.#viewObserver.disconnect();
    this.#resizeObserver.disconnect();
    reducedMotion.removeEventListener("change", this.#onReducedMotion);
    this.load();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "name") this.load();
    else if (name === "paused") this.#followPaused();
    else if (name === "frame") this.#open();
    // Flames that are moving die down or catch by themselves.
    else if (name !== "lit" || !this.#hasStarted) this.#reopen();
  }

  /** Starts the fire of its name, and lets go of any other. Each script calls this once it has run. */
  async load() {
    const { fires, connected } = DoomFire;
    const fire = connected.has(this) ? fires.get(this.getAttribute("name") || [...fires.keys()][0]) : undefined;
    clearTimeout(this.#nameTimer);
    if (!fire && connected.has(this)) this.#warnOfNameLater();
    if (fire === this.#fire) return;
    this.#fire = fire;
    this.#engine = undefined;
    this.#canvas.width = 0;
    this.#canvas.remove();
    this.#schedule();
    this.#restyle();
    if (!fire) return;
    try {
      const engine = await startEngine(fire);
      if (fire !== this.#fire) return;
      this.#engine = engine;
      this.#open();
      this.shadowRoot?.append(this.#canvas);
    } catch (error) {
      this.#engine = undefined;
      console.warn(`<${TAG}> shows its children instead:`, error);
    }
  }

  #warnOfNameLater() {
    this.#nameTimer = setTimeout(() => {
      if (document.readyState !== "complete") return this.#warnOfNameLater();
      console.warn(`<${TAG}> has no script named "${this.name}", only "${[...DoomFire.fires.keys()].join('", "')}"`);
    }, PATIENCE);
  }

  /** Until a fire with an end has started, it shows its still while paused and its first frame otherwise. */
  #followPaused() {
    if (this.#fire?.hasEnd && !this.#hasStarted) this.#open();
    else this.#schedule();
  }

  /** The width in the fire's pixels that has the element's proportions, or 0 for the fire's own. */
  #wantedWidth() {
    const { clientWidth, clientHeight } = this;
    return this.fill && this.#fire && clientHeight ? Math.round((clientWidth * this.#fire.height) / clientHeight) : 0;
  }

  /** Applies a new size or attribute, and goes on from the same frame. */
  #reopen() {
    this.#restyle();
    this.#open(this.#engine?.wasm.frame(this.#engine.pointer), true);
  }

  /** @param {bigint} [frame] */
  #open(frame, resumes = false) {
    const [fire, engine] = [this.#fire, this.#engine];
    if (!fire || !engine) return;
    const { wasm, pointer } = engine;
    frame ??= whole(this.getAttribute("frame")) ?? BigInt(this.paused ? fire.still : 0);
    const seed = whole(this.getAttribute("seed")) ?? BigInt(fire.seed);
    this.#width = this.#wantedWidth();
    wasm.open(pointer, frame, seed, this.#width, +this.endless, +!this.lit, +resumes);
    this.#hasStarted &&= resumes;
    this.#hasEnded &&= resumes && !this.endless;
    this.#canvas.width = wasm.columns(pointer);
    this.#canvas.height = wasm.rows(pointer);
    this.#restyle();
    draw(engine, this.#canvas);
    this.#schedule();
  }

  #restyle() {
    this.#sheet.replaceSync(this.#fire ? styleOf(this.#fire, this.fill, this.#engine) : "");
  }

  /** Browsers give a hidden tab no animation frames, so it rests there too. */
  #schedule() {
    cancelAnimationFrame(this.#animationRequest);
    const [fire, engine] = [this.#fire, this.#engine];
    // Someone who scrolls slowly would otherwise miss a title screen.
    const waits = fire?.hasEnd && !(this.#isMostlyInView || this.#hasStarted || this.#wasToldToPlay);
    if (!fire || !engine || this.paused || this.#hasEnded || !this.#isInView || waits) {
      this.#due = 0;
      return;
    }
    this.#animationRequest = requestAnimationFrame((now) => {
      const frameTime = 1000 / fire.fps;
      if (!this.#due || now > this.#due + LONGEST_LAG) this.#due = now + (this.#due ? 0 : frameTime);
      const isDue = now >= this.#due;
      for (; now >= this.#due; this.#due += frameTime) {
        this.#hasStarted = true;
        this.#hasEnded = !engine.wasm.advance(engine.pointer, +this.lit);
      }
      if (isDue) draw(engine, this.#canvas);
      this.#schedule();
    });
  }
}

// The first script on a page defines the element, and each one adds its own fire.
if (!customElements.get(TAG)) customElements.define(TAG, DoomFire);
const { fires, connected } = /** @type {typeof DoomFire} */ (customElements.get(TAG));
fires.set(fire.name, fire);
connected.forEach((element) => element.load());
