// One map, with the models and motifs that it is seen through.
import instantiate from "./libgiloop.js";
import { Runtime, Scope } from "./runtime.js";
import { bytesReader } from "./sources.js";
import { FILE_OPTIONS, GiloopError, SIMULATED } from "./types.js";

/** @import { Description, Domain, Kind, Listeners, Loop, Motif, Options } from "./types.js" */
/** @import { Reader, Region, Source, Span, Tile } from "./types.js" */
/** @typedef {(source: Blob | URL | string) => Promise<Reader>} Connect */
/** @typedef {{threshold?: number, min_ctcf?: number, min_fold?: number, max_p_value?: number, max_fdr?: number}} Filters */

/** The first three stand at their GILOOP_BAND numbers. */
const KINDS = ["counts", "balanced", "over_expected", "probabilities"];
const DOMAIN_TABLES = ["domains", "boundaries", "track"];
const FINEST_DOMAIN_BP = 10_000;
const MOST_PIXELS = 2 ** 26;

/** @param {Span} span */
function edgesOf({ start, end }) {
  if (!Number.isFinite(start) || !Number.isFinite(end) || start >= end || Math.max(-start, end) > 2 ** 40) {
    throw new GiloopError(`a region cannot run from ${start} to ${end}`, "ARGUMENT");
  }
  return [BigInt(Math.floor(start)), BigInt(Math.ceil(end))];
}

/** @param {string[]} names @param {string} name */
function numberOf(names, name) {
  if (names.includes(name)) return names.indexOf(name);
  throw new GiloopError(`"${name}" is none of ${names.join(", ")}`, "ARGUMENT");
}

/** A map that is open. Its methods block until they are done. */
export class ContactMap {
  #runtime;
  #connect;
  #scope = new Scope();
  /** Options for the C library, in which files have become paths. @type {Record<string, unknown>} */
  #settings = {};
  #name = "";
  #matrix = 0;
  #features = 0;
  #loopModel = 0;
  #domainModel = 0;
  #browser = 0;
  /** By chromosome number. They are small, so all are kept. @type {Map<number, number>} */
  #preparations = new Map();

  /** @private @param {Runtime} runtime @param {Connect} connect */
  constructor(runtime, connect) {
    this.#runtime = runtime;
    this.#connect = connect;
  }

  /**
   * What open() does on every platform. Each map has its own instance of the library, so that the memory goes with it.
   * @param {{connect: Connect, wasmBinary?: Uint8Array}} platform
   * @param {Source} source
   * @param {Options} options
   * @param {Listeners} listeners
   */
  static async create({ connect, wasmBinary }, source, options, listeners) {
    const map = new ContactMap(new Runtime(await instantiate({ wasmBinary }), listeners), connect);
    try {
      await map.#open(source, options);
    } catch (error) {
      map.close();
      throw error;
    }
    return map;
  }

  /** @param {Source} source @param {Options} options */
  async #open(source, options) {
    const paths = { ...options };
    for (const name of FILE_OPTIONS) {
      const file = /** @type {Source | undefined} */ (options[name]);
      if (file && file !== SIMULATED) paths[name] = await this.#mount(this.#scope, file);
    }
    const { motifs, model, domain_model: domainModel, group, ...settings } = paths;
    this.#settings = settings;
    const path = source === SIMULATED ? "" : await this.#mount(this.#scope, source);
    this.#name = path ? path.slice(path.lastIndexOf("/") + 1) : "a simulated map";

    const { wasm } = this.#runtime;
    /** @type {(free: typeof wasm._free, fn: typeof wasm._free, ...values: (number | string)[]) => number} */
    const keep = (free, fn, ...values) => this.#runtime.make(this.#scope, free, fn, ...values);
    const opts = this.#runtime.options(this.#scope, settings);
    this.#matrix = path
      ? keep(wasm._giloop_matrix_free, wasm._giloop_matrix_open, group ? `${path}::${group}` : path, opts)
      : keep(wasm._giloop_matrix_free, wasm._giloop_simulate, opts);
    this.#loopModel = model
      ? keep(wasm._giloop_model_free, wasm._giloop_model_load, String(model))
      : keep(wasm._giloop_model_free, wasm._giloop_loop_model_bundled);
    if (domainModel) this.#domainModel = keep(wasm._giloop_model_free, wasm._giloop_model_load, String(domainModel));
    if (!motifs) return;
    const planted =
      motifs === SIMULATED &&
      this.#runtime.written((out) => this.#runtime.call(wasm._giloop_simulate_write_motifs, this.#matrix, out));
    const hits = planted ? await this.#mount(this.#scope, planted) : String(motifs);
    this.#features = keep(wasm._giloop_features_free, wasm._giloop_features_open, hits, opts);
  }

  /** @param {Scope} scope @param {Source} source */
  async #mount(scope, source) {
    if (source instanceof Uint8Array) return this.#runtime.mount(scope, bytesReader("the byte array", source));
    const isReader = typeof source === "object" && "read" in source;
    return this.#runtime.mount(scope, isReader ? source : await this.#connect(source));
  }

  /** The C functions. Every method starts here, so none touches a freed handle. */
  get #c() {
    if (!this.#matrix) throw new GiloopError("the map is closed", "ARGUMENT");
    return this.#runtime.wasm;
  }

  close() {
    this.#scope.close();
    this.#matrix = 0;
  }

  /** @returns {Description} */
  describe() {
    const c = this.#c;
    const matrix = this.#matrix;
    return {
      name: this.#name,
      format: this.#runtime.text(c._giloop_matrix_format(matrix)),
      chromosomes: Array.from({ length: c._giloop_matrix_chrom_count(matrix) }, (_, chrom) => ({
        name: this.#runtime.text(c._giloop_matrix_chrom_name(matrix, chrom)),
        length: Number(c._giloop_matrix_chrom_length(matrix, chrom)),
      })),
      resolutions: Array.from({ length: c._giloop_matrix_resolution_count(matrix) }, (_, index) =>
        c._giloop_matrix_resolution(matrix, index),
      ),
    };
  }

  /** The bytes that the library has asked of its files, and the size of its memory, which never shrinks. */
  usage() {
    return { bytesRead: this.#runtime.bytesRead, memoryBytes: this.#c.HEAPU8.length };
  }

  /** The bin size of the loops and windows, and the threshold that holds unless a call gives its own. Choosing a bin
   * size may read a short chromosome, unless the option `resolution` is set. */
  calling() {
    const c = this.#c;
    /** @param {string} name */
    const property = (name) =>
      Scope.around((scope) =>
        this.#runtime.text(c._giloop_model_property(this.#loopModel, this.#runtime.string(scope, name))),
      );
    const forDots = (this.#settings.target ?? property("target")) !== "ctcf" && property("dots_threshold");
    return {
      resolution: c._giloop_browser_resolution(this.#openBrowser()),
      threshold: Number(this.#settings.threshold ?? (forDots || property("threshold"))),
    };
  }

  #openBrowser() {
    const c = this.#c;
    this.#browser ||= Scope.around((scope) => {
      const inputs = [this.#loopModel, this.#domainModel, this.#matrix, this.#features, this.#options(scope)];
      return this.#runtime.make(this.#scope, c._giloop_browser_free, c._giloop_browser_new, ...inputs);
    });
    return this.#browser;
  }

  /** @param {Scope} scope @param {object} [more] */
  #options(scope, more) {
    return this.#runtime.options(scope, { ...this.#settings, ...more });
  }

  /** @param {string} name With or without "chr". */
  #chromNumber(name) {
    return Scope.around((scope) => {
      const out = this.#runtime.allocate(scope, 4);
      this.#runtime.call(this.#c._giloop_matrix_find_chrom, this.#matrix, String(name), out);
      return this.#runtime.copy(Uint32Array, out, 1)[0];
    });
  }

  /** @param {string} name */
  #preparation(name) {
    const c = this.#c;
    const chrom = this.#chromNumber(name);
    const preparation =
      this.#preparations.get(chrom) ??
      this.#runtime.make(
        this.#scope,
        c._giloop_preparation_free,
        c._giloop_preparation_new,
        this.#openBrowser(),
        chrom,
      );
    this.#preparations.set(chrom, preparation);
    return preparation;
  }

  /**
   * Reads a chromosome's band, fits it and calls its domains. The first query of a chromosome otherwise does so.
   * @param {string} chrom
   * @returns {{cisPairs: number, doubtsMotifs: boolean}} Its depth, as the cis pairs of a human genome; and whether its
   *   loops contradict its motifs, which are then not used.
   */
  prepare(chrom) {
    const c = this.#c;
    const preparation = this.#preparation(chrom);
    return {
      cisPairs: c._giloop_depth_as_cis_pairs(c._giloop_preparation_depth(preparation)),
      doubtsMotifs: Boolean(c._giloop_preparation_doubts_motifs(preparation)),
    };
  }

  /** Takes a chromosome's preparation from a file of giloop-window, so that its band need not be read.
   * @param {Source} source */
  async loadPreparation(source) {
    const scope = new Scope();
    try {
      const path = await this.#mount(scope, source);
      const c = this.#c;
      const [free, load] = [c._giloop_preparation_free, c._giloop_preparation_load];
      const preparation = this.#runtime.make(this.#scope, free, load, this.#openBrowser(), path);
      this.#preparations.set(c._giloop_preparation_chrom(preparation), preparation);
    } finally {
      scope.close();
    }
  }

  /** @param {Omit<Tile, "values">} shape @param {(values: number) => void} fill @returns {Tile} */
  #tile(shape, fill) {
    const pixels = shape.rows * shape.columns;
    if (!(pixels <= MOST_PIXELS)) {
      throw new GiloopError(`${shape.rows} by ${shape.columns} bins are past a tile's limit of 2^26 pixels`, "LIMIT");
    }
    return Scope.around((scope) => {
      const values = this.#runtime.allocate(scope, pixels * Float32Array.BYTES_PER_ELEMENT);
      fill(values);
      return { ...shape, values: this.#runtime.copy(Float32Array, values, pixels) };
    });
  }

  /**
   * Stored counts, at any distance from the diagonal. It prepares nothing, and reads only the rows under the tile.
   * @param {Region} region The rows. The tile starts no earlier than the chromosome.
   * @param {{resolution: number, columns?: Span}} shape `resolution` is a multiple of a stored bin size.
   */
  counts(region, { resolution, columns = region }) {
    if (!Number.isInteger(resolution) || resolution < 1 || resolution > 1e9) {
      throw new GiloopError(`a resolution cannot be ${resolution}`, "ARGUMENT");
    }
    const [[firstRow, rows], [firstColumn, columnCount]] = [region, columns].map((span) => {
      const [start, end] = edgesOf(span).map((bp) => Math.min(Math.max(Number(bp) / resolution, 0), 2 ** 31));
      return [Math.floor(start), Math.ceil(end) - Math.floor(start)];
    });
    const where = [this.#chromNumber(region.chrom), resolution, firstRow, rows, firstColumn, columnCount];
    return this.#tile({ resolution, firstRow, firstColumn, rows, columns: columnCount }, (values) =>
      this.#runtime.call(this.#c._giloop_matrix_counts, this.#matrix, ...where, values),
    );
  }

  /** @param {Scope} scope @param {boolean} isScored @param {Region} region @param {Span} columns */
  #window(scope, isScored, region, columns) {
    const c = this.#c;
    const edges = [...edgesOf(region), ...edgesOf(columns)];
    const open = isScored ? c._giloop_window_score : c._giloop_window_read;
    return this.#runtime.make(scope, c._giloop_window_free, open, this.#preparation(region.chrom), ...edges);
  }

  /** @param {number} window @param {Kind} kind */
  #windowTile(window, kind) {
    const c = this.#c;
    const shape = {
      resolution: c._giloop_browser_resolution(this.#browser),
      firstRow: Number(c._giloop_window_first_row(window)),
      firstColumn: Number(c._giloop_window_first_column(window)),
      rows: c._giloop_window_rows(window) >>> 0,
      columns: c._giloop_window_columns(window) >>> 0,
    };
    return this.#tile(shape, (values) =>
      kind === "probabilities"
        ? this.#runtime.call(c._giloop_window_probabilities, window, values)
        : this.#runtime.call(c._giloop_window_contacts, window, numberOf(KINDS, kind), values),
    );
  }

  /** @param {Scope} scope @param {number} window @param {Filters} filters */
  #windowLoops(scope, window, filters) {
    const c = this.#c;
    const options = this.#runtime.options(scope, filters);
    return this.#runtime.make(scope, c._giloop_loops_free, c._giloop_window_loops, window, options);
  }

  /**
   * The map as loop calling sees it. Only "probabilities" runs the network.
   * @param {Region} region The rows.
   * @param {{kind?: Kind, columns?: Span}} [shape]
   */
  tile(region, { kind = "balanced", columns = region } = {}) {
    return Scope.around((scope) =>
      this.#windowTile(this.#window(scope, kind === "probabilities", region, columns), kind),
    );
  }

  /**
   * A tile and the loops in it, for the cost of the loops alone.
   * @param {Region} region
   * @param {{kind?: Kind, columns?: Span} & Filters} [choices]
   * @returns {{tile: Tile, loops: Loop[]}}
   */
  window(region, { kind = "balanced", columns = region, ...filters } = {}) {
    return Scope.around((scope) => {
      const window = this.#window(scope, true, region, columns);
      const loops = this.#runtime.rows(this.#c._giloop_loops_table, this.#windowLoops(scope, window, filters));
      return { tile: this.#windowTile(window, kind), loops };
    });
  }

  /** @param {Scope} scope @param {Region | null} region @param {{columns?: Span} & Filters} choices */
  #findLoops(scope, region, { columns, ...filters }) {
    const c = this.#c;
    if (region) return this.#windowLoops(scope, this.#window(scope, true, region, columns ?? region), filters);
    const inputs = [this.#loopModel, this.#matrix, this.#features, this.#options(scope, filters)];
    return this.#runtime.make(scope, c._giloop_loops_free, c._giloop_loops_call, ...inputs);
  }

  /**
   * The loops with one anchor in `region` and the other in `columns`, which by default is the region too.
   * @param {Region | null} [region] null for the whole map.
   * @param {{columns?: Span} & Filters} [choices]
   * @returns {Loop[]}
   */
  loops(region = null, choices = {}) {
    return Scope.around((scope) =>
      this.#runtime.rows(this.#c._giloop_loops_table, this.#findLoops(scope, region, choices)),
    );
  }

  /**
   * The same as a file, as giloop-loops writes it.
   * @param {Region | null} [region]
   * @param {{columns?: Span, format?: "bedpe" | "interact" | "longrange"} & Filters} [choices]
   */
  loopsFile(region = null, { format, ...choices } = {}) {
    return Scope.around((scope) => {
      const options = this.#runtime.options(scope, { format });
      const loops = this.#findLoops(scope, region, choices);
      return this.#runtime.written((path) => this.#runtime.call(this.#c._giloop_loops_write_as, loops, path, options));
    });
  }

  /** @param {Scope} scope @param {Region | null} region */
  #findDomains(scope, region) {
    const c = this.#c;
    const free = c._giloop_domains_free;
    if (region) {
      const edges = edgesOf(region);
      return this.#runtime.make(scope, free, c._giloop_preparation_domains, this.#preparation(region.chrom), ...edges);
    }
    // As in regions, a resolution that was asked for loops is coarsened for domains.
    const asked = this.#settings.resolution && c._giloop_matrix_default_resolution(this.#matrix);
    const coarsened = asked ? Math.ceil(FINEST_DOMAIN_BP / Number(asked)) * Number(asked) : undefined;
    const resolution = this.#settings.domain_resolution ?? coarsened;
    const options = this.#options(scope, { resolution });
    return this.#runtime.make(scope, free, c._giloop_domains_call, this.#domainModel, this.#matrix, options);
  }

  /**
   * The domains that overlap a region; or their boundaries; or each bin's probability of a boundary.
   * @param {Region | null} [region] null for the whole map.
   * @param {"domains" | "boundaries" | "track"} [table]
   * @returns {Domain[]}
   */
  domains(region = null, table = "domains") {
    const number = numberOf(DOMAIN_TABLES, table);
    return Scope.around((scope) =>
      this.#runtime.rows(this.#c._giloop_domains_table, this.#findDomains(scope, region), number),
    );
  }

  /**
   * The same as a file, as giloop-domains writes it.
   * @param {Region | null} [region]
   * @param {"domains" | "boundaries" | "track"} [table]
   */
  domainsFile(region = null, table = "domains") {
    const number = numberOf(DOMAIN_TABLES, table);
    return Scope.around((scope) => {
      const domains = this.#findDomains(scope, region);
      return this.#runtime.written((path) => this.#runtime.call(this.#c._giloop_domains_write, domains, number, path));
    });
  }

  /**
   * A chromosome's CTCF motifs, in order; none if the map was opened without `motifs`.
   * @param {string} chrom
   * @returns {Motif[]}
   */
  motifs(chrom) {
    const c = this.#c;
    const runtime = this.#runtime;
    const features = this.#features;
    if (!features) return [];
    // The recipe lists the motifs in order, and spells the one that is taken for CTCF so.
    const ctcf = runtime.text(c._giloop_features_recipe(features)).split("motifs=")[1]?.split(",").indexOf("CTCF");
    return Scope.around((scope) => {
      const name = runtime.string(scope, chrom);
      const count = Number(c._giloop_features_hit_count(features, name));
      const arrays = [8, 4, 1, 4].map((size) => runtime.allocate(scope, size * count));
      c._giloop_features_hits(features, name, ...arrays);
      const strengths = runtime.copy(Float32Array, arrays[1], count);
      const isReverse = runtime.copy(Uint8Array, arrays[2], count);
      const motifs = runtime.copy(Uint32Array, arrays[3], count);
      return Array.from(runtime.copy(BigInt64Array, arrays[0], count), (position, k) => ({
        position: Number(position),
        strength: strengths[k],
        strand: /** @type {1 | -1} */ (isReverse[k] ? -1 : 1),
      })).filter((_, k) => motifs[k] === ctcf);
    });
  }
}
