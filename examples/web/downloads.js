// Calls as files, written by the library itself.
import { element, notify } from "./dom.js";
import { GiloopError, messageOf, open } from "./giloop/client.js";

/** @import { MapClient, Region } from "./giloop/client.js" */
/** @import { Session } from "./session.js" */
/** @typedef {"loops" | "domains"} Calls */

/** The download of a whole genome that is under way. @type {AbortController | undefined} */
let job;

/** @param {MapClient} map @param {Session} session @param {Calls} calls @param {Region | null} region */
async function save(map, session, calls, region) {
  // Until the first chromosome is fitted, the slider does not yet stand at the model's threshold.
  const threshold = session.calling && element("threshold", HTMLInputElement).valueAsNumber;
  const bytes = await (calls === "loops" ? map.loopsFile(region, { threshold }) : map.domainsFile(region));
  const stem = session.description.name.replace(/\.(hic|[ms]?cool)$/, "");
  const place = region ? `.${region.chrom}_${region.start}_${region.end}` : "";
  const link = document.createElement("a");
  link.download = `${stem}${place}.${calls === "loops" ? "loops.bedpe" : "domains.bed"}`.replace(
    /[^\p{L}\d.-]+/gu,
    "_",
  );
  link.href = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {unknown} error */
export function report(error) {
  if (!(error instanceof GiloopError && error.code === "CANCELLED")) notify(messageOf(error));
}

/** @param {Session} session @param {Calls} calls @param {Region} view */
export function downloadView(session, calls, view) {
  return save(session.map, session, calls, view).catch(report);
}

/** @param {boolean} isRunning */
function showJob(isRunning) {
  element("job").hidden = !isRunning;
  for (const id of ["genome-loops", "genome-domains"]) element(id, HTMLButtonElement).disabled = isRunning;
}

/** It has a worker of its own, so the view goes on answering, and a cancel takes effect at once.
 * @param {Session} session @param {Calls} calls */
export async function downloadGenome(session, calls) {
  const progress = element("progress", HTMLProgressElement);
  /** @param {string} stage @param {number} done @param {number} total */
  function onProgress(stage, done, total) {
    const isCounted = stage === calls && total > 0;
    if (isCounted) progress.value = done / total;
    else progress.removeAttribute("value");
    element("job-text").textContent = `Calling ${calls}${isCounted ? `: ${Math.floor((100 * done) / total)}%` : "…"}`;
  }
  job = new AbortController();
  onProgress("", 0, 0);
  showJob(true);
  try {
    await session.releaseMemory();
    /** @type {import("./giloop/client.js").Listeners["onLog"]} */
    const onLog = (line, isWarning) => isWarning && notify(line, "warning");
    await save(
      await open(session.source, session.options, { onProgress, onLog, signal: job.signal }),
      session,
      calls,
      null,
    );
  } catch (error) {
    report(error);
  } finally {
    cancelDownload();
    showJob(false);
  }
}

export function cancelDownload() {
  job?.abort();
}
