// Shows a session: the canvas, the tooltip, the table, and the controls that change only what is seen.
import { paint, RAMP, scaleFor } from "./colours.js";
import { element, fillList, make } from "./dom.js";
import { draw } from "./drawing.js";
import { followGestures } from "./gestures.js";
import { around, formatLocus, formatShort, formatWhole, LOOP_FIGURES } from "./locus.js";

/** @import { Scale } from "./colours.js" */
/** @import { Layout } from "./drawing.js" */
/** @import { Loop, Region, Tile } from "./giloop/client.js" */
/** @import { Session } from "./session.js" */

const LEAST_BINS = 30;
const MOST_BINS = 2500;
const LISTED_LOOPS = 50;
/** Text is laid out again only when the view has rested this long, in ms. */
const REST = 120;

const canvas = element("canvas", HTMLCanvasElement);
const threshold = element("threshold", HTMLInputElement);
const depth = element("depth", HTMLInputElement);
const showsLoops = element("show-loops", HTMLInputElement);
const showsDomains = element("show-domains", HTMLInputElement);

export class Viewer {
  /** @type {Session | undefined} */
  session;
  /** @type {Region} */
  view = { chrom: "", start: 0, end: 1 };
  onRest = () => {};
  /** @type {Loop[]} */
  #loops = [];
  /** @type {Loop | undefined} */
  #chosen;
  /** @type {Layout | undefined} */
  #layout;
  /** One for each chromosome and bin size, so that colours hold still while panning. @type {Map<string, Scale>} */
  #scales = new Map();
  /** @type {WeakMap<Tile, OffscreenCanvas>} */
  #images = new WeakMap();
  #frame = 0;
  #restTimer = 0;

  constructor() {
    followGestures(canvas, {
      pan: (distance) => this.pan(distance),
      zoom: (factor, place) => this.zoom(factor, place),
      point: (x, y) => this.#choose(this.#layout?.loopAt(showsLoops.checked ? this.#loops : [], x, y)),
    });
    const overview = element("overview");
    overview.onpointerdown = overview.onpointermove = (event) => {
      if (!event.buttons || !this.session) return;
      overview.setPointerCapture(event.pointerId);
      const share = (event.clientX - overview.getBoundingClientRect().left) / overview.clientWidth;
      this.moveTo(around(this.view.chrom, share * this.session.lengthOf(this.view.chrom), this.span));
    };
    depth.addEventListener("input", () => {
      this.#images = new WeakMap();
    });
    for (const input of [threshold, depth, showsLoops, showsDomains]) input.addEventListener("input", this.refresh);
    new ResizeObserver(this.refresh).observe(canvas);
    element("ramp", HTMLCanvasElement)
      .getContext("2d")
      ?.putImageData(new ImageData(RAMP, RAMP.length / 4), 0, 0);
    element("list-head").append(...LOOP_FIGURES.map(([name]) => make("th", name)));
  }

  get span() {
    return this.view.end - this.view.start;
  }

  /** @param {Session} session @param {Region} view */
  show(session, view) {
    this.session = session;
    this.#scales.clear();
    this.moveTo(view);
  }

  /** @param {number} span */
  #allowed(span) {
    const bin = this.session?.bin ?? 1;
    return Math.min(Math.max(span, LEAST_BINS * bin), MOST_BINS * bin);
  }

  /** Goes as near to a region as the chromosome's ends and the limits of zooming allow. @param {Region} region */
  moveTo({ chrom, start, end }) {
    if (!this.session) return;
    const length = this.session.lengthOf(chrom);
    const span = Math.round(Math.min(this.#allowed(end - start), length));
    const first = Math.round(Math.min(Math.max((start + end - span) / 2, 0), length - span));
    this.view = { chrom, start: first, end: first + span };
    this.#chosen = undefined;
    element("chrom", HTMLSelectElement).value = chrom;
    element("locus", HTMLInputElement).value = formatLocus(this.view);
    Object.assign(element("thumb").style, { left: `${(100 * first) / length}%`, width: `${(100 * span) / length}%` });
    this.session.show(this.view);
    this.refresh();
  }

  /** @param {number} distance A share of the view. */
  pan(distance) {
    this.moveTo(around(this.view.chrom, this.view.start + (0.5 + distance) * this.span, this.span));
  }

  /** @param {number} factor @param {number} place The share of the view that holds still. */
  zoom(factor, place) {
    const span = this.#allowed(this.span * factor);
    const start = this.view.start + place * (this.span - span);
    this.moveTo({ chrom: this.view.chrom, start, end: start + span });
  }

  /** @param {Loop | undefined} loop */
  #choose(loop) {
    if (loop === this.#chosen) return;
    this.#chosen = loop;
    this.#requestFrame();
  }

  #requestFrame() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      if (this.session) this.#draw(this.session);
    });
  }

  refresh = () => {
    this.#requestFrame();
    canvas.ariaBusy = "true";
    clearTimeout(this.#restTimer);
    this.#restTimer = setTimeout(() => {
      if (this.session) this.#loops = this.#passingLoops(this.session);
      this.#listLoops();
      this.onRest();
      canvas.ariaBusy = String(Boolean(this.session?.activity));
    }, REST);
  };

  /** @param {Session} session */
  #passingLoops(session) {
    const least = Math.fround(threshold.valueAsNumber); // As the library compares them.
    return session.piecesIn(this.view).flatMap((piece) => piece.loops?.filter((loop) => loop.score >= least) ?? []);
  }

  /** Those with both anchors in view, as in a download. */
  #loopsInside() {
    return this.#loops.filter((loop) => loop.end1 > this.view.start && loop.start2 < this.view.end);
  }

  /** @param {Tile} tile @returns {Scale} */
  #scaleOf(tile) {
    const key = `${tile.resolution} ${this.view.chrom}`;
    const scale = this.#scales.get(key) ?? scaleFor(tile);
    if (!scale) return { low: 1, high: 100 };
    this.#scales.set(key, scale);
    const factor = 2 ** -depth.valueAsNumber;
    return { low: scale.low * factor, high: scale.high * factor };
  }

  /** @param {Tile} tile @param {number} reach */
  #imageOf(tile, reach) {
    const image = this.#images.get(tile) ?? paint(tile, this.#scaleOf(tile), Math.ceil(reach / tile.resolution));
    this.#images.set(tile, image);
    return image;
  }

  /** @param {Session} session */
  #draw(session) {
    const { view } = this;
    const { reach } = session;
    const pieces = session.piecesIn(view);
    const prepared = session.prepared.get(view.chrom);
    const domains = prepared?.domains.filter(({ start, end }) => end > view.start && start < view.end) ?? [];
    this.#loops = this.#passingLoops(session);
    this.#layout = draw(canvas, {
      view,
      reach,
      images: pieces.map(({ tile }) => ({ tile, image: this.#imageOf(tile, reach) })),
      loops: showsLoops.checked ? this.#loops : [],
      domains: showsDomains.checked ? domains : [],
      motifs: prepared?.motifs ?? [],
      chosen: this.#chosen,
    });
    this.#placeTooltip(this.#layout);

    const counts = `${formatWhole(this.#loopsInside().length)} loops · ${formatWhole(domains.length)} domains`;
    const summary = prepared ? counts : "Raw contacts, with no calls";
    element("status").textContent = session.activity ? `${session.activity}…` : summary;
    element("status").className = session.activity ? "busy" : "";
    element("threshold-value").textContent = threshold.valueAsNumber.toFixed(2);
    const shown = pieces.at(-1);
    element("scale-name").textContent = shown?.loops ? "Balanced contacts" : "Raw contacts";
    element("scale-low").textContent = "0";
    element("scale-high").textContent = shown ? formatShort(this.#scaleOf(shown.tile).high) : "";
  }

  /** @param {Layout} layout */
  #placeTooltip(layout) {
    const tooltip = element("tooltip");
    const loop = this.#chosen;
    tooltip.hidden = !loop;
    canvas.classList.toggle("on-loop", Boolean(loop));
    if (!loop) return;
    fillList(
      tooltip,
      LOOP_FIGURES.map(([name, figure]) => [name, figure(loop)]),
    );
    const [x] = layout.summit(loop);
    const gap = 22;
    const left = x + gap + tooltip.offsetWidth < layout.width ? x + gap : x - gap - tooltip.offsetWidth;
    tooltip.style.left = `${Math.max(left, 0)}px`;
  }

  #listLoops() {
    const loops = this.#loopsInside().sort((a, b) => b.score - a.score);
    element("list-title").textContent =
      loops.length > LISTED_LOOPS ? `The likeliest ${LISTED_LOOPS} of ${loops.length} loops in view` : "Loops in view";
    const rows = loops.slice(0, LISTED_LOOPS).map((loop) => {
      const row = make("tr", ...LOOP_FIGURES.map(([, figure]) => make("td", figure(loop))));
      row.onpointerenter = () => this.#choose(loop);
      row.onpointerleave = () => this.#choose(undefined);
      row.onclick = () => this.moveTo(around(loop.chrom, (loop.start1 + loop.end2) / 2, 3 * (loop.end2 - loop.start1)));
      return row;
    });
    element("list").replaceChildren(...rows);
  }
}
