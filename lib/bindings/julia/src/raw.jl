# Made by lib/bindings/generate from the C headers. Do not edit.

"The C interface. Nothing here is checked or freed for you."
module Raw

library::String = ""

const GILOOP_SADDLE_SIDE = Int32(25)
const GILOOP_OK = Int32(0)
const GILOOP_ERR_ARGUMENT = Int32(1)
const GILOOP_ERR_MEMORY = Int32(2)
const GILOOP_ERR_IO = Int32(3)
const GILOOP_ERR_FORMAT = Int32(4)
const GILOOP_ERR_MISMATCH = Int32(5)
const GILOOP_ERR_CANCELLED = Int32(6)
const GILOOP_ERR_UNSUPPORTED = Int32(7)
const GILOOP_ERR_LIMIT = Int32(8)
const GILOOP_ERR_NUMERIC = Int32(9)
const GILOOP_LOG_WARNING = Int32(1)
const GILOOP_LOG_INFO = Int32(2)
const GILOOP_CROP_SIDE = Int32(60)
const GILOOP_DOMAINS = Int32(0)
const GILOOP_BOUNDARIES = Int32(1)
const GILOOP_TRACK = Int32(2)
const GILOOP_BAND_COUNTS = Int32(0)
const GILOOP_BAND_BALANCED = Int32(1)
const GILOOP_BAND_OVER_EXPECTED = Int32(2)
const GILOOP_CURVES_PR = Int32(0)
const GILOOP_CURVES_ROC = Int32(1)
const GILOOP_CURVES_RECOVERY = Int32(2)
const GILOOP_CURVES_TRAINING = Int32(3)
const GILOOP_NOT_EMPTY = Int32(0)
const GILOOP_EMPTY_TOO_SHORT = Int32(1)
const GILOOP_EMPTY_MASKED = Int32(2)
const GILOOP_EMPTY_TOO_SHALLOW = Int32(3)
const GILOOP_EMPTY_THRESHOLD = Int32(4)
const GILOOP_COLUMN_NONE = Int32(0)
const GILOOP_COLUMN_REAL = Int32(1)
const GILOOP_COLUMN_WHOLE = Int32(2)
const GILOOP_COLUMN_WORD = Int32(3)

giloop_states_read(ctx, path, out) =
    @ccall gc_safe=true library.giloop_states_read(ctx::Ptr{Cvoid}, path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
giloop_states_free(states) =
    @ccall library.giloop_states_free(states::Ptr{Cvoid})::Cvoid
giloop_loops_annotate(ctx, loops, motifs, peaks, states, opts, table, metrics) =
    @ccall gc_safe=true library.giloop_loops_annotate(
        ctx::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        motifs::Ptr{Cvoid},
        peaks::Ptr{Cvoid},
        states::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        table::Ptr{Ptr{Cvoid}},
        metrics::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loops_peak_profile(ctx, loops, peaks, opts, profile, metrics) =
    @ccall gc_safe=true library.giloop_loops_peak_profile(
        ctx::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        peaks::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        profile::Ptr{Ptr{Cvoid}},
        metrics::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_domains_peak_profile(ctx, domains, peaks, opts, profile, metrics) =
    @ccall gc_safe=true library.giloop_domains_peak_profile(
        ctx::Ptr{Cvoid},
        domains::Ptr{Cvoid},
        peaks::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        profile::Ptr{Ptr{Cvoid}},
        metrics::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_compare_loops(ctx, model, maps, first_count, second_count, features, loops, opts, out) =
    @ccall gc_safe=true library.giloop_compare_loops(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        maps::Ptr{Ptr{Cvoid}},
        first_count::UInt32,
        second_count::UInt32,
        features::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_compare_boundaries(ctx, model, maps, first_count, second_count, domains, opts, out) =
    @ccall gc_safe=true library.giloop_compare_boundaries(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        maps::Ptr{Ptr{Cvoid}},
        first_count::UInt32,
        second_count::UInt32,
        domains::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_compare_read(ctx, path, out) =
    @ccall gc_safe=true library.giloop_compare_read(ctx::Ptr{Cvoid}, path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
giloop_insulation(ctx, matrix, opts, out) =
    @ccall gc_safe=true library.giloop_insulation(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_compartments(ctx, matrix, orientation, opts, track, saddle, metrics) =
    @ccall gc_safe=true library.giloop_compartments(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        orientation::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        track::Ptr{Ptr{Cvoid}},
        saddle::Ptr{Ptr{Cvoid}},
        metrics::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_version() =
    @ccall library.giloop_version()::Cstring
giloop_context_new(threads, out) =
    @ccall gc_safe=true library.giloop_context_new(threads::UInt32, out::Ptr{Ptr{Cvoid}})::Int32
giloop_context_free(ctx) =
    @ccall library.giloop_context_free(ctx::Ptr{Cvoid})::Cvoid
giloop_context_threads(ctx) =
    @ccall library.giloop_context_threads(ctx::Ptr{Cvoid})::UInt32
giloop_context_message(ctx) =
    @ccall library.giloop_context_message(ctx::Ptr{Cvoid})::Cstring
giloop_context_set_progress(ctx, callback, user) =
    @ccall library.giloop_context_set_progress(ctx::Ptr{Cvoid}, callback::Ptr{Cvoid}, user::Ptr{Cvoid})::Cvoid
giloop_context_set_log(ctx, callback, user) =
    @ccall library.giloop_context_set_log(ctx::Ptr{Cvoid}, callback::Ptr{Cvoid}, user::Ptr{Cvoid})::Cvoid
giloop_context_cancel(ctx) =
    @ccall library.giloop_context_cancel(ctx::Ptr{Cvoid})::Cvoid
giloop_domain_model_new(ctx, opts, out) =
    @ccall gc_safe=true library.giloop_domain_model_new(ctx::Ptr{Cvoid}, opts::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_crops_new(ctx, out) =
    @ccall gc_safe=true library.giloop_crops_new(ctx::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_crops_free(crops) =
    @ccall library.giloop_crops_free(crops::Ptr{Cvoid})::Cvoid
giloop_crops_add(ctx, crops, matrix, labels, opts) =
    @ccall gc_safe=true library.giloop_crops_add(
        ctx::Ptr{Cvoid},
        crops::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        labels::Ptr{Cvoid},
        opts::Ptr{Cvoid},
    )::Int32
giloop_crops_count(crops) =
    @ccall library.giloop_crops_count(crops::Ptr{Cvoid})::UInt64
giloop_crops_get(ctx, crops, index, start, stop, is_domain, image) =
    @ccall gc_safe=true library.giloop_crops_get(
        ctx::Ptr{Cvoid},
        crops::Ptr{Cvoid},
        index::UInt64,
        start::Ptr{Int64},
        stop::Ptr{Int64},
        is_domain::Ptr{Int32},
        image::Ptr{Float32},
    )::Int32
giloop_domain_model_train(ctx, model, crops, opts, on_epoch, user) =
    @ccall gc_safe=true library.giloop_domain_model_train(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        crops::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        on_epoch::Ptr{Cvoid},
        user::Ptr{Cvoid},
    )::Int32
giloop_domain_model_calibrate(ctx, model, crops, opts) =
    @ccall gc_safe=true library.giloop_domain_model_calibrate(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        crops::Ptr{Cvoid},
        opts::Ptr{Cvoid},
    )::Int32
giloop_domain_model_test(ctx, model, crops, opts, out) =
    @ccall gc_safe=true library.giloop_domain_model_test(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        crops::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_crops_cross_validate(ctx, crops, opts, out) =
    @ccall gc_safe=true library.giloop_crops_cross_validate(
        ctx::Ptr{Cvoid},
        crops::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_crops_exchange(ctx, first, second, opts, out) =
    @ccall gc_safe=true library.giloop_crops_exchange(
        ctx::Ptr{Cvoid},
        first::Ptr{Cvoid},
        second::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_domain_model_bundled(ctx, out) =
    @ccall gc_safe=true library.giloop_domain_model_bundled(ctx::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_domain_model_bundled_se_fcn(ctx, out) =
    @ccall gc_safe=true library.giloop_domain_model_bundled_se_fcn(ctx::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_domains_call(ctx, model, matrix, opts, out) =
    @ccall gc_safe=true library.giloop_domains_call(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_domains_classify(ctx, model, matrix, regions, opts, out) =
    @ccall gc_safe=true library.giloop_domains_classify(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        regions::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_domain_activation(ctx, model, matrix, opts, maps) =
    @ccall gc_safe=true library.giloop_domain_activation(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        maps::Ptr{Float32},
    )::Int32
giloop_domains_read(ctx, path, out) =
    @ccall gc_safe=true library.giloop_domains_read(ctx::Ptr{Cvoid}, path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
giloop_domains_from_arrays(ctx, chrom_count, chrom_names, count, chrom, start, stop, out) =
    @ccall gc_safe=true library.giloop_domains_from_arrays(
        ctx::Ptr{Cvoid},
        chrom_count::UInt32,
        chrom_names::Ptr{Cstring},
        count::UInt64,
        chrom::Ptr{UInt32},
        start::Ptr{Int64},
        stop::Ptr{Int64},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_domains_free(domains) =
    @ccall library.giloop_domains_free(domains::Ptr{Cvoid})::Cvoid
giloop_domains_chrom_name(domains, chrom) =
    @ccall library.giloop_domains_chrom_name(domains::Ptr{Cvoid}, chrom::UInt32)::Cstring
giloop_domains_resolution(domains) =
    @ccall library.giloop_domains_resolution(domains::Ptr{Cvoid})::UInt32
giloop_domains_count(domains, table) =
    @ccall library.giloop_domains_count(domains::Ptr{Cvoid}, table::Int32)::UInt64
giloop_domains_table(ctx, domains, table, out) =
    @ccall gc_safe=true library.giloop_domains_table(
        ctx::Ptr{Cvoid},
        domains::Ptr{Cvoid},
        table::Int32,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_domains_column(ctx, domains, table, name, values) =
    @ccall gc_safe=true library.giloop_domains_column(
        ctx::Ptr{Cvoid},
        domains::Ptr{Cvoid},
        table::Int32,
        name::Cstring,
        values::Ptr{Float64},
    )::Int32
giloop_domains_write(ctx, domains, table, path) =
    @ccall gc_safe=true library.giloop_domains_write(
        ctx::Ptr{Cvoid},
        domains::Ptr{Cvoid},
        table::Int32,
        path::Cstring,
    )::Int32
giloop_domains_write_ucsc(ctx, domains, table, path) =
    @ccall gc_safe=true library.giloop_domains_write_ucsc(
        ctx::Ptr{Cvoid},
        domains::Ptr{Cvoid},
        table::Int32,
        path::Cstring,
    )::Int32
giloop_domains_write_bedpe(ctx, domains, path) =
    @ccall gc_safe=true library.giloop_domains_write_bedpe(ctx::Ptr{Cvoid}, domains::Ptr{Cvoid}, path::Cstring)::Int32
giloop_domains_evaluate(ctx, called, reference, opts, out) =
    @ccall gc_safe=true library.giloop_domains_evaluate(
        ctx::Ptr{Cvoid},
        called::Ptr{Cvoid},
        reference::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_domains_match_peaks(ctx, called, peaks, opts, out) =
    @ccall gc_safe=true library.giloop_domains_match_peaks(
        ctx::Ptr{Cvoid},
        called::Ptr{Cvoid},
        peaks::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loops_evaluate(ctx, scored, labels, opts, out) =
    @ccall gc_safe=true library.giloop_loops_evaluate(
        ctx::Ptr{Cvoid},
        scored::Ptr{Cvoid},
        labels::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loops_curve(ctx, scored, labels, opts, curve, metrics) =
    @ccall gc_safe=true library.giloop_loops_curve(
        ctx::Ptr{Cvoid},
        scored::Ptr{Cvoid},
        labels::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        curve::Ptr{Ptr{Cvoid}},
        metrics::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loops_match(ctx, calls, reference, opts, recovery, metrics) =
    @ccall gc_safe=true library.giloop_loops_match(
        ctx::Ptr{Cvoid},
        calls::Ptr{Cvoid},
        reference::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        recovery::Ptr{Ptr{Cvoid}},
        metrics::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loops_paired_test(ctx, first, second, labels, opts, parts, metrics) =
    @ccall gc_safe=true library.giloop_loops_paired_test(
        ctx::Ptr{Cvoid},
        first::Ptr{Cvoid},
        second::Ptr{Cvoid},
        labels::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        parts::Ptr{Ptr{Cvoid}},
        metrics::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_runs_paired_test(ctx, runs, count, out) =
    @ccall gc_safe=true library.giloop_runs_paired_test(
        ctx::Ptr{Cvoid},
        runs::Ptr{Ptr{Cvoid}},
        count::UInt32,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_signed_rank_test(ctx, count, first, second, out) =
    @ccall gc_safe=true library.giloop_signed_rank_test(
        ctx::Ptr{Cvoid},
        count::UInt64,
        first::Ptr{Float64},
        second::Ptr{Float64},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loops_overlap(ctx, a, b, c, opts, out) =
    @ccall gc_safe=true library.giloop_loops_overlap(
        ctx::Ptr{Cvoid},
        a::Ptr{Cvoid},
        b::Ptr{Cvoid},
        c::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loops_select(ctx, loops, without, opts, out) =
    @ccall gc_safe=true library.giloop_loops_select(
        ctx::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        without::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loops_distances(ctx, loops, opts, histogram, metrics) =
    @ccall gc_safe=true library.giloop_loops_distances(
        ctx::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        histogram::Ptr{Ptr{Cvoid}},
        metrics::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_features_read_hits(ctx, path, opts, out) =
    @ccall gc_safe=true library.giloop_features_read_hits(
        ctx::Ptr{Cvoid},
        path::Cstring,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_features_scan(ctx, genome_path, motif_path, opts, out) =
    @ccall gc_safe=true library.giloop_features_scan(
        ctx::Ptr{Cvoid},
        genome_path::Cstring,
        motif_path::Cstring,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_features_scan_for(ctx, recipe, genome_path, motif_path, opts, out) =
    @ccall gc_safe=true library.giloop_features_scan_for(
        ctx::Ptr{Cvoid},
        recipe::Cstring,
        genome_path::Cstring,
        motif_path::Cstring,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_features_from_hits(ctx, chrom_count, chrom_names, count, chrom, position, strength, is_reverse, out) =
    @ccall gc_safe=true library.giloop_features_from_hits(
        ctx::Ptr{Cvoid},
        chrom_count::UInt32,
        chrom_names::Ptr{Cstring},
        count::UInt64,
        chrom::Ptr{UInt32},
        position::Ptr{Int64},
        strength::Ptr{Float32},
        is_reverse::Ptr{UInt8},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_features_save(ctx, features, path) =
    @ccall gc_safe=true library.giloop_features_save(ctx::Ptr{Cvoid}, features::Ptr{Cvoid}, path::Cstring)::Int32
giloop_features_load(ctx, path, out) =
    @ccall gc_safe=true library.giloop_features_load(ctx::Ptr{Cvoid}, path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
giloop_features_open(ctx, path, opts, out) =
    @ccall gc_safe=true library.giloop_features_open(
        ctx::Ptr{Cvoid},
        path::Cstring,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_features_write_hits(ctx, features, path) =
    @ccall gc_safe=true library.giloop_features_write_hits(ctx::Ptr{Cvoid}, features::Ptr{Cvoid}, path::Cstring)::Int32
giloop_features_free(features) =
    @ccall library.giloop_features_free(features::Ptr{Cvoid})::Cvoid
giloop_features_recipe(features) =
    @ccall library.giloop_features_recipe(features::Ptr{Cvoid})::Cstring
giloop_features_chrom_count(features) =
    @ccall library.giloop_features_chrom_count(features::Ptr{Cvoid})::UInt32
giloop_features_chrom_name(features, chrom) =
    @ccall library.giloop_features_chrom_name(features::Ptr{Cvoid}, chrom::UInt32)::Cstring
giloop_features_chrom_length(features, chrom) =
    @ccall library.giloop_features_chrom_length(features::Ptr{Cvoid}, chrom::UInt32)::Int64
giloop_features_motif_count(features) =
    @ccall library.giloop_features_motif_count(features::Ptr{Cvoid})::UInt32
giloop_features_motif_name(features, motif) =
    @ccall library.giloop_features_motif_name(features::Ptr{Cvoid}, motif::UInt32)::Cstring
giloop_features_hit_count(features, chrom) =
    @ccall library.giloop_features_hit_count(features::Ptr{Cvoid}, chrom::Cstring)::UInt64
giloop_features_hits(features, chrom, position, strength, is_reverse, motif) =
    @ccall library.giloop_features_hits(
        features::Ptr{Cvoid},
        chrom::Cstring,
        position::Ptr{Int64},
        strength::Ptr{Float32},
        is_reverse::Ptr{UInt8},
        motif::Ptr{UInt32},
    )::Cvoid
giloop_features_columns(features) =
    @ccall library.giloop_features_columns(features::Ptr{Cvoid})::UInt32
giloop_features_table(ctx, features, chrom, bin_bp, bins, table) =
    @ccall gc_safe=true library.giloop_features_table(
        ctx::Ptr{Cvoid},
        features::Ptr{Cvoid},
        chrom::Cstring,
        bin_bp::UInt32,
        bins::UInt32,
        table::Ptr{Float32},
    )::Int32
giloop_labels_read(ctx, path, opts, out) =
    @ccall gc_safe=true library.giloop_labels_read(
        ctx::Ptr{Cvoid},
        path::Cstring,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_labels_from_arrays(ctx, chrom_count, chrom_names, count, chrom, left, right, score, out) =
    @ccall gc_safe=true library.giloop_labels_from_arrays(
        ctx::Ptr{Cvoid},
        chrom_count::UInt32,
        chrom_names::Ptr{Cstring},
        count::UInt64,
        chrom::Ptr{UInt32},
        left::Ptr{Int64},
        right::Ptr{Int64},
        score::Ptr{Float64},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_labels_free(labels) =
    @ccall library.giloop_labels_free(labels::Ptr{Cvoid})::Cvoid
giloop_labels_count(labels) =
    @ccall library.giloop_labels_count(labels::Ptr{Cvoid})::UInt64
giloop_labels_chrom_count(labels) =
    @ccall library.giloop_labels_chrom_count(labels::Ptr{Cvoid})::UInt32
giloop_labels_chrom_name(labels, chrom) =
    @ccall library.giloop_labels_chrom_name(labels::Ptr{Cvoid}, chrom::UInt32)::Cstring
giloop_labels_table(ctx, labels, out) =
    @ccall gc_safe=true library.giloop_labels_table(ctx::Ptr{Cvoid}, labels::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_labels_arrays(labels, chrom, left, right, score) =
    @ccall library.giloop_labels_arrays(
        labels::Ptr{Cvoid},
        chrom::Ptr{UInt32},
        left::Ptr{Int64},
        right::Ptr{Int64},
        score::Ptr{Float64},
    )::Cvoid
giloop_loop_model_new(ctx, features, opts, out) =
    @ccall gc_safe=true library.giloop_loop_model_new(
        ctx::Ptr{Cvoid},
        features::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_patches_new(ctx, model, out) =
    @ccall gc_safe=true library.giloop_patches_new(ctx::Ptr{Cvoid}, model::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_patches_free(patches) =
    @ccall library.giloop_patches_free(patches::Ptr{Cvoid})::Cvoid
giloop_patches_add(ctx, patches, matrix, features, labels, opts) =
    @ccall gc_safe=true library.giloop_patches_add(
        ctx::Ptr{Cvoid},
        patches::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        features::Ptr{Cvoid},
        labels::Ptr{Cvoid},
        opts::Ptr{Cvoid},
    )::Int32
giloop_patches_label_count(patches, validation) =
    @ccall library.giloop_patches_label_count(patches::Ptr{Cvoid}, validation::Int32)::UInt64
giloop_loop_model_train(ctx, model, patches, opts, on_epoch, user) =
    @ccall gc_safe=true library.giloop_loop_model_train(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        patches::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        on_epoch::Ptr{Cvoid},
        user::Ptr{Cvoid},
    )::Int32
giloop_loop_model_smoothness(ctx, model, matrix, features, opts, out) =
    @ccall gc_safe=true library.giloop_loop_model_smoothness(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        features::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loop_model_bundled(ctx, out) =
    @ccall gc_safe=true library.giloop_loop_model_bundled(ctx::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_loop_model_quantise(ctx, model, matrix, features, opts) =
    @ccall gc_safe=true library.giloop_loop_model_quantise(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        features::Ptr{Cvoid},
        opts::Ptr{Cvoid},
    )::Int32
giloop_loops_call(ctx, model, matrix, features, opts, out) =
    @ccall gc_safe=true library.giloop_loops_call(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        features::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_loops_free(loops) =
    @ccall library.giloop_loops_free(loops::Ptr{Cvoid})::Cvoid
giloop_loops_count(loops) =
    @ccall library.giloop_loops_count(loops::Ptr{Cvoid})::UInt64
giloop_loops_chrom_name(loops, chrom) =
    @ccall library.giloop_loops_chrom_name(loops::Ptr{Cvoid}, chrom::UInt32)::Cstring
giloop_loops_table(ctx, loops, out) =
    @ccall gc_safe=true library.giloop_loops_table(ctx::Ptr{Cvoid}, loops::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_loops_column(ctx, loops, name, values) =
    @ccall gc_safe=true library.giloop_loops_column(
        ctx::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        name::Cstring,
        values::Ptr{Float64},
    )::Int32
giloop_loops_as_labels(ctx, loops, out) =
    @ccall gc_safe=true library.giloop_loops_as_labels(ctx::Ptr{Cvoid}, loops::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_loops_write(ctx, loops, path) =
    @ccall gc_safe=true library.giloop_loops_write(ctx::Ptr{Cvoid}, loops::Ptr{Cvoid}, path::Cstring)::Int32
giloop_loops_write_as(ctx, loops, path, opts) =
    @ccall gc_safe=true library.giloop_loops_write_as(
        ctx::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        path::Cstring,
        opts::Ptr{Cvoid},
    )::Int32
giloop_predict(ctx, model, matrix, features, opts, out) =
    @ccall gc_safe=true library.giloop_predict(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        features::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_prediction_free(prediction) =
    @ccall library.giloop_prediction_free(prediction::Ptr{Cvoid})::Cvoid
giloop_prediction_resolution(prediction) =
    @ccall library.giloop_prediction_resolution(prediction::Ptr{Cvoid})::UInt32
giloop_prediction_loops(ctx, prediction, opts, out) =
    @ccall gc_safe=true library.giloop_prediction_loops(
        ctx::Ptr{Cvoid},
        prediction::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_prediction_pixels(prediction, chrom, rows, columns, probabilities) =
    @ccall library.giloop_prediction_pixels(
        prediction::Ptr{Cvoid},
        chrom::UInt32,
        rows::Ptr{Ptr{UInt32}},
        columns::Ptr{Ptr{UInt32}},
        probabilities::Ptr{Ptr{Float32}},
    )::UInt64
giloop_prediction_table(ctx, prediction, chrom, out) =
    @ccall gc_safe=true library.giloop_prediction_table(
        ctx::Ptr{Cvoid},
        prediction::Ptr{Cvoid},
        chrom::UInt32,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_prediction_write(ctx, prediction, path) =
    @ccall gc_safe=true library.giloop_prediction_write(ctx::Ptr{Cvoid}, prediction::Ptr{Cvoid}, path::Cstring)::Int32
giloop_matrix_open(ctx, path, opts, out) =
    @ccall gc_safe=true library.giloop_matrix_open(
        ctx::Ptr{Cvoid},
        path::Cstring,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_matrix_open_callbacks(ctx, name, read, user, size, opts, out) =
    @ccall gc_safe=true library.giloop_matrix_open_callbacks(
        ctx::Ptr{Cvoid},
        name::Cstring,
        read::Ptr{Cvoid},
        user::Ptr{Cvoid},
        size::UInt64,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_matrix_open_sum(ctx, paths, count, opts, out) =
    @ccall gc_safe=true library.giloop_matrix_open_sum(
        ctx::Ptr{Cvoid},
        paths::Ptr{Cstring},
        count::UInt32,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_matrix_from_arrays(ctx, chrom_count, names, lengths, bin_bp, count, chroms, rows, columns, values, opts, out) =
    @ccall gc_safe=true library.giloop_matrix_from_arrays(
        ctx::Ptr{Cvoid},
        chrom_count::UInt32,
        names::Ptr{Cstring},
        lengths::Ptr{Int64},
        bin_bp::UInt32,
        count::UInt64,
        chroms::Ptr{UInt32},
        rows::Ptr{UInt32},
        columns::Ptr{UInt32},
        values::Ptr{Float64},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_matrix_free(matrix) =
    @ccall library.giloop_matrix_free(matrix::Ptr{Cvoid})::Cvoid
giloop_matrix_format(matrix) =
    @ccall library.giloop_matrix_format(matrix::Ptr{Cvoid})::Cstring
giloop_matrix_chrom_count(matrix) =
    @ccall library.giloop_matrix_chrom_count(matrix::Ptr{Cvoid})::UInt32
giloop_matrix_chrom_name(matrix, chrom) =
    @ccall library.giloop_matrix_chrom_name(matrix::Ptr{Cvoid}, chrom::UInt32)::Cstring
giloop_matrix_chrom_length(matrix, chrom) =
    @ccall library.giloop_matrix_chrom_length(matrix::Ptr{Cvoid}, chrom::UInt32)::Int64
giloop_matrix_find_chrom(ctx, matrix, name, chrom) =
    @ccall gc_safe=true library.giloop_matrix_find_chrom(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        name::Cstring,
        chrom::Ptr{UInt32},
    )::Int32
giloop_matrix_resolution_count(matrix) =
    @ccall library.giloop_matrix_resolution_count(matrix::Ptr{Cvoid})::UInt32
giloop_matrix_resolution(matrix, index) =
    @ccall library.giloop_matrix_resolution(matrix::Ptr{Cvoid}, index::UInt32)::UInt32
giloop_matrix_default_resolution(matrix) =
    @ccall library.giloop_matrix_default_resolution(matrix::Ptr{Cvoid})::UInt32
giloop_matrix_band(ctx, matrix, chrom, bin_bp, width, kind, values, bias, expected) =
    @ccall gc_safe=true library.giloop_matrix_band(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        chrom::UInt32,
        bin_bp::UInt32,
        width::UInt32,
        kind::Int32,
        values::Ptr{Float32},
        bias::Ptr{Float32},
        expected::Ptr{Float32},
    )::Int32
giloop_matrix_depth(ctx, matrix, chrom, bin_bp, depth) =
    @ccall gc_safe=true library.giloop_matrix_depth(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        chrom::UInt32,
        bin_bp::UInt32,
        depth::Ptr{Float64},
    )::Int32
giloop_depth_as_cis_pairs(depth) =
    @ccall library.giloop_depth_as_cis_pairs(depth::Float64)::Float64
giloop_matrix_totals(ctx, matrix, chrom, bin_bp, pixels, sum, past_end) =
    @ccall gc_safe=true library.giloop_matrix_totals(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        chrom::UInt32,
        bin_bp::UInt32,
        pixels::Ptr{UInt64},
        sum::Ptr{Float64},
        past_end::Ptr{UInt64},
    )::Int32
giloop_matrix_counts(ctx, matrix, chrom, bin_bp, first_row, rows, first_column, columns, values) =
    @ccall gc_safe=true library.giloop_matrix_counts(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        chrom::UInt32,
        bin_bp::UInt32,
        first_row::UInt32,
        rows::UInt32,
        first_column::UInt32,
        columns::UInt32,
        values::Ptr{Float32},
    )::Int32
giloop_matrix_weights(ctx, matrix, chrom, bin_bp, name, divisors) =
    @ccall gc_safe=true library.giloop_matrix_weights(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        chrom::UInt32,
        bin_bp::UInt32,
        name::Cstring,
        divisors::Ptr{Float64},
    )::Int32
giloop_matrix_expected(ctx, matrix, chrom, bin_bp, weights, expected) =
    @ccall gc_safe=true library.giloop_matrix_expected(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        chrom::UInt32,
        bin_bp::UInt32,
        weights::Cstring,
        expected::Ptr{Float64},
    )::Int32
giloop_matrix_pixels(ctx, matrix, chrom, bin_bp, width, divisors, expected, out) =
    @ccall gc_safe=true library.giloop_matrix_pixels(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        chrom::UInt32,
        bin_bp::UInt32,
        width::UInt32,
        divisors::Ptr{Float64},
        expected::Ptr{Float64},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_pixels_free(pixels) =
    @ccall library.giloop_pixels_free(pixels::Ptr{Cvoid})::Cvoid
giloop_pixels_count(pixels) =
    @ccall library.giloop_pixels_count(pixels::Ptr{Cvoid})::UInt64
giloop_pixels_table(ctx, pixels, out) =
    @ccall gc_safe=true library.giloop_pixels_table(ctx::Ptr{Cvoid}, pixels::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_pixels_rows(pixels) =
    @ccall library.giloop_pixels_rows(pixels::Ptr{Cvoid})::Ptr{UInt32}
giloop_pixels_columns(pixels) =
    @ccall library.giloop_pixels_columns(pixels::Ptr{Cvoid})::Ptr{UInt32}
giloop_pixels_values(pixels) =
    @ccall library.giloop_pixels_values(pixels::Ptr{Cvoid})::Ptr{Float64}
giloop_matrix_balance_kr(ctx, matrix, chrom, bin_bp, divisors) =
    @ccall gc_safe=true library.giloop_matrix_balance_kr(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        chrom::UInt32,
        bin_bp::UInt32,
        divisors::Ptr{Float64},
    )::Int32
giloop_matrix_balance_ice(ctx, matrix, bin_bp, cis_only, divisors) =
    @ccall gc_safe=true library.giloop_matrix_balance_ice(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        bin_bp::UInt32,
        cis_only::Int32,
        divisors::Ptr{Float64},
    )::Int32
giloop_matrix_write_cooler(ctx, matrix, bin_bp, path) =
    @ccall gc_safe=true library.giloop_matrix_write_cooler(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        bin_bp::UInt32,
        path::Cstring,
    )::Int32
giloop_model_load(ctx, path, out) =
    @ccall gc_safe=true library.giloop_model_load(ctx::Ptr{Cvoid}, path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
giloop_model_load_memory(ctx, content, size, out) =
    @ccall gc_safe=true library.giloop_model_load_memory(
        ctx::Ptr{Cvoid},
        content::Ptr{Cvoid},
        size::UInt64,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_model_save(ctx, model, path) =
    @ccall gc_safe=true library.giloop_model_save(ctx::Ptr{Cvoid}, model::Ptr{Cvoid}, path::Cstring)::Int32
giloop_model_free(model) =
    @ccall library.giloop_model_free(model::Ptr{Cvoid})::Cvoid
giloop_model_property_name(model, index) =
    @ccall library.giloop_model_property_name(model::Ptr{Cvoid}, index::UInt32)::Cstring
giloop_model_property(model, name) =
    @ccall library.giloop_model_property(model::Ptr{Cvoid}, name::Cstring)::Cstring
giloop_model_parameters(model, output) =
    @ccall library.giloop_model_parameters(model::Ptr{Cvoid}, output::Cstring)::UInt64
giloop_model_tensor_name(model, index) =
    @ccall library.giloop_model_tensor_name(model::Ptr{Cvoid}, index::UInt32)::Cstring
giloop_model_tensor_shape(ctx, model, name, shape) =
    @ccall gc_safe=true library.giloop_model_tensor_shape(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        name::Cstring,
        shape::Ptr{UInt32},
    )::Int32
giloop_model_read_tensor(ctx, model, name, values, count) =
    @ccall gc_safe=true library.giloop_model_read_tensor(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        name::Cstring,
        values::Ptr{Float32},
        count::UInt64,
    )::Int32
giloop_model_write_tensor(ctx, model, name, values, count) =
    @ccall gc_safe=true library.giloop_model_write_tensor(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        name::Cstring,
        values::Ptr{Float32},
        count::UInt64,
    )::Int32
giloop_options_new(ctx, out) =
    @ccall gc_safe=true library.giloop_options_new(ctx::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_options_free(opts) =
    @ccall library.giloop_options_free(opts::Ptr{Cvoid})::Cvoid
giloop_options_set_i64(ctx, opts, name, value) =
    @ccall gc_safe=true library.giloop_options_set_i64(
        ctx::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        name::Cstring,
        value::Int64,
    )::Int32
giloop_options_set_f64(ctx, opts, name, value) =
    @ccall gc_safe=true library.giloop_options_set_f64(
        ctx::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        name::Cstring,
        value::Float64,
    )::Int32
giloop_options_set_string(ctx, opts, name, value) =
    @ccall gc_safe=true library.giloop_options_set_string(
        ctx::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        name::Cstring,
        value::Cstring,
    )::Int32
giloop_option_name(index) =
    @ccall library.giloop_option_name(index::UInt32)::Cstring
giloop_option_help(name) =
    @ccall library.giloop_option_help(name::Cstring)::Cstring
giloop_option_default(name) =
    @ccall library.giloop_option_default(name::Cstring)::Cstring
giloop_option_reader(name, index) =
    @ccall library.giloop_option_reader(name::Cstring, index::UInt32)::Cstring
giloop_pileup_loops(ctx, matrix, loops, opts, out) =
    @ccall gc_safe=true library.giloop_pileup_loops(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_pileup_domains(ctx, matrix, domains, opts, out) =
    @ccall gc_safe=true library.giloop_pileup_domains(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        domains::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_pileup_free(pileup) =
    @ccall library.giloop_pileup_free(pileup::Ptr{Cvoid})::Cvoid
giloop_pileup_side(pileup) =
    @ccall library.giloop_pileup_side(pileup::Ptr{Cvoid})::UInt32
giloop_pileup_resolution(pileup) =
    @ccall library.giloop_pileup_resolution(pileup::Ptr{Cvoid})::UInt32
giloop_pileup_values(pileup) =
    @ccall library.giloop_pileup_values(pileup::Ptr{Cvoid})::Ptr{Float64}
giloop_pileup_figures(pileup) =
    @ccall library.giloop_pileup_figures(pileup::Ptr{Cvoid})::Ptr{Cvoid}
giloop_pileup_write(ctx, pileup, path) =
    @ccall gc_safe=true library.giloop_pileup_write(ctx::Ptr{Cvoid}, pileup::Ptr{Cvoid}, path::Cstring)::Int32
giloop_picture_free(picture) =
    @ccall library.giloop_picture_free(picture::Ptr{Cvoid})::Cvoid
giloop_picture_region(ctx, matrix, opts, out) =
    @ccall gc_safe=true library.giloop_picture_region(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_picture_pair(ctx, first, second, first_name, second_name, opts, out) =
    @ccall gc_safe=true library.giloop_picture_pair(
        ctx::Ptr{Cvoid},
        first::Ptr{Cvoid},
        second::Ptr{Cvoid},
        first_name::Cstring,
        second_name::Cstring,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_picture_stretch(ctx, matrix, opts, chrom, start, stop) =
    @ccall gc_safe=true library.giloop_picture_stretch(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        chrom::Ptr{UInt32},
        start::Ptr{Int64},
        stop::Ptr{Int64},
    )::Int32
giloop_picture_window(ctx, preparation, start, stop, opts, out) =
    @ccall gc_safe=true library.giloop_picture_window(
        ctx::Ptr{Cvoid},
        preparation::Ptr{Cvoid},
        start::Int64,
        stop::Int64,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_picture_add_loops(ctx, picture, loops, name) =
    @ccall gc_safe=true library.giloop_picture_add_loops(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        name::Cstring,
    )::Int32
giloop_picture_add_domains(ctx, picture, domains, name) =
    @ccall gc_safe=true library.giloop_picture_add_domains(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        domains::Ptr{Cvoid},
        name::Cstring,
    )::Int32
giloop_picture_call_domains(ctx, picture, matrix, opts) =
    @ccall gc_safe=true library.giloop_picture_call_domains(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        opts::Ptr{Cvoid},
    )::Int32
giloop_picture_add_changes(ctx, picture, changes, name) =
    @ccall gc_safe=true library.giloop_picture_add_changes(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        changes::Ptr{Cvoid},
        name::Cstring,
    )::Int32
giloop_picture_add_signal(ctx, picture, signal, name, opts) =
    @ccall gc_safe=true library.giloop_picture_add_signal(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        signal::Ptr{Cvoid},
        name::Cstring,
        opts::Ptr{Cvoid},
    )::Int32
giloop_picture_add_peaks(ctx, picture, peaks, name) =
    @ccall gc_safe=true library.giloop_picture_add_peaks(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        peaks::Ptr{Cvoid},
        name::Cstring,
    )::Int32
giloop_picture_add_genes(ctx, picture, genes) =
    @ccall gc_safe=true library.giloop_picture_add_genes(ctx::Ptr{Cvoid}, picture::Ptr{Cvoid}, genes::Ptr{Cvoid})::Int32
giloop_picture_add_motifs(ctx, picture, features) =
    @ccall gc_safe=true library.giloop_picture_add_motifs(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        features::Ptr{Cvoid},
    )::Int32
giloop_picture_add_probabilities(ctx, picture, preparation) =
    @ccall gc_safe=true library.giloop_picture_add_probabilities(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        preparation::Ptr{Cvoid},
    )::Int32
giloop_picture_pileup(ctx, pileup, opts, out) =
    @ccall gc_safe=true library.giloop_picture_pileup(
        ctx::Ptr{Cvoid},
        pileup::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_picture_saddle(ctx, saddle, metrics, opts, out) =
    @ccall gc_safe=true library.giloop_picture_saddle(
        ctx::Ptr{Cvoid},
        saddle::Ptr{Cvoid},
        metrics::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_picture_curves(ctx, kind, opts, out) =
    @ccall gc_safe=true library.giloop_picture_curves(
        ctx::Ptr{Cvoid},
        kind::Int32,
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_picture_add_curve(ctx, picture, curve, name) =
    @ccall gc_safe=true library.giloop_picture_add_curve(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        curve::Ptr{Cvoid},
        name::Cstring,
    )::Int32
giloop_picture_add_training(ctx, picture, log_path, name) =
    @ccall gc_safe=true library.giloop_picture_add_training(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        log_path::Cstring,
        name::Cstring,
    )::Int32
giloop_picture_activation(ctx, model, matrix, opts, out) =
    @ccall gc_safe=true library.giloop_picture_activation(
        ctx::Ptr{Cvoid},
        model::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_picture_write(ctx, picture, opts, path) =
    @ccall gc_safe=true library.giloop_picture_write(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        path::Cstring,
    )::Int32
giloop_picture_size(ctx, picture, opts, width, height) =
    @ccall gc_safe=true library.giloop_picture_size(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        width::Ptr{UInt32},
        height::Ptr{UInt32},
    )::Int32
giloop_picture_rgba(ctx, picture, width, height, rgba) =
    @ccall gc_safe=true library.giloop_picture_rgba(
        ctx::Ptr{Cvoid},
        picture::Ptr{Cvoid},
        width::UInt32,
        height::UInt32,
        rgba::Ptr{UInt8},
    )::Int32
giloop_quality_loops(ctx, matrix, loops, opts, out) =
    @ccall gc_safe=true library.giloop_quality_loops(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        loops::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_quality_domains(ctx, matrix, domains, opts, out) =
    @ccall gc_safe=true library.giloop_quality_domains(
        ctx::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        domains::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_quantify_loops(ctx, list_count, lists, list_names, map_count, maps, map_names, genes, enhancers, opts, out) =
    @ccall gc_safe=true library.giloop_quantify_loops(
        ctx::Ptr{Cvoid},
        list_count::UInt32,
        lists::Ptr{Ptr{Cvoid}},
        list_names::Ptr{Cstring},
        map_count::UInt32,
        maps::Ptr{Ptr{Cvoid}},
        map_names::Ptr{Cstring},
        genes::Ptr{Cvoid},
        enhancers::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_quantify_domains(ctx, list_count, lists, list_names, map_count, maps, map_names, opts, out) =
    @ccall gc_safe=true library.giloop_quantify_domains(
        ctx::Ptr{Cvoid},
        list_count::UInt32,
        lists::Ptr{Ptr{Cvoid}},
        list_names::Ptr{Cstring},
        map_count::UInt32,
        maps::Ptr{Ptr{Cvoid}},
        map_names::Ptr{Cstring},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_quantify_boundaries(ctx, list_count, lists, list_names, map_count, maps, map_names, opts, out) =
    @ccall gc_safe=true library.giloop_quantify_boundaries(
        ctx::Ptr{Cvoid},
        list_count::UInt32,
        lists::Ptr{Ptr{Cvoid}},
        list_names::Ptr{Cstring},
        map_count::UInt32,
        maps::Ptr{Ptr{Cvoid}},
        map_names::Ptr{Cstring},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_report_write(ctx, map_count, maps, names, features, genes, orientation, opts, folder) =
    @ccall gc_safe=true library.giloop_report_write(
        ctx::Ptr{Cvoid},
        map_count::UInt32,
        maps::Ptr{Ptr{Cvoid}},
        names::Ptr{Cstring},
        features::Ptr{Cvoid},
        genes::Ptr{Cvoid},
        orientation::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        folder::Cstring,
    )::Int32
giloop_simulate(ctx, opts, out) =
    @ccall gc_safe=true library.giloop_simulate(ctx::Ptr{Cvoid}, opts::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_simulate_write_loops(ctx, matrix, path) =
    @ccall gc_safe=true library.giloop_simulate_write_loops(ctx::Ptr{Cvoid}, matrix::Ptr{Cvoid}, path::Cstring)::Int32
giloop_simulate_write_domains(ctx, matrix, path) =
    @ccall gc_safe=true library.giloop_simulate_write_domains(ctx::Ptr{Cvoid}, matrix::Ptr{Cvoid}, path::Cstring)::Int32
giloop_simulate_write_motifs(ctx, matrix, path) =
    @ccall gc_safe=true library.giloop_simulate_write_motifs(ctx::Ptr{Cvoid}, matrix::Ptr{Cvoid}, path::Cstring)::Int32
giloop_figures_free(figures) =
    @ccall library.giloop_figures_free(figures::Ptr{Cvoid})::Cvoid
giloop_figures_name(figures, index) =
    @ccall library.giloop_figures_name(figures::Ptr{Cvoid}, index::UInt32)::Cstring
giloop_figures_value(figures, name) =
    @ccall library.giloop_figures_value(figures::Ptr{Cvoid}, name::Cstring)::Float64
giloop_table_free(table) =
    @ccall library.giloop_table_free(table::Ptr{Cvoid})::Cvoid
giloop_table_rows(table) =
    @ccall library.giloop_table_rows(table::Ptr{Cvoid})::UInt64
giloop_table_column_name(table, index) =
    @ccall library.giloop_table_column_name(table::Ptr{Cvoid}, index::UInt32)::Cstring
giloop_table_column(table, name) =
    @ccall library.giloop_table_column(table::Ptr{Cvoid}, name::Cstring)::Ptr{Float64}
giloop_table_word(table, name, index) =
    @ccall library.giloop_table_word(table::Ptr{Cvoid}, name::Cstring, index::UInt32)::Cstring
giloop_table_word_count(table, name) =
    @ccall library.giloop_table_word_count(table::Ptr{Cvoid}, name::Cstring)::UInt32
giloop_table_column_type(table, name) =
    @ccall library.giloop_table_column_type(table::Ptr{Cvoid}, name::Cstring)::Int32
giloop_table_read_f64(ctx, table, name, values, count) =
    @ccall gc_safe=true library.giloop_table_read_f64(
        ctx::Ptr{Cvoid},
        table::Ptr{Cvoid},
        name::Cstring,
        values::Ptr{Float64},
        count::UInt64,
    )::Int32
giloop_table_read_i64(ctx, table, name, values, count) =
    @ccall gc_safe=true library.giloop_table_read_i64(
        ctx::Ptr{Cvoid},
        table::Ptr{Cvoid},
        name::Cstring,
        values::Ptr{Int64},
        count::UInt64,
    )::Int32
giloop_figures_table(ctx, figures, out) =
    @ccall gc_safe=true library.giloop_figures_table(ctx::Ptr{Cvoid}, figures::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_table_write(ctx, table, path) =
    @ccall gc_safe=true library.giloop_table_write(ctx::Ptr{Cvoid}, table::Ptr{Cvoid}, path::Cstring)::Int32
giloop_genes_read(ctx, path, out) =
    @ccall gc_safe=true library.giloop_genes_read(ctx::Ptr{Cvoid}, path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
giloop_genes_free(genes) =
    @ccall library.giloop_genes_free(genes::Ptr{Cvoid})::Cvoid
giloop_genes_table(ctx, genes, out) =
    @ccall gc_safe=true library.giloop_genes_table(ctx::Ptr{Cvoid}, genes::Ptr{Cvoid}, out::Ptr{Ptr{Cvoid}})::Int32
giloop_signal_open(ctx, path, out) =
    @ccall gc_safe=true library.giloop_signal_open(ctx::Ptr{Cvoid}, path::Cstring, out::Ptr{Ptr{Cvoid}})::Int32
giloop_signal_from_table(ctx, table, column, out) =
    @ccall gc_safe=true library.giloop_signal_from_table(
        ctx::Ptr{Cvoid},
        table::Ptr{Cvoid},
        column::Cstring,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_signal_gc_content(ctx, genome_path, out) =
    @ccall gc_safe=true library.giloop_signal_gc_content(
        ctx::Ptr{Cvoid},
        genome_path::Cstring,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_signal_gene_density(ctx, genes, out) =
    @ccall gc_safe=true library.giloop_signal_gene_density(
        ctx::Ptr{Cvoid},
        genes::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_signal_free(signal) =
    @ccall library.giloop_signal_free(signal::Ptr{Cvoid})::Cvoid
giloop_signal_table(ctx, signal, chrom, start, stop, bins, out) =
    @ccall gc_safe=true library.giloop_signal_table(
        ctx::Ptr{Cvoid},
        signal::Ptr{Cvoid},
        chrom::Cstring,
        start::Int64,
        stop::Int64,
        bins::UInt32,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_table_write_track(ctx, table, column, path) =
    @ccall gc_safe=true library.giloop_table_write_track(
        ctx::Ptr{Cvoid},
        table::Ptr{Cvoid},
        column::Cstring,
        path::Cstring,
    )::Int32
giloop_browser_new(ctx, loop_model, domain_model, matrix, features, opts, out) =
    @ccall gc_safe=true library.giloop_browser_new(
        ctx::Ptr{Cvoid},
        loop_model::Ptr{Cvoid},
        domain_model::Ptr{Cvoid},
        matrix::Ptr{Cvoid},
        features::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_browser_free(browser) =
    @ccall library.giloop_browser_free(browser::Ptr{Cvoid})::Cvoid
giloop_browser_resolution(browser) =
    @ccall library.giloop_browser_resolution(browser::Ptr{Cvoid})::UInt32
giloop_preparation_new(ctx, browser, chrom, out) =
    @ccall gc_safe=true library.giloop_preparation_new(
        ctx::Ptr{Cvoid},
        browser::Ptr{Cvoid},
        chrom::UInt32,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_preparation_save(ctx, preparation, path) =
    @ccall gc_safe=true library.giloop_preparation_save(ctx::Ptr{Cvoid}, preparation::Ptr{Cvoid}, path::Cstring)::Int32
giloop_preparation_load(ctx, browser, path, out) =
    @ccall gc_safe=true library.giloop_preparation_load(
        ctx::Ptr{Cvoid},
        browser::Ptr{Cvoid},
        path::Cstring,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_preparation_load_memory(ctx, browser, content, size, out) =
    @ccall gc_safe=true library.giloop_preparation_load_memory(
        ctx::Ptr{Cvoid},
        browser::Ptr{Cvoid},
        content::Ptr{Cvoid},
        size::UInt64,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_preparation_free(preparation) =
    @ccall library.giloop_preparation_free(preparation::Ptr{Cvoid})::Cvoid
giloop_preparation_chrom(preparation) =
    @ccall library.giloop_preparation_chrom(preparation::Ptr{Cvoid})::UInt32
giloop_preparation_depth(preparation) =
    @ccall library.giloop_preparation_depth(preparation::Ptr{Cvoid})::Float64
giloop_preparation_doubts_motifs(preparation) =
    @ccall library.giloop_preparation_doubts_motifs(preparation::Ptr{Cvoid})::Int32
giloop_preparation_domains(ctx, preparation, start, stop, out) =
    @ccall gc_safe=true library.giloop_preparation_domains(
        ctx::Ptr{Cvoid},
        preparation::Ptr{Cvoid},
        start::Int64,
        stop::Int64,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_window_score(ctx, preparation, start1, end1, start2, end2, out) =
    @ccall gc_safe=true library.giloop_window_score(
        ctx::Ptr{Cvoid},
        preparation::Ptr{Cvoid},
        start1::Int64,
        end1::Int64,
        start2::Int64,
        end2::Int64,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_window_read(ctx, preparation, start1, end1, start2, end2, out) =
    @ccall gc_safe=true library.giloop_window_read(
        ctx::Ptr{Cvoid},
        preparation::Ptr{Cvoid},
        start1::Int64,
        end1::Int64,
        start2::Int64,
        end2::Int64,
        out::Ptr{Ptr{Cvoid}},
    )::Int32
giloop_window_free(window) =
    @ccall library.giloop_window_free(window::Ptr{Cvoid})::Cvoid
giloop_window_rows(window) =
    @ccall library.giloop_window_rows(window::Ptr{Cvoid})::UInt32
giloop_window_columns(window) =
    @ccall library.giloop_window_columns(window::Ptr{Cvoid})::UInt32
giloop_window_first_row(window) =
    @ccall library.giloop_window_first_row(window::Ptr{Cvoid})::Int64
giloop_window_first_column(window) =
    @ccall library.giloop_window_first_column(window::Ptr{Cvoid})::Int64
giloop_window_contacts(ctx, window, kind, values) =
    @ccall gc_safe=true library.giloop_window_contacts(
        ctx::Ptr{Cvoid},
        window::Ptr{Cvoid},
        kind::Int32,
        values::Ptr{Float32},
    )::Int32
giloop_window_probabilities(ctx, window, values) =
    @ccall gc_safe=true library.giloop_window_probabilities(
        ctx::Ptr{Cvoid},
        window::Ptr{Cvoid},
        values::Ptr{Float32},
    )::Int32
giloop_window_loops(ctx, window, opts, out) =
    @ccall gc_safe=true library.giloop_window_loops(
        ctx::Ptr{Cvoid},
        window::Ptr{Cvoid},
        opts::Ptr{Cvoid},
        out::Ptr{Ptr{Cvoid}},
    )::Int32

end
