// Contacts as colours, on a logarithmic scale.

/** @import { Tile } from "./giloop/client.js" */
/** @typedef {{low: number, high: number}} Scale Values up to about `low` are pale, and `high` is the darkest. */

const STOPS = [0xffffff, 0xffe3bf, 0xfdb36b, 0xf47a2c, 0xdc451b, 0xb01d2b, 0x761132, 0x3d0c26];
const MISSING = [233, 236, 240, 255];
const SHADES = 256;

/** RGBA, from white to the darkest. */
export const RAMP = new Uint8ClampedArray(4 * SHADES).map((_, at) => {
  const place = (Math.floor(at / 4) / SHADES) * (STOPS.length - 1);
  const channel = (/** @type {number} */ stop) => (STOPS[stop] >> (16 - 8 * (at % 4))) & 255;
  const stop = Math.floor(place);
  return at % 4 === 3 ? 255 : channel(stop) + (place - stop) * (channel(stop + 1) - channel(stop));
});
const PACKED_RAMP = new Uint32Array(RAMP.buffer);
const [PACKED_MISSING] = new Uint32Array(Uint8Array.from(MISSING).buffer);

/** @param {Tile} tile @param {number} first @param {number} end */
function meanOfDiagonals({ rows, columns, values }, first, end) {
  let sum = 0;
  let count = 0;
  for (let row = 0; row < rows; row++) {
    if (!(values[row * columns + row + 1] > 0 || values[row * columns + row + 2] > 0)) continue; // A gap.
    for (let column = row + first; column < Math.min(row + end, columns); column++) {
      const value = values[row * columns + column];
      if (Number.isNaN(value)) continue;
      sum += value;
      count++;
    }
  }
  return sum / count;
}

/** A scale that suits a tile on the diagonal; none if it is empty. @param {Tile} tile @returns {Scale | undefined} */
export function scaleFor(tile) {
  const high = 2.5 * meanOfDiagonals(tile, 2, 5);
  return high > 0 ? { low: Math.max(meanOfDiagonals(tile, 70, 100) || 0, high / 300), high } : undefined;
}

/** The upper triangle of a tile on the diagonal, with a pixel for each bin.
 * @param {Tile} tile @param {Scale} scale @param {number} diagonals */
export function paint({ rows, columns, values }, { low, high }, diagonals) {
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  const gain = (SHADES - 1) / Math.log1p(high / low);
  for (let row = 0; row < rows; row++) {
    for (let at = row * columns + row; at < row * columns + Math.min(row + diagonals + 1, columns); at++) {
      const shade = Math.min(gain * Math.log1p(Math.max(values[at], 0) / low), SHADES - 1);
      pixels[at] = Number.isNaN(shade) ? PACKED_MISSING : PACKED_RAMP[Math.round(shade)];
    }
  }
  const canvas = new OffscreenCanvas(columns, rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
