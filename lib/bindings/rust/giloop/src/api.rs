// Made by lib/bindings/generate from the C headers. Do not edit.

use crate::c::{self, Lent, Owned, enumeration, handle};
use crate::callbacks::{self, EpochFn, ReadFn};
use crate::{Context, Options, Result, sys};
use std::borrow::Cow;
use std::ffi::OsStr;
use std::path::Path;
use std::ptr::null;

enumeration! {
    Band {
        /// Values that were not counts are brought to the scale of counts.
        Counts = sys::GILOOP_BAND_COUNTS,
        /// Counts over the biases of their two bins.
        Balanced = sys::GILOOP_BAND_BALANCED,
        /// Those over the expected value of their diagonal.
        OverExpected = sys::GILOOP_BAND_OVER_EXPECTED,
    }
}

enumeration! {
    ColumnType {
        /// There is no column of that name.
        None = sys::GILOOP_COLUMN_NONE,
        /// Real numbers, and NaN where one is missing.
        Real = sys::GILOOP_COLUMN_REAL,
        /// Whole numbers, such as positions.
        Whole = sys::GILOOP_COLUMN_WHOLE,
        /// Indices for `Table::words`.
        Word = sys::GILOOP_COLUMN_WORD,
    }
}

enumeration! {
    Curves {
        Pr = sys::GILOOP_CURVES_PR,
        Roc = sys::GILOOP_CURVES_ROC,
        Recovery = sys::GILOOP_CURVES_RECOVERY,
        Training = sys::GILOOP_CURVES_TRAINING,
    }
}

enumeration! {
    DomainTable {
        /// The score is the probability of the domain. Level 1 is outermost.
        Domains = sys::GILOOP_DOMAINS,
        /// One bin's width around each end of a domain. The score is its strength, the probability of a boundary within
        /// a bin; the level is that of its outermost domain.
        Boundaries = sys::GILOOP_BOUNDARIES,
        /// Each measured bin, with the probability of a boundary in it. The level is 0.
        Track = sys::GILOOP_TRACK,
    }
}

enumeration! {
    EmptyReason {
        NotEmpty = sys::GILOOP_NOT_EMPTY,
        /// No chosen stretch can hold the shortest loop or domain.
        TooShort = sys::GILOOP_EMPTY_TOO_SHORT,
        /// Every chosen bin is blacklisted, unmeasured or all but empty.
        Masked = sys::GILOOP_EMPTY_MASKED,
        /// The map has less than about 12 M cis pairs' depth.
        TooShallow = sys::GILOOP_EMPTY_TOO_SHALLOW,
        /// The map was scored, and nothing reached "threshold" or "strictness".
        Threshold = sys::GILOOP_EMPTY_THRESHOLD,
    }
}

enumeration! {
    Status {
        Ok = sys::GILOOP_OK,
        /// A `None` handle, an unknown name, or a value out of range.
        Argument = sys::GILOOP_ERR_ARGUMENT,
        /// An allocation failed.
        Memory = sys::GILOOP_ERR_MEMORY,
        /// A file could not be opened, read or written.
        Io = sys::GILOOP_ERR_IO,
        /// A file is damaged, ambiguous or of another kind.
        Format = sys::GILOOP_ERR_FORMAT,
        /// Inputs are valid alone but do not fit each other.
        Mismatch = sys::GILOOP_ERR_MISMATCH,
        /// The host cancelled the call. Handles stay usable.
        Cancelled = sys::GILOOP_ERR_CANCELLED,
        /// This build or machine lacks what the call needs.
        Unsupported = sys::GILOOP_ERR_UNSUPPORTED,
        /// The input is past a stated limit.
        Limit = sys::GILOOP_ERR_LIMIT,
        /// A computation diverged.
        Numeric = sys::GILOOP_ERR_NUMERIC,
    }
}

handle! {
    /// The promoters and enhancers of a genome. Immutable; threads may share it.
    States, sys::giloop_states, sys::giloop_states_free
}

impl States {
    /// Reads a chromatin-state BED, such as ChromHMM's, plain or gzipped. The name in column 4 is a promoter if it
    /// holds "tss" or "prom" in any case, or is "PF"; else an enhancer if it holds "enh", or is "E" or "WE".
    ///
    /// - Fails as FORMAT: A row is malformed, or no state is either, as where they are only numbered.
    #[doc(alias = "giloop_states_read")]
    pub fn read(ctx: &mut Context, path: impl AsRef<Path>) -> Result<States> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_states_read(ctx, path, out_.place()))?;
            Ok(States::own(out_))
        }
    }
}

handle! {
    /// Bands of maps with their domains and non-domains, from which crops are cut on demand. It serves every preset.
    Crops, sys::giloop_crops, sys::giloop_crops_free
}

impl Crops {
    /// An empty set.
    #[doc(alias = "giloop_crops_new")]
    pub fn new(ctx: &mut Context) -> Result<Crops> {
        unsafe {
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_crops_new(ctx, out_.place()))?;
            Ok(Crops::own(out_))
        }
    }

    /// Adds a crop for each domain of `labels` from 3 bins to "max_size" long, and non-domains: each has the size of a
    /// random domain, at a random offset over a random bin outside all domains. Unless "crop_rule" is paper, that bin
    /// must be measured, and so must half of every crop. The inputs may be freed afterwards; a failure adds nothing.
    ///
    /// Reads the options "chrom", "region", "blacklist", "resolution", "max_size", "negatives", "crop_rule",
    /// "validation", "weight" and "seed". A crop across an edge of the validation regions serves neither purpose.
    ///
    /// - Fails as MISMATCH: No domain lies on the map.
    #[doc(alias = "giloop_crops_add")]
    pub fn add(&mut self, ctx: &mut Context, matrix: &Matrix<'_>, labels: &Domains, options: &Options) -> Result<()> {
        unsafe {
            let crops = self.raw.as_mut_ptr();
            let matrix = matrix.raw.as_ptr();
            let labels = labels.raw.as_ptr();
            let opts = options.raw.as_ptr();
            ctx.call(|ctx| sys::giloop_crops_add(ctx, crops, matrix, labels, opts))?;
            Ok(())
        }
    }

    #[doc(alias = "giloop_crops_count")]
    pub fn count(&self) -> u64 {
        unsafe {
            let crops = self.raw.as_ptr();
            sys::giloop_crops_count(crops)
        }
    }

    /// One crop as the published networks see it. Each output may be `None`.
    ///
    /// - `image`: Receives GILOOP_CROP_SIDE x GILOOP_CROP_SIDE values from 0 to 1, row-major.
    ///
    /// Returns `start`, `end`, `is_domain`, `image`.
    #[doc(alias = "giloop_crops_get")]
    pub fn get(&self, ctx: &mut Context, index: u64) -> Result<(i64, i64, bool, Vec<f32>)> {
        unsafe {
            let crops = self.raw.as_ptr();
            let mut start_ = Default::default();
            let mut end_ = Default::default();
            let mut is_domain_ = Default::default();
            let mut image_ = c::zeros(&[sys::GILOOP_CROP_SIDE as u64, sys::GILOOP_CROP_SIDE as u64])?;
            ctx.call(|ctx| sys::giloop_crops_get(ctx, crops, index, &mut start_, &mut end_, &mut is_domain_, image_.as_mut_ptr()))?;
            Ok((start_, end_, is_domain_ != 0, image_))
        }
    }

    /// Cuts each chromosome into "folds" equal stretches, the same for every map. For each fold a new model is trained
    /// on the crops wholly outside it, and classifies those wholly inside, so no two folds share a bin. The metrics are
    /// those of `domain_model_test`, over all folds together.
    ///
    /// Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
    /// "checkpoint", "preset", "seed", "backend", "precision", "narrow_epochs" and "folds". "checkpoint" is refused.
    #[doc(alias = "giloop_crops_cross_validate")]
    pub fn cross_validate(&self, ctx: &mut Context, options: &Options) -> Result<Figures> {
        unsafe {
            let crops = self.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_crops_cross_validate(ctx, crops, opts, out_.place()))?;
            Ok(Figures::own(out_))
        }
    }

    /// The conservation test: cross-validates on each set, and has each fold's model classify the same fold of the
    /// other set too. The metrics are "first_on_first", "first_on_second", "second_on_first" and "second_on_second",
    /// each the balanced accuracy of one set's models on one set's crops; and "conservation", the share of the gain
    /// over chance that is left when the models are exchanged.
    ///
    /// Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
    /// "checkpoint", "preset", "seed", "backend", "precision", "narrow_epochs" and "folds". "checkpoint" is refused.
    #[doc(alias = "giloop_crops_exchange")]
    pub fn exchange(&self, ctx: &mut Context, second: &Crops, options: &Options) -> Result<Figures> {
        unsafe {
            let first = self.raw.as_ptr();
            let second = second.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_crops_exchange(ctx, first, second, opts, out_.place()))?;
            Ok(Figures::own(out_))
        }
    }
}

handle! {
    /// Called domains, known ones, or any other regions; by chromosome and start, each before those that it holds.
    /// Immutable; threads may share it.
    Domains, sys::giloop_domains, sys::giloop_domains_free
}

impl Domains {
    /// Finds domains, their boundaries and a boundary track. The default caller keeps only domains whose ends are
    /// significantly insulated, so a map without structure gives none.
    ///
    /// - `model`: `None` for the bundled one.
    ///
    /// Reads the options "chrom", "region", "blacklist", "resolution", "caller", "max_size", "max_level", "strictness",
    /// "backend" and "precision".
    ///
    /// - Fails as MISMATCH: The model is not one of domains, or the map has no bin size from 1 to 50 kb, or no such
    ///   chromosome.
    #[doc(alias = "giloop_domains_call")]
    pub fn call(ctx: &mut Context, model: Option<&Model>, matrix: &Matrix<'_>, options: &Options) -> Result<Domains> {
        unsafe {
            let model = model.as_ref().map_or(null(), |model| model.raw.as_ptr());
            let matrix = matrix.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_domains_call(ctx, model, matrix, opts, out_.place()))?;
            Ok(Domains::own(out_))
        }
    }

    /// A copy of `regions` in which each score is the probability that the region is a domain. It is NaN for a region
    /// that is under 3 bins or over "max_size" long, off the map, or less than half measured.
    ///
    /// - `model`: `None` for the bundled one.
    ///
    /// Reads the options "chrom", "blacklist", "resolution", "max_size", "backend" and "precision".
    ///
    /// - Fails as MISMATCH: No region lies on a chromosome of the map.
    #[doc(alias = "giloop_domains_classify")]
    pub fn classify(
        ctx: &mut Context,
        model: Option<&Model>,
        matrix: &Matrix<'_>,
        regions: &Domains,
        options: &Options,
    ) -> Result<Domains> {
        unsafe {
            let model = model.as_ref().map_or(null(), |model| model.raw.as_ptr());
            let matrix = matrix.raw.as_ptr();
            let regions = regions.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_domains_classify(ctx, model, matrix, regions, opts, out_.place()))?;
            Ok(Domains::own(out_))
        }
    }

    /// Reads the first three columns of a BED-like file, such as an Arrowhead list; plain or gzipped. Scores are NaN.
    #[doc(alias = "giloop_domains_read")]
    pub fn read(ctx: &mut Context, path: impl AsRef<Path>) -> Result<Domains> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_domains_read(ctx, path, out_.place()))?;
            Ok(Domains::own(out_))
        }
    }

    /// Copies `count` regions, in any order. Region i lies on chrom_names\[chrom\[i]], from start\[i] to end\[i].
    #[doc(alias = "giloop_domains_from_arrays")]
    pub fn from_arrays(
        ctx: &mut Context,
        chrom_names: &[impl AsRef<OsStr>],
        chrom: &[u32],
        start: &[i64],
        end: &[i64],
    ) -> Result<Domains> {
        unsafe {
            let chrom_count = c::count(chrom_names.len())?;
            let count = c::count(chrom.len())?;
            let chrom_names = c::Texts::new(chrom_names)?;
            let chrom_names = chrom_names.as_ptr();
            let chrom = chrom.as_ptr();
            c::require_length("start", Some(start), count as u64)?;
            let start = start.as_ptr();
            c::require_length("end", Some(end), count as u64)?;
            let end = end.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_domains_from_arrays(ctx, chrom_count, chrom_names, count, chrom, start, end, out_.place()))?;
            Ok(Domains::own(out_))
        }
    }

    /// Called domains have the chromosomes of their map.
    #[doc(alias = "giloop_domains_chrom_name")]
    pub fn chrom_names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let domains = self.raw.as_ptr();
            c::strings(|chrom| sys::giloop_domains_chrom_name(domains, chrom))
        }
    }

    /// The bin size that they were called at; 0 for a list that was not called.
    #[doc(alias = "giloop_domains_resolution")]
    pub fn resolution(&self) -> u32 {
        unsafe {
            let domains = self.raw.as_ptr();
            sys::giloop_domains_resolution(domains)
        }
    }

    #[doc(alias = "giloop_domains_count")]
    pub fn count(&self, table: DomainTable) -> u64 {
        unsafe {
            let domains = self.raw.as_ptr();
            let table = table as i32;
            sys::giloop_domains_count(domains, table)
        }
    }

    /// One of the three, with the columns "chrom", "start", "end", "score", "level", "insulation" and "p_value". The
    /// last two are NaN except for a boundary with measured contacts across it. Its insulation is the log2 of those
    /// over the contacts beside it, so lower is stronger; the p-value tests that ratio.
    #[doc(alias = "giloop_domains_table")]
    pub fn table(&self, ctx: &mut Context, table: DomainTable) -> Result<Table> {
        unsafe {
            let domains = self.raw.as_ptr();
            let table = table as i32;
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_domains_table(ctx, domains, table, out_.place()))?;
            Ok(Table::own(out_))
        }
    }

    /// Copies one column of `Domains::table` into `values`, which holds `Domains::count` numbers.
    #[doc(alias = "giloop_domains_column")]
    pub fn column(&self, ctx: &mut Context, table: DomainTable, name: &str) -> Result<Vec<f64>> {
        unsafe {
            let domains = self.raw.as_ptr();
            let table = table as i32;
            let name = c::text(name)?;
            let name = name.as_ptr();
            let mut values_ = c::zeros(&[sys::giloop_domains_count(domains, table) as u64])?;
            ctx.call(|ctx| sys::giloop_domains_column(ctx, domains, table, name, values_.as_mut_ptr()))?;
            Ok(values_)
        }
    }

    /// Writes domains or boundaries as BED (chrom, start, end, name, score, strand, level), and the track as bedGraph.
    /// Boundaries also have their insulation and p-value.
    #[doc(alias = "giloop_domains_write")]
    pub fn write(&self, ctx: &mut Context, table: DomainTable, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let domains = self.raw.as_ptr();
            let table = table as i32;
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_domains_write(ctx, domains, table, path))?;
            Ok(())
        }
    }

    /// The same, but domains and boundaries as the BED6 that UCSC's custom tracks and bedToBigBed take. The score is
    /// 1000 times the probability, or 0 for none, and the name ends with the level.
    #[doc(alias = "giloop_domains_write_ucsc")]
    pub fn write_ucsc(&self, ctx: &mut Context, table: DomainTable, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let domains = self.raw.as_ptr();
            let table = table as i32;
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_domains_write_ucsc(ctx, domains, table, path))?;
            Ok(())
        }
    }

    /// Writes each domain as both anchors of a BEDPE row, which Juicebox and HiGlass draw as a square.
    #[doc(alias = "giloop_domains_write_bedpe")]
    pub fn write_bedpe(&self, ctx: &mut Context, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let domains = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_domains_write_bedpe(ctx, domains, path))?;
            Ok(())
        }
    }
}

handle! {
    /// Hits are kept by position, and so serve maps of any resolution. Immutable; threads may share it. Every call that
    /// makes one leaves it in `out`, yours to release with `giloop_features_free()`;
    Features, sys::giloop_features, sys::giloop_features_free
}

impl Features {
    /// Reads motif hits, plain or gzipped: BED with the motif's name, a score and the strand in columns 4 to 6,
    /// JASPAR's genome tracks, or FIMO's table. The score may be -log10 p, p, or JASPAR's -100 log10 p. A file with one
    /// motif is taken for CTCF.
    ///
    /// Reads the options "motif_p" and "hit_score". Hits weaker than "motif_p" are dropped.
    ///
    /// - Fails as FORMAT: A row is malformed or has no strand, or the scores are not clearly p-values.
    #[doc(alias = "giloop_features_read_hits")]
    pub fn read_hits(ctx: &mut Context, path: impl AsRef<Path>, options: &Options) -> Result<Features> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_features_read_hits(ctx, path, opts, out_.place()))?;
            Ok(Features::own(out_))
        }
    }

    /// Finds motif hits in a genome: FASTA (plain, gzip or BGZF) or .2bit. Soft-masked bases count; words with any
    /// other letter do not. Scores and p-values are FIMO's, against the background that "motif_background" names.
    ///
    /// - `motif_path`: JASPAR, .pfm or MEME; at most 4096 motifs of 2 to 64 bp. `None` for the built-in CTCF motif
    ///   (JASPAR MA0139.1, CC BY 4.0), which by default is scored as the bundled model expects.
    ///
    /// Reads the options "chrom", "motif_p", "motif_background", "motif_strands", "resolution" and "kmers". K-mers are
    /// counted at "resolution" (10 kb if unset), and serve it and its multiples.
    ///
    /// - Fails as MISMATCH: The genome lacks a chromosome that "chrom" names.
    #[doc(alias = "giloop_features_scan")]
    pub fn scan(
        ctx: &mut Context,
        genome_path: impl AsRef<Path>,
        motif_path: Option<&Path>,
        options: &Options,
    ) -> Result<Features> {
        unsafe {
            let genome_path = c::text(genome_path.as_ref())?;
            let genome_path = genome_path.as_ptr();
            let motif_path = motif_path.map(c::text).transpose()?;
            let motif_path = motif_path.as_ref().map_or(null(), |motif_path| motif_path.as_ptr());
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_features_scan(ctx, genome_path, motif_path, opts, out_.place()))?;
            Ok(Features::own(out_))
        }
    }

    /// As `Features::scan`, but a model's `recipe`, not the option "kmers", says whether to count k-mers.
    ///
    /// Reads the options "chrom", "motif_p", "motif_background", "motif_strands" and "resolution".
    #[doc(alias = "giloop_features_scan_for")]
    pub fn scan_for(
        ctx: &mut Context,
        recipe: &str,
        genome_path: impl AsRef<Path>,
        motif_path: Option<&Path>,
        options: &Options,
    ) -> Result<Features> {
        unsafe {
            let recipe = c::text(recipe)?;
            let recipe = recipe.as_ptr();
            let genome_path = c::text(genome_path.as_ref())?;
            let genome_path = genome_path.as_ptr();
            let motif_path = motif_path.map(c::text).transpose()?;
            let motif_path = motif_path.as_ref().map_or(null(), |motif_path| motif_path.as_ptr());
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_features_scan_for(ctx, recipe, genome_path, motif_path, opts, out_.place()))?;
            Ok(Features::own(out_))
        }
    }

    /// Copies `count` hits of one motif, which is taken for CTCF. Hit i lies on chrom_names\[chrom\[i]].
    ///
    /// - `position`: Of the motif's middle, in bp from 0.
    /// - `strength`: -log10 p. Every hit is kept.
    /// - `is_reverse`: Nonzero for the minus strand.
    #[doc(alias = "giloop_features_from_hits")]
    pub fn from_hits(
        ctx: &mut Context,
        chrom_names: &[impl AsRef<OsStr>],
        chrom: &[u32],
        position: &[i64],
        strength: &[f32],
        is_reverse: &[u8],
    ) -> Result<Features> {
        unsafe {
            let chrom_count = c::count(chrom_names.len())?;
            let count = c::count(chrom.len())?;
            let chrom_names = c::Texts::new(chrom_names)?;
            let chrom_names = chrom_names.as_ptr();
            let chrom = chrom.as_ptr();
            c::require_length("position", Some(position), count as u64)?;
            let position = position.as_ptr();
            c::require_length("strength", Some(strength), count as u64)?;
            let strength = strength.as_ptr();
            c::require_length("is_reverse", Some(is_reverse), count as u64)?;
            let is_reverse = is_reverse.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_features_from_hits(ctx, chrom_count, chrom_names, count, chrom, position, strength, is_reverse, out_.place()))?;
            Ok(Features::own(out_))
        }
    }

    /// Stores everything, in a compressed and checksummed file. An old file stays whole if this fails.
    #[doc(alias = "giloop_features_save")]
    pub fn save(&self, ctx: &mut Context, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let features = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_features_save(ctx, features, path))?;
            Ok(())
        }
    }

    #[doc(alias = "giloop_features_load")]
    pub fn load(ctx: &mut Context, path: impl AsRef<Path>) -> Result<Features> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_features_load(ctx, path, out_.place()))?;
            Ok(Features::own(out_))
        }
    }

    /// `Features::load` or `Features::read_hits`, whichever the file's content calls for.
    ///
    /// Reads the options "motif_p" and "hit_score".
    #[doc(alias = "giloop_features_open")]
    pub fn open(ctx: &mut Context, path: impl AsRef<Path>, options: &Options) -> Result<Features> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_features_open(ctx, path, opts, out_.place()))?;
            Ok(Features::own(out_))
        }
    }

    /// Writes BED: chrom, start, end, motif, -log10 p, strand. An old file stays whole if this fails.
    #[doc(alias = "giloop_features_write_hits")]
    pub fn write_hits(&self, ctx: &mut Context, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let features = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_features_write_hits(ctx, features, path))?;
            Ok(())
        }
    }

    /// What the table's columns are, such as "kmers=3,4 motifs=CTCF,YY1". Like the names below, it is borrowed.
    #[doc(alias = "giloop_features_recipe")]
    pub fn recipe(&self) -> Cow<'_, str> {
        unsafe {
            let features = self.raw.as_ptr();
            let result = sys::giloop_features_recipe(features);
            c::string(result)
        }
    }

    #[doc(alias = "giloop_features_chrom_count")]
    pub fn chrom_count(&self) -> u32 {
        unsafe {
            let features = self.raw.as_ptr();
            sys::giloop_features_chrom_count(features)
        }
    }

    /// Or `None`.
    #[doc(alias = "giloop_features_chrom_name")]
    pub fn chrom_names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let features = self.raw.as_ptr();
            c::strings(|chrom| sys::giloop_features_chrom_name(features, chrom))
        }
    }

    /// In bp; 0 unless a genome was scanned.
    #[doc(alias = "giloop_features_chrom_length")]
    pub fn chrom_length(&self, chrom: u32) -> i64 {
        unsafe {
            let features = self.raw.as_ptr();
            sys::giloop_features_chrom_length(features, chrom)
        }
    }

    /// Motifs are numbered in the byte order of their names.
    #[doc(alias = "giloop_features_motif_count")]
    pub fn motif_count(&self) -> u32 {
        unsafe {
            let features = self.raw.as_ptr();
            sys::giloop_features_motif_count(features)
        }
    }

    /// Or `None`.
    #[doc(alias = "giloop_features_motif_name")]
    pub fn motif_names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let features = self.raw.as_ptr();
            c::strings(|motif| sys::giloop_features_motif_name(features, motif))
        }
    }

    /// The hits on one chromosome, named with or without "chr"; 0 for an unknown one.
    #[doc(alias = "giloop_features_hit_count")]
    pub fn hit_count(&self, chrom: &str) -> u64 {
        unsafe {
            let features = self.raw.as_ptr();
            let chrom = c::text(chrom).unwrap_or_default();
            let chrom = chrom.as_ptr();
            sys::giloop_features_hit_count(features, chrom)
        }
    }

    /// Fills each array that is not `None` with `Features::hit_count` values, in order of position. Units are those of
    /// `Features::from_hits`.
    ///
    /// Returns `position`, `strength`, `is_reverse`, `motif`.
    #[doc(alias = "giloop_features_hits")]
    pub fn hits(&self, chrom: &str) -> (Vec<i64>, Vec<f32>, Vec<u8>, Vec<u32>) {
        unsafe {
            let features = self.raw.as_ptr();
            let chrom = c::text(chrom).unwrap_or_default();
            let chrom = chrom.as_ptr();
            let mut position_ = vec![Default::default(); c::product(&[sys::giloop_features_hit_count(features, chrom) as u64])];
            let mut strength_ = vec![Default::default(); c::product(&[sys::giloop_features_hit_count(features, chrom) as u64])];
            let mut is_reverse_ = vec![Default::default(); c::product(&[sys::giloop_features_hit_count(features, chrom) as u64])];
            let mut motif_ = vec![Default::default(); c::product(&[sys::giloop_features_hit_count(features, chrom) as u64])];
            sys::giloop_features_hits(features, chrom, position_.as_mut_ptr(), strength_.as_mut_ptr(), is_reverse_.as_mut_ptr(), motif_.as_mut_ptr());
            (position_, strength_, is_reverse_, motif_)
        }
    }

    #[doc(alias = "giloop_features_columns")]
    pub fn columns(&self) -> u32 {
        unsafe {
            let features = self.raw.as_ptr();
            sys::giloop_features_columns(features)
        }
    }

    /// Fills `table`, row-major, `bins` x `Features::columns`, from the start of the chromosome. With k-mers a row
    /// starts with the frequencies of AAA to TTT and of AAAA to TTTT; then each motif has its counts of hits with p \<
    /// 1e-6 on the plus and on the minus strand.
    ///
    /// - Fails as MISMATCH: The chromosome is unknown, or k-mers were counted in bins that do not divide `bin_bp`.
    #[doc(alias = "giloop_features_table")]
    pub fn table(&self, ctx: &mut Context, chrom: &str, bin_bp: u32, bins: u32) -> Result<Vec<f32>> {
        unsafe {
            let features = self.raw.as_ptr();
            let chrom = c::text(chrom)?;
            let chrom = chrom.as_ptr();
            let mut table_ = c::zeros(&[bins as u64, sys::giloop_features_columns(features) as u64])?;
            ctx.call(|ctx| sys::giloop_features_table(ctx, features, chrom, bin_bp, bins, table_.as_mut_ptr()))?;
            Ok(table_)
        }
    }
}

handle! {
    /// Loops within chromosomes, each as the midpoints of its anchors (bp, 0-based, left \<= right) and a score, sorted
    /// by chromosome, left and right. Immutable; threads may share it.
    Labels, sys::giloop_labels, sys::giloop_labels_free
}

impl Labels {
    /// Reads BEDPE in any common dialect, UCSC interact or WashU longrange; plain or gzipped. Rows that join two
    /// chromosomes are dropped. Higher scores are better: an FDR or p-value is negated. The score is NaN where the file
    /// has none.
    ///
    /// Reads the options "score_column" and "lower_is_better". doc/features.md says how the column is found without
    /// them.
    ///
    /// - Fails as FORMAT: A row is malformed; the message names its line.
    #[doc(alias = "giloop_labels_read")]
    pub fn read(ctx: &mut Context, path: impl AsRef<Path>, options: &Options) -> Result<Labels> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_labels_read(ctx, path, opts, out_.place()))?;
            Ok(Labels::own(out_))
        }
    }

    /// Copies `count` loops. Loop i lies on chrom_names\[chrom\[i]] and joins left\[i] to right\[i], in either order.
    ///
    /// - `score`: `None` for no scores.
    #[doc(alias = "giloop_labels_from_arrays")]
    pub fn from_arrays(
        ctx: &mut Context,
        chrom_names: &[impl AsRef<OsStr>],
        chrom: &[u32],
        left: &[i64],
        right: &[i64],
        score: Option<&[f64]>,
    ) -> Result<Labels> {
        unsafe {
            let chrom_count = c::count(chrom_names.len())?;
            let count = c::count(chrom.len())?;
            let chrom_names = c::Texts::new(chrom_names)?;
            let chrom_names = chrom_names.as_ptr();
            let chrom = chrom.as_ptr();
            c::require_length("left", Some(left), count as u64)?;
            let left = left.as_ptr();
            c::require_length("right", Some(right), count as u64)?;
            let right = right.as_ptr();
            c::require_length("score", score, count as u64)?;
            let score = score.as_ref().map_or(null(), |score| score.as_ptr());
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_labels_from_arrays(ctx, chrom_count, chrom_names, count, chrom, left, right, score, out_.place()))?;
            Ok(Labels::own(out_))
        }
    }

    #[doc(alias = "giloop_labels_count")]
    pub fn count(&self) -> u64 {
        unsafe {
            let labels = self.raw.as_ptr();
            sys::giloop_labels_count(labels)
        }
    }

    /// The chromosomes that have loops, in the order first met.
    #[doc(alias = "giloop_labels_chrom_count")]
    pub fn chrom_count(&self) -> u32 {
        unsafe {
            let labels = self.raw.as_ptr();
            sys::giloop_labels_chrom_count(labels)
        }
    }

    #[doc(alias = "giloop_labels_chrom_name")]
    pub fn chrom_names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let labels = self.raw.as_ptr();
            c::strings(|chrom| sys::giloop_labels_chrom_name(labels, chrom))
        }
    }

    /// A row for each loop, with the columns "chrom", "left", "right" and "score".
    #[doc(alias = "giloop_labels_table")]
    pub fn table(&self, ctx: &mut Context) -> Result<Table> {
        unsafe {
            let labels = self.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_labels_table(ctx, labels, out_.place()))?;
            Ok(Table::own(out_))
        }
    }

    /// Fills each array that is not `None` with `Labels::count` values.
    ///
    /// Returns `chrom`, `left`, `right`, `score`.
    #[doc(alias = "giloop_labels_arrays")]
    pub fn arrays(&self) -> (Vec<u32>, Vec<i64>, Vec<i64>, Vec<f64>) {
        unsafe {
            let labels = self.raw.as_ptr();
            let mut chrom_ = vec![Default::default(); c::product(&[sys::giloop_labels_count(labels) as u64])];
            let mut left_ = vec![Default::default(); c::product(&[sys::giloop_labels_count(labels) as u64])];
            let mut right_ = vec![Default::default(); c::product(&[sys::giloop_labels_count(labels) as u64])];
            let mut score_ = vec![Default::default(); c::product(&[sys::giloop_labels_count(labels) as u64])];
            sys::giloop_labels_arrays(labels, chrom_.as_mut_ptr(), left_.as_mut_ptr(), right_.as_mut_ptr(), score_.as_mut_ptr());
            (chrom_, left_, right_, score_)
        }
    }
}

handle! {
    /// Bands of maps and their labels, from which image and graph patches are cut on demand.
    Patches, sys::giloop_patches, sys::giloop_patches_free
}

impl Patches {
    /// An empty set, for `model` or any other of the same preset and features.
    #[doc(alias = "giloop_patches_new")]
    pub fn new(ctx: &mut Context, model: &Model) -> Result<Patches> {
        unsafe {
            let model = model.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_patches_new(ctx, model, out_.place()))?;
            Ok(Patches::own(out_))
        }
    }

    /// Adds each chromosome of a map that has labels, or without labels each that has contacts. The inputs may be freed
    /// afterwards; a failure adds nothing.
    ///
    /// - `features`: May be `None`, except for a paper model.
    /// - `labels`: May be `None` for a model with a dots output, which learns from held-out contacts.
    ///
    /// Reads the options "chrom", "region", "blacklist", "resolution", "target", "unlisted", "validation", "weight" and
    /// "seed". Unset, "target" is ctcf with labels and dots without. A pixel with one anchor in the validation regions
    /// and one outside is used for neither purpose.
    ///
    /// - Fails as MISMATCH: No label lies on the map; or there are no labels and the map is not of raw counts; or the
    ///   map, the features or the target do not fit the model.
    #[doc(alias = "giloop_patches_add")]
    pub fn add(
        &mut self,
        ctx: &mut Context,
        matrix: &Matrix<'_>,
        features: Option<&Features>,
        labels: Option<&Labels>,
        options: &Options,
    ) -> Result<()> {
        unsafe {
            let patches = self.raw.as_mut_ptr();
            let matrix = matrix.raw.as_ptr();
            let features = features.as_ref().map_or(null(), |features| features.raw.as_ptr());
            let labels = labels.as_ref().map_or(null(), |labels| labels.raw.as_ptr());
            let opts = options.raw.as_ptr();
            ctx.call(|ctx| sys::giloop_patches_add(ctx, patches, matrix, features, labels, opts))?;
            Ok(())
        }
    }

    /// The labelled pixels that training will see, or, if `validation` is nonzero, that validation will.
    #[doc(alias = "giloop_patches_label_count")]
    pub fn label_count(&self, validation: bool) -> u64 {
        unsafe {
            let patches = self.raw.as_ptr();
            let validation = validation as i32;
            sys::giloop_patches_label_count(patches, validation)
        }
    }
}

handle! {
    /// Loops, in the map's order of chromosomes and then by position. Immutable.
    Loops, sys::giloop_loops, sys::giloop_loops_free
}

impl Loops {
    /// Finds loops, holding a few chromosomes at a time. Inputs are borrowed for the duration of the call.
    ///
    /// - `model`: `None` for the bundled one.
    /// - `features`: `None` to call from the map alone, which a paper model cannot.
    ///
    /// Reads the options "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs",
    /// "branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr",
    /// "backend" and "precision".
    ///
    /// - Fails as MISMATCH: The map has no bin size that the model takes, or no such chromosome; or the features fit
    ///   neither the model nor the map's assembly; or the model lacks the target.
    #[doc(alias = "giloop_loops_call")]
    pub fn call(
        ctx: &mut Context,
        model: Option<&Model>,
        matrix: &Matrix<'_>,
        features: Option<&Features>,
        options: &Options,
    ) -> Result<Loops> {
        unsafe {
            let model = model.as_ref().map_or(null(), |model| model.raw.as_ptr());
            let matrix = matrix.raw.as_ptr();
            let features = features.as_ref().map_or(null(), |features| features.raw.as_ptr());
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_loops_call(ctx, model, matrix, features, opts, out_.place()))?;
            Ok(Loops::own(out_))
        }
    }

    #[doc(alias = "giloop_loops_count")]
    pub fn count(&self) -> u64 {
        unsafe {
            let loops = self.raw.as_ptr();
            sys::giloop_loops_count(loops)
        }
    }

    /// The name of its map's chromosome number `chrom`.
    #[doc(alias = "giloop_loops_chrom_name")]
    pub fn chrom_names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let loops = self.raw.as_ptr();
            c::strings(|chrom| sys::giloop_loops_chrom_name(loops, chrom))
        }
    }

    /// A row for each loop.
    ///
    /// - "chrom": a word, whose index is the chromosome's number in the map.
    /// - "start1", "end1", "start2", "end2": the summit's two bins.
    /// - "score": the probability of a loop here, of the kind that "target" names.
    /// - "observed", "expected": contacts at the summit.
    /// - "strand1", "strand2": 1 or -1 for the strongest CTCF motif within half a bin of the anchor; 0 for none.
    /// - "extent_start1", "extent_end1", "extent_start2", "extent_end2": the box around the pixels of the peak that
    ///   reach a quarter of the summit's probability.
    /// - "ctcf": the probability of a CTCF loop within one bin of the summit; for a model that was trained on another
    ///   list, of a loop of that kind.
    /// - "fold": the 3 x 3 pixels at the summit over the ring around them, each as observed over expected.
    /// - "p_value", "fdr": of the summit's contacts against its surroundings. The summit was chosen on the same
    ///   contacts, so the p-value alone flatters it; the FDR allows for every pixel of the chromosome. doc/loops.md has
    ///   both.
    #[doc(alias = "giloop_loops_table")]
    pub fn table(&self, ctx: &mut Context) -> Result<Table> {
        unsafe {
            let loops = self.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_loops_table(ctx, loops, out_.place()))?;
            Ok(Table::own(out_))
        }
    }

    /// Copies one column of `Loops::table` into `values`, which holds `Loops::count` numbers.
    #[doc(alias = "giloop_loops_column")]
    pub fn column(&self, ctx: &mut Context, name: &str) -> Result<Vec<f64>> {
        unsafe {
            let loops = self.raw.as_ptr();
            let name = c::text(name)?;
            let name = name.as_ptr();
            let mut values_ = c::zeros(&[sys::giloop_loops_count(loops) as u64])?;
            ctx.call(|ctx| sys::giloop_loops_column(ctx, loops, name, values_.as_mut_ptr()))?;
            Ok(values_)
        }
    }

    /// The loops as the list that evaluation, annotation, pile-ups and training take: each summit's midpoints and
    /// score.
    #[doc(alias = "giloop_loops_as_labels")]
    pub fn as_labels(&self, ctx: &mut Context) -> Result<Labels> {
        unsafe {
            let loops = self.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_loops_as_labels(ctx, loops, out_.place()))?;
            Ok(Labels::own(out_))
        }
    }

    /// Writes BEDPE that Juicebox, IGV and HiGlass load, with the score in column 8. A path that ends in ".gz" is
    /// bgzipped, and gets a tabix index beside it: PATH.tbi, or PATH.csi for positions past 2^29 bp.
    ///
    /// - Fails as UNSUPPORTED: The path ends in ".gz", and this build has no htslib.
    #[doc(alias = "giloop_loops_write")]
    pub fn write(&self, ctx: &mut Context, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let loops = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_loops_write(ctx, loops, path))?;
            Ok(())
        }
    }

    /// As `Loops::write`, in the layout that the option "format" names: "bedpe", UCSC's "interact", or WashU's
    /// "longrange".
    ///
    /// Reads the options "format".
    ///
    /// - Fails as MISMATCH: Longrange cannot name a chromosome that has a comma or a colon.
    #[doc(alias = "giloop_loops_write_as")]
    pub fn write_as(&self, ctx: &mut Context, path: impl AsRef<Path>, options: &Options) -> Result<()> {
        unsafe {
            let loops = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let opts = options.raw.as_ptr();
            ctx.call(|ctx| sys::giloop_loops_write_as(ctx, loops, path, opts))?;
            Ok(())
        }
    }
}

handle! {
    /// Each pixel's probability of holding a loop, and the peaks among them. Immutable.
    Prediction, sys::giloop_prediction, sys::giloop_prediction_free
}

impl Prediction {
    #[doc(alias = "giloop_prediction_resolution")]
    pub fn resolution(&self) -> u32 {
        unsafe {
            let prediction = self.raw.as_ptr();
            sys::giloop_prediction_resolution(prediction)
        }
    }

    /// The peaks that pass the filters of `Loops::call`; those unset are as `predict` had them. A lower threshold only
    /// ever adds loops.
    ///
    /// Reads the options "threshold", "min_ctcf", "min_fold", "max_p_value" and "max_fdr".
    #[doc(alias = "giloop_prediction_loops")]
    pub fn loops(&self, ctx: &mut Context, options: &Options) -> Result<Loops> {
        unsafe {
            let prediction = self.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_prediction_loops(ctx, prediction, opts, out_.place()))?;
            Ok(Loops::own(out_))
        }
    }

    /// The pixels of the map's chromosome `chrom`, by row and then column. The arrays are borrowed while the prediction
    /// lives; `rows` and `columns` are bins. Returns their length.
    ///
    /// Returns `rows`, `columns`, `probabilities`.
    #[doc(alias = "giloop_prediction_pixels")]
    pub fn pixels(&self, chrom: u32) -> (&[u32], &[u32], &[f32]) {
        unsafe {
            let prediction = self.raw.as_ptr();
            let mut rows_ = null();
            let mut columns_ = null();
            let mut probabilities_ = null();
            let result = sys::giloop_prediction_pixels(prediction, chrom, &mut rows_, &mut columns_, &mut probabilities_);
            (c::slice(rows_, &[result as u64]), c::slice(columns_, &[result as u64]), c::slice(probabilities_, &[result as u64]))
        }
    }

    /// The same pixels as a table of "row", "column" and "score".
    #[doc(alias = "giloop_prediction_table")]
    pub fn table(&self, ctx: &mut Context, chrom: u32) -> Result<Table> {
        unsafe {
            let prediction = self.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_prediction_table(ctx, prediction, chrom, out_.place()))?;
            Ok(Table::own(out_))
        }
    }

    /// Writes the pixels as BEDPE, with the probability in column 8.
    #[doc(alias = "giloop_prediction_write")]
    pub fn write(&self, ctx: &mut Context, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let prediction = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_prediction_write(ctx, prediction, path))?;
            Ok(())
        }
    }
}

handle! {
    /// Immutable; threads may share it. A binary file stays open, and is read one chromosome at a time, on demand.
    Matrix<'a>, sys::giloop_matrix, sys::giloop_matrix_free
}

impl Matrix<'_> {
    /// Open a map. Its format is found from its content.
    ///
    /// - `path`: A file, or a cooler URI such as "a.mcool::/resolutions/10000".
    ///
    /// Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist",
    /// "chrom_sizes", "bins" and "pool". The map must be able to give "resolution". With "measured", a pixel is missing
    /// unless both its bins lie in one of those regions. "chrom" also names a text map that does not name its
    /// chromosome, and "chrom_sizes" gives a text map exact lengths.
    ///
    /// - Fails as MISMATCH: The map cannot give "resolution"; the message lists what it stores.
    #[doc(alias = "giloop_matrix_open")]
    pub fn open(ctx: &mut Context, path: impl AsRef<Path>, options: &Options) -> Result<Matrix<'static>> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_matrix_open(ctx, path, opts, out_.place()))?;
            Ok(Matrix::own(out_))
        }
    }

    /// As `Matrix::open`, for a .hic file of `size` bytes that the host reads, such as by HTTP ranges.
    ///
    /// - `name`: Stands for the file in messages.
    ///
    /// Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region" and "blacklist".
    #[doc(alias = "giloop_matrix_open_callbacks")]
    pub fn open_callbacks<'a>(
        ctx: &mut Context,
        name: &str,
        read: &'a impl ReadFn,
        size: u64,
        options: &Options,
    ) -> Result<Matrix<'a>> {
        unsafe {
            let name = c::text(name)?;
            let name = name.as_ptr();
            let (read, user) = callbacks::read_fn(read);
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_matrix_open_callbacks(ctx, name, read, user, size, opts, out_.place()))?;
            Ok(Matrix::own(out_))
        }
    }

    /// The sum of `count` maps of one assembly, such as replicates. Each is opened as by `Matrix::open`, and
    /// chromosomes are matched by name. Give raw counts: values are added as they are.
    ///
    /// Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist",
    /// "chrom_sizes", "bins" and "pool".
    #[doc(alias = "giloop_matrix_open_sum")]
    pub fn open_sum(ctx: &mut Context, paths: &[impl AsRef<OsStr>], options: &Options) -> Result<Matrix<'static>> {
        unsafe {
            let count = c::count(paths.len())?;
            let paths = c::Texts::new(paths)?;
            let paths = paths.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_matrix_open_sum(ctx, paths, count, opts, out_.place()))?;
            Ok(Matrix::own(out_))
        }
    }

    /// A map from a copy of the host's cis pixels, in any order. Pixel k lies on chromosome chroms\[k], in its bins
    /// rows\[k] and columns\[k]. Pixels that repeat add up. One below the diagonal counts only if its mirror image is not
    /// given, so either triangle or both will do. A NaN value means "not measured".
    ///
    /// - `lengths`: In bp, one for each of the `names`.
    /// - `chroms`: May be `None` if there is one chromosome.
    ///
    /// Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region" and "blacklist".
    #[doc(alias = "giloop_matrix_from_arrays")]
    pub fn from_arrays(
        ctx: &mut Context,
        names: &[impl AsRef<OsStr>],
        lengths: &[i64],
        bin_bp: u32,
        chroms: Option<&[u32]>,
        rows: &[u32],
        columns: &[u32],
        values: &[f64],
        options: &Options,
    ) -> Result<Matrix<'static>> {
        unsafe {
            let chrom_count = c::count(names.len())?;
            let count = c::count(rows.len())?;
            let names = c::Texts::new(names)?;
            let names = names.as_ptr();
            c::require_length("lengths", Some(lengths), chrom_count as u64)?;
            let lengths = lengths.as_ptr();
            c::require_length("chroms", chroms, count as u64)?;
            let chroms = chroms.as_ref().map_or(null(), |chroms| chroms.as_ptr());
            let rows = rows.as_ptr();
            c::require_length("columns", Some(columns), count as u64)?;
            let columns = columns.as_ptr();
            c::require_length("values", Some(values), count as u64)?;
            let values = values.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_matrix_from_arrays(ctx, chrom_count, names, lengths, bin_bp, count, chroms, rows, columns, values, opts, out_.place()))?;
            Ok(Matrix::own(out_))
        }
    }

    /// A few words, such as "hic version 9". Strings are borrowed from the matrix.
    #[doc(alias = "giloop_matrix_format")]
    pub fn format(&self) -> Cow<'_, str> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let result = sys::giloop_matrix_format(matrix);
            c::string(result)
        }
    }

    #[doc(alias = "giloop_matrix_chrom_count")]
    pub fn chrom_count(&self) -> u32 {
        unsafe {
            let matrix = self.raw.as_ptr();
            sys::giloop_matrix_chrom_count(matrix)
        }
    }

    /// `None` past the last chromosome.
    #[doc(alias = "giloop_matrix_chrom_name")]
    pub fn chrom_names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let matrix = self.raw.as_ptr();
            c::strings(|chrom| sys::giloop_matrix_chrom_name(matrix, chrom))
        }
    }

    /// In bp. Where a text map does not state it, the end of its last bin. 0 past the last chromosome.
    #[doc(alias = "giloop_matrix_chrom_length")]
    pub fn chrom_length(&self, chrom: u32) -> i64 {
        unsafe {
            let matrix = self.raw.as_ptr();
            sys::giloop_matrix_chrom_length(matrix, chrom)
        }
    }

    /// Finds a name, with or without "chr".
    ///
    /// - Fails as MISMATCH: There is none; the message lists the map's names.
    #[doc(alias = "giloop_matrix_find_chrom")]
    pub fn find_chrom(&self, ctx: &mut Context, name: &str) -> Result<u32> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let name = c::text(name)?;
            let name = name.as_ptr();
            let mut chrom_ = Default::default();
            ctx.call(|ctx| sys::giloop_matrix_find_chrom(ctx, matrix, name, &mut chrom_))?;
            Ok(chrom_)
        }
    }

    #[doc(alias = "giloop_matrix_resolution_count")]
    pub fn resolution_count(&self) -> u32 {
        unsafe {
            let matrix = self.raw.as_ptr();
            sys::giloop_matrix_resolution_count(matrix)
        }
    }

    /// A stored bin size in bp, finest first; 0 past the last.
    #[doc(alias = "giloop_matrix_resolution")]
    pub fn resolution(&self, index: u32) -> u32 {
        unsafe {
            let matrix = self.raw.as_ptr();
            sys::giloop_matrix_resolution(matrix, index)
        }
    }

    /// The "resolution" that the map was opened with, else its finest.
    #[doc(alias = "giloop_matrix_default_resolution")]
    pub fn default_resolution(&self) -> u32 {
        unsafe {
            let matrix = self.raw.as_ptr();
            sys::giloop_matrix_default_resolution(matrix)
        }
    }

    /// Diagonals 0 to `width` - 1 of a chromosome, with the fit counts(i, i + d) ~ bias\[i] \* bias\[i + d] \* expected\[d].
    /// Each of the three arrays may be `None`.
    ///
    /// - `values`: bins x width: pixel (i, i + d) is values\[i \* width + d]. NaN where missing, masked or past the end.
    /// - `bias`: One per bin, with median 1; NaN for a masked bin.
    /// - `expected`: One per diagonal.
    ///
    /// Returns `values`, `bias`, `expected`.
    #[doc(alias = "giloop_matrix_band")]
    pub fn band(
        &self,
        ctx: &mut Context,
        chrom: u32,
        bin_bp: u32,
        width: u32,
        kind: Band,
    ) -> Result<(Vec<f32>, Vec<f32>, Vec<f32>)> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let kind = kind as i32;
            let mut values_ = c::zeros(&[c::bins(matrix, chrom, bin_bp) as u64, width as u64])?;
            let mut bias_ = c::zeros(&[c::bins(matrix, chrom, bin_bp) as u64])?;
            let mut expected_ = c::zeros(&[width as u64])?;
            ctx.call(|ctx| sys::giloop_matrix_band(ctx, matrix, chrom, bin_bp, width, kind, values_.as_mut_ptr(), bias_.as_mut_ptr(), expected_.as_mut_ptr()))?;
            Ok((values_, bias_, expected_))
        }
    }

    /// Contacts 50 kb to 1 Mb apart, per Mb of the chromosome's usable bins; 0 if it has none.
    #[doc(alias = "giloop_matrix_depth")]
    pub fn depth(&self, ctx: &mut Context, chrom: u32, bin_bp: u32) -> Result<f64> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let mut depth_ = Default::default();
            ctx.call(|ctx| sys::giloop_matrix_depth(ctx, matrix, chrom, bin_bp, &mut depth_))?;
            Ok(depth_)
        }
    }

    /// A chromosome's stored pixels with row \<= column, and their sum; NaN pixels are left out. Outputs may be `None`.
    ///
    /// - `past_end`: Stored pixels beyond the chromosome's length, which no call reads.
    ///
    /// Returns `pixels`, `sum`, `past_end`.
    #[doc(alias = "giloop_matrix_totals")]
    pub fn totals(&self, ctx: &mut Context, chrom: u32, bin_bp: u32) -> Result<(u64, f64, u64)> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let mut pixels_ = Default::default();
            let mut sum_ = Default::default();
            let mut past_end_ = Default::default();
            ctx.call(|ctx| sys::giloop_matrix_totals(ctx, matrix, chrom, bin_bp, &mut pixels_, &mut sum_, &mut past_end_))?;
            Ok((pixels_, sum_, past_end_))
        }
    }

    /// Fills `values`, `rows` x `columns` and row-major, with the stored values of a rectangle of bins on either side
    /// of the diagonal; 0 where none is stored. Only the rows under it are read, so a browser can draw it at once.
    #[doc(alias = "giloop_matrix_counts")]
    pub fn counts(
        &self,
        ctx: &mut Context,
        chrom: u32,
        bin_bp: u32,
        first_row: u32,
        rows: u32,
        first_column: u32,
        columns: u32,
    ) -> Result<Vec<f32>> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let mut values_ = c::zeros(&[rows as u64, columns as u64])?;
            ctx.call(|ctx| sys::giloop_matrix_counts(ctx, matrix, chrom, bin_bp, first_row, rows, first_column, columns, values_.as_mut_ptr()))?;
            Ok(values_)
        }
    }

    /// Stored weights, such as "weight" or "KR", of a stored resolution; multiplicative ones are inverted.
    ///
    /// - `divisors`: One per bin; NaN for a masked bin, and throughout if the file lacks them for this chromosome.
    /// - Fails as MISMATCH: The file has no weights of that name; the message lists those it has.
    #[doc(alias = "giloop_matrix_weights")]
    pub fn weights(&self, ctx: &mut Context, chrom: u32, bin_bp: u32, name: &str) -> Result<Vec<f64>> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let name = c::text(name)?;
            let name = name.as_ptr();
            let mut divisors_ = c::zeros(&[c::bins(matrix, chrom, bin_bp) as u64])?;
            ctx.call(|ctx| sys::giloop_matrix_weights(ctx, matrix, chrom, bin_bp, name, divisors_.as_mut_ptr()))?;
            Ok(divisors_)
        }
    }

    /// The expected values that a .hic file or a Rao dump has for the named `weights`, or for raw counts if that is
    /// `None`.
    ///
    /// - `expected`: One per diagonal, as many as there are bins.
    #[doc(alias = "giloop_matrix_expected")]
    pub fn expected(&self, ctx: &mut Context, chrom: u32, bin_bp: u32, weights: Option<&str>) -> Result<Vec<f64>> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let weights = weights.map(c::text).transpose()?;
            let weights = weights.as_ref().map_or(null(), |weights| weights.as_ptr());
            let mut expected_ = c::zeros(&[c::bins(matrix, chrom, bin_bp) as u64])?;
            ctx.call(|ctx| sys::giloop_matrix_expected(ctx, matrix, chrom, bin_bp, weights, expected_.as_mut_ptr()))?;
            Ok(expected_)
        }
    }

    /// A chromosome's stored pixels with 0 \<= column - row \< `width` (0 for all), sorted by row and column.
    ///
    /// - `divisors`: `None`, or one per bin, to balance the values by.
    /// - `expected`: `None`, or one per diagonal read, to divide the values by.
    #[doc(alias = "giloop_matrix_pixels")]
    pub fn pixels(
        &self,
        ctx: &mut Context,
        chrom: u32,
        bin_bp: u32,
        width: u32,
        divisors: Option<&[f64]>,
        expected: Option<&[f64]>,
    ) -> Result<Pixels> {
        unsafe {
            let matrix = self.raw.as_ptr();
            c::require_length("divisors", divisors, c::bins(matrix, chrom, bin_bp) as u64)?;
            let divisors = divisors.as_ref().map_or(null(), |divisors| divisors.as_ptr());
            c::require_length("expected", expected, c::diagonals(matrix, chrom, bin_bp, width) as u64)?;
            let expected = expected.as_ref().map_or(null(), |expected| expected.as_ptr());
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_matrix_pixels(ctx, matrix, chrom, bin_bp, width, divisors, expected, out_.place()))?;
            Ok(Pixels::own(out_))
        }
    }

    /// Juicer's KR vector: rows of equal sum over all cis pixels, and the total unchanged. As in Juicer, the faintest
    /// bins are left out if it does not converge with them.
    ///
    /// - `divisors`: One per bin; NaN for a bin left out.
    /// - Fails as NUMERIC: It does not converge even without the faintest tenth.
    #[doc(alias = "giloop_matrix_balance_kr")]
    pub fn balance_kr(&self, ctx: &mut Context, chrom: u32, bin_bp: u32) -> Result<Vec<f64>> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let mut divisors_ = c::zeros(&[c::bins(matrix, chrom, bin_bp) as u64])?;
            ctx.call(|ctx| sys::giloop_matrix_balance_kr(ctx, matrix, chrom, bin_bp, divisors_.as_mut_ptr()))?;
            Ok(divisors_)
        }
    }

    /// ICE with cooler's default settings: balanced rows sum to about 1. It holds every pixel in memory, at 16 bytes
    /// each, and logs a warning if 200 rounds do not converge.
    ///
    /// - `cis_only`: Nonzero balances each chromosome alone. Zero needs a stored resolution of a .hic or cooler file.
    /// - `divisors`: One per bin of every chromosome in turn: the reciprocals of cooler's weights. NaN where masked.
    #[doc(alias = "giloop_matrix_balance_ice")]
    pub fn balance_ice(&self, ctx: &mut Context, bin_bp: u32, cis_only: bool) -> Result<Vec<f64>> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let cis_only = cis_only as i32;
            let mut divisors_ = c::zeros(&[c::genome_bins(matrix, bin_bp) as u64])?;
            ctx.call(|ctx| sys::giloop_matrix_balance_ice(ctx, matrix, bin_bp, cis_only, divisors_.as_mut_ptr()))?;
            Ok(divisors_)
        }
    }

    /// Writes the cis pixels as a .cool, without weights. It holds one chromosome in memory at a time.
    ///
    /// - Fails as UNSUPPORTED: This build has no HDF5.
    #[doc(alias = "giloop_matrix_write_cooler")]
    pub fn write_cooler(&self, ctx: &mut Context, bin_bp: u32, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let matrix = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_matrix_write_cooler(ctx, matrix, bin_bp, path))?;
            Ok(())
        }
    }
}

handle! {
    Pixels, sys::giloop_pixels, sys::giloop_pixels_free
}

impl Pixels {
    #[doc(alias = "giloop_pixels_count")]
    pub fn count(&self) -> u64 {
        unsafe {
            let pixels = self.raw.as_ptr();
            sys::giloop_pixels_count(pixels)
        }
    }

    /// A row for each pixel, with the columns "row", "column" and "value".
    #[doc(alias = "giloop_pixels_table")]
    pub fn table(&self, ctx: &mut Context) -> Result<Table> {
        unsafe {
            let pixels = self.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_pixels_table(ctx, pixels, out_.place()))?;
            Ok(Table::own(out_))
        }
    }

    /// The three arrays are borrowed from `pixels`.
    #[doc(alias = "giloop_pixels_rows")]
    pub fn rows(&self) -> &[u32] {
        unsafe {
            let pixels = self.raw.as_ptr();
            let result = sys::giloop_pixels_rows(pixels);
            c::slice(result, &[sys::giloop_pixels_count(pixels) as u64])
        }
    }

    #[doc(alias = "giloop_pixels_columns")]
    pub fn columns(&self) -> &[u32] {
        unsafe {
            let pixels = self.raw.as_ptr();
            let result = sys::giloop_pixels_columns(pixels);
            c::slice(result, &[sys::giloop_pixels_count(pixels) as u64])
        }
    }

    #[doc(alias = "giloop_pixels_values")]
    pub fn values(&self) -> &[f64] {
        unsafe {
            let pixels = self.raw.as_ptr();
            let result = sys::giloop_pixels_values(pixels);
            c::slice(result, &[sys::giloop_pixels_count(pixels) as u64])
        }
    }
}

handle! {
    /// A network with all that prediction needs. Threads may share it, except while one trains or changes it.
    Model, sys::giloop_model, sys::giloop_model_free
}

impl Model {
    /// - Fails as FORMAT: The file is damaged, of another kind, or from a later libgiloop.
    #[doc(alias = "giloop_model_load")]
    pub fn load(ctx: &mut Context, path: impl AsRef<Path>) -> Result<Model> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_model_load(ctx, path, out_.place()))?;
            Ok(Model::own(out_))
        }
    }

    /// As `Model::load`, from a file's bytes, which are not kept.
    #[doc(alias = "giloop_model_load_memory")]
    pub fn load_memory(ctx: &mut Context, content: &[u8]) -> Result<Model> {
        unsafe {
            let size = c::count(content.len())?;
            let content = content.as_ptr().cast();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_model_load_memory(ctx, content, size, out_.place()))?;
            Ok(Model::own(out_))
        }
    }

    /// An old file at `path` stays whole unless the new one is complete.
    #[doc(alias = "giloop_model_save")]
    pub fn save(&self, ctx: &mut Context, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let model = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_model_save(ctx, model, path))?;
            Ok(())
        }
    }

    /// The name of property `index`.
    #[doc(alias = "giloop_model_property_name")]
    pub fn property_names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let model = self.raw.as_ptr();
            c::strings(|index| sys::giloop_model_property_name(model, index))
        }
    }

    /// A property as text, such as "task", "preset" or "resolution"; `None` if there is none of that name.
    #[doc(alias = "giloop_model_property")]
    pub fn property(&self, name: &str) -> Option<Cow<'_, str>> {
        unsafe {
            let model = self.raw.as_ptr();
            let name = c::text(name).unwrap_or_default();
            let name = name.as_ptr();
            let result = sys::giloop_model_property(model, name);
            (!result.is_null()).then(|| c::string(result))
        }
    }

    /// The trained parameters behind an output, such as "dots", "fused", "image" or "graph"; 0 if there is none.
    #[doc(alias = "giloop_model_parameters")]
    pub fn parameters(&self, output: &str) -> u64 {
        unsafe {
            let model = self.raw.as_ptr();
            let output = c::text(output).unwrap_or_default();
            let output = output.as_ptr();
            sys::giloop_model_parameters(model, output)
        }
    }

    /// The name of tensor `index`.
    #[doc(alias = "giloop_model_tensor_name")]
    pub fn tensor_names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let model = self.raw.as_ptr();
            c::strings(|index| sys::giloop_model_tensor_name(model, index))
        }
    }

    /// - `shape`: Receives four lengths, slowest first; those past the tensor's rank are 1. A convolution's weight is
    ///   kernel rows x kernel columns x outputs x inputs.
    #[doc(alias = "giloop_model_tensor_shape")]
    pub fn tensor_shape(&self, ctx: &mut Context, name: &str) -> Result<Vec<u32>> {
        unsafe {
            let model = self.raw.as_ptr();
            let name = c::text(name)?;
            let name = name.as_ptr();
            let mut shape_ = c::zeros(&[4 as u64])?;
            ctx.call(|ctx| sys::giloop_model_tensor_shape(ctx, model, name, shape_.as_mut_ptr()))?;
            Ok(shape_)
        }
    }

    /// Copies a tensor out, row-major. `count` must be its number of values.
    #[doc(alias = "giloop_model_read_tensor")]
    pub fn read_tensor(&self, ctx: &mut Context, name: &str, count: u64) -> Result<Vec<f32>> {
        unsafe {
            let model = self.raw.as_ptr();
            let name = c::text(name)?;
            let name = name.as_ptr();
            let mut values_ = c::zeros(&[count as u64])?;
            ctx.call(|ctx| sys::giloop_model_read_tensor(ctx, model, name, values_.as_mut_ptr(), count))?;
            Ok(values_)
        }
    }

    /// Replaces a tensor. `count` must be its number of values, and all must be finite.
    #[doc(alias = "giloop_model_write_tensor")]
    pub fn write_tensor(&mut self, ctx: &mut Context, name: &str, values: &[f32]) -> Result<()> {
        unsafe {
            let count = c::count(values.len())?;
            let model = self.raw.as_mut_ptr();
            let name = c::text(name)?;
            let name = name.as_ptr();
            let values = values.as_ptr();
            ctx.call(|ctx| sys::giloop_model_write_tensor(ctx, model, name, values, count))?;
            Ok(())
        }
    }
}

handle! {
    /// A square of mean observed over expected, with its metrics. Immutable; threads may share it.
    Pileup, sys::giloop_pileup, sys::giloop_pileup_free
}

impl Pileup {
    /// Aggregate peak analysis. Each loop's window is centred on the pixel of its anchors' midpoints. Rows run along
    /// the left anchor and columns along the right one, so the last row's first cell is nearest to the map's diagonal.
    /// Masked and unmeasured pixels, and those under 2 bins from the diagonal, are left out of the means. The metrics
    /// are:
    ///
    /// - "listed": loops in the list. "piled": those that were chosen and have a measured pixel in their window.
    /// - "centre": the value of the central cell.
    /// - "z_score": the centre less the mean of the lower left corner, over that corner's sample standard deviation.
    ///   The corner's side is 0.6 of the flank: 6 cells by default.
    /// - "p2ll": Juicer's ratio of the centre to that corner's mean. As there, it is of balanced contacts, not divided
    ///   by expected, and of loops at least 3 flanks long. "p2ll_loops" counts those; without any it is NaN.
    ///
    /// Reads the options "chrom", "region", "blacklist", "resolution", "pileup_bins", "min_distance" and
    /// "max_distance". Unset, "resolution" is the nearest to 10 kb.
    ///
    /// - Fails as MISMATCH: No loop can be piled up; the message says why.
    #[doc(alias = "giloop_pileup_loops")]
    pub fn loops(ctx: &mut Context, matrix: &Matrix<'_>, loops: &Labels, options: &Options) -> Result<Pileup> {
        unsafe {
            let matrix = matrix.raw.as_ptr();
            let loops = loops.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_pileup_loops(ctx, matrix, loops, opts, out_.place()))?;
            Ok(Pileup::own(out_))
        }
    }

    /// Aggregate domains. Each domain, with its own length to either side, is rescaled by area to 90 x 90 cells, of
    /// which it fills cells 30 to 59. The square is symmetric, and each domain weighs the same. The metrics are:
    ///
    /// - "listed", "piled": as for loops. A domain needs 3 bins.
    /// - "strength": the mean inside the domain, over the mean between the domain and its two neighbouring stretches.
    ///
    /// Reads the options "chrom", "region", "blacklist", "resolution" and "max_size". Unset, "resolution" is the
    /// nearest to 10 kb.
    ///
    /// - Fails as MISMATCH: No domain can be piled up; the message says why.
    #[doc(alias = "giloop_pileup_domains")]
    pub fn domains(ctx: &mut Context, matrix: &Matrix<'_>, domains: &Domains, options: &Options) -> Result<Pileup> {
        unsafe {
            let matrix = matrix.raw.as_ptr();
            let domains = domains.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_pileup_domains(ctx, matrix, domains, opts, out_.place()))?;
            Ok(Pileup::own(out_))
        }
    }

    /// Cells along each side.
    #[doc(alias = "giloop_pileup_side")]
    pub fn side(&self) -> u32 {
        unsafe {
            let pileup = self.raw.as_ptr();
            sys::giloop_pileup_side(pileup)
        }
    }

    /// The bin size in bp at which the map was read. For loops it is also the size of a cell.
    #[doc(alias = "giloop_pileup_resolution")]
    pub fn resolution(&self) -> u32 {
        unsafe {
            let pileup = self.raw.as_ptr();
            sys::giloop_pileup_resolution(pileup)
        }
    }

    /// Side x side values, row-major; NaN in a cell that no measured pixel fell in.
    #[doc(alias = "giloop_pileup_values")]
    pub fn values(&self) -> &[f64] {
        unsafe {
            let pileup = self.raw.as_ptr();
            let result = sys::giloop_pileup_values(pileup);
            c::slice(result, &[sys::giloop_pileup_side(pileup) as u64, sys::giloop_pileup_side(pileup) as u64])
        }
    }

    #[doc(alias = "giloop_pileup_figures")]
    pub fn figures(&self) -> Lent<'_, Figures> {
        unsafe {
            let pileup = self.raw.as_ptr();
            let result = sys::giloop_pileup_figures(pileup);
            Lent::new(Figures::own(Owned::from_lent(result)))
        }
    }

    /// Writes the values as tab-separated rows, without a header. NaN is written as "nan".
    #[doc(alias = "giloop_pileup_write")]
    pub fn write(&self, ctx: &mut Context, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let pileup = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_pileup_write(ctx, pileup, path))?;
            Ok(())
        }
    }
}

handle! {
    /// May outlive its inputs. Threads may share it, except while one adds to it.
    Picture, sys::giloop_picture, sys::giloop_picture_free
}

impl Picture {
    /// The contact map of one region, or of a whole chromosome. Masked and unmeasured pixels are grey. "view" makes it
    /// a square or a triangle, which "max_distance" cuts off.
    ///
    /// Reads the options "chrom", "region", "blacklist", "resolution", "show", "view", "max_distance", "arcs",
    /// "colour_min", "colour_max", "title", "picture_width" and "font". A map of one chromosome needs neither "region"
    /// nor "chrom". "resolution" is coarsened where it would give over 2000 bins; unset, it is 5 kb or more, for at
    /// most 400 bins.
    #[doc(alias = "giloop_picture_region")]
    pub fn region(ctx: &mut Context, matrix: &Matrix<'_>, options: &Options) -> Result<Picture> {
        unsafe {
            let matrix = matrix.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_picture_region(ctx, matrix, opts, out_.place()))?;
            Ok(Picture::own(out_))
        }
    }

    /// As `Picture::region`, for two maps on one colour scale. The deeper is scaled down to the depth of the other on
    /// that chromosome. "layout" splits them across the diagonal with the first above, stacks them, or shows the ratio
    /// of the second to the first. Loops and domains are marked on both.
    ///
    /// - `first_name`: `None` for "First".
    /// - `second_name`: `None` for "Second".
    ///
    /// Reads the options "chrom", "region", "blacklist", "resolution", "show", "view", "max_distance", "arcs",
    /// "colour_min", "colour_max", "title", "picture_width", "font" and "layout".
    ///
    /// - Fails as MISMATCH: The maps share no resolution, or are of different assemblies.
    #[doc(alias = "giloop_picture_pair")]
    pub fn pair(
        ctx: &mut Context,
        first: &Matrix<'_>,
        second: &Matrix<'_>,
        first_name: Option<&str>,
        second_name: Option<&str>,
        options: &Options,
    ) -> Result<Picture> {
        unsafe {
            let first = first.raw.as_ptr();
            let second = second.raw.as_ptr();
            let first_name = first_name.map(c::text).transpose()?;
            let first_name = first_name.as_ref().map_or(null(), |first_name| first_name.as_ptr());
            let second_name = second_name.map(c::text).transpose()?;
            let second_name = second_name.as_ref().map_or(null(), |second_name| second_name.as_ptr());
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_picture_pair(ctx, first, second, first_name, second_name, opts, out_.place()))?;
            Ok(Picture::own(out_))
        }
    }

    /// As `Picture::region`, from `start` to `end` of a prepared chromosome, with its browser's blacklist. Up to 2 Mb,
    /// at the browser's resolution, it reads only the rows that it shows; otherwise it reads the chromosome.
    ///
    /// Reads the options "resolution", "show", "view", "max_distance", "arcs", "colour_min", "colour_max", "title",
    /// "picture_width" and "font".
    #[doc(alias = "giloop_picture_window")]
    pub fn window(
        ctx: &mut Context,
        preparation: &Preparation<'_>,
        start: i64,
        end: i64,
        options: &Options,
    ) -> Result<Picture> {
        unsafe {
            let preparation = preparation.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_picture_window(ctx, preparation, start, end, opts, out_.place()))?;
            Ok(Picture::own(out_))
        }
    }

    /// Marks any caller's loops above a region's diagonal. Each of up to 6 lists has its own shape and colour.
    ///
    /// - `name`: For the legend; `None` for "Loops".
    #[doc(alias = "giloop_picture_add_loops")]
    pub fn add_loops(&mut self, ctx: &mut Context, loops: &Labels, name: Option<&str>) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let loops = loops.raw.as_ptr();
            let name = name.map(c::text).transpose()?;
            let name = name.as_ref().map_or(null(), |name| name.as_ptr());
            ctx.call(|ctx| sys::giloop_picture_add_loops(ctx, picture, loops, name))?;
            Ok(())
        }
    }

    /// Outlines domains above a region's diagonal; up to 6 lists.
    ///
    /// - `name`: For the legend; `None` for "Domains".
    #[doc(alias = "giloop_picture_add_domains")]
    pub fn add_domains(&mut self, ctx: &mut Context, domains: &Domains, name: Option<&str>) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let domains = domains.raw.as_ptr();
            let name = name.map(c::text).transpose()?;
            let name = name.as_ref().map_or(null(), |name| name.as_ptr());
            ctx.call(|ctx| sys::giloop_picture_add_domains(ctx, picture, domains, name))?;
            Ok(())
        }
    }

    /// Calls domains with the bundled model, on a region and 8 Mb to either side, and outlines them. So domains that
    /// leave the picture are drawn too.
    ///
    /// Reads the options "blacklist", "resolution", "domain_resolution", "caller", "max_size", "max_level",
    /// "strictness", "backend" and "precision".
    ///
    /// - Fails as MISMATCH: The map's bins are too coarse for domains.
    #[doc(alias = "giloop_picture_call_domains")]
    pub fn call_domains(&mut self, ctx: &mut Context, matrix: &Matrix<'_>, options: &Options) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let matrix = matrix.raw.as_ptr();
            let opts = options.raw.as_ptr();
            ctx.call(|ctx| sys::giloop_picture_call_domains(ctx, picture, matrix, opts))?;
            Ok(())
        }
    }

    /// Shows a table of giloop/comparison.h in its colours: loops as one list of marks, or boundaries as a track.
    ///
    /// - `name`: `None`, or what the legend calls the second group. A pair of maps then gives its second name.
    #[doc(alias = "giloop_picture_add_changes")]
    pub fn add_changes(&mut self, ctx: &mut Context, changes: &Table, name: Option<&str>) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let changes = changes.raw.as_ptr();
            let name = name.map(c::text).transpose()?;
            let name = name.as_ref().map_or(null(), |name| name.as_ptr());
            ctx.call(|ctx| sys::giloop_picture_add_changes(ctx, picture, changes, name))?;
            Ok(())
        }
    }

    /// Adds a track below a region, with the signal's means in 500 bins. A picture takes up to 16 tracks of all kinds.
    ///
    /// - `name`: `None`, or the text above the track.
    ///
    /// Reads the options "signal_max".
    #[doc(alias = "giloop_picture_add_signal")]
    pub fn add_signal(
        &mut self,
        ctx: &mut Context,
        signal: &Signal,
        name: Option<&str>,
        options: &Options,
    ) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let signal = signal.raw.as_ptr();
            let name = name.map(c::text).transpose()?;
            let name = name.as_ref().map_or(null(), |name| name.as_ptr());
            let opts = options.raw.as_ptr();
            ctx.call(|ctx| sys::giloop_picture_add_signal(ctx, picture, signal, name, opts))?;
            Ok(())
        }
    }

    /// Adds a track of peaks, or of any other intervals that `Domains::read` reads.
    ///
    /// - `name`: `None` for "Peaks".
    #[doc(alias = "giloop_picture_add_peaks")]
    pub fn add_peaks(&mut self, ctx: &mut Context, peaks: &Domains, name: Option<&str>) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let peaks = peaks.raw.as_ptr();
            let name = name.map(c::text).transpose()?;
            let name = name.as_ref().map_or(null(), |name| name.as_ptr());
            ctx.call(|ctx| sys::giloop_picture_add_peaks(ctx, picture, peaks, name))?;
            Ok(())
        }
    }

    /// Adds a track of genes, with their exons and directions. Where there are many, only the longest are named.
    #[doc(alias = "giloop_picture_add_genes")]
    pub fn add_genes(&mut self, ctx: &mut Context, genes: &Genes) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let genes = genes.raw.as_ptr();
            ctx.call(|ctx| sys::giloop_picture_add_genes(ctx, picture, genes))?;
            Ok(())
        }
    }

    /// Sets a region's motif track to the CTCF hits of `features`, as arrowheads that point along their strand.
    ///
    /// - Fails as MISMATCH: None of the motifs is CTCF.
    #[doc(alias = "giloop_picture_add_motifs")]
    pub fn add_motifs(&mut self, ctx: &mut Context, features: &Features) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let features = features.raw.as_ptr();
            ctx.call(|ctx| sys::giloop_picture_add_motifs(ctx, picture, features))?;
            Ok(())
        }
    }

    /// Scores a region, and shows each pixel's probability of a loop below the diagonal, in place of the contacts.
    /// Pixels that are not scored are grey. Where they are too many to draw, each cell shows its greatest.
    ///
    /// - Fails as MISMATCH: The preparation is of another chromosome, or the picture of two maps.
    /// - Fails as LIMIT: The region has over 4096 of the browser's bins.
    #[doc(alias = "giloop_picture_add_probabilities")]
    pub fn add_probabilities(&mut self, ctx: &mut Context, preparation: &Preparation<'_>) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let preparation = preparation.raw.as_ptr();
            ctx.call(|ctx| sys::giloop_picture_add_probabilities(ctx, picture, preparation))?;
            Ok(())
        }
    }

    /// A pile-up of loops (APA) or of domains, with its main metrics.
    ///
    /// Reads the options "colour_min", "colour_max", "title", "picture_width" and "font".
    #[doc(alias = "giloop_picture_pileup")]
    pub fn pileup(ctx: &mut Context, pileup: &Pileup, options: &Options) -> Result<Picture> {
        unsafe {
            let pileup = pileup.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_picture_pileup(ctx, pileup, opts, out_.place()))?;
            Ok(Picture::own(out_))
        }
    }

    /// The saddle of `compartments`.
    ///
    /// - `metrics`: `None`, or those of the same call, whose strength is then shown.
    ///
    /// Reads the options "colour_min", "colour_max", "title", "picture_width" and "font".
    #[doc(alias = "giloop_picture_saddle")]
    pub fn saddle(ctx: &mut Context, saddle: &Table, metrics: Option<&Figures>, options: &Options) -> Result<Picture> {
        unsafe {
            let saddle = saddle.raw.as_ptr();
            let metrics = metrics.as_ref().map_or(null(), |metrics| metrics.raw.as_ptr());
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_picture_saddle(ctx, saddle, metrics, opts, out_.place()))?;
            Ok(Picture::own(out_))
        }
    }

    /// Empty axes for curves of one `kind`. They take up to 24 lines.
    ///
    /// Reads the options "title", "picture_width" and "font".
    #[doc(alias = "giloop_picture_curves")]
    pub fn curves(ctx: &mut Context, kind: Curves, options: &Options) -> Result<Picture> {
        unsafe {
            let kind = kind as i32;
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_picture_curves(ctx, kind, opts, out_.place()))?;
            Ok(Picture::own(out_))
        }
    }

    /// Adds one caller's PR, ROC or recovery curve, from a table of giloop/evaluation.h.
    ///
    /// - `name`: For the legend; may be `None`.
    /// - Fails as MISMATCH: The table lacks the columns of this kind of curve.
    #[doc(alias = "giloop_picture_add_curve")]
    pub fn add_curve(&mut self, ctx: &mut Context, curve: &Table, name: Option<&str>) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let curve = curve.raw.as_ptr();
            let name = name.map(c::text).transpose()?;
            let name = name.as_ref().map_or(null(), |name| name.as_ptr());
            ctx.call(|ctx| sys::giloop_picture_add_curve(ctx, picture, curve, name))?;
            Ok(())
        }
    }

    /// Adds the loss and validation score of each stage of a training run, from a file whose rows start with the stage,
    /// epoch, loss and score of giloop_epoch_fn, as giloop-train's log. An epoch that comes again replaces the first.
    ///
    /// - `name`: Stands before each stage's name in the legend; may be `None`.
    #[doc(alias = "giloop_picture_add_training")]
    pub fn add_training(&mut self, ctx: &mut Context, log_path: impl AsRef<Path>, name: Option<&str>) -> Result<()> {
        unsafe {
            let picture = self.raw.as_mut_ptr();
            let log_path = c::text(log_path.as_ref())?;
            let log_path = log_path.as_ptr();
            let name = name.map(c::text).transpose()?;
            let name = name.as_ref().map_or(null(), |name| name.as_ptr());
            ctx.call(|ctx| sys::giloop_picture_add_training(ctx, picture, log_path, name))?;
            Ok(())
        }
    }

    /// A region's contacts beside its two class activation maps. Takes what `domain_activation` takes.
    ///
    /// - `model`: `None` for the bundled SE-FCN.
    ///
    /// Reads the options "region", "blacklist", "resolution", "max_size", "show", "backend", "precision", "colour_min",
    /// "colour_max", "title", "picture_width" and "font".
    #[doc(alias = "giloop_picture_activation")]
    pub fn activation(
        ctx: &mut Context,
        model: Option<&Model>,
        matrix: &Matrix<'_>,
        options: &Options,
    ) -> Result<Picture> {
        unsafe {
            let model = model.as_ref().map_or(null(), |model| model.raw.as_ptr());
            let matrix = matrix.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_picture_activation(ctx, model, matrix, opts, out_.place()))?;
            Ok(Picture::own(out_))
        }
    }

    /// Writes PNG, SVG or PDF, by the ending of `path`. An old file stays whole if this fails.
    ///
    /// Reads the options "picture_format" and "dpi".
    #[doc(alias = "giloop_picture_write")]
    pub fn write(&self, ctx: &mut Context, path: impl AsRef<Path>, options: &Options) -> Result<()> {
        unsafe {
            let picture = self.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_picture_write(ctx, picture, opts, path))?;
            Ok(())
        }
    }

    /// The size in pixels that a PNG would have.
    ///
    /// Reads the options "dpi".
    ///
    /// - Fails as LIMIT: It is over 16384 pixels a side, or 2^26 in all.
    ///
    /// Returns `width`, `height`.
    #[doc(alias = "giloop_picture_size")]
    pub fn size(&self, ctx: &mut Context, options: &Options) -> Result<(u32, u32)> {
        unsafe {
            let picture = self.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut width_ = Default::default();
            let mut height_ = Default::default();
            ctx.call(|ctx| sys::giloop_picture_size(ctx, picture, opts, &mut width_, &mut height_))?;
            Ok((width_, height_))
        }
    }

    /// Draws the picture as large as it fits, from the top left of a white buffer. The limits are those of a PNG.
    ///
    /// - `rgba`: Receives `height` rows of `width` pixels, from the top: sRGB red, green and blue, and alpha 255.
    #[doc(alias = "giloop_picture_rgba")]
    pub fn rgba(&self, ctx: &mut Context, width: u32, height: u32) -> Result<Vec<u8>> {
        unsafe {
            let picture = self.raw.as_ptr();
            let mut rgba_ = c::zeros(&[height as u64, width as u64, 4 as u64])?;
            ctx.call(|ctx| sys::giloop_picture_rgba(ctx, picture, width, height, rgba_.as_mut_ptr()))?;
            Ok(rgba_)
        }
    }
}

handle! {
    /// A list of named figures. Immutable.
    Figures, sys::giloop_figures, sys::giloop_figures_free
}

impl Figures {
    /// The name of figure `index`. Later versions may add figures.
    #[doc(alias = "giloop_figures_name")]
    pub fn names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let figures = self.raw.as_ptr();
            c::strings(|index| sys::giloop_figures_name(figures, index))
        }
    }

    /// NaN if there is no figure of that name.
    #[doc(alias = "giloop_figures_value")]
    pub fn value(&self, name: &str) -> f64 {
        unsafe {
            let figures = self.raw.as_ptr();
            let name = c::text(name).unwrap_or_default();
            let name = name.as_ptr();
            sys::giloop_figures_value(figures, name)
        }
    }

    /// The metrics as one row, with a column for each.
    #[doc(alias = "giloop_figures_table")]
    pub fn table(&self, ctx: &mut Context) -> Result<Table> {
        unsafe {
            let figures = self.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_figures_table(ctx, figures, out_.place()))?;
            Ok(Table::own(out_))
        }
    }
}

handle! {
    /// Immutable; threads may share it. Everything read from it is borrowed while it lives.
    Table, sys::giloop_table, sys::giloop_table_free
}

impl Table {
    #[doc(alias = "giloop_table_rows")]
    pub fn rows(&self) -> u64 {
        unsafe {
            let table = self.raw.as_ptr();
            sys::giloop_table_rows(table)
        }
    }

    /// The name of column `index`. Later versions may add columns at the end.
    #[doc(alias = "giloop_table_column_name")]
    pub fn column_names(&self) -> Vec<Cow<'_, str>> {
        unsafe {
            let table = self.raw.as_ptr();
            c::strings(|index| sys::giloop_table_column_name(table, index))
        }
    }

    /// A column's `Table::rows` numbers; `None` if there is none of that name. In a column of words, such as "chrom",
    /// each number is the index of a word.
    #[doc(alias = "giloop_table_column")]
    pub fn column(&self, name: &str) -> Option<&[f64]> {
        unsafe {
            let table = self.raw.as_ptr();
            let name = c::text(name).unwrap_or_default();
            let name = name.as_ptr();
            let result = sys::giloop_table_column(table, name);
            (!result.is_null()).then(|| c::slice(result, &[sys::giloop_table_rows(table) as u64]))
        }
    }

    /// Word `index` of a column of words, and for any other column.
    #[doc(alias = "giloop_table_word")]
    pub fn words(&self, name: &str) -> Vec<Cow<'_, str>> {
        unsafe {
            let table = self.raw.as_ptr();
            let name = c::text(name).unwrap_or_default();
            let name = name.as_ptr();
            c::strings(|index| sys::giloop_table_word(table, name, index))
        }
    }

    /// How many words `Table::words` has for a column.
    #[doc(alias = "giloop_table_word_count")]
    pub fn word_count(&self, name: &str) -> u32 {
        unsafe {
            let table = self.raw.as_ptr();
            let name = c::text(name).unwrap_or_default();
            let name = name.as_ptr();
            sys::giloop_table_word_count(table, name)
        }
    }

    #[doc(alias = "giloop_table_column_type")]
    pub fn column_type(&self, name: &str) -> Option<ColumnType> {
        unsafe {
            let table = self.raw.as_ptr();
            let name = c::text(name).unwrap_or_default();
            let name = name.as_ptr();
            let result = sys::giloop_table_column_type(table, name);
            ColumnType::from_raw(result)
        }
    }

    /// Copies a column of any type. `count` is the length of `values`, and must be `Table::rows`.
    #[doc(alias = "giloop_table_read_f64")]
    pub fn read_f64(&self, ctx: &mut Context, name: &str) -> Result<Vec<f64>> {
        unsafe {
            let table = self.raw.as_ptr();
            let name = c::text(name)?;
            let name = name.as_ptr();
            let count = sys::giloop_table_rows(table);
            let mut values_ = c::zeros(&[sys::giloop_table_rows(table) as u64])?;
            ctx.call(|ctx| sys::giloop_table_read_f64(ctx, table, name, values_.as_mut_ptr(), count))?;
            Ok(values_)
        }
    }

    /// As `Table::read_f64`, for whole numbers and the indices of words.
    ///
    /// - Fails as MISMATCH: The column holds real numbers.
    #[doc(alias = "giloop_table_read_i64")]
    pub fn read_i64(&self, ctx: &mut Context, name: &str) -> Result<Vec<i64>> {
        unsafe {
            let table = self.raw.as_ptr();
            let name = c::text(name)?;
            let name = name.as_ptr();
            let count = sys::giloop_table_rows(table);
            let mut values_ = c::zeros(&[sys::giloop_table_rows(table) as u64])?;
            ctx.call(|ctx| sys::giloop_table_read_i64(ctx, table, name, values_.as_mut_ptr(), count))?;
            Ok(values_)
        }
    }

    /// Writes tab-separated text under one header line, which starts with "#". NaN is written as "nan". A path that
    /// ends in ".gz" is bgzipped, or GILOOP_ERR_UNSUPPORTED in a build without htslib.
    #[doc(alias = "giloop_table_write")]
    pub fn write(&self, ctx: &mut Context, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let table = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_table_write(ctx, table, path))?;
            Ok(())
        }
    }
}

handle! {
    /// Genes, each with the exons and start sites of all its transcripts. Immutable; threads may share it.
    Genes, sys::giloop_genes, sys::giloop_genes_free
}

impl Genes {
    /// Reads GTF, or BED of 6 or 12 columns; plain or gzipped. Rows of one name and strand that overlap become one
    /// gene.
    ///
    /// - Fails as FORMAT: A row is malformed, and the message names its line; or the file has no gene.
    #[doc(alias = "giloop_genes_read")]
    pub fn read(ctx: &mut Context, path: impl AsRef<Path>) -> Result<Genes> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_genes_read(ctx, path, out_.place()))?;
            Ok(Genes::own(out_))
        }
    }

    /// A row for each gene, by position: "chrom", "start", "end", "name", "strand" (+, - or .) and its number of
    /// "exons".
    #[doc(alias = "giloop_genes_table")]
    pub fn table(&self, ctx: &mut Context) -> Result<Table> {
        unsafe {
            let genes = self.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_genes_table(ctx, genes, out_.place()))?;
            Ok(Table::own(out_))
        }
    }
}

handle! {
    /// A number at each position of a genome, or none. Immutable; threads may share it. The calls that make one leave
    /// it in `out`, yours to release with `giloop_signal_free()`;
    Signal, sys::giloop_signal, sys::giloop_signal_free
}

impl Signal {
    /// Opens bigWig, which must then stay in place, or reads bedGraph, plain or gzipped, into memory. It goes by
    /// content.
    ///
    /// - Fails as FORMAT: The file is malformed or cut short, or two rows overlap.
    /// - Fails as UNSUPPORTED: It is bigWig, and this build has no libBigWig.
    #[doc(alias = "giloop_signal_open")]
    pub fn open(ctx: &mut Context, path: impl AsRef<Path>) -> Result<Signal> {
        unsafe {
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_signal_open(ctx, path, out_.place()))?;
            Ok(Signal::own(out_))
        }
    }

    /// One column of a table that has "chrom", "start" and "end", such as that of `insulation`.
    #[doc(alias = "giloop_signal_from_table")]
    pub fn from_table(ctx: &mut Context, table: &Table, column: &str) -> Result<Signal> {
        unsafe {
            let table = table.raw.as_ptr();
            let column = c::text(column)?;
            let column = column.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_signal_from_table(ctx, table, column, out_.place()))?;
            Ok(Signal::own(out_))
        }
    }

    /// The share of G and C among the known bases of each 5 kb of a genome: FASTA, plain or gzipped, or .2bit.
    #[doc(alias = "giloop_signal_gc_content")]
    pub fn gc_content(ctx: &mut Context, genome_path: impl AsRef<Path>) -> Result<Signal> {
        unsafe {
            let genome_path = c::text(genome_path.as_ref())?;
            let genome_path = genome_path.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_signal_gc_content(ctx, genome_path, out_.place()))?;
            Ok(Signal::own(out_))
        }
    }

    /// The number of genes that start in each 5 kb.
    #[doc(alias = "giloop_signal_gene_density")]
    pub fn gene_density(ctx: &mut Context, genes: &Genes) -> Result<Signal> {
        unsafe {
            let genes = genes.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_signal_gene_density(ctx, genes, out_.place()))?;
            Ok(Signal::own(out_))
        }
    }

    /// The signal from `start` to `end` in `bins` equal bins, at most 2^24: their "start", "end" and "mean". The mean
    /// is over the positions that have a value, and NaN if none has.
    ///
    /// - Fails as MISMATCH: The signal has no such chromosome.
    #[doc(alias = "giloop_signal_table")]
    pub fn table(&self, ctx: &mut Context, chrom: &str, start: i64, end: i64, bins: u32) -> Result<Table> {
        unsafe {
            let signal = self.raw.as_ptr();
            let chrom = c::text(chrom)?;
            let chrom = chrom.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_signal_table(ctx, signal, chrom, start, end, bins, out_.place()))?;
            Ok(Table::own(out_))
        }
    }
}

handle! {
    /// A map with the models, features and options that it is viewed through.
    Browser<'a>, sys::giloop_browser, sys::giloop_browser_free
}

impl Browser<'_> {
    /// Reads no contacts. The models, the matrix and the features are borrowed for as long as the browser or one of its
    /// preparations is in use, and must not change meanwhile.
    ///
    /// - `loop_model`: `None` for the bundled one.
    /// - `domain_model`: `None` for the bundled one.
    /// - `features`: `None` to call from the map alone.
    ///
    /// Reads the options "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch", "seed",
    /// "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr", "backend",
    /// "precision", "with_domains", "domain_resolution", "caller", "max_size", "max_level" and "strictness". They are
    /// copied.
    ///
    /// - Fails as MISMATCH: As for `Loops::call` and `Domains::call`.
    #[doc(alias = "giloop_browser_new")]
    pub fn with_models<'a>(
        ctx: &mut Context,
        loop_model: Option<&'a Model>,
        domain_model: Option<&'a Model>,
        matrix: &'a Matrix<'_>,
        features: Option<&'a Features>,
        options: &Options,
    ) -> Result<Browser<'a>> {
        unsafe {
            let loop_model = loop_model.as_ref().map_or(null(), |loop_model| loop_model.raw.as_ptr());
            let domain_model = domain_model.as_ref().map_or(null(), |domain_model| domain_model.raw.as_ptr());
            let matrix = matrix.raw.as_ptr();
            let features = features.as_ref().map_or(null(), |features| features.raw.as_ptr());
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_browser_new(ctx, loop_model, domain_model, matrix, features, opts, out_.place()))?;
            Ok(Browser::own(out_))
        }
    }

    /// The bin size of its windows, in bp.
    #[doc(alias = "giloop_browser_resolution")]
    pub fn resolution(&self) -> u32 {
        unsafe {
            let browser = self.raw.as_ptr();
            sys::giloop_browser_resolution(browser)
        }
    }
}

handle! {
    /// What the windows of one chromosome need to know of the whole: its fit, the verdict on its motifs, and its
    /// domains. Immutable. It holds no contacts.
    Preparation<'a>, sys::giloop_preparation, sys::giloop_preparation_free
}

impl Preparation<'_> {
    /// Reads the band of the map's chromosome number `chrom`, fits it, checks its motifs, and calls its domains.
    #[doc(alias = "giloop_preparation_new")]
    pub fn new<'a>(ctx: &mut Context, browser: &Browser<'a>, chrom: u32) -> Result<Preparation<'a>> {
        unsafe {
            let browser = browser.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_preparation_new(ctx, browser, chrom, out_.place()))?;
            Ok(Preparation::own(out_))
        }
    }

    /// An old file at `path` stays whole unless the new one is complete.
    #[doc(alias = "giloop_preparation_save")]
    pub fn save(&self, ctx: &mut Context, path: impl AsRef<Path>) -> Result<()> {
        unsafe {
            let preparation = self.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            ctx.call(|ctx| sys::giloop_preparation_save(ctx, preparation, path))?;
            Ok(())
        }
    }

    /// Loads a preparation for `browser`. The .hic file that it was made from is known by its index, so no contacts are
    /// read; of any other map a few rows are compared.
    ///
    /// - Fails as FORMAT: The file is damaged or of another kind.
    /// - Fails as MISMATCH: It was made with another map, model, features, options or version of the library. The
    ///   message says which.
    #[doc(alias = "giloop_preparation_load")]
    pub fn load<'a>(ctx: &mut Context, browser: &Browser<'a>, path: impl AsRef<Path>) -> Result<Preparation<'a>> {
        unsafe {
            let browser = browser.raw.as_ptr();
            let path = c::text(path.as_ref())?;
            let path = path.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_preparation_load(ctx, browser, path, out_.place()))?;
            Ok(Preparation::own(out_))
        }
    }

    /// As `Preparation::load`, from a file's bytes, which are not kept.
    #[doc(alias = "giloop_preparation_load_memory")]
    pub fn load_memory<'a>(ctx: &mut Context, browser: &Browser<'a>, content: &[u8]) -> Result<Preparation<'a>> {
        unsafe {
            let size = c::count(content.len())?;
            let browser = browser.raw.as_ptr();
            let content = content.as_ptr().cast();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_preparation_load_memory(ctx, browser, content, size, out_.place()))?;
            Ok(Preparation::own(out_))
        }
    }

    /// Its chromosome's number in the map.
    #[doc(alias = "giloop_preparation_chrom")]
    pub fn chrom(&self) -> u32 {
        unsafe {
            let preparation = self.raw.as_ptr();
            sys::giloop_preparation_chrom(preparation)
        }
    }

    /// As `Matrix::depth`, but without the blacklist's bins. Where it is 0, nothing is scored.
    #[doc(alias = "giloop_preparation_depth")]
    pub fn depth(&self) -> f64 {
        unsafe {
            let preparation = self.raw.as_ptr();
            sys::giloop_preparation_depth(preparation)
        }
    }

    /// 1 if the chromosome's loops contradict its motifs, so that it is called from the map alone; else 0.
    #[doc(alias = "giloop_preparation_doubts_motifs")]
    pub fn doubts_motifs(&self) -> bool {
        unsafe {
            let preparation = self.raw.as_ptr();
            let result = sys::giloop_preparation_doubts_motifs(preparation);
            result != 0
        }
    }

    /// The domains, boundaries and bins of the track that overlap `start` to `end`, uncut. It reads nothing.
    ///
    /// - Fails as MISMATCH: "with_domains" was 0.
    #[doc(alias = "giloop_preparation_domains")]
    pub fn domains(&self, ctx: &mut Context, start: i64, end: i64) -> Result<Domains> {
        unsafe {
            let preparation = self.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_preparation_domains(ctx, preparation, start, end, out_.place()))?;
            Ok(Domains::own(out_))
        }
    }
}

handle! {
    /// A rectangle of one chromosome's map. Immutable; it needs none of the other handles.
    Window, sys::giloop_window, sys::giloop_window_free
}

impl Window {
    /// Reads and scores a window. Its rows are the bins that overlap `start1` to `end1`, and its columns those that
    /// overlap `start2` to `end2`. It may lie on either side of the diagonal, or reach past the chromosome's ends.
    ///
    /// - Fails as MISMATCH: The contacts read are not those that the preparation was made from.
    #[doc(alias = "giloop_window_score")]
    pub fn score(
        ctx: &mut Context,
        preparation: &Preparation<'_>,
        start1: i64,
        end1: i64,
        start2: i64,
        end2: i64,
    ) -> Result<Window> {
        unsafe {
            let preparation = preparation.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_window_score(ctx, preparation, start1, end1, start2, end2, out_.place()))?;
            Ok(Window::own(out_))
        }
    }

    /// As `Window::score`, but runs no network: it is quicker, and the window has only contacts.
    #[doc(alias = "giloop_window_read")]
    pub fn read(
        ctx: &mut Context,
        preparation: &Preparation<'_>,
        start1: i64,
        end1: i64,
        start2: i64,
        end2: i64,
    ) -> Result<Window> {
        unsafe {
            let preparation = preparation.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_window_read(ctx, preparation, start1, end1, start2, end2, out_.place()))?;
            Ok(Window::own(out_))
        }
    }

    #[doc(alias = "giloop_window_rows")]
    pub fn rows(&self) -> u32 {
        unsafe {
            let window = self.raw.as_ptr();
            sys::giloop_window_rows(window)
        }
    }

    #[doc(alias = "giloop_window_columns")]
    pub fn columns(&self) -> u32 {
        unsafe {
            let window = self.raw.as_ptr();
            sys::giloop_window_columns(window)
        }
    }

    /// The bin of the first row; negative if the window starts before the chromosome.
    #[doc(alias = "giloop_window_first_row")]
    pub fn first_row(&self) -> i64 {
        unsafe {
            let window = self.raw.as_ptr();
            sys::giloop_window_first_row(window)
        }
    }

    /// The bin of the first column.
    #[doc(alias = "giloop_window_first_column")]
    pub fn first_column(&self) -> i64 {
        unsafe {
            let window = self.raw.as_ptr();
            sys::giloop_window_first_column(window)
        }
    }

    /// Fills `values`, rows x columns and row-major, as `Matrix::band` would. A pixel is NaN where it is missing,
    /// masked or off the chromosome, or further from the diagonal than both 2 Mb and "max_distance".
    ///
    /// - `kind`: GILOOP_BAND_COUNTS, GILOOP_BAND_BALANCED or GILOOP_BAND_OVER_EXPECTED.
    #[doc(alias = "giloop_window_contacts")]
    pub fn contacts(&self, ctx: &mut Context, kind: Band) -> Result<Vec<f32>> {
        unsafe {
            let window = self.raw.as_ptr();
            let kind = kind as i32;
            let mut values_ = c::zeros(&[sys::giloop_window_rows(window) as u64, sys::giloop_window_columns(window) as u64])?;
            ctx.call(|ctx| sys::giloop_window_contacts(ctx, window, kind, values_.as_mut_ptr()))?;
            Ok(values_)
        }
    }

    /// Fills `values`, rows x columns and row-major, with each pixel's probability of holding a loop. It is NaN where
    /// the contacts are, and outside "min_distance" to "max_distance".
    ///
    /// - Fails as MISMATCH: The window was only read.
    #[doc(alias = "giloop_window_probabilities")]
    pub fn probabilities(&self, ctx: &mut Context) -> Result<Vec<f32>> {
        unsafe {
            let window = self.raw.as_ptr();
            let mut values_ = c::zeros(&[sys::giloop_window_rows(window) as u64, sys::giloop_window_columns(window) as u64])?;
            ctx.call(|ctx| sys::giloop_window_probabilities(ctx, window, values_.as_mut_ptr()))?;
            Ok(values_)
        }
    }

    /// The loops whose summits lie in the window, above the diagonal or below it.
    ///
    /// Reads the options "threshold", "min_ctcf", "min_fold", "max_p_value" and "max_fdr". Those unset are the
    /// browser's. They need no new window.
    ///
    /// - Fails as MISMATCH: The window was only read.
    #[doc(alias = "giloop_window_loops")]
    pub fn loops(&self, ctx: &mut Context, options: &Options) -> Result<Loops> {
        unsafe {
            let window = self.raw.as_ptr();
            let opts = options.raw.as_ptr();
            let mut out_ = Owned::null();
            ctx.call(|ctx| sys::giloop_window_loops(ctx, window, opts, out_.place()))?;
            Ok(Loops::own(out_))
        }
    }
}

/// Classes each loop by its anchors. Each annotation may be `None`, and then has no columns or metrics.
///
/// - `motifs`: Gives "strand1" and "strand2" (+, - or .), those of the CTCF motifs that "motif_choice" picks; and
///   "orientation": convergent, tandem, divergent, single_motif or no_motif.
/// - `peaks`: As `Domains::read` reads them. Gives the counts "peaks1" and "peaks2"; and "bound": peak_at_both,
///   peak_at_one or no_peak.
/// - `states`: Gives "state1" and "state2" (P, E or N; a promoter hides an enhancer); and "regulation":
///   promoter_promoter, promoter_enhancer, enhancer_enhancer, promoter_none, enhancer_none or none_none.
///
/// Reads the options "resolution", "anchor_reach" and "motif_choice".
///
/// - `table`: A row for each loop, in the list's order. It starts as BEDPE does, with a bin around each anchor's
///   middle: "chrom1", "start1", "end1", "chrom2", "start2", "end2", "distance" and "score". On an unknown chromosome,
///   words are "unknown" and counts NaN.
/// - `metrics`: "loops"; the known ones, as "motif_loops", "peak_loops" and "state_loops"; and each class's share of
///   those, under its name.
/// - Fails as MISMATCH: An annotation has none of the loops' chromosomes, or no motif is CTCF's.
///
/// Returns `table`, `metrics`.
#[doc(alias = "giloop_loops_annotate")]
pub fn loops_annotate(
    ctx: &mut Context,
    loops: &Labels,
    motifs: Option<&Features>,
    peaks: Option<&Domains>,
    states: Option<&States>,
    options: &Options,
) -> Result<(Table, Figures)> {
    unsafe {
        let loops = loops.raw.as_ptr();
        let motifs = motifs.as_ref().map_or(null(), |motifs| motifs.raw.as_ptr());
        let peaks = peaks.as_ref().map_or(null(), |peaks| peaks.raw.as_ptr());
        let states = states.as_ref().map_or(null(), |states| states.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut table_ = Owned::null();
        let mut metrics_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loops_annotate(ctx, loops, motifs, peaks, states, opts, table_.place(), metrics_.place()))?;
        Ok((Table::own(table_), Figures::own(metrics_)))
    }
}

/// The density of peaks around the distinct anchors, or sites. What lies before a chromosome's start, or past its last
/// site and peak, is not counted as empty.
///
/// Reads the options "resolution", "anchor_reach", "flank" and "step". "flank" is at least twice the reach.
///
/// - `profile`: At most 10,001 bins of "step" bp: the "offset" of each one's middle, its "peaks" for each site, and
///   their "enrichment" over the background, which is the outer half of both flanks.
/// - `metrics`: "sites"; the share of "sites_with_peak"; the "peaks_per_site" within the reach, the "background" in an
///   equal length, and their ratio, the "enrichment".
/// - Fails as MISMATCH: The peaks have none of the loops' chromosomes.
///
/// Returns `profile`, `metrics`.
#[doc(alias = "giloop_loops_peak_profile")]
pub fn loops_peak_profile(
    ctx: &mut Context,
    loops: &Labels,
    peaks: &Domains,
    options: &Options,
) -> Result<(Table, Figures)> {
    unsafe {
        let loops = loops.raw.as_ptr();
        let peaks = peaks.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut profile_ = Owned::null();
        let mut metrics_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loops_peak_profile(ctx, loops, peaks, opts, profile_.place(), metrics_.place()))?;
        Ok((Table::own(profile_), Figures::own(metrics_)))
    }
}

/// The same around the distinct ends of domains, down to "max_level". Unset, "resolution" is the one that they were
/// called at, or else 40 kb.
///
/// Reads the options "resolution", "anchor_reach", "flank", "step" and "max_level".
///
/// Returns `profile`, `metrics`.
#[doc(alias = "giloop_domains_peak_profile")]
pub fn domains_peak_profile(
    ctx: &mut Context,
    domains: &Domains,
    peaks: &Domains,
    options: &Options,
) -> Result<(Table, Figures)> {
    unsafe {
        let domains = domains.raw.as_ptr();
        let peaks = peaks.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut profile_ = Owned::null();
        let mut metrics_ = Owned::null();
        ctx.call(|ctx| sys::giloop_domains_peak_profile(ctx, domains, peaks, opts, profile_.place(), metrics_.place()))?;
        Ok((Table::own(profile_), Figures::own(metrics_)))
    }
}

/// Compares the contacts within 10 kb of each loop's summit, against those around it. The table starts with BEDPE's
/// columns: "chr1", "x1", "x2", "chr2", "y1", "y2", "name", "score", "strand1", "strand2" and "color".
///
/// - `loops`: `None` to call them on all the maps together, which favours neither group. A list that was called on the
///   maps of one group is biased towards that group. Loops that share a pixel count once.
/// - `model`: As for `Loops::call`, as is `features`. Both may be `None`, and are unused with `loops`.
///
/// Reads the options "chrom", "region", "blacklist", "fdr", "resolution", "resolutions", "target", "check_motifs",
/// "branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr",
/// "backend" and "precision". Unset, "resolution" is as loop calling chooses, or with `loops` the nearest to 10 kb; and
/// "threshold" for dots is 0.4 times the model's.
///
/// - Fails as FORMAT: A map's values are not raw counts.
/// - Fails as MISMATCH: The maps do not fit each other, two replicates are copies, or no loop can be tested.
#[doc(alias = "giloop_compare_loops")]
pub fn compare_loops(
    ctx: &mut Context,
    model: Option<&Model>,
    first: &[&Matrix<'_>],
    second: &[&Matrix<'_>],
    features: Option<&Features>,
    loops: Option<&Labels>,
    options: &Options,
) -> Result<Table> {
    unsafe {
        let first_count = c::count(first.len())?;
        let second_count = c::count(second.len())?;
        let model = model.as_ref().map_or(null(), |model| model.raw.as_ptr());
        let maps: Vec<_> = [first, second].concat().iter().map(|each| each.raw.as_ptr()).collect();
        let maps = maps.as_ptr();
        let features = features.as_ref().map_or(null(), |features| features.raw.as_ptr());
        let loops = loops.as_ref().map_or(null(), |loops| loops.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_compare_loops(ctx, model, maps, first_count, second_count, features, loops, opts, out_.place()))?;
        Ok(Table::own(out_))
    }
}

/// Compares insulation: the contacts beside each boundary, against those that cross it at the same distances, up to 200
/// kb. So the counts are those beside it, and a stronger boundary has fewer crossing. The table starts with BED's
/// columns: "chrom", "start", "end", "name", "score", "strand", "thickStart", "thickEnd" and "itemRgb".
///
/// - `domains`: `None` to call them on all the maps together. Each end of a row, unless it is the chromosome's, is a
///   boundary; but in a list that was read, a row under 3 bins long, or no longer than 50 kb, is itself one.
/// - `model`: As for `Domains::call`. It may be `None`, and is unused with `domains`.
///
/// Reads the options "chrom", "region", "blacklist", "fdr", "resolution", "seed", "caller", "max_size", "max_level",
/// "strictness", "backend" and "precision".
#[doc(alias = "giloop_compare_boundaries")]
pub fn compare_boundaries(
    ctx: &mut Context,
    model: Option<&Model>,
    first: &[&Matrix<'_>],
    second: &[&Matrix<'_>],
    domains: Option<&Domains>,
    options: &Options,
) -> Result<Table> {
    unsafe {
        let first_count = c::count(first.len())?;
        let second_count = c::count(second.len())?;
        let model = model.as_ref().map_or(null(), |model| model.raw.as_ptr());
        let maps: Vec<_> = [first, second].concat().iter().map(|each| each.raw.as_ptr()).collect();
        let maps = maps.as_ptr();
        let domains = domains.as_ref().map_or(null(), |domains| domains.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_compare_boundaries(ctx, model, maps, first_count, second_count, domains, opts, out_.place()))?;
        Ok(Table::own(out_))
    }
}

/// Reads a file that was written from one of these tables, for `Picture::add_changes`. The result has the columns up to
/// "name".
///
/// - Fails as FORMAT: The file is another kind of list, or has no rows.
#[doc(alias = "giloop_compare_read")]
pub fn compare_read(ctx: &mut Context, path: impl AsRef<Path>) -> Result<Table> {
    unsafe {
        let path = c::text(path.as_ref())?;
        let path = path.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_compare_read(ctx, path, out_.place()))?;
        Ok(Table::own(out_))
    }
}

/// The diamond insulation score, as cooltools defines it.
///
/// - "insulation": log2 of the mean balanced contacts across the bin, within "insulation_window" to either side, over
///   the median of that in its chromosome or region. Boundaries are minima.
/// - "boundary_strength": at a local minimum, its prominence; NaN elsewhere.
///
/// Reads the options "chrom", "region", "blacklist", "resolution" and "insulation_window". Unset, "resolution" is the
/// nearest to 10 kb.
#[doc(alias = "giloop_insulation")]
pub fn insulation(ctx: &mut Context, matrix: &Matrix<'_>, options: &Options) -> Result<Table> {
    unsafe {
        let matrix = matrix.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_insulation(ctx, matrix, opts, out_.place()))?;
        Ok(Table::own(out_))
    }
}

/// The leading eigenvectors of observed over expected, in each chromosome or chosen region by itself.
///
/// - `orientation`: `None`, or a signal that is higher in the A compartment, such as GC content or gene density.
///   Without one, the sign in each chromosome is arbitrary.
///
/// Reads the options "chrom", "region", "blacklist" and "resolution". Unset, "resolution" is the nearest to 100 kb; to
/// 25 kb if no chromosome reaches 50 Mb, and to 10 kb if none reaches 10 Mb. It is coarser where one passes 500 Mb.
///
/// - `track`: `None` declines it. "E1", "E2" and "E3", each scaled by the root of its eigenvalue and signed to rise
///   with `orientation`. "compartment" is E1, unless another follows `orientation` far better.
/// - `saddle`: `None` declines it. Each region's bins are ranked by "compartment" into GILOOP_SADDLE_SIDE equal groups,
///   from B to A. There is a row for each pair of groups: their numbers "row" and "column", the "over_expected" mean of
///   their "pixels", and the number of those.
/// - `metrics`: `None` declines them. "resolution"; the "bins" that have a value; "strength", the mean of AA and BB
///   over that of AB in the saddle's outer fifths, and those means "aa", "bb" and "ab"; and the mean rank "correlation"
///   with `orientation`.
/// - Fails as MISMATCH: No region has 10 usable bins, or `orientation` has none of the chromosomes.
/// - Fails as LIMIT: A chromosome has over 12,500 bins.
///
/// Returns `track`, `saddle`, `metrics`.
#[doc(alias = "giloop_compartments")]
pub fn compartments(
    ctx: &mut Context,
    matrix: &Matrix<'_>,
    orientation: Option<&Signal>,
    options: &Options,
) -> Result<(Table, Table, Figures)> {
    unsafe {
        let matrix = matrix.raw.as_ptr();
        let orientation = orientation.as_ref().map_or(null(), |orientation| orientation.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut track_ = Owned::null();
        let mut saddle_ = Owned::null();
        let mut metrics_ = Owned::null();
        ctx.call(|ctx| sys::giloop_compartments(ctx, matrix, orientation, opts, track_.place(), saddle_.place(), metrics_.place()))?;
        Ok((Table::own(track_), Table::own(saddle_), Figures::own(metrics_)))
    }
}

/// The library's version, such as "0.2.0".
#[doc(alias = "giloop_version")]
pub fn version() -> Cow<'static, str> {
    unsafe {
        let result = sys::giloop_version();
        c::string(result)
    }
}

/// An untrained model.
///
/// Reads the options "preset" and "seed". The presets are compact (the default), se-fcn and se-resnet.
#[doc(alias = "giloop_domain_model_new")]
pub fn domain_model_new(ctx: &mut Context, options: &Options) -> Result<Model> {
    unsafe {
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_domain_model_new(ctx, opts, out_.place()))?;
        Ok(Model::own(out_))
    }
}

/// Trains a new model, or goes on from a trained one. One seed gives one result on one machine, whatever the thread
/// count. After a failure or a cancel the weights are as they were.
///
/// Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
/// "checkpoint", "preset", "seed", "backend", "precision" and "narrow_epochs".
///
/// - `on_epoch`: May be `None`. Its score is the ROC AUC of the validation crops.
#[doc(alias = "giloop_domain_model_train")]
pub fn domain_model_train(
    ctx: &mut Context,
    model: &mut Model,
    crops: &Crops,
    on_epoch: Option<&mut EpochFn>,
    options: &Options,
) -> Result<()> {
    unsafe {
        let model = model.raw.as_mut_ptr();
        let crops = crops.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut held = callbacks::Held::new(on_epoch);
        let (on_epoch, user) = held.epoch_fn();
        let outcome = ctx.call(|ctx| sys::giloop_domain_model_train(ctx, model, crops, opts, on_epoch, user));
        held.resume();
        outcome?;
        Ok(())
    }
}

/// Moves the bias of an se-fcn or se-resnet model until its TPR and TNR on the crops are equal. A short training tends
/// to leave it accepting too much.
///
/// Reads the options "backend" and "precision".
#[doc(alias = "giloop_domain_model_calibrate")]
pub fn domain_model_calibrate(ctx: &mut Context, model: &mut Model, crops: &Crops, options: &Options) -> Result<()> {
    unsafe {
        let model = model.raw.as_mut_ptr();
        let crops = crops.raw.as_ptr();
        let opts = options.raw.as_ptr();
        ctx.call(|ctx| sys::giloop_domain_model_calibrate(ctx, model, crops, opts))?;
        Ok(())
    }
}

/// Classifies every crop, as a domain if its probability exceeds a half. The metrics are "domains" and "non_domains",
/// and then "precision", "tpr", "tnr", "accuracy", "f1", "roc_auc" and "balanced_accuracy", each followed by the ends
/// of its 95% bootstrap interval, as "f1_low" and "f1_high".
///
/// - `model`: `None` for the bundled one.
///
/// Reads the options "seed", "backend" and "precision".
#[doc(alias = "giloop_domain_model_test")]
pub fn domain_model_test(
    ctx: &mut Context,
    model: Option<&Model>,
    crops: &Crops,
    options: &Options,
) -> Result<Figures> {
    unsafe {
        let model = model.as_ref().map_or(null(), |model| model.raw.as_ptr());
        let crops = crops.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_domain_model_test(ctx, model, crops, opts, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// The model that is compiled into the library, as a start for fine-tuning or to save loading it in every call.
#[doc(alias = "giloop_domain_model_bundled")]
pub fn domain_model_bundled(ctx: &mut Context) -> Result<Model> {
    unsafe {
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_domain_model_bundled(ctx, out_.place()))?;
        Ok(Model::own(out_))
    }
}

/// The published SE-FCN, trained on human maps and compiled into the library too. It serves the TADL caller and
/// activation maps; for finding domains, the other is better and far faster.
#[doc(alias = "giloop_domain_model_bundled_se_fcn")]
pub fn domain_model_bundled_se_fcn(ctx: &mut Context) -> Result<Model> {
    unsafe {
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_domain_model_bundled_se_fcn(ctx, out_.place()))?;
        Ok(Model::own(out_))
    }
}

/// The class activation maps of one region, by an se-fcn or se-resnet model. The mean of a map, plus the class's bias,
/// is the class's logit.
///
/// - `model`: `None` for the bundled SE-FCN.
///
/// Reads the options "region", "blacklist", "resolution", "max_size", "backend" and "precision". "region" must name one
/// region.
///
/// - `maps`: Receives 2 x GILOOP_CROP_SIDE x GILOOP_CROP_SIDE values, row-major: not a domain, and then a domain.
#[doc(alias = "giloop_domain_activation")]
pub fn domain_activation(
    ctx: &mut Context,
    model: Option<&Model>,
    matrix: &Matrix<'_>,
    options: &Options,
) -> Result<Vec<f32>> {
    unsafe {
        let model = model.as_ref().map_or(null(), |model| model.raw.as_ptr());
        let matrix = matrix.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut maps_ = c::zeros(&[2 as u64, sys::GILOOP_CROP_SIDE as u64, sys::GILOOP_CROP_SIDE as u64])?;
        ctx.call(|ctx| sys::giloop_domain_activation(ctx, model, matrix, opts, maps_.as_mut_ptr()))?;
        Ok(maps_)
    }
}

/// Scores any caller's domains on the chromosomes that `called` has rows on. Ends within "tolerance" of each other
/// count as one boundary, and each boundary or domain is matched once. The metrics are:
///
/// - "boundaries", "reference_boundaries", and their "precision", "recall" and "f1".
/// - "domains", "reference_domains", and "domain_f1", for which both ends must match.
///
/// Reads the options "chrom", "region", "tolerance" and "max_level". "max_level" applies to `called`. Rows count if
/// they lie wholly inside the chosen regions.
///
/// - Fails as MISMATCH: The lists share no chromosome.
#[doc(alias = "giloop_domains_evaluate")]
pub fn domains_evaluate(
    ctx: &mut Context,
    called: &Domains,
    reference: &Domains,
    options: &Options,
) -> Result<Figures> {
    unsafe {
        let called = called.raw.as_ptr();
        let reference = reference.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_domains_evaluate(ctx, called, reference, opts, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// How the ends of domains agree with peaks, such as those of CTCF, on the chromosomes that `called` has rows on. Both
/// are taken to bins: the bin that an end falls in, and that of a peak's middle. The metrics are:
///
/// - "boundary_bins", "peak_bins".
/// - "exact_matches": boundary bins with a peak; "exact_precision" and "exact_recall".
/// - "extended_matches", "extended_precision", "extended_recall": the same within one bin.
///
/// Reads the options "chrom", "region", "resolution" and "max_level". Unset, "resolution" is the one called at, or else
/// 40 kb.
#[doc(alias = "giloop_domains_match_peaks")]
pub fn domains_match_peaks(ctx: &mut Context, called: &Domains, peaks: &Domains, options: &Options) -> Result<Figures> {
    unsafe {
        let called = called.raw.as_ptr();
        let peaks = peaks.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_domains_match_peaks(ctx, called, peaks, opts, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// Compares scored rows with labels, pixel by pixel. A pixel that is not listed was never called, so its label is a
/// miss; one that is listed twice has its better score. The metrics are:
///
/// - "labels", "scored": distinct pixels of each.
/// - "pr_auc": average precision.
/// - "best_f1", and the "threshold", "precision" and "recall" that give it.
/// - "top", "supported": of the best rows, how many match a label.
/// - "roc_auc", and the "pixels" that it is taken over: all within the distances evaluated, in each region or else
///   between a chromosome's first and last anchor in either list. Those not listed tie for last.
///
/// Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".
///
/// - Fails as MISMATCH: No label lies in what is evaluated.
/// - Fails as FORMAT: A row of `scored` has no score.
#[doc(alias = "giloop_loops_evaluate")]
pub fn loops_evaluate(ctx: &mut Context, scored: &Labels, labels: &Labels, options: &Options) -> Result<Figures> {
    unsafe {
        let scored = scored.raw.as_ptr();
        let labels = labels.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loops_evaluate(ctx, scored, labels, opts, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// As `loops_evaluate`, with the PR and ROC curves. Rows go from the highest threshold down, and the columns are
/// "threshold", "calls", "hits", "precision", "recall", "false_positive_rate" and "f1". Of the thresholds that have the
/// same hits, only the first and the last are listed. The ROC curve starts at (0, 0), and goes straight from the last
/// row to (1, 1).
///
/// Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".
///
/// Returns `curve`, `metrics`.
#[doc(alias = "giloop_loops_curve")]
pub fn loops_curve(ctx: &mut Context, scored: &Labels, labels: &Labels, options: &Options) -> Result<(Table, Figures)> {
    unsafe {
        let scored = scored.raw.as_ptr();
        let labels = labels.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut curve_ = Owned::null();
        let mut metrics_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loops_curve(ctx, scored, labels, opts, curve_.place(), metrics_.place()))?;
        Ok((Table::own(curve_), Figures::own(metrics_)))
    }
}

/// Matches calls with reference loops, such as those of HiCCUPS. Rows of one list in one pixel count once.
///
/// Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region". If "top"
/// is set, only that many of the best calls count.
///
/// - `recovery`: The recovery curve, which needs scores: a row for each call that matches, and for the last. The best
///   "calls", down to the score "threshold", have "matched" reference loops, which is the share "recall" of those and
///   "precision" of the calls.
/// - `metrics`: "calls", "reference", "matched", "precision", "recall" and "f1".
/// - Fails as MISMATCH: No reference loop lies in what is evaluated.
///
/// Returns `recovery`, `metrics`.
#[doc(alias = "giloop_loops_match")]
pub fn loops_match(
    ctx: &mut Context,
    calls: &Labels,
    reference: &Labels,
    options: &Options,
) -> Result<(Table, Figures)> {
    unsafe {
        let calls = calls.raw.as_ptr();
        let reference = reference.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut recovery_ = Owned::null();
        let mut metrics_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loops_match(ctx, calls, reference, opts, recovery_.place(), metrics_.place()))?;
        Ok((Table::own(recovery_), Figures::own(metrics_)))
    }
}

/// Tests two models against each other over parts of the genome. Chromosomes are cut every "part_size" bp, and a pixel
/// lies in the part of its left anchor. The chromosomes that either model has rows on are evaluated.
///
/// Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom", "region" and
/// "part_size".
///
/// - `parts`: Those that have labels: "chrom", "start", "end", "labels", and the PR-AUC of "first" and "second".
/// - `metrics`: Those of `signed_rank_test` on the two PR-AUCs.
///
/// Returns `parts`, `metrics`.
#[doc(alias = "giloop_loops_paired_test")]
pub fn loops_paired_test(
    ctx: &mut Context,
    first: &Labels,
    second: &Labels,
    labels: &Labels,
    options: &Options,
) -> Result<(Table, Figures)> {
    unsafe {
        let first = first.raw.as_ptr();
        let second = second.raw.as_ptr();
        let labels = labels.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut parts_ = Owned::null();
        let mut metrics_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loops_paired_test(ctx, first, second, labels, opts, parts_.place(), metrics_.place()))?;
        Ok((Table::own(parts_), Figures::own(metrics_)))
    }
}

/// Tests two models against each other over replicate runs, by `signed_rank_test` on their PR-AUCs.
///
/// - `runs`: The results of `loops_evaluate`: `count` of the first model, and then as many of the second.
/// - Fails as MISMATCH: The runs were not all evaluated on the same number of labels.
#[doc(alias = "giloop_runs_paired_test")]
pub fn runs_paired_test(ctx: &mut Context, first: &[&Figures], second: &[&Figures]) -> Result<Figures> {
    unsafe {
        let count = c::count(first.len())?;
        c::require_length("second", Some(second), count as u64)?;
        let runs: Vec<_> = [first, second].concat().iter().map(|each| each.raw.as_ptr()).collect();
        let runs = runs.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_runs_paired_test(ctx, runs, count, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// Wilcoxon's signed-rank test of `count` pairs of finite numbers, such as two models' PR-AUCs in replicate runs. As by
/// SciPy's defaults, equal pairs are dropped and tied differences share their ranks; the p-value is exact up to 50
/// pairs, or 13 with ties or equal pairs, and beyond that normal, without a continuity correction. The metrics are:
///
/// - "pairs", "first_wins", "second_wins", "first_mean", "second_mean".
/// - "statistic": the lesser sum of ranks. "exact": 1 or 0.
/// - "p_value", two-sided, and "p_first_greater", one-sided. Both are 1 if no pair differs.
#[doc(alias = "giloop_signed_rank_test")]
pub fn signed_rank_test(ctx: &mut Context, first: &[f64], second: &[f64]) -> Result<Figures> {
    unsafe {
        let count = c::count(first.len())?;
        let first = first.as_ptr();
        c::require_length("second", Some(second), count as u64)?;
        let second = second.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_signed_rank_test(ctx, count, first, second, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// The counts of a Venn diagram. The loops of `b` are matched with those of `a`, and then those of `c` with those of
///
/// `a` or else with what is left of `b`. The metrics are the totals "a" and "b", and the disjoint parts "only_a",
/// "only_b" and "only_ab"; with three lists also "c", "only_c", "only_ac", "only_bc" and "abc".
///
/// - `c`: `None` for two lists.
///
/// Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region". They apply
/// to each list.
///
/// - Fails as MISMATCH: A list has rows, but none on a chromosome of `a`.
#[doc(alias = "giloop_loops_overlap")]
pub fn loops_overlap(
    ctx: &mut Context,
    a: &Labels,
    b: &Labels,
    c: Option<&Labels>,
    options: &Options,
) -> Result<Figures> {
    unsafe {
        let a = a.raw.as_ptr();
        let b = b.raw.as_ptr();
        let c = c.as_ref().map_or(null(), |c| c.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loops_overlap(ctx, a, b, c, opts, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// A copy of the chosen loops, such as the best 300 of one chromosome.
///
/// - `without`: `None`, or a second list: only the loops that `loops_overlap` counts as "only_a" are kept.
///
/// Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".
#[doc(alias = "giloop_loops_select")]
pub fn loops_select(ctx: &mut Context, loops: &Labels, without: Option<&Labels>, options: &Options) -> Result<Labels> {
    unsafe {
        let loops = loops.raw.as_ptr();
        let without = without.as_ref().map_or(null(), |without| without.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loops_select(ctx, loops, without, opts, out_.place()))?;
        Ok(Labels::own(out_))
    }
}

/// The distribution of the distances between anchors, in bp.
///
/// Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom", "region" and "step".
///
/// - `histogram`: Bins from 0 to "max_distance", at most a million, and a last one without end: "start", "end",
///   "loops", their "share" and its "cumulative" sum.
/// - `metrics`: "loops", "mean", "minimum", "lower_quartile", "median", "upper_quartile" and "maximum".
///
/// Returns `histogram`, `metrics`.
#[doc(alias = "giloop_loops_distances")]
pub fn loops_distances(ctx: &mut Context, loops: &Labels, options: &Options) -> Result<(Table, Figures)> {
    unsafe {
        let loops = loops.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut histogram_ = Owned::null();
        let mut metrics_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loops_distances(ctx, loops, opts, histogram_.place(), metrics_.place()))?;
        Ok((Table::own(histogram_), Figures::own(metrics_)))
    }
}

/// An untrained model.
///
/// - `features`: What a paper model's nodes will hold; it records their recipe. The other presets ignore it.
///
/// Reads the options "preset", "seed", "resolution" and "graph_depth". Only a paper model has a "resolution" (10 kb if
/// unset) and a "graph_depth".
#[doc(alias = "giloop_loop_model_new")]
pub fn loop_model_new(ctx: &mut Context, features: Option<&Features>, options: &Options) -> Result<Model> {
    unsafe {
        let features = features.as_ref().map_or(null(), |features| features.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loop_model_new(ctx, features, opts, out_.place()))?;
        Ok(Model::own(out_))
    }
}

/// Trains a new model through all its stages, or fine-tunes a trained one through the last. One seed gives one result
/// on one machine, whatever the thread count. After a failure or a cancel, no step of training is kept. The model then
/// calls dots by default if any map was added to train them, and otherwise what the labels list.
///
/// Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
/// "checkpoint", "preset", "seed", "backend", "precision" and "stage".
///
/// - `on_epoch`: May be `None`. Its score is the validation PR-AUC.
#[doc(alias = "giloop_loop_model_train")]
pub fn loop_model_train(
    ctx: &mut Context,
    model: &mut Model,
    patches: &Patches,
    on_epoch: Option<&mut EpochFn>,
    options: &Options,
) -> Result<()> {
    unsafe {
        let model = model.raw.as_mut_ptr();
        let patches = patches.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut held = callbacks::Held::new(on_epoch);
        let (on_epoch, user) = held.epoch_fn();
        let outcome = ctx.call(|ctx| sys::giloop_loop_model_train(ctx, model, patches, opts, on_epoch, user));
        held.resume();
        outcome?;
        Ok(())
    }
}

/// The mean average distance (MAD) of a paper model's graph embeddings on a map: the mean cosine distance between two
/// nodes after the last graph convolution. The lower it is, the more the graph has smoothed them. Masked bins and
/// embeddings of zeros are left out. Unlike in the paper, two nodes that are exactly alike count, at distance 0. A
/// model with a "graph_depth" sees a deeper map thinned to that. The metrics are:
///
/// - "mad": over all pairs of nodes, within patches and between them; the paper samples this.
/// - "patch_mad": the mean of each patch's own.
/// - "patches", "nodes".
///
/// Reads the options "chrom", "region", "blacklist", "resolution", "branch", "max_distance", "seed", "backend" and
/// "precision". Unset, "branch" is graph.
///
/// - Fails as MISMATCH: The model or the branch has no graph convolutions, or the map has nothing to embed.
#[doc(alias = "giloop_loop_model_smoothness")]
pub fn loop_model_smoothness(
    ctx: &mut Context,
    model: &Model,
    matrix: &Matrix<'_>,
    features: Option<&Features>,
    options: &Options,
) -> Result<Figures> {
    unsafe {
        let model = model.raw.as_ptr();
        let matrix = matrix.raw.as_ptr();
        let features = features.as_ref().map_or(null(), |features| features.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loop_model_smoothness(ctx, model, matrix, features, opts, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// The model that is compiled into the library, as a start for fine-tuning or to save loading it in every call.
#[doc(alias = "giloop_loop_model_bundled")]
pub fn loop_model_bundled(ctx: &mut Context) -> Result<Model> {
    unsafe {
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_loop_model_bundled(ctx, out_.place()))?;
        Ok(Model::own(out_))
    }
}

/// Lets a dots or compact model run in 8 bits, as the bundled one does: runs it on a map, and keeps the range of each
/// layer's values in the model. Further calls, on other maps, widen the ranges. Training the model, or writing to one
/// of its tensors, discards them. After a failure the model is as it was.
///
/// - `features`: `None` to run on the map alone.
///
/// Reads the options "chrom", "region", "blacklist", "resolution", "check_motifs", "min_distance" and "max_distance".
///
/// - Fails as MISMATCH: The model is of another preset, or the map has nothing to score.
#[doc(alias = "giloop_loop_model_quantise")]
pub fn loop_model_quantise(
    ctx: &mut Context,
    model: &mut Model,
    matrix: &Matrix<'_>,
    features: Option<&Features>,
    options: &Options,
) -> Result<()> {
    unsafe {
        let model = model.raw.as_mut_ptr();
        let matrix = matrix.raw.as_ptr();
        let features = features.as_ref().map_or(null(), |features| features.raw.as_ptr());
        let opts = options.raw.as_ptr();
        ctx.call(|ctx| sys::giloop_loop_model_quantise(ctx, model, matrix, features, opts))?;
        Ok(())
    }
}

/// As `Loops::call`, at one resolution, but keeps every pixel above "min_score" and every peak.
///
/// Reads the options "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch",
/// "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr", "backend",
/// "precision" and "min_score".
#[doc(alias = "giloop_predict")]
pub fn predict(
    ctx: &mut Context,
    model: Option<&Model>,
    matrix: &Matrix<'_>,
    features: Option<&Features>,
    options: &Options,
) -> Result<Prediction> {
    unsafe {
        let model = model.as_ref().map_or(null(), |model| model.raw.as_ptr());
        let matrix = matrix.raw.as_ptr();
        let features = features.as_ref().map_or(null(), |features| features.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_predict(ctx, model, matrix, features, opts, out_.place()))?;
        Ok(Prediction::own(out_))
    }
}

/// Roughly the cis pairs of a human genome sequenced to this depth.
#[doc(alias = "giloop_depth_as_cis_pairs")]
pub fn depth_as_cis_pairs(depth: f64) -> f64 {
    unsafe {
        sys::giloop_depth_as_cis_pairs(depth)
    }
}

/// The name of option `index`.
#[doc(alias = "giloop_option_name")]
pub fn option_names() -> Vec<Cow<'static, str>> {
    unsafe {
        c::strings(|index| sys::giloop_option_name(index))
    }
}

/// One line on option `name`; `None` if there is none of that name.
#[doc(alias = "giloop_option_help")]
pub fn option_help(name: &str) -> Option<Cow<'static, str>> {
    unsafe {
        let name = c::text(name).unwrap_or_default();
        let name = name.as_ptr();
        let result = sys::giloop_option_help(name);
        (!result.is_null()).then(|| c::string(result))
    }
}

/// The default of option `name` as text; "" where it is unset or depends on the input; `None` for an unknown name.
#[doc(alias = "giloop_option_default")]
pub fn option_default(name: &str) -> Option<Cow<'static, str>> {
    unsafe {
        let name = c::text(name).unwrap_or_default();
        let name = name.as_ptr();
        let result = sys::giloop_option_default(name);
        (!result.is_null()).then(|| c::string(result))
    }
}

/// The name of function `index` of those that read option `name`.
#[doc(alias = "giloop_option_reader")]
pub fn option_readers(name: &str) -> Vec<Cow<'static, str>> {
    unsafe {
        let name = c::text(name).unwrap_or_default();
        let name = name.as_ptr();
        c::strings(|index| sys::giloop_option_reader(name, index))
    }
}

/// The number of the chromosome, and the stretch of it in bp, that `Picture::region` would show.
///
/// Reads the options "chrom" and "region".
///
/// Returns `chrom`, `start`, `end`.
#[doc(alias = "giloop_picture_stretch")]
pub fn picture_stretch(ctx: &mut Context, matrix: &Matrix<'_>, options: &Options) -> Result<(u32, i64, i64)> {
    unsafe {
        let matrix = matrix.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut chrom_ = Default::default();
        let mut start_ = Default::default();
        let mut end_ = Default::default();
        ctx.call(|ctx| sys::giloop_picture_stretch(ctx, matrix, opts, &mut chrom_, &mut start_, &mut end_))?;
        Ok((chrom_, start_, end_))
    }
}

/// Also gives "centre", "z_score" and "p2ll", as `Pileup::loops` does by default.
///
/// - `loops`: Called on `matrix`.
///
/// Reads the options "chrom", "region", "blacklist", "resolution" and "min_distance". Give those of the call that found
/// the loops.
#[doc(alias = "giloop_quality_loops")]
pub fn quality_loops(ctx: &mut Context, matrix: &Matrix<'_>, loops: &Loops, options: &Options) -> Result<Figures> {
    unsafe {
        let matrix = matrix.raw.as_ptr();
        let loops = loops.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_quality_loops(ctx, matrix, loops, opts, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// Also gives "strength", as `Pileup::domains` does, of at most 200 evenly spaced domains of up to 2 Mb on each sampled
/// chromosome.
///
/// - `domains`: Called on `matrix`.
///
/// Reads the options "chrom", "region" and "blacklist". Give those of the call that found the domains.
#[doc(alias = "giloop_quality_domains")]
pub fn quality_domains(
    ctx: &mut Context,
    matrix: &Matrix<'_>,
    domains: &Domains,
    options: &Options,
) -> Result<Figures> {
    unsafe {
        let matrix = matrix.raw.as_ptr();
        let domains = domains.raw.as_ptr();
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_quality_domains(ctx, matrix, domains, opts, out_.place()))?;
        Ok(Figures::own(out_))
    }
}

/// Counts within 10 kb of each loop's pixel, against a ring out to 50 kb. The table starts as BEDPE does, with a bin
/// around each anchor's middle: "chrom1", "start1", "end1", "chrom2", "start2", "end2", "distance" and "score".
///
/// - `genes`: `None`, or the genes whose start sites are promoters. Adds "genes1" and "genes2", those that start within
///   "anchor_reach" of each anchor's middle, separated by commas, or "."; and "regulation", with the words of
///   `loops_annotate`.
/// - `enhancers`: `None`, or peaks, as `Domains::read` reads them, that make an anchor without a promoter an enhancer.
///   It needs `genes`.
///
/// Reads the options "chrom", "region", "blacklist", "resolution", "tolerance", "min_distance", "max_distance" and
/// "anchor_reach".
#[doc(alias = "giloop_quantify_loops")]
pub fn quantify_loops(
    ctx: &mut Context,
    lists: &[&Labels],
    list_names: Option<&[&str]>,
    maps: &[&Matrix<'_>],
    map_names: Option<&[&str]>,
    genes: Option<&Genes>,
    enhancers: Option<&Domains>,
    options: &Options,
) -> Result<Table> {
    unsafe {
        let list_count = c::count(lists.len())?;
        let map_count = c::count(maps.len())?;
        let lists: Vec<_> = lists.iter().map(|each| each.raw.as_ptr()).collect();
        let lists = lists.as_ptr();
        c::require_length("list_names", list_names, list_count as u64)?;
        let list_names = list_names.map(c::Texts::new).transpose()?;
        let list_names = list_names.as_ref().map_or(null(), |list_names| list_names.as_ptr());
        let maps: Vec<_> = maps.iter().map(|each| each.raw.as_ptr()).collect();
        let maps = maps.as_ptr();
        c::require_length("map_names", map_names, map_count as u64)?;
        let map_names = map_names.map(c::Texts::new).transpose()?;
        let map_names = map_names.as_ref().map_or(null(), |map_names| map_names.as_ptr());
        let genes = genes.as_ref().map_or(null(), |genes| genes.raw.as_ptr());
        let enhancers = enhancers.as_ref().map_or(null(), |enhancers| enhancers.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_quantify_loops(ctx, list_count, lists, list_names, map_count, maps, map_names, genes, enhancers, opts, out_.place()))?;
        Ok(Table::own(out_))
    }
}

/// Counts inside each domain, against the contacts that cross one of its ends at the same distances. The table starts
/// with "chrom", "start" and "end".
///
/// Reads the options "chrom", "region", "blacklist", "resolution", "tolerance", "min_distance" and "max_distance".
#[doc(alias = "giloop_quantify_domains")]
pub fn quantify_domains(
    ctx: &mut Context,
    lists: &[&Domains],
    list_names: Option<&[&str]>,
    maps: &[&Matrix<'_>],
    map_names: Option<&[&str]>,
    options: &Options,
) -> Result<Table> {
    unsafe {
        let list_count = c::count(lists.len())?;
        let map_count = c::count(maps.len())?;
        let lists: Vec<_> = lists.iter().map(|each| each.raw.as_ptr()).collect();
        let lists = lists.as_ptr();
        c::require_length("list_names", list_names, list_count as u64)?;
        let list_names = list_names.map(c::Texts::new).transpose()?;
        let list_names = list_names.as_ref().map_or(null(), |list_names| list_names.as_ptr());
        let maps: Vec<_> = maps.iter().map(|each| each.raw.as_ptr()).collect();
        let maps = maps.as_ptr();
        c::require_length("map_names", map_names, map_count as u64)?;
        let map_names = map_names.map(c::Texts::new).transpose()?;
        let map_names = map_names.as_ref().map_or(null(), |map_names| map_names.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_quantify_domains(ctx, list_count, lists, list_names, map_count, maps, map_names, opts, out_.place()))?;
        Ok(Table::own(out_))
    }
}

/// Counts beside each boundary, up to 200 kb apart, against the contacts that cross it at the same distances. Rows give
/// boundaries as in `compare_boundaries`. The table starts with "chrom", "start" and "end": a bin around each.
///
/// Reads the options "chrom", "region", "blacklist", "resolution" and "tolerance".
#[doc(alias = "giloop_quantify_boundaries")]
pub fn quantify_boundaries(
    ctx: &mut Context,
    lists: &[&Domains],
    list_names: Option<&[&str]>,
    maps: &[&Matrix<'_>],
    map_names: Option<&[&str]>,
    options: &Options,
) -> Result<Table> {
    unsafe {
        let list_count = c::count(lists.len())?;
        let map_count = c::count(maps.len())?;
        let lists: Vec<_> = lists.iter().map(|each| each.raw.as_ptr()).collect();
        let lists = lists.as_ptr();
        c::require_length("list_names", list_names, list_count as u64)?;
        let list_names = list_names.map(c::Texts::new).transpose()?;
        let list_names = list_names.as_ref().map_or(null(), |list_names| list_names.as_ptr());
        let maps: Vec<_> = maps.iter().map(|each| each.raw.as_ptr()).collect();
        let maps = maps.as_ptr();
        c::require_length("map_names", map_names, map_count as u64)?;
        let map_names = map_names.map(c::Texts::new).transpose()?;
        let map_names = map_names.as_ref().map_or(null(), |map_names| map_names.as_ptr());
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_quantify_boundaries(ctx, list_count, lists, list_names, map_count, maps, map_names, opts, out_.place()))?;
        Ok(Table::own(out_))
    }
}

/// Analyses each of up to 24 maps by itself, with the bundled models, and writes into `folder`, which is made if its
/// parent exists: NAME.loops.bedpe, NAME.domains.bed, NAME.insulation.bedgraph, NAME.compartments.bedgraph,
/// NAME.saddle.tsv and NAME.decay.tsv for each map, and then report.html, which needs no other file. A step that a
/// map's bins do not allow is left out, with a warning.
///
/// - `names`: `None` numbers the maps from 1. In the names of files, bytes other than ASCII letters, digits and "+-._"
///   become "_"; the results must differ, and have 1 to 100 bytes.
/// - `features`: `None`, or motifs for calling loops and for the pictures.
/// - `genes`: `None`, or genes for the pictures.
/// - `orientation`: `None`, or as for `compartments`. Without it the density of `genes` serves; without either, the
///   signs of later maps follow those of the first.
///
/// Reads the options "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch",
/// "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr", "backend",
/// "precision", "caller", "max_size", "max_level", "strictness", "domain_resolution", "insulation_window",
/// "compartment_resolution", "title" and "font". "resolution" is that of the loops.
///
/// - Fails as UNSUPPORTED: This build has no cairo.
#[doc(alias = "giloop_report_write")]
pub fn report_write(
    ctx: &mut Context,
    maps: &[&Matrix<'_>],
    names: Option<&[&str]>,
    features: Option<&Features>,
    genes: Option<&Genes>,
    orientation: Option<&Signal>,
    folder: impl AsRef<Path>,
    options: &Options,
) -> Result<()> {
    unsafe {
        let map_count = c::count(maps.len())?;
        let maps: Vec<_> = maps.iter().map(|each| each.raw.as_ptr()).collect();
        let maps = maps.as_ptr();
        c::require_length("names", names, map_count as u64)?;
        let names = names.map(c::Texts::new).transpose()?;
        let names = names.as_ref().map_or(null(), |names| names.as_ptr());
        let features = features.as_ref().map_or(null(), |features| features.raw.as_ptr());
        let genes = genes.as_ref().map_or(null(), |genes| genes.raw.as_ptr());
        let orientation = orientation.as_ref().map_or(null(), |orientation| orientation.raw.as_ptr());
        let opts = options.raw.as_ptr();
        let folder = c::text(folder.as_ref())?;
        let folder = folder.as_ptr();
        ctx.call(|ctx| sys::giloop_report_write(ctx, map_count, maps, names, features, genes, orientation, opts, folder))?;
        Ok(())
    }
}

/// A simulated cis map. It holds only its truth: contacts are drawn when they are read, the same ones each time.
///
/// Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist",
/// "chrom_sizes", "contacts", "structures", "replicate" and "dispersion". Unset, there are two chromosomes of 30 and 20
/// Mb, in bins of 10 kb.
#[doc(alias = "giloop_simulate")]
pub fn simulate(ctx: &mut Context, options: &Options) -> Result<Matrix<'static>> {
    unsafe {
        let opts = options.raw.as_ptr();
        let mut out_ = Owned::null();
        ctx.call(|ctx| sys::giloop_simulate(ctx, opts, out_.place()))?;
        Ok(Matrix::own(out_))
    }
}

/// The planted loops as BEDPE, one bin per anchor. Column 8 is the strength: about the enrichment of a 10 kb pixel.
///
/// - Fails as ARGUMENT: The map does not come from `simulate`; likewise below.
#[doc(alias = "giloop_simulate_write_loops")]
pub fn simulate_write_loops(ctx: &mut Context, matrix: &Matrix<'_>, path: impl AsRef<Path>) -> Result<()> {
    unsafe {
        let matrix = matrix.raw.as_ptr();
        let path = c::text(path.as_ref())?;
        let path = path.as_ptr();
        ctx.call(|ctx| sys::giloop_simulate_write_loops(ctx, matrix, path))?;
        Ok(())
    }
}

/// The domains as BED: chrom, start, end, name, enrichment, strand, nesting level (1 is outermost).
#[doc(alias = "giloop_simulate_write_domains")]
pub fn simulate_write_domains(ctx: &mut Context, matrix: &Matrix<'_>, path: impl AsRef<Path>) -> Result<()> {
    unsafe {
        let matrix = matrix.raw.as_ptr();
        let path = c::text(path.as_ref())?;
        let path = path.as_ptr();
        ctx.call(|ctx| sys::giloop_simulate_write_domains(ctx, matrix, path))?;
        Ok(())
    }
}

/// The motifs, at anchors and elsewhere, as BED: chrom, start, end, CTCF, -log10 p, strand.
#[doc(alias = "giloop_simulate_write_motifs")]
pub fn simulate_write_motifs(ctx: &mut Context, matrix: &Matrix<'_>, path: impl AsRef<Path>) -> Result<()> {
    unsafe {
        let matrix = matrix.raw.as_ptr();
        let path = c::text(path.as_ref())?;
        let path = path.as_ptr();
        ctx.call(|ctx| sys::giloop_simulate_write_motifs(ctx, matrix, path))?;
        Ok(())
    }
}

/// Writes one column of a table that has "chrom", "start" and "end", without its NaN rows. A path that ends in ".bw" or
/// ".bigWig" gets bigWig, and any other bedGraph, which is bgzipped and indexed if the path ends in ".gz".
///
/// - Fails as UNSUPPORTED: This build lacks libBigWig or htslib, and the path asks for it.
#[doc(alias = "giloop_table_write_track")]
pub fn table_write_track(ctx: &mut Context, table: &Table, column: &str, path: impl AsRef<Path>) -> Result<()> {
    unsafe {
        let table = table.raw.as_ptr();
        let column = c::text(column)?;
        let column = column.as_ptr();
        let path = c::text(path.as_ref())?;
        let path = path.as_ptr();
        ctx.call(|ctx| sys::giloop_table_write_track(ctx, table, column, path))?;
        Ok(())
    }
}
