// An open map, and the pieces of it that have been computed. It asks the worker for one piece at a time, always the one
// that the present view needs most, so that views which the user has left cost nothing.
import { open } from "./giloop/client.js";
import { around } from "./locus.js";

/** @import { Description, Domain, Loop, MapClient, Motif, Options, Region, Source, Tile } from "./giloop/client.js" */

/**
 * A stretch of rows along the diagonal. Until `loops` are called, it holds raw counts.
 * @typedef {{tile: Tile, loops?: Loop[]}} Piece
 */
/** @typedef {{domains: Domain[], motifs: Motif[], cisPairs: number, doubtsMotifs: boolean}} Prepared */

/** The slider filters loops that were called at its lowest setting. */
const LEAST_THRESHOLD = 0.05;
const PIECE_BINS = 400;
const KEPT_PIECES = 24;
const MODEST_BYTES = 100e6;
const USUAL_BIN_BP = 10_000;
const REACH_BINS = 200;
const REACH_BP = 2_000_000;
const FIRST_VIEW_BINS = 260;
/** Where along a chromosome, and along how many, to look for a first view that is not empty. */
const PROBES = [0.62, 0.3, 0.8, 0.45, 0.12];
const PROBED_CHROMOSOMES = 40;

/** The bin size nearest to 10 kb that the map can give. @param {number[]} stored Finest first. */
function previewBin(stored) {
  const base = stored.findLast((size) => size <= USUAL_BIN_BP) ?? stored[0];
  return base * Math.max(Math.round(USUAL_BIN_BP / base), 1);
}

export class Session {
  /** Known once the first picture is drawn. @type {{resolution: number, threshold: number} | undefined} */
  calling;
  /** What it is doing, or "". */
  activity = "";
  /** @type {Map<string, Prepared>} */
  prepared = new Map();
  /** @type {Map<string, Piece>} */
  #pieces = new Map();
  /** Steps that failed, and are not tried again. @type {Set<string>} */
  #failed = new Set();
  /** @type {Region | undefined} */
  #view;
  #isWorking = false;
  #isClosed = false;
  onChange = () => {};
  onError = (/** @type {unknown} */ _error) => {};

  /** @param {MapClient} map @param {Description} description @param {Source} source @param {Options} options */
  constructor(map, description, source, options) {
    this.map = map;
    this.description = description;
    this.source = source;
    this.options = options;
    this.rawBin = Number(options.resolution ?? previewBin(description.resolutions));
  }

  /** @param {Source} source @param {Options} options @param {Parameters<typeof open>[2]} listeners */
  static async open(source, options, listeners) {
    const map = await open(source, options, listeners);
    return new Session(map, await map.describe(), source, options);
  }

  close() {
    this.#isClosed = true;
    this.map.close();
  }

  /** WebAssembly's memory never shrinks, so a worker that has fitted a long chromosome is replaced by a new one. What
   * has been computed stays, and the chromosome is fitted again when more of it is needed. */
  async releaseMemory() {
    const old = this.map;
    if ((await old.usage()).memoryBytes < MODEST_BYTES) return;
    this.map = await open(this.source, this.options);
    if (this.#isClosed) this.map.close();
    await old.usage(); // Calls are answered in order, so none is lost.
    old.close();
  }

  get bin() {
    return this.calling?.resolution ?? this.rawBin;
  }

  /** How far from the diagonal the map is drawn, in bp. */
  get reach() {
    return Math.min(REACH_BINS * this.bin, Math.max(REACH_BP, 40 * this.bin));
  }

  /** @param {string} chrom */
  lengthOf(chrom) {
    return this.description.chromosomes.find(({ name }) => name === chrom)?.length ?? 0;
  }

  /** Many files name a whole genome and hold one chromosome, or a part of one. @returns {Promise<Region>} */
  async firstView() {
    const { chromosomes } = this.description;
    for (const share of PROBES) {
      for (const { name, length } of chromosomes.slice(0, PROBED_CHROMOSOMES)) {
        const middle = Math.round((share * length) / this.bin) * this.bin;
        const probe = await this.map.counts(around(name, middle, 20 * this.bin), { resolution: this.bin });
        if (probe.values.some((count) => count > 0)) return around(name, middle, FIRST_VIEW_BINS * this.bin);
      }
    }
    return { chrom: chromosomes[0].name, start: 0, end: FIRST_VIEW_BINS * this.bin };
  }

  /** The pieces that a view shows, nearest to its middle first. @param {Region} view @param {number} bin */
  #placesIn({ chrom, start, end }, bin) {
    const size = PIECE_BINS * bin;
    const places = [];
    for (let at = Math.floor(Math.max(start - this.reach / 2, 0) / size) * size; at < end; at += size) {
      places.push({ chrom, start: at, end: at + size, key: `${bin} ${at} ${chrom}` });
    }
    const offset = (/** @type {Region} */ place) => Math.abs(place.start + place.end - start - end);
    return places.sort((a, b) => offset(a) - offset(b));
  }

  /** What there is to draw of a view: raw pieces only where scored ones are still missing. @param {Region} view */
  piecesIn(view) {
    const found = (/** @type {number} */ bin) => this.#placesIn(view, bin).map(({ key }) => this.#pieces.get(key));
    const pieces = found(this.bin);
    const previews = this.bin !== this.rawBin && pieces.includes(undefined) ? found(this.rawBin) : [];
    return [...previews, ...pieces].filter((piece) => piece !== undefined);
  }

  /** @param {Region} view */
  show(view) {
    this.#view = view;
    if (!this.#isWorking) this.#work();
  }

  async #work() {
    this.#isWorking = true;
    while (!this.#isClosed && this.#view) {
      const step = this.#stepsFor(this.#view).find(({ key }) => !this.#failed.has(key));
      this.activity = step?.activity ?? "";
      this.onChange();
      if (!step) break;
      try {
        await step.run();
      } catch (error) {
        this.#failed.add(step.key);
        if (!this.#isClosed) this.onError(error);
      }
    }
    this.#isWorking = false;
  }

  /** Raw counts come first, because they need only the rows in view, and calling needs the whole chromosome.
   * @param {Region} view @returns {{key: string, activity: string, run: () => Promise<unknown>}[]} */
  #stepsFor(view) {
    const { chrom } = view;
    const places = this.#placesIn(view, this.bin);
    if (this.prepared.has(chrom)) {
      return places
        .filter(({ key }) => !this.#pieces.get(key)?.loops)
        .map((place) => ({ key: place.key, activity: "Calling loops", run: () => this.#score(place) }));
    }
    const reads = this.#placesIn(view, this.rawBin)
      .filter(({ key }) => !this.#pieces.has(key))
      .map((place) => ({ key: `raw ${place.key}`, activity: "Reading", run: () => this.#read(place) }));
    return [...reads, { key: `fit ${chrom}`, activity: `Fitting ${chrom}`, run: () => this.#prepare(chrom) }];
  }

  /** @param {string} chrom */
  async #prepare(chrom) {
    const calling = this.calling ?? (await this.map.calling());
    const summary = await this.map.prepare(chrom);
    const domains = await this.map.domains({ chrom, start: 0, end: this.lengthOf(chrom) });
    const motifs = await this.map.motifs(chrom);
    this.calling = calling;
    this.prepared.set(chrom, { ...summary, domains, motifs });
  }

  /** A piece has one row of the next, which hides the seam between them. @param {Region} place @param {number} bin */
  #shapeOf({ chrom, start, end }, bin) {
    const last = this.lengthOf(chrom);
    return {
      rows: { chrom, start, end: Math.min(end + bin, last) },
      columns: { start, end: Math.min(end + Math.max(this.reach, REACH_BP) + bin, last) },
    };
  }

  /** @param {Region & {key: string}} place */
  async #read(place) {
    const { rows, columns } = this.#shapeOf(place, this.rawBin);
    this.#keep(place.key, { tile: await this.map.counts(rows, { resolution: this.rawBin, columns }) });
  }

  /** @param {Region & {key: string}} place */
  async #score(place) {
    const { rows, columns } = this.#shapeOf(place, this.bin);
    const { tile, loops } = await this.map.window(rows, { columns, threshold: LEAST_THRESHOLD });
    this.#keep(place.key, { tile, loops: loops.filter((loop) => loop.start1 < place.end) });
  }

  /** @param {string} key @param {Piece} piece */
  #keep(key, piece) {
    this.#pieces.set(key, piece);
    const view = /** @type {Region} */ (this.#view);
    const shown = new Set([this.bin, this.rawBin].flatMap((bin) => this.#placesIn(view, bin)).map(({ key }) => key));
    for (const oldest of this.#pieces.keys()) {
      if (this.#pieces.size > KEPT_PIECES && !shown.has(oldest)) this.#pieces.delete(oldest);
    }
  }
}
