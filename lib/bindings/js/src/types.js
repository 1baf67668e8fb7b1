// The values that go in and out. Coordinates are in bp, 0-based and half-open.

/**
 * A file: a File or Blob, a URL, its bytes, a path in Node, or a reader of your own.
 * @typedef {Blob | URL | string | Uint8Array | Reader} Source
 */

/**
 * @typedef {object} Reader
 * @property {string} name Stands for the file in messages.
 * @property {number} size
 * @property {(offset: number, length: number) => Uint8Array} read Returns exactly those bytes, or throws.
 * @property {() => void} [close]
 */

/**
 * The C library's options by their names, such as `resolution`, `target` or `max_fdr`. These take a Source: `motifs`
 * (a table of hits), `model` (for loops), `domain_model`, `blacklist`, `measured`, `chrom_sizes` and `bins`. `group`
 * names one matrix of a cooler file.
 * @typedef {Record<string, Source | number | boolean | undefined>} Options
 */

/**
 * Neither callback may call the library.
 * @typedef {object} Listeners
 * @property {(stage: string, done: number, total: number) => unknown} [onProgress] `total` is 0 where it is unknown.
 * @property {(line: string, isWarning: boolean) => void} [onLog]
 */

/** @typedef {{start: number, end: number}} Span */
/** @typedef {{chrom: string, start: number, end: number}} Region */
/** @typedef {{name: string, length: number}} Chromosome */
/** @typedef {{name: string, format: string, chromosomes: Chromosome[], resolutions: number[]}} Description */

/** @typedef {"counts" | "balanced" | "over_expected" | "probabilities"} Kind */

/**
 * A rectangle of the map.
 * @typedef {object} Tile
 * @property {number} resolution The bin size.
 * @property {number} firstRow In bins.
 * @property {number} firstColumn
 * @property {number} rows
 * @property {number} columns
 * @property {Float32Array} values Row by row; NaN where a pixel is missing, masked or out of reach.
 */

/**
 * A row of giloop_loops_table().
 * @typedef {object} Loop
 * @property {string} chrom
 * @property {number} start1 The four edges of the summit's pixel.
 * @property {number} end1
 * @property {number} start2
 * @property {number} end2
 * @property {number} score The probability of a loop.
 * @property {number} ctcf The probability of a CTCF loop.
 * @property {number} observed
 * @property {number} expected
 * @property {number} fold Over the ring around it.
 * @property {number} p_value
 * @property {number} fdr
 * @property {number} strand1 1 or -1 for the strongest motif at the anchor; 0 for none.
 * @property {number} strand2
 * @property {number} extent_start1 The box around the peak.
 * @property {number} extent_end1
 * @property {number} extent_start2
 * @property {number} extent_end2
 */

/**
 * A row of giloop_domains_table(). Level 1 is outermost.
 * @typedef {Region & {score: number, level: number, insulation: number, p_value: number}} Domain
 */

/** @typedef {{position: number, strength: number, strand: 1 | -1}} Motif The strength is -log10 p. */

/** In place of a map, a simulated one; in place of `motifs`, those that were planted in it. */
export const SIMULATED = "simulated:";

/** The options that take a Source. */
export const FILE_OPTIONS = ["motifs", "model", "domain_model", "blacklist", "measured", "chrom_sizes", "bins"];

/** A failure, with the library's own message. */
export class GiloopError extends Error {
  /** @override */
  name = "GiloopError";

  /**
   * @param {string} message
   * @param {string} code The end of the C status's name, such as "FORMAT" for GILOOP_ERR_FORMAT.
   */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
