// The picture: the map, turned so that its diagonal runs along the chromosome, and under it a ruler, motifs and arcs.
import { formatLength } from "./locus.js";

/** @import { Domain, Loop, Motif, Region, Tile } from "./giloop/client.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/**
 * @typedef {object} Scene
 * @property {Region} view
 * @property {number} reach The greatest distance between anchors that is drawn.
 * @property {{tile: Tile, image: OffscreenCanvas}[]} images
 * @property {Loop[]} loops
 * @property {Domain[]} domains
 * @property {Motif[]} motifs
 * @property {Loop} [chosen]
 */

const COLOURS = { ink: "#1d2530", faint: "#5f6b7a", loop: "#0b62c9", forward: "#0a8a7a", reverse: "#8a4bc4" };
const RULER_HEIGHT = 26;
const MOTIF_HEIGHT = 26;
const ARC_SHARE = 0.17;
const LABEL_ROOM = 62;
const HIT_RADIUS = 14;

/** Where things go, in CSS pixels. */
export class Layout {
  /** @param {Scene} scene @param {number} width @param {number} height */
  constructor({ view, reach, motifs }, width, height) {
    this.view = view;
    this.width = width;
    this.arcHeight = Math.round(ARC_SHARE * height);
    this.arcTop = height - this.arcHeight;
    this.diagonal = this.arcTop - RULER_HEIGHT - (motifs.length ? MOTIF_HEIGHT : 0);
    this.perBp = width / (view.end - view.start);
    // Pixels are square, until the band would no longer fill the height.
    this.risePerBp = Math.max(this.perBp / 2, this.diagonal / reach);
  }

  /** @param {number} position */
  x(position) {
    return (position - this.view.start) * this.perBp;
  }

  /** The place of the contact between two positions. @param {number} a @param {number} b @returns {[number, number]} */
  point(a, b) {
    return [this.x((a + b) / 2), this.diagonal - (b - a) * this.risePerBp];
  }

  /** @param {Loop} loop */
  summit(loop) {
    return this.point(...anchorsOf(loop));
  }

  /** The loop whose ring is nearest to a point, if any is near. @param {Loop[]} loops @param {number} x @param {number} y */
  loopAt(loops, x, y) {
    const distance = (/** @type {Loop} */ loop) => Math.hypot(this.summit(loop)[0] - x, this.summit(loop)[1] - y);
    return loops.filter((loop) => distance(loop) < HIT_RADIUS).sort((a, b) => distance(a) - distance(b))[0];
  }
}

/** @param {Loop} loop @returns {[number, number]} */
function anchorsOf(loop) {
  return [(loop.start1 + loop.end1) / 2, (loop.start2 + loop.end2) / 2];
}

/** The least of 1, 2 or 5 times a power of ten that reaches `least`. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** @param {Pen} pen @param {string} colour @param {number} width */
function stroke(pen, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}

/** @param {Pen} pen @param {[number, number][]} points */
function trace(pen, ...points) {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
}

/** @param {Pen} pen @param {Layout} layout @param {Scene["images"]} images */
function drawContacts(pen, layout, images) {
  for (const { tile, image } of images) {
    const across = (tile.resolution * layout.perBp) / 2;
    const up = tile.resolution * layout.risePerBp;
    pen.save();
    pen.imageSmoothingEnabled = across * devicePixelRatio < 1.5;
    pen.transform(across, -up, across, up, layout.x(tile.firstRow * tile.resolution), layout.diagonal);
    pen.drawImage(image, 0, 0);
    pen.restore();
  }
}

/** @param {Pen} pen @param {Layout} layout @param {Domain[]} domains */
function drawDomains(pen, layout, domains) {
  for (const { start, end, level } of domains) {
    trace(pen, layout.point(start, start), layout.point(start, end), layout.point(end, end));
    stroke(pen, level === 1 ? `${COLOURS.ink}e0` : `${COLOURS.ink}90`, level === 1 ? 1.25 : 1);
  }
}

/** @param {Pen} pen @param {Layout} layout @param {Scene} scene */
function drawRings(pen, layout, { loops, chosen }) {
  for (const loop of loops) {
    const radius = Math.min(Math.max(1.9 * (loop.end1 - loop.start1) * layout.perBp, 3), 18);
    pen.beginPath();
    pen.arc(...layout.summit(loop), radius, 0, 2 * Math.PI);
    const width = loop === chosen ? 3 : Math.min(radius / 3, 1.75);
    stroke(pen, "#ffffffb0", width + 1.5);
    stroke(pen, COLOURS.loop, width);
  }
}

/** @param {Pen} pen @param {Layout} layout */
function drawDistances(pen, layout) {
  const step = roundStep(60 / layout.risePerBp);
  pen.textAlign = "left";
  pen.textBaseline = "middle";
  for (let distance = step; distance * layout.risePerBp < layout.diagonal - 10; distance += step) {
    const y = Math.round(layout.point(0, distance)[1]);
    const label = formatLength(distance);
    pen.fillStyle = "#ffffffd0";
    pen.beginPath();
    pen.roundRect(0, y - 8, pen.measureText(label).width + 13, 16, [0, 4, 4, 0]);
    pen.fill();
    pen.fillStyle = COLOURS.faint;
    pen.fillRect(0, y, 5, 1);
    pen.fillText(label, 8, y + 1);
  }
}

/** @param {Pen} pen @param {Layout} layout */
function drawRuler(pen, layout) {
  const step = roundStep(LABEL_ROOM / layout.perBp);
  const decimals = Math.max(6 - Math.floor(Math.log10(step)), 0);
  pen.fillStyle = COLOURS.faint;
  pen.textAlign = "center";
  pen.textBaseline = "top";
  for (let position = Math.ceil(layout.view.start / step) * step; position <= layout.view.end; position += step) {
    const x = Math.round(layout.x(position));
    const label = `${(position / 1e6).toFixed(decimals)} Mb`;
    const half = pen.measureText(label).width / 2;
    pen.fillRect(x, layout.diagonal, 1, 5);
    if (x > half && x < layout.width - half) pen.fillText(label, x, layout.diagonal + 8);
  }
}

/** @param {Pen} pen @param {Layout} layout @param {Motif[]} motifs */
function drawMotifs(pen, layout, motifs) {
  const middle = layout.arcTop - MOTIF_HEIGHT / 2 - 2;
  pen.fillStyle = "#dde2e8";
  pen.fillRect(0, middle, layout.width, 1);
  const shrink = Math.min(Math.sqrt(layout.perBp * 5000), 1);
  for (const { position, strength, strand } of motifs) {
    if (position < layout.view.start || position > layout.view.end) continue;
    const size = shrink * Math.min(Math.max(strength - 2.5, 2), 5.5);
    const [x, y] = [layout.x(position), middle - 6 * strand];
    trace(pen, [x - strand * size, y - size], [x + strand * size, y], [x - strand * size, y + size]);
    pen.fillStyle = strand > 0 ? COLOURS.forward : COLOURS.reverse;
    pen.fill();
  }
}

/** @param {Pen} pen @param {Layout} layout @param {Scene} scene */
function drawArcs(pen, layout, { loops, chosen, reach }) {
  for (const loop of loops) {
    const [a, b] = anchorsOf(loop);
    const depth = (layout.arcHeight - 3) * Math.min(Math.sqrt((1.5 * (b - a)) / reach), 1);
    pen.beginPath();
    pen.ellipse(layout.x((a + b) / 2), layout.arcTop, ((b - a) / 2) * layout.perBp, depth, 0, 0, Math.PI);
    pen.globalAlpha = loop === chosen ? 1 : (0.15 + 0.65 * loop.score) * (chosen ? 0.45 : 1);
    stroke(pen, COLOURS.loop, loop === chosen ? 2.5 : 1.4);
  }
  pen.globalAlpha = 1;
}

/** Leads from a loop's ring to its anchors, and on through the motifs. @param {Pen} pen @param {Layout} layout @param {Loop} loop */
function drawGuides(pen, layout, loop) {
  pen.setLineDash([4, 3]);
  for (const anchor of anchorsOf(loop)) {
    trace(pen, layout.summit(loop), layout.point(anchor, anchor), [layout.x(anchor), layout.arcTop]);
    stroke(pen, COLOURS.loop, 1.25);
  }
  pen.setLineDash([]);
}

/** @param {HTMLCanvasElement} canvas @param {Scene} scene */
export function draw(canvas, scene) {
  const layout = new Layout(scene, canvas.clientWidth, canvas.clientHeight);
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${getComputedStyle(canvas).fontFamily}`;

  pen.save();
  pen.rect(0, 0, layout.width, layout.diagonal);
  pen.clip();
  pen.fillStyle = "#f8f9fb";
  pen.fill();
  drawContacts(pen, layout, scene.images);
  drawDomains(pen, layout, scene.domains);
  drawRings(pen, layout, scene);
  drawDistances(pen, layout);
  pen.restore();

  drawRuler(pen, layout);
  if (scene.motifs.length) drawMotifs(pen, layout, scene.motifs);
  drawArcs(pen, layout, scene);
  if (scene.chosen) drawGuides(pen, layout, scene.chosen);
  return layout;
}
