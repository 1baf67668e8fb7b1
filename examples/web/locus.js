// Loci and numbers, as people type and read them.

/** @import { Chromosome, Loop, Region } from "./giloop/client.js" */

const UNITS = { "": 1, k: 1e3, m: 1e6, g: 1e9 };
const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {string} text */
function parsePosition(text) {
  const parts = /^(\d+\.?\d*|\.\d+)([kmg]?)(?:b|bp)?$/.exec(text.toLowerCase().replace(/[,\s_]/g, ""));
  if (!parts) throw new Error(`"${text.trim()}" is not a position. Type a locus such as chr1:12M-14M.`);
  return Math.round(Number(parts[1]) * UNITS[/** @type {keyof UNITS} */ (parts[2])]);
}

/** @param {Chromosome[]} chromosomes @param {string} name With or without "chr". */
function findChromosome(chromosomes, name) {
  const bare = (/** @type {string} */ text) => text.toLowerCase().replace(/^chr/, "");
  return chromosomes.find((one) => one.name === name) ?? chromosomes.find((one) => bare(one.name) === bare(name));
}

/**
 * Reads "chr1:12M-14M", "1:12,000,000", "chr1" or a row of BED.
 * @param {string} typed
 * @param {Chromosome[]} chromosomes
 * @param {number} span The width to show if the text gives none.
 * @returns {Region}
 */
export function parseLocus(typed, chromosomes, span) {
  const text = typed.trim();
  const whole = findChromosome(chromosomes, text);
  if (whole) return around(whole.name, whole.length / 2, span);
  const [, name = text, range = ""] = /^(.*):([^:]*)$/.exec(text) ?? /^(\S+)\s+(\S+\s+\S+)/.exec(text) ?? [];
  const chromosome = findChromosome(chromosomes, name.trim());
  if (!chromosome) throw new Error(`The map has no chromosome "${name}".`);
  const ends = range.split(/[-–]|\.\./.test(range) ? /[-–]|\.\./ : /(?<=\S)\s+(?=\d)/);
  if (ends.length > 2) throw new Error(`"${range}" is not a range. Type a locus such as chr1:12M-14M.`);
  const [start, end] = ends.map(parsePosition);
  if (start >= chromosome.length) throw new Error(`${chromosome.name} ends at ${formatWhole(chromosome.length)}.`);
  if (end === undefined) return around(chromosome.name, start, span);
  if (end <= start) throw new Error("A locus must end after its start.");
  return { chrom: chromosome.name, start, end };
}

/** @param {string} chrom @param {number} middle @param {number} span @returns {Region} */
export function around(chrom, middle, span) {
  return { chrom, start: middle - span / 2, end: middle + span / 2 };
}

/** @param {number} value */
export function formatWhole(value) {
  return WHOLE.format(value);
}

/** @param {number} value */
export function formatShort(value) {
  if (Number.isNaN(value)) return "none";
  return value !== 0 && value < 1e-3 ? value.toExponential(1) : SHORT.format(value);
}

/** @param {number} bp */
export function formatLength(bp) {
  if (bp >= 1e6) return `${formatShort(bp / 1e6)} Mb`;
  return bp >= 1e3 ? `${formatShort(bp / 1e3)} kb` : `${formatWhole(bp)} bp`;
}

/** @param {Region} region */
export function formatLocus({ chrom, start, end }) {
  return `${chrom}:${formatWhole(start)}-${formatWhole(end)}`;
}

/** The figures of a loop, for its tooltip and for the table. @type {[string, (loop: Loop) => string][]} */
export const LOOP_FIGURES = [
  ["Anchor 1", (loop) => `${loop.chrom}:${formatWhole(loop.start1)}`],
  ["Anchor 2", (loop) => `${loop.chrom}:${formatWhole(loop.start2)}`],
  ["Span", (loop) => formatLength(loop.start2 - loop.start1)],
  ["Probability", (loop) => loop.score.toFixed(3)],
  ["Observed", (loop) => formatShort(loop.observed)],
  ["Expected", (loop) => formatShort(loop.expected)],
  ["Local fold", (loop) => formatShort(loop.fold)],
  ["FDR", (loop) => formatShort(loop.fdr)],
  ["CTCF loop", (loop) => loop.ctcf.toFixed(2)],
  ["Motifs", (loop) => [loop.strand1, loop.strand2].map((strand) => "←·→"[strand + 1]).join(" ")],
];
