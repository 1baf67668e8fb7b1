// Made by lib/bindings/generate from the C headers. Do not edit.

use std::ffi::{c_char, c_void};

pub type giloop_status = i32;

pub const GILOOP_SADDLE_SIDE: i32 = 25;
pub const GILOOP_OK: i32 = 0;
pub const GILOOP_ERR_ARGUMENT: i32 = 1;
pub const GILOOP_ERR_MEMORY: i32 = 2;
pub const GILOOP_ERR_IO: i32 = 3;
pub const GILOOP_ERR_FORMAT: i32 = 4;
pub const GILOOP_ERR_MISMATCH: i32 = 5;
pub const GILOOP_ERR_CANCELLED: i32 = 6;
pub const GILOOP_ERR_UNSUPPORTED: i32 = 7;
pub const GILOOP_ERR_LIMIT: i32 = 8;
pub const GILOOP_ERR_NUMERIC: i32 = 9;
pub const GILOOP_LOG_WARNING: i32 = 1;
pub const GILOOP_LOG_INFO: i32 = 2;
pub const GILOOP_CROP_SIDE: i32 = 60;
pub const GILOOP_DOMAINS: i32 = 0;
pub const GILOOP_BOUNDARIES: i32 = 1;
pub const GILOOP_TRACK: i32 = 2;
pub const GILOOP_BAND_COUNTS: i32 = 0;
pub const GILOOP_BAND_BALANCED: i32 = 1;
pub const GILOOP_BAND_OVER_EXPECTED: i32 = 2;
pub const GILOOP_CURVES_PR: i32 = 0;
pub const GILOOP_CURVES_ROC: i32 = 1;
pub const GILOOP_CURVES_RECOVERY: i32 = 2;
pub const GILOOP_CURVES_TRAINING: i32 = 3;
pub const GILOOP_NOT_EMPTY: i32 = 0;
pub const GILOOP_EMPTY_TOO_SHORT: i32 = 1;
pub const GILOOP_EMPTY_MASKED: i32 = 2;
pub const GILOOP_EMPTY_TOO_SHALLOW: i32 = 3;
pub const GILOOP_EMPTY_THRESHOLD: i32 = 4;
pub const GILOOP_COLUMN_NONE: i32 = 0;
pub const GILOOP_COLUMN_REAL: i32 = 1;
pub const GILOOP_COLUMN_WHOLE: i32 = 2;
pub const GILOOP_COLUMN_WORD: i32 = 3;

opaque!(giloop_states);
opaque!(giloop_context);
opaque!(giloop_crops);
opaque!(giloop_domains);
opaque!(giloop_features);
opaque!(giloop_labels);
opaque!(giloop_patches);
opaque!(giloop_loops);
opaque!(giloop_prediction);
opaque!(giloop_matrix);
opaque!(giloop_pixels);
opaque!(giloop_model);
opaque!(giloop_options);
opaque!(giloop_pileup);
opaque!(giloop_picture);
opaque!(giloop_figures);
opaque!(giloop_table);
opaque!(giloop_genes);
opaque!(giloop_signal);
opaque!(giloop_browser);
opaque!(giloop_preparation);
opaque!(giloop_window);

pub type giloop_progress_fn = Option<unsafe extern "C" fn(
    user: *mut c_void,
    stage: *const c_char,
    done: u64,
    total: u64,
) -> i32>;
pub type giloop_log_fn = Option<unsafe extern "C" fn(user: *mut c_void, level: i32, line: *const c_char)>;
pub type giloop_read_fn = Option<unsafe extern "C" fn(
    user: *mut c_void,
    offset: u64,
    size: u64,
    content: *mut c_void,
) -> i32>;
pub type giloop_epoch_fn = Option<unsafe extern "C" fn(
    user: *mut c_void,
    stage: *const c_char,
    epoch: u32,
    loss: f64,
    score: f64,
    learning_rate: f64,
) -> i32>;

unsafe extern "C" {
    pub fn giloop_states_read(
        ctx: *mut giloop_context,
        path: *const c_char,
        out: *mut *mut giloop_states,
    ) -> giloop_status;
    pub fn giloop_states_free(states: *mut giloop_states);
    pub fn giloop_loops_annotate(
        ctx: *mut giloop_context,
        loops: *const giloop_labels,
        motifs: *const giloop_features,
        peaks: *const giloop_domains,
        states: *const giloop_states,
        opts: *const giloop_options,
        table: *mut *mut giloop_table,
        metrics: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_loops_peak_profile(
        ctx: *mut giloop_context,
        loops: *const giloop_labels,
        peaks: *const giloop_domains,
        opts: *const giloop_options,
        profile: *mut *mut giloop_table,
        metrics: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_domains_peak_profile(
        ctx: *mut giloop_context,
        domains: *const giloop_domains,
        peaks: *const giloop_domains,
        opts: *const giloop_options,
        profile: *mut *mut giloop_table,
        metrics: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_compare_loops(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        maps: *const *const giloop_matrix,
        first_count: u32,
        second_count: u32,
        features: *const giloop_features,
        loops: *const giloop_labels,
        opts: *const giloop_options,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_compare_boundaries(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        maps: *const *const giloop_matrix,
        first_count: u32,
        second_count: u32,
        domains: *const giloop_domains,
        opts: *const giloop_options,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_compare_read(
        ctx: *mut giloop_context,
        path: *const c_char,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_insulation(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        opts: *const giloop_options,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_compartments(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        orientation: *const giloop_signal,
        opts: *const giloop_options,
        track: *mut *mut giloop_table,
        saddle: *mut *mut giloop_table,
        metrics: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_version() -> *const c_char;
    pub fn giloop_context_new(threads: u32, out: *mut *mut giloop_context) -> giloop_status;
    pub fn giloop_context_free(ctx: *mut giloop_context);
    pub fn giloop_context_threads(ctx: *const giloop_context) -> u32;
    pub fn giloop_context_message(ctx: *const giloop_context) -> *const c_char;
    pub fn giloop_context_set_progress(ctx: *mut giloop_context, callback: giloop_progress_fn, user: *mut c_void);
    pub fn giloop_context_set_log(ctx: *mut giloop_context, callback: giloop_log_fn, user: *mut c_void);
    pub fn giloop_context_cancel(ctx: *mut giloop_context);
    pub fn giloop_domain_model_new(
        ctx: *mut giloop_context,
        opts: *const giloop_options,
        out: *mut *mut giloop_model,
    ) -> giloop_status;
    pub fn giloop_crops_new(ctx: *mut giloop_context, out: *mut *mut giloop_crops) -> giloop_status;
    pub fn giloop_crops_free(crops: *mut giloop_crops);
    pub fn giloop_crops_add(
        ctx: *mut giloop_context,
        crops: *mut giloop_crops,
        matrix: *const giloop_matrix,
        labels: *const giloop_domains,
        opts: *const giloop_options,
    ) -> giloop_status;
    pub fn giloop_crops_count(crops: *const giloop_crops) -> u64;
    pub fn giloop_crops_get(
        ctx: *mut giloop_context,
        crops: *const giloop_crops,
        index: u64,
        start: *mut i64,
        end: *mut i64,
        is_domain: *mut i32,
        image: *mut f32,
    ) -> giloop_status;
    pub fn giloop_domain_model_train(
        ctx: *mut giloop_context,
        model: *mut giloop_model,
        crops: *const giloop_crops,
        opts: *const giloop_options,
        on_epoch: giloop_epoch_fn,
        user: *mut c_void,
    ) -> giloop_status;
    pub fn giloop_domain_model_calibrate(
        ctx: *mut giloop_context,
        model: *mut giloop_model,
        crops: *const giloop_crops,
        opts: *const giloop_options,
    ) -> giloop_status;
    pub fn giloop_domain_model_test(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        crops: *const giloop_crops,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_crops_cross_validate(
        ctx: *mut giloop_context,
        crops: *const giloop_crops,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_crops_exchange(
        ctx: *mut giloop_context,
        first: *const giloop_crops,
        second: *const giloop_crops,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_domain_model_bundled(ctx: *mut giloop_context, out: *mut *mut giloop_model) -> giloop_status;
    pub fn giloop_domain_model_bundled_se_fcn(ctx: *mut giloop_context, out: *mut *mut giloop_model) -> giloop_status;
    pub fn giloop_domains_call(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        matrix: *const giloop_matrix,
        opts: *const giloop_options,
        out: *mut *mut giloop_domains,
    ) -> giloop_status;
    pub fn giloop_domains_classify(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        matrix: *const giloop_matrix,
        regions: *const giloop_domains,
        opts: *const giloop_options,
        out: *mut *mut giloop_domains,
    ) -> giloop_status;
    pub fn giloop_domain_activation(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        matrix: *const giloop_matrix,
        opts: *const giloop_options,
        maps: *mut f32,
    ) -> giloop_status;
    pub fn giloop_domains_read(
        ctx: *mut giloop_context,
        path: *const c_char,
        out: *mut *mut giloop_domains,
    ) -> giloop_status;
    pub fn giloop_domains_from_arrays(
        ctx: *mut giloop_context,
        chrom_count: u32,
        chrom_names: *const *const c_char,
        count: u64,
        chrom: *const u32,
        start: *const i64,
        end: *const i64,
        out: *mut *mut giloop_domains,
    ) -> giloop_status;
    pub fn giloop_domains_free(domains: *mut giloop_domains);
    pub fn giloop_domains_chrom_name(domains: *const giloop_domains, chrom: u32) -> *const c_char;
    pub fn giloop_domains_resolution(domains: *const giloop_domains) -> u32;
    pub fn giloop_domains_count(domains: *const giloop_domains, table: i32) -> u64;
    pub fn giloop_domains_table(
        ctx: *mut giloop_context,
        domains: *const giloop_domains,
        table: i32,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_domains_column(
        ctx: *mut giloop_context,
        domains: *const giloop_domains,
        table: i32,
        name: *const c_char,
        values: *mut f64,
    ) -> giloop_status;
    pub fn giloop_domains_write(
        ctx: *mut giloop_context,
        domains: *const giloop_domains,
        table: i32,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_domains_write_ucsc(
        ctx: *mut giloop_context,
        domains: *const giloop_domains,
        table: i32,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_domains_write_bedpe(
        ctx: *mut giloop_context,
        domains: *const giloop_domains,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_domains_evaluate(
        ctx: *mut giloop_context,
        called: *const giloop_domains,
        reference: *const giloop_domains,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_domains_match_peaks(
        ctx: *mut giloop_context,
        called: *const giloop_domains,
        peaks: *const giloop_domains,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_loops_evaluate(
        ctx: *mut giloop_context,
        scored: *const giloop_labels,
        labels: *const giloop_labels,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_loops_curve(
        ctx: *mut giloop_context,
        scored: *const giloop_labels,
        labels: *const giloop_labels,
        opts: *const giloop_options,
        curve: *mut *mut giloop_table,
        metrics: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_loops_match(
        ctx: *mut giloop_context,
        calls: *const giloop_labels,
        reference: *const giloop_labels,
        opts: *const giloop_options,
        recovery: *mut *mut giloop_table,
        metrics: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_loops_paired_test(
        ctx: *mut giloop_context,
        first: *const giloop_labels,
        second: *const giloop_labels,
        labels: *const giloop_labels,
        opts: *const giloop_options,
        parts: *mut *mut giloop_table,
        metrics: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_runs_paired_test(
        ctx: *mut giloop_context,
        runs: *const *const giloop_figures,
        count: u32,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_signed_rank_test(
        ctx: *mut giloop_context,
        count: u64,
        first: *const f64,
        second: *const f64,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_loops_overlap(
        ctx: *mut giloop_context,
        a: *const giloop_labels,
        b: *const giloop_labels,
        c: *const giloop_labels,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_loops_select(
        ctx: *mut giloop_context,
        loops: *const giloop_labels,
        without: *const giloop_labels,
        opts: *const giloop_options,
        out: *mut *mut giloop_labels,
    ) -> giloop_status;
    pub fn giloop_loops_distances(
        ctx: *mut giloop_context,
        loops: *const giloop_labels,
        opts: *const giloop_options,
        histogram: *mut *mut giloop_table,
        metrics: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_features_read_hits(
        ctx: *mut giloop_context,
        path: *const c_char,
        opts: *const giloop_options,
        out: *mut *mut giloop_features,
    ) -> giloop_status;
    pub fn giloop_features_scan(
        ctx: *mut giloop_context,
        genome_path: *const c_char,
        motif_path: *const c_char,
        opts: *const giloop_options,
        out: *mut *mut giloop_features,
    ) -> giloop_status;
    pub fn giloop_features_scan_for(
        ctx: *mut giloop_context,
        recipe: *const c_char,
        genome_path: *const c_char,
        motif_path: *const c_char,
        opts: *const giloop_options,
        out: *mut *mut giloop_features,
    ) -> giloop_status;
    pub fn giloop_features_from_hits(
        ctx: *mut giloop_context,
        chrom_count: u32,
        chrom_names: *const *const c_char,
        count: u64,
        chrom: *const u32,
        position: *const i64,
        strength: *const f32,
        is_reverse: *const u8,
        out: *mut *mut giloop_features,
    ) -> giloop_status;
    pub fn giloop_features_save(
        ctx: *mut giloop_context,
        features: *const giloop_features,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_features_load(
        ctx: *mut giloop_context,
        path: *const c_char,
        out: *mut *mut giloop_features,
    ) -> giloop_status;
    pub fn giloop_features_open(
        ctx: *mut giloop_context,
        path: *const c_char,
        opts: *const giloop_options,
        out: *mut *mut giloop_features,
    ) -> giloop_status;
    pub fn giloop_features_write_hits(
        ctx: *mut giloop_context,
        features: *const giloop_features,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_features_free(features: *mut giloop_features);
    pub fn giloop_features_recipe(features: *const giloop_features) -> *const c_char;
    pub fn giloop_features_chrom_count(features: *const giloop_features) -> u32;
    pub fn giloop_features_chrom_name(features: *const giloop_features, chrom: u32) -> *const c_char;
    pub fn giloop_features_chrom_length(features: *const giloop_features, chrom: u32) -> i64;
    pub fn giloop_features_motif_count(features: *const giloop_features) -> u32;
    pub fn giloop_features_motif_name(features: *const giloop_features, motif: u32) -> *const c_char;
    pub fn giloop_features_hit_count(features: *const giloop_features, chrom: *const c_char) -> u64;
    pub fn giloop_features_hits(
        features: *const giloop_features,
        chrom: *const c_char,
        position: *mut i64,
        strength: *mut f32,
        is_reverse: *mut u8,
        motif: *mut u32,
    );
    pub fn giloop_features_columns(features: *const giloop_features) -> u32;
    pub fn giloop_features_table(
        ctx: *mut giloop_context,
        features: *const giloop_features,
        chrom: *const c_char,
        bin_bp: u32,
        bins: u32,
        table: *mut f32,
    ) -> giloop_status;
    pub fn giloop_labels_read(
        ctx: *mut giloop_context,
        path: *const c_char,
        opts: *const giloop_options,
        out: *mut *mut giloop_labels,
    ) -> giloop_status;
    pub fn giloop_labels_from_arrays(
        ctx: *mut giloop_context,
        chrom_count: u32,
        chrom_names: *const *const c_char,
        count: u64,
        chrom: *const u32,
        left: *const i64,
        right: *const i64,
        score: *const f64,
        out: *mut *mut giloop_labels,
    ) -> giloop_status;
    pub fn giloop_labels_free(labels: *mut giloop_labels);
    pub fn giloop_labels_count(labels: *const giloop_labels) -> u64;
    pub fn giloop_labels_chrom_count(labels: *const giloop_labels) -> u32;
    pub fn giloop_labels_chrom_name(labels: *const giloop_labels, chrom: u32) -> *const c_char;
    pub fn giloop_labels_table(
        ctx: *mut giloop_context,
        labels: *const giloop_labels,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_labels_arrays(
        labels: *const giloop_labels,
        chrom: *mut u32,
        left: *mut i64,
        right: *mut i64,
        score: *mut f64,
    );
    pub fn giloop_loop_model_new(
        ctx: *mut giloop_context,
        features: *const giloop_features,
        opts: *const giloop_options,
        out: *mut *mut giloop_model,
    ) -> giloop_status;
    pub fn giloop_patches_new(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        out: *mut *mut giloop_patches,
    ) -> giloop_status;
    pub fn giloop_patches_free(patches: *mut giloop_patches);
    pub fn giloop_patches_add(
        ctx: *mut giloop_context,
        patches: *mut giloop_patches,
        matrix: *const giloop_matrix,
        features: *const giloop_features,
        labels: *const giloop_labels,
        opts: *const giloop_options,
    ) -> giloop_status;
    pub fn giloop_patches_label_count(patches: *const giloop_patches, validation: i32) -> u64;
    pub fn giloop_loop_model_train(
        ctx: *mut giloop_context,
        model: *mut giloop_model,
        patches: *const giloop_patches,
        opts: *const giloop_options,
        on_epoch: giloop_epoch_fn,
        user: *mut c_void,
    ) -> giloop_status;
    pub fn giloop_loop_model_smoothness(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        matrix: *const giloop_matrix,
        features: *const giloop_features,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_loop_model_bundled(ctx: *mut giloop_context, out: *mut *mut giloop_model) -> giloop_status;
    pub fn giloop_loop_model_quantise(
        ctx: *mut giloop_context,
        model: *mut giloop_model,
        matrix: *const giloop_matrix,
        features: *const giloop_features,
        opts: *const giloop_options,
    ) -> giloop_status;
    pub fn giloop_loops_call(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        matrix: *const giloop_matrix,
        features: *const giloop_features,
        opts: *const giloop_options,
        out: *mut *mut giloop_loops,
    ) -> giloop_status;
    pub fn giloop_loops_free(loops: *mut giloop_loops);
    pub fn giloop_loops_count(loops: *const giloop_loops) -> u64;
    pub fn giloop_loops_chrom_name(loops: *const giloop_loops, chrom: u32) -> *const c_char;
    pub fn giloop_loops_table(
        ctx: *mut giloop_context,
        loops: *const giloop_loops,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_loops_column(
        ctx: *mut giloop_context,
        loops: *const giloop_loops,
        name: *const c_char,
        values: *mut f64,
    ) -> giloop_status;
    pub fn giloop_loops_as_labels(
        ctx: *mut giloop_context,
        loops: *const giloop_loops,
        out: *mut *mut giloop_labels,
    ) -> giloop_status;
    pub fn giloop_loops_write(
        ctx: *mut giloop_context,
        loops: *const giloop_loops,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_loops_write_as(
        ctx: *mut giloop_context,
        loops: *const giloop_loops,
        path: *const c_char,
        opts: *const giloop_options,
    ) -> giloop_status;
    pub fn giloop_predict(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        matrix: *const giloop_matrix,
        features: *const giloop_features,
        opts: *const giloop_options,
        out: *mut *mut giloop_prediction,
    ) -> giloop_status;
    pub fn giloop_prediction_free(prediction: *mut giloop_prediction);
    pub fn giloop_prediction_resolution(prediction: *const giloop_prediction) -> u32;
    pub fn giloop_prediction_loops(
        ctx: *mut giloop_context,
        prediction: *const giloop_prediction,
        opts: *const giloop_options,
        out: *mut *mut giloop_loops,
    ) -> giloop_status;
    pub fn giloop_prediction_pixels(
        prediction: *const giloop_prediction,
        chrom: u32,
        rows: *mut *const u32,
        columns: *mut *const u32,
        probabilities: *mut *const f32,
    ) -> u64;
    pub fn giloop_prediction_table(
        ctx: *mut giloop_context,
        prediction: *const giloop_prediction,
        chrom: u32,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_prediction_write(
        ctx: *mut giloop_context,
        prediction: *const giloop_prediction,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_matrix_open(
        ctx: *mut giloop_context,
        path: *const c_char,
        opts: *const giloop_options,
        out: *mut *mut giloop_matrix,
    ) -> giloop_status;
    pub fn giloop_matrix_open_callbacks(
        ctx: *mut giloop_context,
        name: *const c_char,
        read: giloop_read_fn,
        user: *mut c_void,
        size: u64,
        opts: *const giloop_options,
        out: *mut *mut giloop_matrix,
    ) -> giloop_status;
    pub fn giloop_matrix_open_sum(
        ctx: *mut giloop_context,
        paths: *const *const c_char,
        count: u32,
        opts: *const giloop_options,
        out: *mut *mut giloop_matrix,
    ) -> giloop_status;
    pub fn giloop_matrix_from_arrays(
        ctx: *mut giloop_context,
        chrom_count: u32,
        names: *const *const c_char,
        lengths: *const i64,
        bin_bp: u32,
        count: u64,
        chroms: *const u32,
        rows: *const u32,
        columns: *const u32,
        values: *const f64,
        opts: *const giloop_options,
        out: *mut *mut giloop_matrix,
    ) -> giloop_status;
    pub fn giloop_matrix_free(matrix: *mut giloop_matrix);
    pub fn giloop_matrix_format(matrix: *const giloop_matrix) -> *const c_char;
    pub fn giloop_matrix_chrom_count(matrix: *const giloop_matrix) -> u32;
    pub fn giloop_matrix_chrom_name(matrix: *const giloop_matrix, chrom: u32) -> *const c_char;
    pub fn giloop_matrix_chrom_length(matrix: *const giloop_matrix, chrom: u32) -> i64;
    pub fn giloop_matrix_find_chrom(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        name: *const c_char,
        chrom: *mut u32,
    ) -> giloop_status;
    pub fn giloop_matrix_resolution_count(matrix: *const giloop_matrix) -> u32;
    pub fn giloop_matrix_resolution(matrix: *const giloop_matrix, index: u32) -> u32;
    pub fn giloop_matrix_default_resolution(matrix: *const giloop_matrix) -> u32;
    pub fn giloop_matrix_band(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        chrom: u32,
        bin_bp: u32,
        width: u32,
        kind: i32,
        values: *mut f32,
        bias: *mut f32,
        expected: *mut f32,
    ) -> giloop_status;
    pub fn giloop_matrix_depth(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        chrom: u32,
        bin_bp: u32,
        depth: *mut f64,
    ) -> giloop_status;
    pub fn giloop_depth_as_cis_pairs(depth: f64) -> f64;
    pub fn giloop_matrix_totals(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        chrom: u32,
        bin_bp: u32,
        pixels: *mut u64,
        sum: *mut f64,
        past_end: *mut u64,
    ) -> giloop_status;
    pub fn giloop_matrix_counts(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        chrom: u32,
        bin_bp: u32,
        first_row: u32,
        rows: u32,
        first_column: u32,
        columns: u32,
        values: *mut f32,
    ) -> giloop_status;
    pub fn giloop_matrix_weights(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        chrom: u32,
        bin_bp: u32,
        name: *const c_char,
        divisors: *mut f64,
    ) -> giloop_status;
    pub fn giloop_matrix_expected(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        chrom: u32,
        bin_bp: u32,
        weights: *const c_char,
        expected: *mut f64,
    ) -> giloop_status;
    pub fn giloop_matrix_pixels(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        chrom: u32,
        bin_bp: u32,
        width: u32,
        divisors: *const f64,
        expected: *const f64,
        out: *mut *mut giloop_pixels,
    ) -> giloop_status;
    pub fn giloop_pixels_free(pixels: *mut giloop_pixels);
    pub fn giloop_pixels_count(pixels: *const giloop_pixels) -> u64;
    pub fn giloop_pixels_table(
        ctx: *mut giloop_context,
        pixels: *const giloop_pixels,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_pixels_rows(pixels: *const giloop_pixels) -> *const u32;
    pub fn giloop_pixels_columns(pixels: *const giloop_pixels) -> *const u32;
    pub fn giloop_pixels_values(pixels: *const giloop_pixels) -> *const f64;
    pub fn giloop_matrix_balance_kr(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        chrom: u32,
        bin_bp: u32,
        divisors: *mut f64,
    ) -> giloop_status;
    pub fn giloop_matrix_balance_ice(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        bin_bp: u32,
        cis_only: i32,
        divisors: *mut f64,
    ) -> giloop_status;
    pub fn giloop_matrix_write_cooler(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        bin_bp: u32,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_model_load(
        ctx: *mut giloop_context,
        path: *const c_char,
        out: *mut *mut giloop_model,
    ) -> giloop_status;
    pub fn giloop_model_load_memory(
        ctx: *mut giloop_context,
        content: *const c_void,
        size: u64,
        out: *mut *mut giloop_model,
    ) -> giloop_status;
    pub fn giloop_model_save(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_model_free(model: *mut giloop_model);
    pub fn giloop_model_property_name(model: *const giloop_model, index: u32) -> *const c_char;
    pub fn giloop_model_property(model: *const giloop_model, name: *const c_char) -> *const c_char;
    pub fn giloop_model_parameters(model: *const giloop_model, output: *const c_char) -> u64;
    pub fn giloop_model_tensor_name(model: *const giloop_model, index: u32) -> *const c_char;
    pub fn giloop_model_tensor_shape(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        name: *const c_char,
        shape: *mut u32,
    ) -> giloop_status;
    pub fn giloop_model_read_tensor(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        name: *const c_char,
        values: *mut f32,
        count: u64,
    ) -> giloop_status;
    pub fn giloop_model_write_tensor(
        ctx: *mut giloop_context,
        model: *mut giloop_model,
        name: *const c_char,
        values: *const f32,
        count: u64,
    ) -> giloop_status;
    pub fn giloop_options_new(ctx: *mut giloop_context, out: *mut *mut giloop_options) -> giloop_status;
    pub fn giloop_options_free(opts: *mut giloop_options);
    pub fn giloop_options_set_i64(
        ctx: *mut giloop_context,
        opts: *mut giloop_options,
        name: *const c_char,
        value: i64,
    ) -> giloop_status;
    pub fn giloop_options_set_f64(
        ctx: *mut giloop_context,
        opts: *mut giloop_options,
        name: *const c_char,
        value: f64,
    ) -> giloop_status;
    pub fn giloop_options_set_string(
        ctx: *mut giloop_context,
        opts: *mut giloop_options,
        name: *const c_char,
        value: *const c_char,
    ) -> giloop_status;
    pub fn giloop_option_name(index: u32) -> *const c_char;
    pub fn giloop_option_help(name: *const c_char) -> *const c_char;
    pub fn giloop_option_default(name: *const c_char) -> *const c_char;
    pub fn giloop_option_reader(name: *const c_char, index: u32) -> *const c_char;
    pub fn giloop_pileup_loops(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        loops: *const giloop_labels,
        opts: *const giloop_options,
        out: *mut *mut giloop_pileup,
    ) -> giloop_status;
    pub fn giloop_pileup_domains(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        domains: *const giloop_domains,
        opts: *const giloop_options,
        out: *mut *mut giloop_pileup,
    ) -> giloop_status;
    pub fn giloop_pileup_free(pileup: *mut giloop_pileup);
    pub fn giloop_pileup_side(pileup: *const giloop_pileup) -> u32;
    pub fn giloop_pileup_resolution(pileup: *const giloop_pileup) -> u32;
    pub fn giloop_pileup_values(pileup: *const giloop_pileup) -> *const f64;
    pub fn giloop_pileup_figures(pileup: *const giloop_pileup) -> *const giloop_figures;
    pub fn giloop_pileup_write(
        ctx: *mut giloop_context,
        pileup: *const giloop_pileup,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_picture_free(picture: *mut giloop_picture);
    pub fn giloop_picture_region(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        opts: *const giloop_options,
        out: *mut *mut giloop_picture,
    ) -> giloop_status;
    pub fn giloop_picture_pair(
        ctx: *mut giloop_context,
        first: *const giloop_matrix,
        second: *const giloop_matrix,
        first_name: *const c_char,
        second_name: *const c_char,
        opts: *const giloop_options,
        out: *mut *mut giloop_picture,
    ) -> giloop_status;
    pub fn giloop_picture_stretch(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        opts: *const giloop_options,
        chrom: *mut u32,
        start: *mut i64,
        end: *mut i64,
    ) -> giloop_status;
    pub fn giloop_picture_window(
        ctx: *mut giloop_context,
        preparation: *const giloop_preparation,
        start: i64,
        end: i64,
        opts: *const giloop_options,
        out: *mut *mut giloop_picture,
    ) -> giloop_status;
    pub fn giloop_picture_add_loops(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        loops: *const giloop_labels,
        name: *const c_char,
    ) -> giloop_status;
    pub fn giloop_picture_add_domains(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        domains: *const giloop_domains,
        name: *const c_char,
    ) -> giloop_status;
    pub fn giloop_picture_call_domains(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        matrix: *const giloop_matrix,
        opts: *const giloop_options,
    ) -> giloop_status;
    pub fn giloop_picture_add_changes(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        changes: *const giloop_table,
        name: *const c_char,
    ) -> giloop_status;
    pub fn giloop_picture_add_signal(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        signal: *const giloop_signal,
        name: *const c_char,
        opts: *const giloop_options,
    ) -> giloop_status;
    pub fn giloop_picture_add_peaks(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        peaks: *const giloop_domains,
        name: *const c_char,
    ) -> giloop_status;
    pub fn giloop_picture_add_genes(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        genes: *const giloop_genes,
    ) -> giloop_status;
    pub fn giloop_picture_add_motifs(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        features: *const giloop_features,
    ) -> giloop_status;
    pub fn giloop_picture_add_probabilities(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        preparation: *const giloop_preparation,
    ) -> giloop_status;
    pub fn giloop_picture_pileup(
        ctx: *mut giloop_context,
        pileup: *const giloop_pileup,
        opts: *const giloop_options,
        out: *mut *mut giloop_picture,
    ) -> giloop_status;
    pub fn giloop_picture_saddle(
        ctx: *mut giloop_context,
        saddle: *const giloop_table,
        metrics: *const giloop_figures,
        opts: *const giloop_options,
        out: *mut *mut giloop_picture,
    ) -> giloop_status;
    pub fn giloop_picture_curves(
        ctx: *mut giloop_context,
        kind: i32,
        opts: *const giloop_options,
        out: *mut *mut giloop_picture,
    ) -> giloop_status;
    pub fn giloop_picture_add_curve(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        curve: *const giloop_table,
        name: *const c_char,
    ) -> giloop_status;
    pub fn giloop_picture_add_training(
        ctx: *mut giloop_context,
        picture: *mut giloop_picture,
        log_path: *const c_char,
        name: *const c_char,
    ) -> giloop_status;
    pub fn giloop_picture_activation(
        ctx: *mut giloop_context,
        model: *const giloop_model,
        matrix: *const giloop_matrix,
        opts: *const giloop_options,
        out: *mut *mut giloop_picture,
    ) -> giloop_status;
    pub fn giloop_picture_write(
        ctx: *mut giloop_context,
        picture: *const giloop_picture,
        opts: *const giloop_options,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_picture_size(
        ctx: *mut giloop_context,
        picture: *const giloop_picture,
        opts: *const giloop_options,
        width: *mut u32,
        height: *mut u32,
    ) -> giloop_status;
    pub fn giloop_picture_rgba(
        ctx: *mut giloop_context,
        picture: *const giloop_picture,
        width: u32,
        height: u32,
        rgba: *mut u8,
    ) -> giloop_status;
    pub fn giloop_quality_loops(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        loops: *const giloop_loops,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_quality_domains(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        domains: *const giloop_domains,
        opts: *const giloop_options,
        out: *mut *mut giloop_figures,
    ) -> giloop_status;
    pub fn giloop_quantify_loops(
        ctx: *mut giloop_context,
        list_count: u32,
        lists: *const *const giloop_labels,
        list_names: *const *const c_char,
        map_count: u32,
        maps: *const *const giloop_matrix,
        map_names: *const *const c_char,
        genes: *const giloop_genes,
        enhancers: *const giloop_domains,
        opts: *const giloop_options,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_quantify_domains(
        ctx: *mut giloop_context,
        list_count: u32,
        lists: *const *const giloop_domains,
        list_names: *const *const c_char,
        map_count: u32,
        maps: *const *const giloop_matrix,
        map_names: *const *const c_char,
        opts: *const giloop_options,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_quantify_boundaries(
        ctx: *mut giloop_context,
        list_count: u32,
        lists: *const *const giloop_domains,
        list_names: *const *const c_char,
        map_count: u32,
        maps: *const *const giloop_matrix,
        map_names: *const *const c_char,
        opts: *const giloop_options,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_report_write(
        ctx: *mut giloop_context,
        map_count: u32,
        maps: *const *const giloop_matrix,
        names: *const *const c_char,
        features: *const giloop_features,
        genes: *const giloop_genes,
        orientation: *const giloop_signal,
        opts: *const giloop_options,
        folder: *const c_char,
    ) -> giloop_status;
    pub fn giloop_simulate(
        ctx: *mut giloop_context,
        opts: *const giloop_options,
        out: *mut *mut giloop_matrix,
    ) -> giloop_status;
    pub fn giloop_simulate_write_loops(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_simulate_write_domains(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_simulate_write_motifs(
        ctx: *mut giloop_context,
        matrix: *const giloop_matrix,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_figures_free(figures: *mut giloop_figures);
    pub fn giloop_figures_name(figures: *const giloop_figures, index: u32) -> *const c_char;
    pub fn giloop_figures_value(figures: *const giloop_figures, name: *const c_char) -> f64;
    pub fn giloop_table_free(table: *mut giloop_table);
    pub fn giloop_table_rows(table: *const giloop_table) -> u64;
    pub fn giloop_table_column_name(table: *const giloop_table, index: u32) -> *const c_char;
    pub fn giloop_table_column(table: *const giloop_table, name: *const c_char) -> *const f64;
    pub fn giloop_table_word(table: *const giloop_table, name: *const c_char, index: u32) -> *const c_char;
    pub fn giloop_table_word_count(table: *const giloop_table, name: *const c_char) -> u32;
    pub fn giloop_table_column_type(table: *const giloop_table, name: *const c_char) -> i32;
    pub fn giloop_table_read_f64(
        ctx: *mut giloop_context,
        table: *const giloop_table,
        name: *const c_char,
        values: *mut f64,
        count: u64,
    ) -> giloop_status;
    pub fn giloop_table_read_i64(
        ctx: *mut giloop_context,
        table: *const giloop_table,
        name: *const c_char,
        values: *mut i64,
        count: u64,
    ) -> giloop_status;
    pub fn giloop_figures_table(
        ctx: *mut giloop_context,
        figures: *const giloop_figures,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_table_write(
        ctx: *mut giloop_context,
        table: *const giloop_table,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_genes_read(
        ctx: *mut giloop_context,
        path: *const c_char,
        out: *mut *mut giloop_genes,
    ) -> giloop_status;
    pub fn giloop_genes_free(genes: *mut giloop_genes);
    pub fn giloop_genes_table(
        ctx: *mut giloop_context,
        genes: *const giloop_genes,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_signal_open(
        ctx: *mut giloop_context,
        path: *const c_char,
        out: *mut *mut giloop_signal,
    ) -> giloop_status;
    pub fn giloop_signal_from_table(
        ctx: *mut giloop_context,
        table: *const giloop_table,
        column: *const c_char,
        out: *mut *mut giloop_signal,
    ) -> giloop_status;
    pub fn giloop_signal_gc_content(
        ctx: *mut giloop_context,
        genome_path: *const c_char,
        out: *mut *mut giloop_signal,
    ) -> giloop_status;
    pub fn giloop_signal_gene_density(
        ctx: *mut giloop_context,
        genes: *const giloop_genes,
        out: *mut *mut giloop_signal,
    ) -> giloop_status;
    pub fn giloop_signal_free(signal: *mut giloop_signal);
    pub fn giloop_signal_table(
        ctx: *mut giloop_context,
        signal: *const giloop_signal,
        chrom: *const c_char,
        start: i64,
        end: i64,
        bins: u32,
        out: *mut *mut giloop_table,
    ) -> giloop_status;
    pub fn giloop_table_write_track(
        ctx: *mut giloop_context,
        table: *const giloop_table,
        column: *const c_char,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_browser_new(
        ctx: *mut giloop_context,
        loop_model: *const giloop_model,
        domain_model: *const giloop_model,
        matrix: *const giloop_matrix,
        features: *const giloop_features,
        opts: *const giloop_options,
        out: *mut *mut giloop_browser,
    ) -> giloop_status;
    pub fn giloop_browser_free(browser: *mut giloop_browser);
    pub fn giloop_browser_resolution(browser: *const giloop_browser) -> u32;
    pub fn giloop_preparation_new(
        ctx: *mut giloop_context,
        browser: *const giloop_browser,
        chrom: u32,
        out: *mut *mut giloop_preparation,
    ) -> giloop_status;
    pub fn giloop_preparation_save(
        ctx: *mut giloop_context,
        preparation: *const giloop_preparation,
        path: *const c_char,
    ) -> giloop_status;
    pub fn giloop_preparation_load(
        ctx: *mut giloop_context,
        browser: *const giloop_browser,
        path: *const c_char,
        out: *mut *mut giloop_preparation,
    ) -> giloop_status;
    pub fn giloop_preparation_load_memory(
        ctx: *mut giloop_context,
        browser: *const giloop_browser,
        content: *const c_void,
        size: u64,
        out: *mut *mut giloop_preparation,
    ) -> giloop_status;
    pub fn giloop_preparation_free(preparation: *mut giloop_preparation);
    pub fn giloop_preparation_chrom(preparation: *const giloop_preparation) -> u32;
    pub fn giloop_preparation_depth(preparation: *const giloop_preparation) -> f64;
    pub fn giloop_preparation_doubts_motifs(preparation: *const giloop_preparation) -> i32;
    pub fn giloop_preparation_domains(
        ctx: *mut giloop_context,
        preparation: *const giloop_preparation,
        start: i64,
        end: i64,
        out: *mut *mut giloop_domains,
    ) -> giloop_status;
    pub fn giloop_window_score(
        ctx: *mut giloop_context,
        preparation: *const giloop_preparation,
        start1: i64,
        end1: i64,
        start2: i64,
        end2: i64,
        out: *mut *mut giloop_window,
    ) -> giloop_status;
    pub fn giloop_window_read(
        ctx: *mut giloop_context,
        preparation: *const giloop_preparation,
        start1: i64,
        end1: i64,
        start2: i64,
        end2: i64,
        out: *mut *mut giloop_window,
    ) -> giloop_status;
    pub fn giloop_window_free(window: *mut giloop_window);
    pub fn giloop_window_rows(window: *const giloop_window) -> u32;
    pub fn giloop_window_columns(window: *const giloop_window) -> u32;
    pub fn giloop_window_first_row(window: *const giloop_window) -> i64;
    pub fn giloop_window_first_column(window: *const giloop_window) -> i64;
    pub fn giloop_window_contacts(
        ctx: *mut giloop_context,
        window: *const giloop_window,
        kind: i32,
        values: *mut f32,
    ) -> giloop_status;
    pub fn giloop_window_probabilities(
        ctx: *mut giloop_context,
        window: *const giloop_window,
        values: *mut f32,
    ) -> giloop_status;
    pub fn giloop_window_loops(
        ctx: *mut giloop_context,
        window: *const giloop_window,
        opts: *const giloop_options,
        out: *mut *mut giloop_loops,
    ) -> giloop_status;
}
