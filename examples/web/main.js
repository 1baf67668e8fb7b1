// Opens maps, and ties the page's controls to the viewer.
import { dismiss, element, fillList, notify } from "./dom.js";
import { cancelDownload, downloadGenome, downloadView, report } from "./downloads.js";
import { SIMULATED } from "./giloop/client.js";
import { formatLength, formatShort, formatWhole, parseLocus } from "./locus.js";
import { Session } from "./session.js";
import { Viewer } from "./viewer.js";

/** @import { Options, Region, Source } from "./giloop/client.js" */

const SIMULATION = { motifs: SIMULATED, contacts: 25e6, structures: "domains,loops,stripes", seed: 1 };
const SIMULATED_LOCUS = "chr2:4M-6.8M";
const MOTIF_FILE = /\.(bed|tsv|features)(\.gz)?$/i;
const BIN_SIZES = [1000, 2000, 5000, 10_000, 20_000, 25_000];
const LISTED_CHROMOSOMES = 500;
const USUAL_SPAN = 2_600_000;

const viewer = new Viewer();
const target = element("target", HTMLSelectElement);
const resolution = element("resolution", HTMLSelectElement);
const threshold = element("threshold", HTMLInputElement);
/** The map that is being opened. The one on show stays until that has worked. @type {AbortController | undefined} */
let opening;

/** @param {Session} session */
function listChoices({ description, options }) {
  const names = description.chromosomes.slice(0, LISTED_CHROMOSOMES).map(({ name }) => new Option(name, name));
  element("chrom").replaceChildren(...names);
  const sizes = BIN_SIZES.filter((size) => description.resolutions.some((stored) => size % stored === 0));
  resolution.replaceChildren(
    new Option("Automatic", ""),
    ...sizes.map((size) => new Option(formatLength(size), `${size}`)),
  );
  resolution.value = String(options.resolution ?? "");
  target.value = String(options.target);
}

/** @param {Session} session */
function describeMotifs({ options: { motifs }, prepared }) {
  const name = motifs instanceof File ? motifs.name : motifs ? "Simulated" : "None";
  return prepared.get(viewer.view.chrom)?.doubtsMotifs ? `${name} (not used)` : name;
}

/** @param {Session} session */
function describe(session) {
  const { name, format, chromosomes } = session.description;
  const cisPairs = session.prepared.get(viewer.view.chrom)?.cisPairs;
  const unknown = session.activity ? "…" : "Not called";
  element("name").textContent = session.source === SIMULATED ? "A simulated map" : name;
  fillList(element("facts"), [
    ["Format", format],
    ["Chromosomes", formatWhole(chromosomes.length)],
    ["Called at", session.calling ? formatLength(session.calling.resolution) : unknown],
    ["As deep as", cisPairs === undefined ? unknown : `${formatShort(cisPairs / 1e6)} M cis pairs`],
    ["Motifs", describeMotifs(session)],
  ]);
  // A link can bring back a remote map. Of a local one, not even the locus goes into the address.
  const isRemote = typeof session.source === "string" && session.source !== SIMULATED;
  const link = new URLSearchParams({ map: String(session.source), locus: element("locus", HTMLInputElement).value });
  history.replaceState(null, "", isRemote ? `#${link}` : location.pathname);
}

/** @param {Source} source @param {Options} options @param {Region | string} [place] */
async function openMap(source, options, place) {
  opening?.abort();
  const attempt = new AbortController();
  opening = attempt;
  dismiss();
  document.body.ariaBusy = "true";
  element("status").textContent = "Opening…";
  try {
    const session = await Session.open(source, options, {
      signal: attempt.signal,
      onLog: (line, isWarning) => isWarning && notify(line, "warning"),
    });
    // Only this shows whether the motifs are of the map's assembly.
    if (options.motifs instanceof File) await session.map.calling();
    const { chromosomes } = session.description;
    const view = typeof place === "string" ? parseLocus(place, chromosomes, USUAL_SPAN) : place;
    showSession(session, view ?? (await session.firstView()));
    opening = undefined;
  } catch (error) {
    attempt.abort();
    report(error);
    if (viewer.session) listChoices(viewer.session);
    else element("status").textContent = "";
  }
  if (!opening || opening === attempt) document.body.ariaBusy = "false";
  viewer.refresh();
}

/** @param {Session} session @param {Region} view */
function showSession(session, view) {
  let needsThreshold = viewer.session?.options.target !== session.options.target || !viewer.session?.calling;
  let bin = session.bin;
  viewer.session?.close();
  session.onError = report;
  session.onChange = () => {
    if (needsThreshold && session.calling) {
      threshold.valueAsNumber = session.calling.threshold;
      needsThreshold = false;
    }
    const hasNewBin = bin !== session.bin;
    bin = session.bin;
    if (hasNewBin) viewer.zoom(1, 0.5); // The limits of zooming are in bins.
    viewer.refresh();
  };
  listChoices(session);
  viewer.show(session, view);
  describe(session);
}

/** The same map and view, with other options. @param {Options} changes */
function reopen(changes) {
  if (viewer.session) openMap(viewer.session.source, { ...viewer.session.options, ...changes }, viewer.view);
}

/** @param {FileList | null | undefined} list */
function takeFiles(list) {
  const files = [...(list ?? [])];
  const [motifs, ...moreMotifs] = files.filter(({ name }) => MOTIF_FILE.test(name));
  const [map, ...moreMaps] = files.filter(({ name }) => !MOTIF_FILE.test(name));
  if (moreMotifs.length || moreMaps.length) notify("Give one map at a time, with at most one file of motifs.");
  else if (map) openMap(map, { motifs, target: target.value });
  else if (motifs) reopen({ motifs });
}

/** @param {string} text */
function goTo(text) {
  try {
    if (viewer.session) viewer.moveTo(parseLocus(text, viewer.session.description.chromosomes, viewer.span));
    dismiss();
  } catch (error) {
    report(error);
  }
}

/** @param {string} button @param {string} input @param {(files: FileList) => void} take */
function offerFiles(button, input, take) {
  const picker = element(input, HTMLInputElement);
  element(button).onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) take(picker.files);
    picker.value = "";
  };
}

offerFiles("choose-map", "map-file", takeFiles);
offerFiles("choose-motifs", "motif-file", (files) => reopen({ motifs: files[0] }));

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  element("drop").hidden = false;
});
addEventListener("dragleave", ({ relatedTarget }) => {
  if (!relatedTarget) element("drop").hidden = true;
});
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  element("drop").hidden = true;
  takeFiles(event.dataTransfer.files);
});

element("url-form").onsubmit = (event) => {
  event.preventDefault();
  openMap(element("url", HTMLInputElement).value.trim(), { target: target.value });
};
element("locus-form").onsubmit = (event) => {
  event.preventDefault();
  goTo(element("locus", HTMLInputElement).value);
};
element("chrom").onchange = () => goTo(element("chrom", HTMLSelectElement).value);
element("zoom-in").onclick = () => viewer.zoom(1 / 2, 0.5);
element("zoom-out").onclick = () => viewer.zoom(2, 0.5);
element("dismiss").onclick = dismiss;
element("cancel").onclick = cancelDownload;
target.onchange = () => reopen({ target: target.value });
resolution.onchange = () => reopen({ resolution: Number(resolution.value) || undefined });
for (const calls of /** @type {const} */ (["loops", "domains"])) {
  element(`view-${calls}`).onclick = () => viewer.session && downloadView(viewer.session, calls, viewer.view);
  element(`genome-${calls}`).onclick = () => viewer.session && downloadGenome(viewer.session, calls);
}
viewer.onRest = () => viewer.session && describe(viewer.session);

const link = new URLSearchParams(location.hash.slice(1));
const linkedMap = link.get("map");
if (linkedMap) openMap(linkedMap, { target: target.value }, link.get("locus") ?? undefined);
else openMap(SIMULATED, { ...SIMULATION, target: target.value }, SIMULATED_LOCUS);
