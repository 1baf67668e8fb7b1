// The package in Node, against the native programs. test_page.py runs it, and makes and serves its maps.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { open, SIMULATED } from "../../build-web/site/giloop/node.js";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const PACKAGE = `${ROOT}build-web/site/giloop`;
const { GILOOP_MAPS: MAPS, GILOOP_MAPS_URL: MAPS_URL, GILOOP_SHARED: SHARED, GILOOP_HDF5 } = process.env;
const HIC = `${MAPS}/map.hic`;
const REGION = { chrom: "chr2", start: 5e5, end: 35e5 };

/** @param {Uint8Array} bytes */
function rowsOf(bytes) {
  const lines = new TextDecoder().decode(bytes).split("\n");
  return lines.filter((line) => line && !line.startsWith("#")).map((line) => line.split("\t"));
}

/** The path of what a native program wrote. @param {string} name @param {string} flag @param {string[]} values */
function runNative(name, flag, ...values) {
  const output = `${mkdtempSync(`${MAPS}/native`)}/out`;
  execFileSync(`${ROOT}build/examples/giloop-${name}`, [...values, "--quiet", flag, output], { stdio: "pipe" });
  return output;
}

/** The same rows, with scores within 0.001.
 * @param {Uint8Array} file @param {string} nativePath @param {number} places @param {number} score */
function compare(file, nativePath, places, score) {
  const [rows, wanted] = [file, readFileSync(nativePath)].map(rowsOf);
  assert.deepEqual(...[rows, wanted].map((all) => all.map((row) => row.slice(0, places).join(" "))));
  const worst = Math.max(0, ...rows.map((row, k) => Math.abs(Number(row[score]) - Number(wanted[k][score]))));
  assert.ok(worst <= 0.001, `a score differs by ${worst}`);
  return { count: rows.length, worst };
}

/** @param {string} path @param {Record<string, string>} options @param {string[]} flags */
async function compareWithNative(path, options, ...flags) {
  const map = await open(path, options);
  const shared = ["chrom", "resolution"].flatMap((name) => (options[name] ? [`--${name}`, options[name]] : []));
  const hasLoopBins = map.describe().resolutions[0] <= 25_000;
  const loops = hasLoopBins && compare(map.loopsFile(), runNative("loops", "-o", path, ...shared, ...flags), 6, 7);
  // Some processors would call domains in bf16.
  const domains = compare(map.domainsFile(), runNative("domains", "-o", path, ...shared, "--precision", "fp32"), 3, 4);
  map.close();
  return { loops: loops || { count: 0, worst: 0 }, domains };
}

test("loops and domains are the native library's", async () => {
  const motifs = `${MAPS}/motifs.bed`;
  const found = await compareWithNative(HIC, { motifs, target: "ctcf" }, "--motifs", motifs, "--target", "ctcf");
  assert.ok(found.loops.count > 10 && found.domains.count > 10);
});

test("so they are on real maps", { skip: !existsSync(`${SHARED}/data/maps/test`) }, async (t) => {
  for (const name of readdirSync(`${SHARED}/data/maps/test`)) {
    await t.test(name, async (one) => {
      const [, , chrom, resolution] = name.split(".");
      const options = name.endsWith(".txt.gz") ? { chrom, ...(name.includes("dense") && { resolution }) } : {};
      one.diagnostic(JSON.stringify(await compareWithNative(`${SHARED}/data/maps/test/${name}`, options)));
    });
  }
});

test("every kind of source gives the same window", async () => {
  const bytes = readFileSync(HIC);
  const windows = [];
  for (const source of [HIC, bytes, new File([bytes], "map.hic"), `${MAPS_URL}map.hic`, new URL(`file://${HIC}`)]) {
    const map = await open(source);
    windows.push(map.window(REGION));
    assert.ok(map.usage().bytesRead < bytes.length);
    map.close();
  }
  assert.ok(windows[0].loops.length > 0);
  for (const window of windows) assert.deepEqual(window, windows[0]);
});

test("a file is read past 4 GiB", async () => {
  // The header says where the footer is, so a copy of the footer can lie anywhere.
  const bytes = readFileSync(HIC);
  const far = 5 * 2 ** 30;
  const footer = Number(bytes.readBigUInt64LE(8));
  bytes.writeBigUInt64LE(BigInt(far + footer), 8);
  let farthest = 0;
  const read = (/** @type {number} */ offset, /** @type {number} */ length) => {
    farthest = Math.max(farthest, offset);
    return Buffer.concat([bytes.subarray(offset % far)], length);
  };
  const [large, small] = [await open({ name: "large.hic", size: far + bytes.length, read }), await open(HIC)];
  assert.deepEqual(large.loops(REGION), small.loops(REGION));
  assert.ok(farthest > far);
});

test("random tiles of stored and of fitted counts agree", async () => {
  const [raw, fitted] = [await open(HIC), await open(`${MAPS_URL}map.hic`)];
  let seed = 1;
  const below = (/** @type {number} */ limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  for (let trial = 0; trial < 20; trial++) {
    const start = below(10e6);
    const region = { chrom: "1", start, end: start + 1 + below(1e6) };
    const columns = { start: Math.max(start - below(5e5), 0), end: start + 1 + below(1e6) };
    const { values, ...shape } = raw.counts(region, { resolution: 10_000, columns });
    const { values: masked, ...sameShape } = fitted.tile(region, { kind: "counts", columns });
    assert.deepEqual(shape, sameShape);
    assert.ok(masked.every((count, at) => Number.isNaN(count) || count === values[at]));
    if (trial === 0) assert.ok(masked.some((count) => count > 0));
  }
  fitted.close();
});

test("regions give the calls of the whole map, also with a finer bin size", async () => {
  const sizes = new TextEncoder().encode("chr2 4000000");
  const map = await open(SIMULATED, { resolution: 5000, chrom_sizes: sizes, max_distance: "500k", motifs: SIMULATED });
  const whole = { chrom: "chr2", start: 0, end: 4e6 };
  assert.deepEqual(map.loops(whole), map.loops());
  assert.deepEqual(map.domains(whole), map.domains());
  assert.deepEqual(map.loops(whole), map.loops(whole, { threshold: map.calling().threshold }));
  assert.ok(map.loops(whole, { threshold: 0.05 }).length > map.loops(whole).length);
  assert.deepEqual(new Set(map.motifs("chr2").map(({ strand }) => strand)), new Set([1, -1]));
});

test("a native preparation spares reading the band", async () => {
  const saved = runNative("window", "--preparation", HIC, "chr2", "0", "1", "--resolution", "10000");
  const [loaded, fresh] = [await open(HIC, { resolution: 10_000 }), await open(HIC, { resolution: 10_000 })];
  const before = loaded.usage().bytesRead;
  await loaded.loadPreparation(saved);
  loaded.prepare("chr2");
  assert.ok(loaded.usage().bytesRead - before < 2 * readFileSync(saved).length);
  assert.deepEqual(...[loaded, fresh].map((map) => map.loops(REGION).map(({ start1, start2 }) => [start1, start2])));
});

test("a callback cancels a call or fails it, and the map stays usable", async () => {
  /** @type {() => unknown} */
  let react = () => false;
  const map = await open(HIC, {}, { onProgress: (stage, done) => stage === "loops" && done > 0 && react() });
  const loops = map.loops();
  react = () => true;
  assert.throws(() => map.loops(), { code: "CANCELLED" });
  react = () => assert.fail("thrown by the host");
  assert.throws(() => map.loops(), /thrown by the host/);
  react = () => false;
  assert.deepEqual(map.loops(), loops);
});

test("memory is given back after each call", async () => {
  const map = await open(HIC);
  const look = () => map.counts({ chrom: "chr2", start: 0, end: 8e6 }, { resolution: 10_000 }) && map.window(REGION);
  for (let round = 0; round < 3; round++) look();
  const { memoryBytes } = map.usage();
  for (let round = 0; round < 12; round++) look();
  assert.equal(map.usage().memoryBytes, memoryBytes);
});

test("bad input gets an error that names the cause", async () => {
  await assert.rejects(open(`${MAPS}/cut.hic`), { code: "FORMAT", message: /^cut.hic is truncated/ });
  await assert.rejects(open(`${MAPS}/absent.hic`), { code: "IO", message: /absent.hic.*ENOENT/ });
  await assert.rejects(open(`${MAPS_URL}map.hic?broken`), { code: "IO", message: /^cannot read map.hic.*503/ });
  await assert.rejects(open(HIC, { treshold: 1 }), { code: "ARGUMENT", message: /treshold/ });
  await assert.rejects(open(new Uint8Array()), { code: "FORMAT" });
  if (GILOOP_HDF5 === "0") await assert.rejects(open(`${MAPS}/map.mcool`), { code: "UNSUPPORTED" });
  else
    assert.deepEqual((await open(`${MAPS}/map.mcool`, { group: "resolutions/25000" })).describe().resolutions, [25e3]);

  const map = await open(HIC);
  assert.throws(() => map.loops({ ...REGION, chrom: "chr9" }), { code: "MISMATCH", message: /chr9/ });
  assert.throws(() => map.loops({ ...REGION, end: NaN }), { code: "ARGUMENT", message: /NaN/ });
  assert.throws(() => map.tile({ ...REGION, end: 1e12 }), { code: "LIMIT" });
  assert.throws(() => map.counts(REGION, { resolution: 7000 }), { code: "MISMATCH" });
  map.close();
  assert.throws(() => map.loops(REGION), /closed/);
});

test("the package loads by its name, has the library's version, and is under 3 MB gzipped", () => {
  const { version } = JSON.parse(readFileSync(`${PACKAGE}/package.json`, "utf8"));
  assert.ok(String(execFileSync(`${ROOT}build/examples/giloop-info`, ["--version"])).includes(version));
  execFileSync(process.execPath, ["-e", 'import("giloop").then(({ open }) => open(process.argv[1]))', HIC], {
    cwd: PACKAGE,
  });
  const sizes = readdirSync(PACKAGE).map((name) => gzipSync(readFileSync(`${PACKAGE}/${name}`)).length);
  assert.ok(sizes.reduce((a, b) => a + b) < 3e6);
});
