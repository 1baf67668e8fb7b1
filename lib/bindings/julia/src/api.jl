# Made by lib/bindings/generate from the C headers. Do not edit.

@enum Band::Int32 begin
    BAND_COUNTS = 0
    BAND_BALANCED = 1
    BAND_OVER_EXPECTED = 2
end

@enum ColumnType::Int32 begin
    COLUMN_NONE = 0
    COLUMN_REAL = 1
    COLUMN_WHOLE = 2
    COLUMN_WORD = 3
end

@enum Curves::Int32 begin
    CURVES_PR = 0
    CURVES_ROC = 1
    CURVES_RECOVERY = 2
    CURVES_TRAINING = 3
end

@enum DomainTable::Int32 begin
    DOMAINS = 0
    BOUNDARIES = 1
    TRACK = 2
end

@enum EmptyReason::Int32 begin
    NOT_EMPTY = 0
    EMPTY_TOO_SHORT = 1
    EMPTY_MASKED = 2
    EMPTY_TOO_SHALLOW = 3
    EMPTY_THRESHOLD = 4
end

"""
The promoters and enhancers of a genome. Immutable; threads may share it.
"""
const States = Handle{:states}
free(handle::States) = Raw.giloop_states_free(handle)

"""
Bands of maps with their domains and non-domains, from which crops are cut on demand. It serves every preset.
"""
const Crops = Handle{:crops}
free(handle::Crops) = Raw.giloop_crops_free(handle)

"""
Called domains, known ones, or any other regions; by chromosome and start, each before those that it holds. Immutable;
threads may share it.
"""
const Domains = Handle{:domains}
free(handle::Domains) = Raw.giloop_domains_free(handle)

"""
Hits are kept by position, and so serve maps of any resolution. Immutable; threads may share it. Every call that makes
one leaves it in `out`, yours to release with `giloop_features_free()`;
"""
const Features = Handle{:features}
free(handle::Features) = Raw.giloop_features_free(handle)

"""
Loops within chromosomes, each as the midpoints of its anchors (bp, 0-based, left <= right) and a score, sorted by
chromosome, left and right. Immutable; threads may share it.
"""
const Labels = Handle{:labels}
free(handle::Labels) = Raw.giloop_labels_free(handle)

"""
Bands of maps and their labels, from which image and graph patches are cut on demand.
"""
const Patches = Handle{:patches}
free(handle::Patches) = Raw.giloop_patches_free(handle)

"""
Loops, in the map's order of chromosomes and then by position. Immutable.
"""
const Loops = Handle{:loops}
free(handle::Loops) = Raw.giloop_loops_free(handle)

"""
Each pixel's probability of holding a loop, and the peaks among them. Immutable.
"""
const Prediction = Handle{:prediction}
free(handle::Prediction) = Raw.giloop_prediction_free(handle)

"""
Immutable; threads may share it. A binary file stays open, and is read one chromosome at a time, on demand.
"""
const ContactMap = Handle{:matrix}
free(handle::ContactMap) = Raw.giloop_matrix_free(handle)

const Pixels = Handle{:pixels}
free(handle::Pixels) = Raw.giloop_pixels_free(handle)

"""
A network with all that prediction needs. Threads may share it, except while one trains or changes it.
"""
const Model = Handle{:model}
free(handle::Model) = Raw.giloop_model_free(handle)

"""
A square of mean observed over expected, with its metrics. Immutable; threads may share it.
"""
const Pileup = Handle{:pileup}
free(handle::Pileup) = Raw.giloop_pileup_free(handle)

"""
May outlive its inputs. Threads may share it, except while one adds to it.
"""
const Picture = Handle{:picture}
free(handle::Picture) = Raw.giloop_picture_free(handle)

"""
A list of named figures. Immutable.
"""
const Figures = Handle{:figures}
free(handle::Figures) = Raw.giloop_figures_free(handle)

"""
Immutable; threads may share it. Everything read from it is borrowed while it lives.
"""
const Table = Handle{:table}
free(handle::Table) = Raw.giloop_table_free(handle)

"""
Genes, each with the exons and start sites of all its transcripts. Immutable; threads may share it.
"""
const Genes = Handle{:genes}
free(handle::Genes) = Raw.giloop_genes_free(handle)

"""
A number at each position of a genome, or none. Immutable; threads may share it. The calls that make one leave it in
`out`, yours to release with `giloop_signal_free()`;
"""
const Signal = Handle{:signal}
free(handle::Signal) = Raw.giloop_signal_free(handle)

"""
A map with the models, features and options that it is viewed through.
"""
const Browser = Handle{:browser}
free(handle::Browser) = Raw.giloop_browser_free(handle)

"""
What the windows of one chromosome need to know of the whole: its fit, the verdict on its motifs, and its domains.
Immutable. It holds no contacts.
"""
const Preparation = Handle{:preparation}
free(handle::Preparation) = Raw.giloop_preparation_free(handle)

"""
A rectangle of one chromosome's map. Immutable; it needs none of the other handles.
"""
const Window = Handle{:window}
free(handle::Window) = Raw.giloop_window_free(handle)

"""
    states_read(path; context::Context=default_context())

Reads a chromatin-state BED, such as ChromHMM's, plain or gzipped. The name in column 4 is a promoter if it holds "tss"
or "prom" in any case, or is "PF"; else an enhancer if it holds "enh", or is "E" or "WE".

- Fails as FORMAT: A row is malformed, or no state is either, as where they are only numbered.
"""
function states_read(path; context::Context=default_context())
    ctx_ = context
    path_ = String(path)
    out_ = States(undef)
    check(Raw.giloop_states_read, ctx_, path_, Place(out_))
    return out_
end

"""
    loops_annotate(loops; motifs=nothing, peaks=nothing, states=nothing, context::Context=default_context(), options...)

Classes each loop by its anchors. Each annotation may be `nothing`, and then has no columns or metrics.

- `motifs`: Gives "strand1" and "strand2" (+, - or .), those of the CTCF motifs that "motif_choice" picks; and
  "orientation": convergent, tandem, divergent, single_motif or no_motif.
- `peaks`: As `domains_read` reads them. Gives the counts "peaks1" and "peaks2"; and "bound": peak_at_both, peak_at_one
  or no_peak.
- `states`: Gives "state1" and "state2" (P, E or N; a promoter hides an enhancer); and "regulation": promoter_promoter,
  promoter_enhancer, enhancer_enhancer, promoter_none, enhancer_none or none_none.

Reads the options "resolution", "anchor_reach" and "motif_choice".

- `table`: A row for each loop, in the list's order. It starts as BEDPE does, with a bin around each anchor's middle:
  "chrom1", "start1", "end1", "chrom2", "start2", "end2", "distance" and "score". On an unknown chromosome, words are
  "unknown" and counts NaN.
- `metrics`: "loops"; the known ones, as "motif_loops", "peak_loops" and "state_loops"; and each class's share of those,
  under its name.
- Fails as MISMATCH: An annotation has none of the loops' chromosomes, or no motif is CTCF's.
"""
function loops_annotate(loops; motifs=nothing, peaks=nothing, states=nothing, context::Context=default_context(), options...)
    ctx_ = context
    loops_ = as_labels(loops; context, options...)
    motifs_ = isnothing(motifs) ? C_NULL : as_features(motifs; context, options...)
    peaks_ = isnothing(peaks) ? C_NULL : as_domains(peaks; context, options...)
    states_ = isnothing(states) ? C_NULL : as_states(states; context, options...)
    opts_ = make_options(context, options)
    table_ = Table(undef)
    metrics_ = Figures(undef)
    check(Raw.giloop_loops_annotate, ctx_, loops_, motifs_, peaks_, states_, opts_, Place(table_), Place(metrics_))
    return (; table=columns(table_), metrics=metrics_)
end

"""
    loops_peak_profile(loops, peaks; context::Context=default_context(), options...)

The density of peaks around the distinct anchors, or sites. What lies before a chromosome's start, or past its last site
and peak, is not counted as empty.

Reads the options "resolution", "anchor_reach", "flank" and "step". "flank" is at least twice the reach.

- `profile`: At most 10,001 bins of "step" bp: the "offset" of each one's middle, its "peaks" for each site, and their
  "enrichment" over the background, which is the outer half of both flanks.
- `metrics`: "sites"; the share of "sites_with_peak"; the "peaks_per_site" within the reach, the "background" in an
  equal length, and their ratio, the "enrichment".
- Fails as MISMATCH: The peaks have none of the loops' chromosomes.
"""
function loops_peak_profile(loops, peaks; context::Context=default_context(), options...)
    ctx_ = context
    loops_ = as_labels(loops; context, options...)
    peaks_ = as_domains(peaks; context, options...)
    opts_ = make_options(context, options)
    profile_ = Table(undef)
    metrics_ = Figures(undef)
    check(Raw.giloop_loops_peak_profile, ctx_, loops_, peaks_, opts_, Place(profile_), Place(metrics_))
    return (; profile=columns(profile_), metrics=metrics_)
end

"""
    domains_peak_profile(domains, peaks; context::Context=default_context(), options...)

The same around the distinct ends of domains, down to "max_level". Unset, "resolution" is the one that they were called
at, or else 40 kb.

Reads the options "resolution", "anchor_reach", "flank", "step" and "max_level".
"""
function domains_peak_profile(domains, peaks; context::Context=default_context(), options...)
    ctx_ = context
    domains_ = as_domains(domains; context, options...)
    peaks_ = as_domains(peaks; context, options...)
    opts_ = make_options(context, options)
    profile_ = Table(undef)
    metrics_ = Figures(undef)
    check(Raw.giloop_domains_peak_profile, ctx_, domains_, peaks_, opts_, Place(profile_), Place(metrics_))
    return (; profile=columns(profile_), metrics=metrics_)
end

"""
    compare_loops(first::AbstractVector, second::AbstractVector; model=nothing, features=nothing, loops=nothing, context::Context=default_context(), options...)

Compares the contacts within 10 kb of each loop's summit, against those around it. The table starts with BEDPE's
columns: "chr1", "x1", "x2", "chr2", "y1", "y2", "name", "score", "strand1", "strand2" and "color".

- `loops`: `nothing` to call them on all the maps together, which favours neither group. A list that was called on the
  maps of one group is biased towards that group. Loops that share a pixel count once.
- `model`: As for `loops_call`, as is `features`. Both may be `nothing`, and are unused with `loops`.

Reads the options "chrom", "region", "blacklist", "fdr", "resolution", "resolutions", "target", "check_motifs",
"branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr",
"backend" and "precision". Unset, "resolution" is as loop calling chooses, or with `loops` the nearest to 10 kb; and
"threshold" for dots is 0.4 times the model's.

- Fails as FORMAT: A map's values are not raw counts.
- Fails as MISMATCH: The maps do not fit each other, two replicates are copies, or no loop can be tested.
"""
function compare_loops(first::AbstractVector, second::AbstractVector; model=nothing, features=nothing, loops=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = isnothing(model) ? C_NULL : as_model(model; context, options...)
    maps_ = Handle[as_matrix(each; context, options...) for each in (first..., second...,)]
    features_ = isnothing(features) ? C_NULL : as_features(features; context, options...)
    loops_ = isnothing(loops) ? C_NULL : as_labels(loops; context, options...)
    opts_ = make_options(context, options)
    first_count_ = length(first)
    second_count_ = length(second)
    out_ = Table(undef)
    check(Raw.giloop_compare_loops, ctx_, model_, maps_, first_count_, second_count_, features_, loops_, opts_, Place(out_))
    return columns(out_)
end

"""
    compare_boundaries(first::AbstractVector, second::AbstractVector; model=nothing, domains=nothing, context::Context=default_context(), options...)

Compares insulation: the contacts beside each boundary, against those that cross it at the same distances, up to 200 kb.
So the counts are those beside it, and a stronger boundary has fewer crossing. The table starts with BED's columns:
"chrom", "start", "end", "name", "score", "strand", "thickStart", "thickEnd" and "itemRgb".

- `domains`: `nothing` to call them on all the maps together. Each end of a row, unless it is the chromosome's, is a
  boundary; but in a list that was read, a row under 3 bins long, or no longer than 50 kb, is itself one.
- `model`: As for `domains_call`. It may be `nothing`, and is unused with `domains`.

Reads the options "chrom", "region", "blacklist", "fdr", "resolution", "seed", "caller", "max_size", "max_level",
"strictness", "backend" and "precision".
"""
function compare_boundaries(first::AbstractVector, second::AbstractVector; model=nothing, domains=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = isnothing(model) ? C_NULL : as_model(model; context, options...)
    maps_ = Handle[as_matrix(each; context, options...) for each in (first..., second...,)]
    domains_ = isnothing(domains) ? C_NULL : as_domains(domains; context, options...)
    opts_ = make_options(context, options)
    first_count_ = length(first)
    second_count_ = length(second)
    out_ = Table(undef)
    check(Raw.giloop_compare_boundaries, ctx_, model_, maps_, first_count_, second_count_, domains_, opts_, Place(out_))
    return columns(out_)
end

"""
    compare_read(path; context::Context=default_context())

Reads a file that was written from one of these tables, for `picture_add_changes`. The result has the columns up to
"name".

- Fails as FORMAT: The file is another kind of list, or has no rows.
"""
function compare_read(path; context::Context=default_context())
    ctx_ = context
    path_ = String(path)
    out_ = Table(undef)
    check(Raw.giloop_compare_read, ctx_, path_, Place(out_))
    return columns(out_)
end

"""
    insulation(matrix; context::Context=default_context(), options...)

The diamond insulation score, as cooltools defines it.

- "insulation": log2 of the mean balanced contacts across the bin, within "insulation_window" to either side, over the
  median of that in its chromosome or region. Boundaries are minima.
- "boundary_strength": at a local minimum, its prominence; NaN elsewhere.

Reads the options "chrom", "region", "blacklist", "resolution" and "insulation_window". Unset, "resolution" is the
nearest to 10 kb.
"""
function insulation(matrix; context::Context=default_context(), options...)
    ctx_ = context
    matrix_ = as_matrix(matrix; context, options...)
    opts_ = make_options(context, options)
    out_ = Table(undef)
    check(Raw.giloop_insulation, ctx_, matrix_, opts_, Place(out_))
    return columns(out_)
end

"""
    compartments(matrix; orientation=nothing, context::Context=default_context(), options...)

The leading eigenvectors of observed over expected, in each chromosome or chosen region by itself.

- `orientation`: `nothing`, or a signal that is higher in the A compartment, such as GC content or gene density. Without
  one, the sign in each chromosome is arbitrary.

Reads the options "chrom", "region", "blacklist" and "resolution". Unset, "resolution" is the nearest to 100 kb; to 25
kb if no chromosome reaches 50 Mb, and to 10 kb if none reaches 10 Mb. It is coarser where one passes 500 Mb.

- `track`: `nothing` declines it. "E1", "E2" and "E3", each scaled by the root of its eigenvalue and signed to rise with
  `orientation`. "compartment" is E1, unless another follows `orientation` far better.
- `saddle`: `nothing` declines it. Each region's bins are ranked by "compartment" into GILOOP_SADDLE_SIDE equal groups,
  from B to A. There is a row for each pair of groups: their numbers "row" and "column", the "over_expected" mean of
  their "pixels", and the number of those.
- `metrics`: `nothing` declines them. "resolution"; the "bins" that have a value; "strength", the mean of AA and BB over
  that of AB in the saddle's outer fifths, and those means "aa", "bb" and "ab"; and the mean rank "correlation" with
  `orientation`.
- Fails as MISMATCH: No region has 10 usable bins, or `orientation` has none of the chromosomes.
- Fails as LIMIT: A chromosome has over 12,500 bins.
"""
function compartments(matrix; orientation=nothing, context::Context=default_context(), options...)
    ctx_ = context
    matrix_ = as_matrix(matrix; context, options...)
    orientation_ = isnothing(orientation) ? C_NULL : as_signal(orientation; context, options...)
    opts_ = make_options(context, options)
    track_ = Table(undef)
    saddle_ = Table(undef)
    metrics_ = Figures(undef)
    check(Raw.giloop_compartments, ctx_, matrix_, orientation_, opts_, Place(track_), Place(saddle_), Place(metrics_))
    return (; track=columns(track_), saddle=columns(saddle_), metrics=metrics_)
end

"""
    version()

The library's version, such as "0.2.0".
"""
function version()
    result_ = Raw.giloop_version()
    return unsafe_string(result_)
end

"""
    domain_model_new(; context::Context=default_context(), options...)

An untrained model.

Reads the options "preset" and "seed". The presets are compact (the default), se-fcn and se-resnet.
"""
function domain_model_new(; context::Context=default_context(), options...)
    ctx_ = context
    opts_ = make_options(context, options)
    out_ = Model(undef)
    check(Raw.giloop_domain_model_new, ctx_, opts_, Place(out_))
    return out_
end

"""
    crops_new(; context::Context=default_context())

An empty set.
"""
function crops_new(; context::Context=default_context())
    ctx_ = context
    out_ = Crops(undef)
    check(Raw.giloop_crops_new, ctx_, Place(out_))
    return out_
end

"""
    crops_add(crops::Crops, matrix, labels; context::Context=default_context(), options...)

Adds a crop for each domain of `labels` from 3 bins to "max_size" long, and non-domains: each has the size of a random
domain, at a random offset over a random bin outside all domains. Unless "crop_rule" is paper, that bin must be
measured, and so must half of every crop. The inputs may be freed afterwards; a failure adds nothing.

Reads the options "chrom", "region", "blacklist", "resolution", "max_size", "negatives", "crop_rule", "validation",
"weight" and "seed". A crop across an edge of the validation regions serves neither purpose.

- Fails as MISMATCH: No domain lies on the map.
"""
function crops_add(crops::Crops, matrix, labels; context::Context=default_context(), options...)
    ctx_ = context
    crops_ = crops::Crops
    matrix_ = as_matrix(matrix; context, options...)
    labels_ = as_domains(labels; context, options...)
    opts_ = make_options(context, options)
    check(Raw.giloop_crops_add, ctx_, crops_, matrix_, labels_, opts_)
    return nothing
end

"""
    crops_count(crops::Crops)
"""
function crops_count(crops::Crops)
    crops_ = crops::Crops
    result_ = Raw.giloop_crops_count(crops_)
    return Int(result_)
end

"""
    crops_get(crops::Crops, index; context::Context=default_context())

One crop as the published networks see it. Each output may be `nothing`.

- `image`: Receives GILOOP_CROP_SIDE x GILOOP_CROP_SIDE values from 0 to 1, row-major.
"""
function crops_get(crops::Crops, index; context::Context=default_context())
    ctx_ = context
    crops_ = crops::Crops
    index_ = UInt64(index)
    start_ = Ref{Int64}()
    end_ = Ref{Int64}()
    is_domain_ = Ref{Int32}()
    image_ = blank(Float32, Raw.GILOOP_CROP_SIDE, Raw.GILOOP_CROP_SIDE)
    check(Raw.giloop_crops_get, ctx_, crops_, index_, start_, end_, is_domain_, image_)
    return (; start=Int(start_[]), stop=Int(end_[]), is_domain=Bool(is_domain_[]), image=column_major(image_))
end

"""
    domain_model_train(model::Model, crops::Crops; on_epoch=nothing, context::Context=default_context(), options...)

Trains a new model, or goes on from a trained one. One seed gives one result on one machine, whatever the thread count.
After a failure or a cancel the weights are as they were.

Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
"checkpoint", "preset", "seed", "backend", "precision" and "narrow_epochs".

- `on_epoch`: May be `nothing`. Its score is the ROC AUC of the validation crops.
"""
function domain_model_train(model::Model, crops::Crops; on_epoch=nothing, context::Context=default_context(), options...)
    user_ = Callback(on_epoch, context)
    ctx_ = context
    model_ = model::Model
    crops_ = crops::Crops
    opts_ = make_options(context, options)
    on_epoch_ = isnothing(on_epoch) ? C_NULL : epoch_fn(user_)
    check(Raw.giloop_domain_model_train, ctx_, model_, crops_, opts_, on_epoch_, user_)
    return nothing
end

"""
    domain_model_calibrate(model::Model, crops::Crops; context::Context=default_context(), options...)

Moves the bias of an se-fcn or se-resnet model until its TPR and TNR on the crops are equal. A short training tends to
leave it accepting too much.

Reads the options "backend" and "precision".
"""
function domain_model_calibrate(model::Model, crops::Crops; context::Context=default_context(), options...)
    ctx_ = context
    model_ = model::Model
    crops_ = crops::Crops
    opts_ = make_options(context, options)
    check(Raw.giloop_domain_model_calibrate, ctx_, model_, crops_, opts_)
    return nothing
end

"""
    domain_model_test(crops::Crops; model=nothing, context::Context=default_context(), options...)

Classifies every crop, as a domain if its probability exceeds a half. The metrics are "domains" and "non_domains", and
then "precision", "tpr", "tnr", "accuracy", "f1", "roc_auc" and "balanced_accuracy", each followed by the ends of its
95% bootstrap interval, as "f1_low" and "f1_high".

- `model`: `nothing` for the bundled one.

Reads the options "seed", "backend" and "precision".
"""
function domain_model_test(crops::Crops; model=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = isnothing(model) ? C_NULL : as_model(model; context, options...)
    crops_ = crops::Crops
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_domain_model_test, ctx_, model_, crops_, opts_, Place(out_))
    return out_
end

"""
    crops_cross_validate(crops::Crops; context::Context=default_context(), options...)

Cuts each chromosome into "folds" equal stretches, the same for every map. For each fold a new model is trained on the
crops wholly outside it, and classifies those wholly inside, so no two folds share a bin. The metrics are those of
`domain_model_test`, over all folds together.

Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
"checkpoint", "preset", "seed", "backend", "precision", "narrow_epochs" and "folds". "checkpoint" is refused.
"""
function crops_cross_validate(crops::Crops; context::Context=default_context(), options...)
    ctx_ = context
    crops_ = crops::Crops
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_crops_cross_validate, ctx_, crops_, opts_, Place(out_))
    return out_
end

"""
    crops_exchange(first::Crops, second::Crops; context::Context=default_context(), options...)

The conservation test: cross-validates on each set, and has each fold's model classify the same fold of the other set
too. The metrics are "first_on_first", "first_on_second", "second_on_first" and "second_on_second", each the balanced
accuracy of one set's models on one set's crops; and "conservation", the share of the gain over chance that is left when
the models are exchanged.

Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
"checkpoint", "preset", "seed", "backend", "precision", "narrow_epochs" and "folds". "checkpoint" is refused.
"""
function crops_exchange(first::Crops, second::Crops; context::Context=default_context(), options...)
    ctx_ = context
    first_ = first::Crops
    second_ = second::Crops
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_crops_exchange, ctx_, first_, second_, opts_, Place(out_))
    return out_
end

"""
    domain_model_bundled(; context::Context=default_context())

The model that is compiled into the library, as a start for fine-tuning or to save loading it in every call.
"""
function domain_model_bundled(; context::Context=default_context())
    ctx_ = context
    out_ = Model(undef)
    check(Raw.giloop_domain_model_bundled, ctx_, Place(out_))
    return out_
end

"""
    domain_model_bundled_se_fcn(; context::Context=default_context())

The published SE-FCN, trained on human maps and compiled into the library too. It serves the TADL caller and activation
maps; for finding domains, the other is better and far faster.
"""
function domain_model_bundled_se_fcn(; context::Context=default_context())
    ctx_ = context
    out_ = Model(undef)
    check(Raw.giloop_domain_model_bundled_se_fcn, ctx_, Place(out_))
    return out_
end

"""
    domains_call(matrix; model=nothing, context::Context=default_context(), options...)

Finds domains, their boundaries and a boundary track. The default caller keeps only domains whose ends are significantly
insulated, so a map without structure gives none.

- `model`: `nothing` for the bundled one.

Reads the options "chrom", "region", "blacklist", "resolution", "caller", "max_size", "max_level", "strictness",
"backend" and "precision".

- Fails as MISMATCH: The model is not one of domains, or the map has no bin size from 1 to 50 kb, or no such chromosome.
"""
function domains_call(matrix; model=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = isnothing(model) ? C_NULL : as_model(model; context, options...)
    matrix_ = as_matrix(matrix; context, options...)
    opts_ = make_options(context, options)
    out_ = Domains(undef)
    check(Raw.giloop_domains_call, ctx_, model_, matrix_, opts_, Place(out_))
    return out_
end

"""
    domains_classify(matrix, regions; model=nothing, context::Context=default_context(), options...)

A copy of `regions` in which each score is the probability that the region is a domain. It is NaN for a region that is
under 3 bins or over "max_size" long, off the map, or less than half measured.

- `model`: `nothing` for the bundled one.

Reads the options "chrom", "blacklist", "resolution", "max_size", "backend" and "precision".

- Fails as MISMATCH: No region lies on a chromosome of the map.
"""
function domains_classify(matrix, regions; model=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = isnothing(model) ? C_NULL : as_model(model; context, options...)
    matrix_ = as_matrix(matrix; context, options...)
    regions_ = as_domains(regions; context, options...)
    opts_ = make_options(context, options)
    out_ = Domains(undef)
    check(Raw.giloop_domains_classify, ctx_, model_, matrix_, regions_, opts_, Place(out_))
    return out_
end

"""
    domain_activation(matrix; model=nothing, context::Context=default_context(), options...)

The class activation maps of one region, by an se-fcn or se-resnet model. The mean of a map, plus the class's bias, is
the class's logit.

- `model`: `nothing` for the bundled SE-FCN.

Reads the options "region", "blacklist", "resolution", "max_size", "backend" and "precision". "region" must name one
region.

- `maps`: Receives 2 x GILOOP_CROP_SIDE x GILOOP_CROP_SIDE values, row-major: not a domain, and then a domain.
"""
function domain_activation(matrix; model=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = isnothing(model) ? C_NULL : as_model(model; context, options...)
    matrix_ = as_matrix(matrix; context, options...)
    opts_ = make_options(context, options)
    maps_ = blank(Float32, 2, Raw.GILOOP_CROP_SIDE, Raw.GILOOP_CROP_SIDE)
    check(Raw.giloop_domain_activation, ctx_, model_, matrix_, opts_, maps_)
    return column_major(maps_)
end

"""
    domains_read(path; context::Context=default_context())

Reads the first three columns of a BED-like file, such as an Arrowhead list; plain or gzipped. Scores are NaN.
"""
function domains_read(path; context::Context=default_context())
    ctx_ = context
    path_ = String(path)
    out_ = Domains(undef)
    check(Raw.giloop_domains_read, ctx_, path_, Place(out_))
    return out_
end

"""
    domains_from_arrays(chrom_names, chrom, start, stop; context::Context=default_context())

Copies `count` regions, in any order. Region i lies on chrom_names[chrom[i]], from start[i] to end[i].
"""
function domains_from_arrays(chrom_names, chrom, start, stop; context::Context=default_context())
    ctx_ = context
    chrom_names_ = String[String(each) for each in chrom_names]
    chrom_ = row_major(UInt32, chrom)
    start_ = row_major(Int64, start)
    end_ = row_major(Int64, stop)
    chrom_count_ = length(chrom_names_)
    count_ = length(chrom_)
    out_ = Domains(undef)
    require_length(:start, start_, count_)
    require_length(:end, end_, count_)
    check(Raw.giloop_domains_from_arrays, ctx_, chrom_count_, chrom_names_, count_, chrom_, start_, end_, Place(out_))
    return out_
end

"""
    domains_chrom_names(domains::Domains)

Called domains have the chromosomes of their map.
"""
function domains_chrom_names(domains::Domains)
    domains_ = domains::Domains
    return strings(Raw.giloop_domains_chrom_name, domains_)
end

"""
    domains_resolution(domains::Domains)

The bin size that they were called at; 0 for a list that was not called.
"""
function domains_resolution(domains::Domains)
    domains_ = domains::Domains
    result_ = Raw.giloop_domains_resolution(domains_)
    return Int(result_)
end

"""
    domains_count(domains::Domains; table::DomainTable=DOMAINS)
"""
function domains_count(domains::Domains; table::DomainTable=DOMAINS)
    domains_ = domains::Domains
    table_ = Int32(table)
    result_ = Raw.giloop_domains_count(domains_, table_)
    return Int(result_)
end

"""
    domains_table(domains; table::DomainTable=DOMAINS, context::Context=default_context())

One of the three, with the columns "chrom", "start", "end", "score", "level", "insulation" and "p_value". The last two
are NaN except for a boundary with measured contacts across it. Its insulation is the log2 of those over the contacts
beside it, so lower is stronger; the p-value tests that ratio.
"""
function domains_table(domains; table::DomainTable=DOMAINS, context::Context=default_context())
    ctx_ = context
    domains_ = as_domains(domains; context)
    table_ = Int32(table)
    out_ = Table(undef)
    check(Raw.giloop_domains_table, ctx_, domains_, table_, Place(out_))
    return columns(out_)
end

"""
    domains_column(domains, name; table::DomainTable=DOMAINS, context::Context=default_context())

Copies one column of `domains_table` into `values`, which holds `domains_count` numbers.
"""
function domains_column(domains, name; table::DomainTable=DOMAINS, context::Context=default_context())
    ctx_ = context
    domains_ = as_domains(domains; context)
    table_ = Int32(table)
    name_ = String(name)
    values_ = blank(Float64, Raw.giloop_domains_count(domains_, table_))
    check(Raw.giloop_domains_column, ctx_, domains_, table_, name_, values_)
    return column_major(values_)
end

"""
    domains_write(domains, path; table::DomainTable=DOMAINS, context::Context=default_context())

Writes domains or boundaries as BED (chrom, start, end, name, score, strand, level), and the track as bedGraph.
Boundaries also have their insulation and p-value.
"""
function domains_write(domains, path; table::DomainTable=DOMAINS, context::Context=default_context())
    ctx_ = context
    domains_ = as_domains(domains; context)
    table_ = Int32(table)
    path_ = String(path)
    check(Raw.giloop_domains_write, ctx_, domains_, table_, path_)
    return nothing
end

"""
    domains_write_ucsc(domains, path; table::DomainTable=DOMAINS, context::Context=default_context())

The same, but domains and boundaries as the BED6 that UCSC's custom tracks and bedToBigBed take. The score is 1000 times
the probability, or 0 for none, and the name ends with the level.
"""
function domains_write_ucsc(domains, path; table::DomainTable=DOMAINS, context::Context=default_context())
    ctx_ = context
    domains_ = as_domains(domains; context)
    table_ = Int32(table)
    path_ = String(path)
    check(Raw.giloop_domains_write_ucsc, ctx_, domains_, table_, path_)
    return nothing
end

"""
    domains_write_bedpe(domains, path; context::Context=default_context())

Writes each domain as both anchors of a BEDPE row, which Juicebox and HiGlass draw as a square.
"""
function domains_write_bedpe(domains, path; context::Context=default_context())
    ctx_ = context
    domains_ = as_domains(domains; context)
    path_ = String(path)
    check(Raw.giloop_domains_write_bedpe, ctx_, domains_, path_)
    return nothing
end

"""
    domains_evaluate(called, reference; context::Context=default_context(), options...)

Scores any caller's domains on the chromosomes that `called` has rows on. Ends within "tolerance" of each other count as
one boundary, and each boundary or domain is matched once. The metrics are:

- "boundaries", "reference_boundaries", and their "precision", "recall" and "f1".
- "domains", "reference_domains", and "domain_f1", for which both ends must match.

Reads the options "chrom", "region", "tolerance" and "max_level". "max_level" applies to `called`. Rows count if they
lie wholly inside the chosen regions.

- Fails as MISMATCH: The lists share no chromosome.
"""
function domains_evaluate(called, reference; context::Context=default_context(), options...)
    ctx_ = context
    called_ = as_domains(called; context, options...)
    reference_ = as_domains(reference; context, options...)
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_domains_evaluate, ctx_, called_, reference_, opts_, Place(out_))
    return out_
end

"""
    domains_match_peaks(called, peaks; context::Context=default_context(), options...)

How the ends of domains agree with peaks, such as those of CTCF, on the chromosomes that `called` has rows on. Both are
taken to bins: the bin that an end falls in, and that of a peak's middle. The metrics are:

- "boundary_bins", "peak_bins".
- "exact_matches": boundary bins with a peak; "exact_precision" and "exact_recall".
- "extended_matches", "extended_precision", "extended_recall": the same within one bin.

Reads the options "chrom", "region", "resolution" and "max_level". Unset, "resolution" is the one called at, or else 40
kb.
"""
function domains_match_peaks(called, peaks; context::Context=default_context(), options...)
    ctx_ = context
    called_ = as_domains(called; context, options...)
    peaks_ = as_domains(peaks; context, options...)
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_domains_match_peaks, ctx_, called_, peaks_, opts_, Place(out_))
    return out_
end

"""
    loops_evaluate(scored, labels; context::Context=default_context(), options...)

Compares scored rows with labels, pixel by pixel. A pixel that is not listed was never called, so its label is a miss;
one that is listed twice has its better score. The metrics are:

- "labels", "scored": distinct pixels of each.
- "pr_auc": average precision.
- "best_f1", and the "threshold", "precision" and "recall" that give it.
- "top", "supported": of the best rows, how many match a label.
- "roc_auc", and the "pixels" that it is taken over: all within the distances evaluated, in each region or else between
  a chromosome's first and last anchor in either list. Those not listed tie for last.

Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".

- Fails as MISMATCH: No label lies in what is evaluated.
- Fails as FORMAT: A row of `scored` has no score.
"""
function loops_evaluate(scored, labels; context::Context=default_context(), options...)
    ctx_ = context
    scored_ = as_labels(scored; context, options...)
    labels_ = as_labels(labels; context, options...)
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_loops_evaluate, ctx_, scored_, labels_, opts_, Place(out_))
    return out_
end

"""
    loops_curve(scored, labels; context::Context=default_context(), options...)

As `loops_evaluate`, with the PR and ROC curves. Rows go from the highest threshold down, and the columns are
"threshold", "calls", "hits", "precision", "recall", "false_positive_rate" and "f1". Of the thresholds that have the
same hits, only the first and the last are listed. The ROC curve starts at (0, 0), and goes straight from the last row
to (1, 1).

Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".
"""
function loops_curve(scored, labels; context::Context=default_context(), options...)
    ctx_ = context
    scored_ = as_labels(scored; context, options...)
    labels_ = as_labels(labels; context, options...)
    opts_ = make_options(context, options)
    curve_ = Table(undef)
    metrics_ = Figures(undef)
    check(Raw.giloop_loops_curve, ctx_, scored_, labels_, opts_, Place(curve_), Place(metrics_))
    return (; curve=columns(curve_), metrics=metrics_)
end

"""
    loops_match(calls, reference; context::Context=default_context(), options...)

Matches calls with reference loops, such as those of HiCCUPS. Rows of one list in one pixel count once.

Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region". If "top" is
set, only that many of the best calls count.

- `recovery`: The recovery curve, which needs scores: a row for each call that matches, and for the last. The best
  "calls", down to the score "threshold", have "matched" reference loops, which is the share "recall" of those and
  "precision" of the calls.
- `metrics`: "calls", "reference", "matched", "precision", "recall" and "f1".
- Fails as MISMATCH: No reference loop lies in what is evaluated.
"""
function loops_match(calls, reference; context::Context=default_context(), options...)
    ctx_ = context
    calls_ = as_labels(calls; context, options...)
    reference_ = as_labels(reference; context, options...)
    opts_ = make_options(context, options)
    recovery_ = Table(undef)
    metrics_ = Figures(undef)
    check(Raw.giloop_loops_match, ctx_, calls_, reference_, opts_, Place(recovery_), Place(metrics_))
    return (; recovery=columns(recovery_), metrics=metrics_)
end

"""
    loops_paired_test(first, second, labels; context::Context=default_context(), options...)

Tests two models against each other over parts of the genome. Chromosomes are cut every "part_size" bp, and a pixel lies
in the part of its left anchor. The chromosomes that either model has rows on are evaluated.

Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom", "region" and "part_size".

- `parts`: Those that have labels: "chrom", "start", "end", "labels", and the PR-AUC of "first" and "second".
- `metrics`: Those of `signed_rank_test` on the two PR-AUCs.
"""
function loops_paired_test(first, second, labels; context::Context=default_context(), options...)
    ctx_ = context
    first_ = as_labels(first; context, options...)
    second_ = as_labels(second; context, options...)
    labels_ = as_labels(labels; context, options...)
    opts_ = make_options(context, options)
    parts_ = Table(undef)
    metrics_ = Figures(undef)
    check(Raw.giloop_loops_paired_test, ctx_, first_, second_, labels_, opts_, Place(parts_), Place(metrics_))
    return (; parts=columns(parts_), metrics=metrics_)
end

"""
    runs_paired_test(first::AbstractVector, second::AbstractVector; context::Context=default_context())

Tests two models against each other over replicate runs, by `signed_rank_test` on their PR-AUCs.

- `runs`: The results of `loops_evaluate`: `count` of the first model, and then as many of the second.
- Fails as MISMATCH: The runs were not all evaluated on the same number of labels.
"""
function runs_paired_test(first::AbstractVector, second::AbstractVector; context::Context=default_context())
    ctx_ = context
    runs_ = Handle[each::Figures for each in (first..., second...,)]
    count_ = length(first)
    out_ = Figures(undef)
    require_length(:second, second, count_)
    check(Raw.giloop_runs_paired_test, ctx_, runs_, count_, Place(out_))
    return out_
end

"""
    signed_rank_test(first, second; context::Context=default_context())

Wilcoxon's signed-rank test of `count` pairs of finite numbers, such as two models' PR-AUCs in replicate runs. As by
SciPy's defaults, equal pairs are dropped and tied differences share their ranks; the p-value is exact up to 50 pairs,
or 13 with ties or equal pairs, and beyond that normal, without a continuity correction. The metrics are:

- "pairs", "first_wins", "second_wins", "first_mean", "second_mean".
- "statistic": the lesser sum of ranks. "exact": 1 or 0.
- "p_value", two-sided, and "p_first_greater", one-sided. Both are 1 if no pair differs.
"""
function signed_rank_test(first, second; context::Context=default_context())
    ctx_ = context
    first_ = row_major(Float64, first)
    second_ = row_major(Float64, second)
    count_ = length(first_)
    out_ = Figures(undef)
    require_length(:second, second_, count_)
    check(Raw.giloop_signed_rank_test, ctx_, count_, first_, second_, Place(out_))
    return out_
end

"""
    loops_overlap(a, b; c=nothing, context::Context=default_context(), options...)

The counts of a Venn diagram. The loops of `b` are matched with those of `a`, and then those of `c` with those of

`a` or else with what is left of `b`. The metrics are the totals "a" and "b", and the disjoint parts "only_a", "only_b"
and "only_ab"; with three lists also "c", "only_c", "only_ac", "only_bc" and "abc".

- `c`: `nothing` for two lists.

Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region". They apply to
each list.

- Fails as MISMATCH: A list has rows, but none on a chromosome of `a`.
"""
function loops_overlap(a, b; c=nothing, context::Context=default_context(), options...)
    ctx_ = context
    a_ = as_labels(a; context, options...)
    b_ = as_labels(b; context, options...)
    c_ = isnothing(c) ? C_NULL : as_labels(c; context, options...)
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_loops_overlap, ctx_, a_, b_, c_, opts_, Place(out_))
    return out_
end

"""
    loops_select(loops; without=nothing, context::Context=default_context(), options...)

A copy of the chosen loops, such as the best 300 of one chromosome.

- `without`: `nothing`, or a second list: only the loops that `loops_overlap` counts as "only_a" are kept.

Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".
"""
function loops_select(loops; without=nothing, context::Context=default_context(), options...)
    ctx_ = context
    loops_ = as_labels(loops; context, options...)
    without_ = isnothing(without) ? C_NULL : as_labels(without; context, options...)
    opts_ = make_options(context, options)
    out_ = Labels(undef)
    check(Raw.giloop_loops_select, ctx_, loops_, without_, opts_, Place(out_))
    return out_
end

"""
    loops_distances(loops; context::Context=default_context(), options...)

The distribution of the distances between anchors, in bp.

Reads the options "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom", "region" and "step".

- `histogram`: Bins from 0 to "max_distance", at most a million, and a last one without end: "start", "end", "loops",
  their "share" and its "cumulative" sum.
- `metrics`: "loops", "mean", "minimum", "lower_quartile", "median", "upper_quartile" and "maximum".
"""
function loops_distances(loops; context::Context=default_context(), options...)
    ctx_ = context
    loops_ = as_labels(loops; context, options...)
    opts_ = make_options(context, options)
    histogram_ = Table(undef)
    metrics_ = Figures(undef)
    check(Raw.giloop_loops_distances, ctx_, loops_, opts_, Place(histogram_), Place(metrics_))
    return (; histogram=columns(histogram_), metrics=metrics_)
end

"""
    features_read_hits(path; context::Context=default_context(), options...)

Reads motif hits, plain or gzipped: BED with the motif's name, a score and the strand in columns 4 to 6, JASPAR's genome
tracks, or FIMO's table. The score may be -log10 p, p, or JASPAR's -100 log10 p. A file with one motif is taken for
CTCF.

Reads the options "motif_p" and "hit_score". Hits weaker than "motif_p" are dropped.

- Fails as FORMAT: A row is malformed or has no strand, or the scores are not clearly p-values.
"""
function features_read_hits(path; context::Context=default_context(), options...)
    ctx_ = context
    path_ = String(path)
    opts_ = make_options(context, options)
    out_ = Features(undef)
    check(Raw.giloop_features_read_hits, ctx_, path_, opts_, Place(out_))
    return out_
end

"""
    features_scan(genome_path; motif_path=nothing, context::Context=default_context(), options...)

Finds motif hits in a genome: FASTA (plain, gzip or BGZF) or .2bit. Soft-masked bases count; words with any other letter
do not. Scores and p-values are FIMO's, against the background that "motif_background" names.

- `motif_path`: JASPAR, .pfm or MEME; at most 4096 motifs of 2 to 64 bp. `nothing` for the built-in CTCF motif (JASPAR
  MA0139.1, CC BY 4.0), which by default is scored as the bundled model expects.

Reads the options "chrom", "motif_p", "motif_background", "motif_strands", "resolution" and "kmers". K-mers are counted
at "resolution" (10 kb if unset), and serve it and its multiples.

- Fails as MISMATCH: The genome lacks a chromosome that "chrom" names.
"""
function features_scan(genome_path; motif_path=nothing, context::Context=default_context(), options...)
    ctx_ = context
    genome_path_ = String(genome_path)
    motif_path_ = isnothing(motif_path) ? C_NULL : String(motif_path)
    opts_ = make_options(context, options)
    out_ = Features(undef)
    check(Raw.giloop_features_scan, ctx_, genome_path_, motif_path_, opts_, Place(out_))
    return out_
end

"""
    features_scan_for(recipe, genome_path; motif_path=nothing, context::Context=default_context(), options...)

As `features_scan`, but a model's `recipe`, not the option "kmers", says whether to count k-mers.

Reads the options "chrom", "motif_p", "motif_background", "motif_strands" and "resolution".
"""
function features_scan_for(recipe, genome_path; motif_path=nothing, context::Context=default_context(), options...)
    ctx_ = context
    recipe_ = String(recipe)
    genome_path_ = String(genome_path)
    motif_path_ = isnothing(motif_path) ? C_NULL : String(motif_path)
    opts_ = make_options(context, options)
    out_ = Features(undef)
    check(Raw.giloop_features_scan_for, ctx_, recipe_, genome_path_, motif_path_, opts_, Place(out_))
    return out_
end

"""
    features_from_hits(chrom_names, chrom, position, strength, is_reverse; context::Context=default_context())

Copies `count` hits of one motif, which is taken for CTCF. Hit i lies on chrom_names[chrom[i]].

- `position`: Of the motif's middle, in bp from 0.
- `strength`: -log10 p. Every hit is kept.
- `is_reverse`: Nonzero for the minus strand.
"""
function features_from_hits(chrom_names, chrom, position, strength, is_reverse; context::Context=default_context())
    ctx_ = context
    chrom_names_ = String[String(each) for each in chrom_names]
    chrom_ = row_major(UInt32, chrom)
    position_ = row_major(Int64, position)
    strength_ = row_major(Float32, strength)
    is_reverse_ = row_major(UInt8, is_reverse)
    chrom_count_ = length(chrom_names_)
    count_ = length(chrom_)
    out_ = Features(undef)
    require_length(:position, position_, count_)
    require_length(:strength, strength_, count_)
    require_length(:is_reverse, is_reverse_, count_)
    check(Raw.giloop_features_from_hits, ctx_, chrom_count_, chrom_names_, count_, chrom_, position_, strength_, is_reverse_, Place(out_))
    return out_
end

"""
    features_save(features, path; context::Context=default_context())

Stores everything, in a compressed and checksummed file. An old file stays whole if this fails.
"""
function features_save(features, path; context::Context=default_context())
    ctx_ = context
    features_ = as_features(features; context)
    path_ = String(path)
    check(Raw.giloop_features_save, ctx_, features_, path_)
    return nothing
end

"""
    features_load(path; context::Context=default_context())
"""
function features_load(path; context::Context=default_context())
    ctx_ = context
    path_ = String(path)
    out_ = Features(undef)
    check(Raw.giloop_features_load, ctx_, path_, Place(out_))
    return out_
end

"""
    features_open(path; context::Context=default_context(), options...)

`features_load` or `features_read_hits`, whichever the file's content calls for.

Reads the options "motif_p" and "hit_score".
"""
function features_open(path; context::Context=default_context(), options...)
    ctx_ = context
    path_ = String(path)
    opts_ = make_options(context, options)
    out_ = Features(undef)
    check(Raw.giloop_features_open, ctx_, path_, opts_, Place(out_))
    return out_
end

"""
    features_write_hits(features, path; context::Context=default_context())

Writes BED: chrom, start, end, motif, -log10 p, strand. An old file stays whole if this fails.
"""
function features_write_hits(features, path; context::Context=default_context())
    ctx_ = context
    features_ = as_features(features; context)
    path_ = String(path)
    check(Raw.giloop_features_write_hits, ctx_, features_, path_)
    return nothing
end

"""
    features_recipe(features::Features)

What the table's columns are, such as "kmers=3,4 motifs=CTCF,YY1". Like the names below, it is borrowed.
"""
function features_recipe(features::Features)
    features_ = features::Features
    result_ = Raw.giloop_features_recipe(features_)
    return GC.@preserve features_ unsafe_string(result_)
end

"""
    features_chrom_count(features::Features)
"""
function features_chrom_count(features::Features)
    features_ = features::Features
    result_ = Raw.giloop_features_chrom_count(features_)
    return Int(result_)
end

"""
    features_chrom_names(features::Features)

Or `nothing`.
"""
function features_chrom_names(features::Features)
    features_ = features::Features
    return strings(Raw.giloop_features_chrom_name, features_)
end

"""
    features_chrom_length(features::Features, chrom)

In bp; 0 unless a genome was scanned.
"""
function features_chrom_length(features::Features, chrom)
    features_ = features::Features
    chrom_ = UInt32(chrom)
    result_ = Raw.giloop_features_chrom_length(features_, chrom_)
    return Int(result_)
end

"""
    features_motif_count(features::Features)

Motifs are numbered in the byte order of their names.
"""
function features_motif_count(features::Features)
    features_ = features::Features
    result_ = Raw.giloop_features_motif_count(features_)
    return Int(result_)
end

"""
    features_motif_names(features::Features)

Or `nothing`.
"""
function features_motif_names(features::Features)
    features_ = features::Features
    return strings(Raw.giloop_features_motif_name, features_)
end

"""
    features_hit_count(features::Features, chrom)

The hits on one chromosome, named with or without "chr"; 0 for an unknown one.
"""
function features_hit_count(features::Features, chrom)
    features_ = features::Features
    chrom_ = String(chrom)
    result_ = Raw.giloop_features_hit_count(features_, chrom_)
    return Int(result_)
end

"""
    features_hits(features::Features, chrom)

Fills each array that is not `nothing` with `features_hit_count` values, in order of position. Units are those of
`features_from_hits`.
"""
function features_hits(features::Features, chrom)
    features_ = features::Features
    chrom_ = String(chrom)
    position_ = blank(Int64, Raw.giloop_features_hit_count(features_, chrom_))
    strength_ = blank(Float32, Raw.giloop_features_hit_count(features_, chrom_))
    is_reverse_ = blank(UInt8, Raw.giloop_features_hit_count(features_, chrom_))
    motif_ = blank(UInt32, Raw.giloop_features_hit_count(features_, chrom_))
    Raw.giloop_features_hits(features_, chrom_, position_, strength_, is_reverse_, motif_)
    return (; position=column_major(position_), strength=column_major(strength_), is_reverse=column_major(is_reverse_), motif=column_major(motif_))
end

"""
    features_columns(features::Features)
"""
function features_columns(features::Features)
    features_ = features::Features
    result_ = Raw.giloop_features_columns(features_)
    return Int(result_)
end

"""
    features_table(features, chrom, bin_bp, bins; context::Context=default_context())

Fills `table`, row-major, `bins` x `features_columns`, from the start of the chromosome. With k-mers a row starts with
the frequencies of AAA to TTT and of AAAA to TTTT; then each motif has its counts of hits with p < 1e-6 on the plus and
on the minus strand.

- Fails as MISMATCH: The chromosome is unknown, or k-mers were counted in bins that do not divide `bin_bp`.
"""
function features_table(features, chrom, bin_bp, bins; context::Context=default_context())
    ctx_ = context
    features_ = as_features(features; context)
    chrom_ = String(chrom)
    bin_bp_ = UInt32(bin_bp)
    bins_ = UInt32(bins)
    table_ = blank(Float32, bins_, Raw.giloop_features_columns(features_))
    check(Raw.giloop_features_table, ctx_, features_, chrom_, bin_bp_, bins_, table_)
    return column_major(table_)
end

"""
    labels_read(path; context::Context=default_context(), options...)

Reads BEDPE in any common dialect, UCSC interact or WashU longrange; plain or gzipped. Rows that join two chromosomes
are dropped. Higher scores are better: an FDR or p-value is negated. The score is NaN where the file has none.

Reads the options "score_column" and "lower_is_better". doc/features.md says how the column is found without them.

- Fails as FORMAT: A row is malformed; the message names its line.
"""
function labels_read(path; context::Context=default_context(), options...)
    ctx_ = context
    path_ = String(path)
    opts_ = make_options(context, options)
    out_ = Labels(undef)
    check(Raw.giloop_labels_read, ctx_, path_, opts_, Place(out_))
    return out_
end

"""
    labels_from_arrays(chrom_names, chrom, left, right; score=nothing, context::Context=default_context())

Copies `count` loops. Loop i lies on chrom_names[chrom[i]] and joins left[i] to right[i], in either order.

- `score`: `nothing` for no scores.
"""
function labels_from_arrays(chrom_names, chrom, left, right; score=nothing, context::Context=default_context())
    ctx_ = context
    chrom_names_ = String[String(each) for each in chrom_names]
    chrom_ = row_major(UInt32, chrom)
    left_ = row_major(Int64, left)
    right_ = row_major(Int64, right)
    score_ = isnothing(score) ? C_NULL : row_major(Float64, score)
    chrom_count_ = length(chrom_names_)
    count_ = length(chrom_)
    out_ = Labels(undef)
    require_length(:left, left_, count_)
    require_length(:right, right_, count_)
    require_length(:score, score_, count_)
    check(Raw.giloop_labels_from_arrays, ctx_, chrom_count_, chrom_names_, count_, chrom_, left_, right_, score_, Place(out_))
    return out_
end

"""
    labels_count(labels::Labels)
"""
function labels_count(labels::Labels)
    labels_ = labels::Labels
    result_ = Raw.giloop_labels_count(labels_)
    return Int(result_)
end

"""
    labels_chrom_count(labels::Labels)

The chromosomes that have loops, in the order first met.
"""
function labels_chrom_count(labels::Labels)
    labels_ = labels::Labels
    result_ = Raw.giloop_labels_chrom_count(labels_)
    return Int(result_)
end

"""
    labels_chrom_names(labels::Labels)
"""
function labels_chrom_names(labels::Labels)
    labels_ = labels::Labels
    return strings(Raw.giloop_labels_chrom_name, labels_)
end

"""
    labels_table(labels; context::Context=default_context())

A row for each loop, with the columns "chrom", "left", "right" and "score".
"""
function labels_table(labels; context::Context=default_context())
    ctx_ = context
    labels_ = as_labels(labels; context)
    out_ = Table(undef)
    check(Raw.giloop_labels_table, ctx_, labels_, Place(out_))
    return columns(out_)
end

"""
    labels_arrays(labels::Labels)

Fills each array that is not `nothing` with `labels_count` values.
"""
function labels_arrays(labels::Labels)
    labels_ = labels::Labels
    chrom_ = blank(UInt32, Raw.giloop_labels_count(labels_))
    left_ = blank(Int64, Raw.giloop_labels_count(labels_))
    right_ = blank(Int64, Raw.giloop_labels_count(labels_))
    score_ = blank(Float64, Raw.giloop_labels_count(labels_))
    Raw.giloop_labels_arrays(labels_, chrom_, left_, right_, score_)
    return (; chrom=column_major(chrom_), left=column_major(left_), right=column_major(right_), score=column_major(score_))
end

"""
    loop_model_new(; features=nothing, context::Context=default_context(), options...)

An untrained model.

- `features`: What a paper model's nodes will hold; it records their recipe. The other presets ignore it.

Reads the options "preset", "seed", "resolution" and "graph_depth". Only a paper model has a "resolution" (10 kb if
unset) and a "graph_depth".
"""
function loop_model_new(; features=nothing, context::Context=default_context(), options...)
    ctx_ = context
    features_ = isnothing(features) ? C_NULL : as_features(features; context, options...)
    opts_ = make_options(context, options)
    out_ = Model(undef)
    check(Raw.giloop_loop_model_new, ctx_, features_, opts_, Place(out_))
    return out_
end

"""
    patches_new(model; context::Context=default_context())

An empty set, for `model` or any other of the same preset and features.
"""
function patches_new(model; context::Context=default_context())
    ctx_ = context
    model_ = as_model(model; context)
    out_ = Patches(undef)
    check(Raw.giloop_patches_new, ctx_, model_, Place(out_))
    return out_
end

"""
    patches_add(patches::Patches, matrix; features=nothing, labels=nothing, context::Context=default_context(), options...)

Adds each chromosome of a map that has labels, or without labels each that has contacts. The inputs may be freed
afterwards; a failure adds nothing.

- `features`: May be `nothing`, except for a paper model.
- `labels`: May be `nothing` for a model with a dots output, which learns from held-out contacts.

Reads the options "chrom", "region", "blacklist", "resolution", "target", "unlisted", "validation", "weight" and "seed".
Unset, "target" is ctcf with labels and dots without. A pixel with one anchor in the validation regions and one outside
is used for neither purpose.

- Fails as MISMATCH: No label lies on the map; or there are no labels and the map is not of raw counts; or the map, the
  features or the target do not fit the model.
"""
function patches_add(patches::Patches, matrix; features=nothing, labels=nothing, context::Context=default_context(), options...)
    ctx_ = context
    patches_ = patches::Patches
    matrix_ = as_matrix(matrix; context, options...)
    features_ = isnothing(features) ? C_NULL : as_features(features; context, options...)
    labels_ = isnothing(labels) ? C_NULL : as_labels(labels; context, options...)
    opts_ = make_options(context, options)
    check(Raw.giloop_patches_add, ctx_, patches_, matrix_, features_, labels_, opts_)
    return nothing
end

"""
    patches_label_count(patches::Patches; validation::Bool=false)

The labelled pixels that training will see, or, if `validation` is nonzero, that validation will.
"""
function patches_label_count(patches::Patches; validation::Bool=false)
    patches_ = patches::Patches
    validation_ = Int32(validation)
    result_ = Raw.giloop_patches_label_count(patches_, validation_)
    return Int(result_)
end

"""
    loop_model_train(model::Model, patches::Patches; on_epoch=nothing, context::Context=default_context(), options...)

Trains a new model through all its stages, or fine-tunes a trained one through the last. One seed gives one result on
one machine, whatever the thread count. After a failure or a cancel, no step of training is kept. The model then calls
dots by default if any map was added to train them, and otherwise what the labels list.

Reads the options "epochs", "epoch_steps", "batch", "patience", "learning_rate", "final_rate_share", "augment",
"checkpoint", "preset", "seed", "backend", "precision" and "stage".

- `on_epoch`: May be `nothing`. Its score is the validation PR-AUC.
"""
function loop_model_train(model::Model, patches::Patches; on_epoch=nothing, context::Context=default_context(), options...)
    user_ = Callback(on_epoch, context)
    ctx_ = context
    model_ = model::Model
    patches_ = patches::Patches
    opts_ = make_options(context, options)
    on_epoch_ = isnothing(on_epoch) ? C_NULL : epoch_fn(user_)
    check(Raw.giloop_loop_model_train, ctx_, model_, patches_, opts_, on_epoch_, user_)
    return nothing
end

"""
    loop_model_smoothness(model, matrix; features=nothing, context::Context=default_context(), options...)

The mean average distance (MAD) of a paper model's graph embeddings on a map: the mean cosine distance between two nodes
after the last graph convolution. The lower it is, the more the graph has smoothed them. Masked bins and embeddings of
zeros are left out. Unlike in the paper, two nodes that are exactly alike count, at distance 0. A model with a
"graph_depth" sees a deeper map thinned to that. The metrics are:

- "mad": over all pairs of nodes, within patches and between them; the paper samples this.
- "patch_mad": the mean of each patch's own.
- "patches", "nodes".

Reads the options "chrom", "region", "blacklist", "resolution", "branch", "max_distance", "seed", "backend" and
"precision". Unset, "branch" is graph.

- Fails as MISMATCH: The model or the branch has no graph convolutions, or the map has nothing to embed.
"""
function loop_model_smoothness(model, matrix; features=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = as_model(model; context, options...)
    matrix_ = as_matrix(matrix; context, options...)
    features_ = isnothing(features) ? C_NULL : as_features(features; context, options...)
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_loop_model_smoothness, ctx_, model_, matrix_, features_, opts_, Place(out_))
    return out_
end

"""
    loop_model_bundled(; context::Context=default_context())

The model that is compiled into the library, as a start for fine-tuning or to save loading it in every call.
"""
function loop_model_bundled(; context::Context=default_context())
    ctx_ = context
    out_ = Model(undef)
    check(Raw.giloop_loop_model_bundled, ctx_, Place(out_))
    return out_
end

"""
    loop_model_quantise(model::Model, matrix; features=nothing, context::Context=default_context(), options...)

Lets a dots or compact model run in 8 bits, as the bundled one does: runs it on a map, and keeps the range of each
layer's values in the model. Further calls, on other maps, widen the ranges. Training the model, or writing to one of
its tensors, discards them. After a failure the model is as it was.

- `features`: `nothing` to run on the map alone.

Reads the options "chrom", "region", "blacklist", "resolution", "check_motifs", "min_distance" and "max_distance".

- Fails as MISMATCH: The model is of another preset, or the map has nothing to score.
"""
function loop_model_quantise(model::Model, matrix; features=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = model::Model
    matrix_ = as_matrix(matrix; context, options...)
    features_ = isnothing(features) ? C_NULL : as_features(features; context, options...)
    opts_ = make_options(context, options)
    check(Raw.giloop_loop_model_quantise, ctx_, model_, matrix_, features_, opts_)
    return nothing
end

"""
    loops_call(matrix; model=nothing, features=nothing, context::Context=default_context(), options...)

Finds loops, holding a few chromosomes at a time. Inputs are borrowed for the duration of the call.

- `model`: `nothing` for the bundled one.
- `features`: `nothing` to call from the map alone, which a paper model cannot.

Reads the options "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch",
"seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr", "backend" and
"precision".

- Fails as MISMATCH: The map has no bin size that the model takes, or no such chromosome; or the features fit neither
  the model nor the map's assembly; or the model lacks the target.
"""
function loops_call(matrix; model=nothing, features=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = isnothing(model) ? C_NULL : as_model(model; context, options...)
    matrix_ = as_matrix(matrix; context, options...)
    features_ = isnothing(features) ? C_NULL : as_features(features; context, options...)
    opts_ = make_options(context, options)
    out_ = Loops(undef)
    check(Raw.giloop_loops_call, ctx_, model_, matrix_, features_, opts_, Place(out_))
    return out_
end

"""
    loops_count(loops::Loops)
"""
function loops_count(loops::Loops)
    loops_ = loops::Loops
    result_ = Raw.giloop_loops_count(loops_)
    return Int(result_)
end

"""
    loops_chrom_names(loops::Loops)

The name of its map's chromosome number `chrom`.
"""
function loops_chrom_names(loops::Loops)
    loops_ = loops::Loops
    return strings(Raw.giloop_loops_chrom_name, loops_)
end

"""
    loops_table(loops::Loops; context::Context=default_context())

A row for each loop.

- "chrom": a word, whose index is the chromosome's number in the map.
- "start1", "end1", "start2", "end2": the summit's two bins.
- "score": the probability of a loop here, of the kind that "target" names.
- "observed", "expected": contacts at the summit.
- "strand1", "strand2": 1 or -1 for the strongest CTCF motif within half a bin of the anchor; 0 for none.
- "extent_start1", "extent_end1", "extent_start2", "extent_end2": the box around the pixels of the peak that reach a
  quarter of the summit's probability.
- "ctcf": the probability of a CTCF loop within one bin of the summit; for a model that was trained on another list, of
  a loop of that kind.
- "fold": the 3 x 3 pixels at the summit over the ring around them, each as observed over expected.
- "p_value", "fdr": of the summit's contacts against its surroundings. The summit was chosen on the same contacts, so
  the p-value alone flatters it; the FDR allows for every pixel of the chromosome. doc/loops.md has both.
"""
function loops_table(loops::Loops; context::Context=default_context())
    ctx_ = context
    loops_ = loops::Loops
    out_ = Table(undef)
    check(Raw.giloop_loops_table, ctx_, loops_, Place(out_))
    return columns(out_)
end

"""
    loops_column(loops::Loops, name; context::Context=default_context())

Copies one column of `loops_table` into `values`, which holds `loops_count` numbers.
"""
function loops_column(loops::Loops, name; context::Context=default_context())
    ctx_ = context
    loops_ = loops::Loops
    name_ = String(name)
    values_ = blank(Float64, Raw.giloop_loops_count(loops_))
    check(Raw.giloop_loops_column, ctx_, loops_, name_, values_)
    return column_major(values_)
end

"""
    loops_as_labels(loops::Loops; context::Context=default_context())

The loops as the list that evaluation, annotation, pile-ups and training take: each summit's midpoints and score.
"""
function loops_as_labels(loops::Loops; context::Context=default_context())
    ctx_ = context
    loops_ = loops::Loops
    out_ = Labels(undef)
    check(Raw.giloop_loops_as_labels, ctx_, loops_, Place(out_))
    return out_
end

"""
    loops_write(loops::Loops, path; context::Context=default_context())

Writes BEDPE that Juicebox, IGV and HiGlass load, with the score in column 8. A path that ends in ".gz" is bgzipped, and
gets a tabix index beside it: PATH.tbi, or PATH.csi for positions past 2^29 bp.

- Fails as UNSUPPORTED: The path ends in ".gz", and this build has no htslib.
"""
function loops_write(loops::Loops, path; context::Context=default_context())
    ctx_ = context
    loops_ = loops::Loops
    path_ = String(path)
    check(Raw.giloop_loops_write, ctx_, loops_, path_)
    return nothing
end

"""
    loops_write_as(loops::Loops, path; context::Context=default_context(), options...)

As `loops_write`, in the layout that the option "format" names: "bedpe", UCSC's "interact", or WashU's "longrange".

Reads the options "format".

- Fails as MISMATCH: Longrange cannot name a chromosome that has a comma or a colon.
"""
function loops_write_as(loops::Loops, path; context::Context=default_context(), options...)
    ctx_ = context
    loops_ = loops::Loops
    path_ = String(path)
    opts_ = make_options(context, options)
    check(Raw.giloop_loops_write_as, ctx_, loops_, path_, opts_)
    return nothing
end

"""
    predict(matrix; model=nothing, features=nothing, context::Context=default_context(), options...)

As `loops_call`, at one resolution, but keeps every pixel above "min_score" and every peak.

Reads the options "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch",
"seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr", "backend",
"precision" and "min_score".
"""
function predict(matrix; model=nothing, features=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = isnothing(model) ? C_NULL : as_model(model; context, options...)
    matrix_ = as_matrix(matrix; context, options...)
    features_ = isnothing(features) ? C_NULL : as_features(features; context, options...)
    opts_ = make_options(context, options)
    out_ = Prediction(undef)
    check(Raw.giloop_predict, ctx_, model_, matrix_, features_, opts_, Place(out_))
    return out_
end

"""
    prediction_resolution(prediction::Prediction)
"""
function prediction_resolution(prediction::Prediction)
    prediction_ = prediction::Prediction
    result_ = Raw.giloop_prediction_resolution(prediction_)
    return Int(result_)
end

"""
    prediction_loops(prediction::Prediction; context::Context=default_context(), options...)

The peaks that pass the filters of `loops_call`; those unset are as `predict` had them. A lower threshold only ever adds
loops.

Reads the options "threshold", "min_ctcf", "min_fold", "max_p_value" and "max_fdr".
"""
function prediction_loops(prediction::Prediction; context::Context=default_context(), options...)
    ctx_ = context
    prediction_ = prediction::Prediction
    opts_ = make_options(context, options)
    out_ = Loops(undef)
    check(Raw.giloop_prediction_loops, ctx_, prediction_, opts_, Place(out_))
    return out_
end

"""
    prediction_pixels(prediction::Prediction, chrom)

The pixels of the map's chromosome `chrom`, by row and then column. The arrays are borrowed while the prediction lives;
`rows` and `columns` are bins. Returns their length.
"""
function prediction_pixels(prediction::Prediction, chrom)
    prediction_ = prediction::Prediction
    chrom_ = UInt32(chrom)
    rows_ = Ref{Ptr{UInt32}}()
    columns_ = Ref{Ptr{UInt32}}()
    probabilities_ = Ref{Ptr{Float32}}()
    result_ = Raw.giloop_prediction_pixels(prediction_, chrom_, rows_, columns_, probabilities_)
    return GC.@preserve prediction_ (; rows=copied(rows_[], result_), columns=copied(columns_[], result_), probabilities=copied(probabilities_[], result_))
end

"""
    prediction_table(prediction::Prediction, chrom; context::Context=default_context())

The same pixels as a table of "row", "column" and "score".
"""
function prediction_table(prediction::Prediction, chrom; context::Context=default_context())
    ctx_ = context
    prediction_ = prediction::Prediction
    chrom_ = UInt32(chrom)
    out_ = Table(undef)
    check(Raw.giloop_prediction_table, ctx_, prediction_, chrom_, Place(out_))
    return columns(out_)
end

"""
    prediction_write(prediction::Prediction, path; context::Context=default_context())

Writes the pixels as BEDPE, with the probability in column 8.
"""
function prediction_write(prediction::Prediction, path; context::Context=default_context())
    ctx_ = context
    prediction_ = prediction::Prediction
    path_ = String(path)
    check(Raw.giloop_prediction_write, ctx_, prediction_, path_)
    return nothing
end

"""
    matrix_open(path; context::Context=default_context(), options...)

Open a map. Its format is found from its content.

- `path`: A file, or a cooler URI such as "a.mcool::/resolutions/10000".

Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist", "chrom_sizes",
"bins" and "pool". The map must be able to give "resolution". With "measured", a pixel is missing unless both its bins
lie in one of those regions. "chrom" also names a text map that does not name its chromosome, and "chrom_sizes" gives a
text map exact lengths.

- Fails as MISMATCH: The map cannot give "resolution"; the message lists what it stores.
"""
function matrix_open(path; context::Context=default_context(), options...)
    ctx_ = context
    path_ = String(path)
    opts_ = make_options(context, options)
    out_ = ContactMap(undef)
    check(Raw.giloop_matrix_open, ctx_, path_, opts_, Place(out_))
    return out_
end

"""
    matrix_open_callbacks(name, read, size; context::Context=default_context(), options...)

As `matrix_open`, for a .hic file of `size` bytes that the host reads, such as by HTTP ranges.

- `name`: Stands for the file in messages.

Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region" and "blacklist".
"""
function matrix_open_callbacks(name, read, size; context::Context=default_context(), options...)
    user_ = Callback(read, context)
    ctx_ = context
    name_ = String(name)
    read_ = read_fn(user_)
    size_ = UInt64(size)
    opts_ = make_options(context, options)
    out_ = ContactMap(undef, user_)
    check(Raw.giloop_matrix_open_callbacks, ctx_, name_, read_, user_, size_, opts_, Place(out_))
    return out_
end

"""
    matrix_open_sum(paths; context::Context=default_context(), options...)

The sum of `count` maps of one assembly, such as replicates. Each is opened as by `matrix_open`, and chromosomes are
matched by name. Give raw counts: values are added as they are.

Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist", "chrom_sizes",
"bins" and "pool".
"""
function matrix_open_sum(paths; context::Context=default_context(), options...)
    ctx_ = context
    paths_ = String[String(each) for each in paths]
    opts_ = make_options(context, options)
    count_ = length(paths_)
    out_ = ContactMap(undef)
    check(Raw.giloop_matrix_open_sum, ctx_, paths_, count_, opts_, Place(out_))
    return out_
end

"""
    matrix_from_arrays(names, lengths, bin_bp, rows, columns, values; chroms=nothing, context::Context=default_context(), options...)

A map from a copy of the host's cis pixels, in any order. Pixel k lies on chromosome chroms[k], in its bins rows[k] and
columns[k]. Pixels that repeat add up. One below the diagonal counts only if its mirror image is not given, so either
triangle or both will do. A NaN value means "not measured".

- `lengths`: In bp, one for each of the `names`.
- `chroms`: May be `nothing` if there is one chromosome.

Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region" and "blacklist".
"""
function matrix_from_arrays(names, lengths, bin_bp, rows, columns, values; chroms=nothing, context::Context=default_context(), options...)
    ctx_ = context
    names_ = String[String(each) for each in names]
    lengths_ = row_major(Int64, lengths)
    bin_bp_ = UInt32(bin_bp)
    chroms_ = isnothing(chroms) ? C_NULL : row_major(UInt32, chroms)
    rows_ = row_major(UInt32, rows)
    columns_ = row_major(UInt32, columns)
    values_ = row_major(Float64, values)
    opts_ = make_options(context, options)
    chrom_count_ = length(names_)
    count_ = length(rows_)
    out_ = ContactMap(undef)
    require_length(:lengths, lengths_, chrom_count_)
    require_length(:chroms, chroms_, count_)
    require_length(:columns, columns_, count_)
    require_length(:values, values_, count_)
    check(Raw.giloop_matrix_from_arrays, ctx_, chrom_count_, names_, lengths_, bin_bp_, count_, chroms_, rows_, columns_, values_, opts_, Place(out_))
    return out_
end

"""
    matrix_format(matrix::ContactMap)

A few words, such as "hic version 9". Strings are borrowed from the matrix.
"""
function matrix_format(matrix::ContactMap)
    matrix_ = matrix::ContactMap
    result_ = Raw.giloop_matrix_format(matrix_)
    return GC.@preserve matrix_ unsafe_string(result_)
end

"""
    matrix_chrom_count(matrix::ContactMap)
"""
function matrix_chrom_count(matrix::ContactMap)
    matrix_ = matrix::ContactMap
    result_ = Raw.giloop_matrix_chrom_count(matrix_)
    return Int(result_)
end

"""
    matrix_chrom_names(matrix::ContactMap)

`nothing` past the last chromosome.
"""
function matrix_chrom_names(matrix::ContactMap)
    matrix_ = matrix::ContactMap
    return strings(Raw.giloop_matrix_chrom_name, matrix_)
end

"""
    matrix_chrom_length(matrix::ContactMap, chrom)

In bp. Where a text map does not state it, the end of its last bin. 0 past the last chromosome.
"""
function matrix_chrom_length(matrix::ContactMap, chrom)
    matrix_ = matrix::ContactMap
    chrom_ = UInt32(chrom)
    result_ = Raw.giloop_matrix_chrom_length(matrix_, chrom_)
    return Int(result_)
end

"""
    matrix_find_chrom(matrix, name; context::Context=default_context())

Finds a name, with or without "chr".

- Fails as MISMATCH: There is none; the message lists the map's names.
"""
function matrix_find_chrom(matrix, name; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    name_ = String(name)
    chrom_ = Ref{UInt32}()
    check(Raw.giloop_matrix_find_chrom, ctx_, matrix_, name_, chrom_)
    return Int(chrom_[])
end

"""
    matrix_resolution_count(matrix::ContactMap)
"""
function matrix_resolution_count(matrix::ContactMap)
    matrix_ = matrix::ContactMap
    result_ = Raw.giloop_matrix_resolution_count(matrix_)
    return Int(result_)
end

"""
    matrix_resolution(matrix::ContactMap, index)

A stored bin size in bp, finest first; 0 past the last.
"""
function matrix_resolution(matrix::ContactMap, index)
    matrix_ = matrix::ContactMap
    index_ = UInt32(index)
    result_ = Raw.giloop_matrix_resolution(matrix_, index_)
    return Int(result_)
end

"""
    matrix_default_resolution(matrix::ContactMap)

The "resolution" that the map was opened with, else its finest.
"""
function matrix_default_resolution(matrix::ContactMap)
    matrix_ = matrix::ContactMap
    result_ = Raw.giloop_matrix_default_resolution(matrix_)
    return Int(result_)
end

"""
    matrix_band(matrix, chrom, bin_bp, width; kind::Band=BAND_COUNTS, context::Context=default_context())

Diagonals 0 to `width` - 1 of a chromosome, with the fit counts(i, i + d) ~ bias[i] * bias[i + d] * expected[d]. Each of
the three arrays may be `nothing`.

- `values`: bins x width: pixel (i, i + d) is values[i * width + d]. NaN where missing, masked or past the end.
- `bias`: One per bin, with median 1; NaN for a masked bin.
- `expected`: One per diagonal.
"""
function matrix_band(matrix, chrom, bin_bp, width; kind::Band=BAND_COUNTS, context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    chrom_ = chrom_number(matrix_, chrom; context)
    bin_bp_ = UInt32(bin_bp)
    width_ = UInt32(width)
    kind_ = Int32(kind)
    values_ = blank(Float32, count_bins(matrix_, chrom_, bin_bp_), width_)
    bias_ = blank(Float32, count_bins(matrix_, chrom_, bin_bp_))
    expected_ = blank(Float32, width_)
    check(Raw.giloop_matrix_band, ctx_, matrix_, chrom_, bin_bp_, width_, kind_, values_, bias_, expected_)
    return (; values=column_major(values_), bias=column_major(bias_), expected=column_major(expected_))
end

"""
    matrix_depth(matrix, chrom, bin_bp; context::Context=default_context())

Contacts 50 kb to 1 Mb apart, per Mb of the chromosome's usable bins; 0 if it has none.
"""
function matrix_depth(matrix, chrom, bin_bp; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    chrom_ = chrom_number(matrix_, chrom; context)
    bin_bp_ = UInt32(bin_bp)
    depth_ = Ref{Float64}()
    check(Raw.giloop_matrix_depth, ctx_, matrix_, chrom_, bin_bp_, depth_)
    return Float64(depth_[])
end

"""
    depth_as_cis_pairs(depth)

Roughly the cis pairs of a human genome sequenced to this depth.
"""
function depth_as_cis_pairs(depth)
    depth_ = Float64(depth)
    result_ = Raw.giloop_depth_as_cis_pairs(depth_)
    return Float64(result_)
end

"""
    matrix_totals(matrix, chrom, bin_bp; context::Context=default_context())

A chromosome's stored pixels with row <= column, and their sum; NaN pixels are left out. Outputs may be `nothing`.

- `past_end`: Stored pixels beyond the chromosome's length, which no call reads.
"""
function matrix_totals(matrix, chrom, bin_bp; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    chrom_ = chrom_number(matrix_, chrom; context)
    bin_bp_ = UInt32(bin_bp)
    pixels_ = Ref{UInt64}()
    sum_ = Ref{Float64}()
    past_end_ = Ref{UInt64}()
    check(Raw.giloop_matrix_totals, ctx_, matrix_, chrom_, bin_bp_, pixels_, sum_, past_end_)
    return (; pixels=Int(pixels_[]), sum=Float64(sum_[]), past_end=Int(past_end_[]))
end

"""
    matrix_counts(matrix, chrom, bin_bp, first_row, rows, first_column, columns; context::Context=default_context())

Fills `values`, `rows` x `columns` and row-major, with the stored values of a rectangle of bins on either side of the
diagonal; 0 where none is stored. Only the rows under it are read, so a browser can draw it at once.
"""
function matrix_counts(matrix, chrom, bin_bp, first_row, rows, first_column, columns; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    chrom_ = chrom_number(matrix_, chrom; context)
    bin_bp_ = UInt32(bin_bp)
    first_row_ = UInt32(first_row)
    rows_ = UInt32(rows)
    first_column_ = UInt32(first_column)
    columns_ = UInt32(columns)
    values_ = blank(Float32, rows_, columns_)
    check(Raw.giloop_matrix_counts, ctx_, matrix_, chrom_, bin_bp_, first_row_, rows_, first_column_, columns_, values_)
    return column_major(values_)
end

"""
    matrix_weights(matrix, chrom, bin_bp, name; context::Context=default_context())

Stored weights, such as "weight" or "KR", of a stored resolution; multiplicative ones are inverted.

- `divisors`: One per bin; NaN for a masked bin, and throughout if the file lacks them for this chromosome.
- Fails as MISMATCH: The file has no weights of that name; the message lists those it has.
"""
function matrix_weights(matrix, chrom, bin_bp, name; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    chrom_ = chrom_number(matrix_, chrom; context)
    bin_bp_ = UInt32(bin_bp)
    name_ = String(name)
    divisors_ = blank(Float64, count_bins(matrix_, chrom_, bin_bp_))
    check(Raw.giloop_matrix_weights, ctx_, matrix_, chrom_, bin_bp_, name_, divisors_)
    return column_major(divisors_)
end

"""
    matrix_expected(matrix, chrom, bin_bp; weights=nothing, context::Context=default_context())

The expected values that a .hic file or a Rao dump has for the named `weights`, or for raw counts if that is `nothing`.

- `expected`: One per diagonal, as many as there are bins.
"""
function matrix_expected(matrix, chrom, bin_bp; weights=nothing, context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    chrom_ = chrom_number(matrix_, chrom; context)
    bin_bp_ = UInt32(bin_bp)
    weights_ = isnothing(weights) ? C_NULL : String(weights)
    expected_ = blank(Float64, count_bins(matrix_, chrom_, bin_bp_))
    check(Raw.giloop_matrix_expected, ctx_, matrix_, chrom_, bin_bp_, weights_, expected_)
    return column_major(expected_)
end

"""
    matrix_pixels(matrix, chrom, bin_bp, width; divisors=nothing, expected=nothing, context::Context=default_context())

A chromosome's stored pixels with 0 <= column - row < `width` (0 for all), sorted by row and column.

- `divisors`: `nothing`, or one per bin, to balance the values by.
- `expected`: `nothing`, or one per diagonal read, to divide the values by.
"""
function matrix_pixels(matrix, chrom, bin_bp, width; divisors=nothing, expected=nothing, context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    chrom_ = chrom_number(matrix_, chrom; context)
    bin_bp_ = UInt32(bin_bp)
    width_ = UInt32(width)
    divisors_ = isnothing(divisors) ? C_NULL : row_major(Float64, divisors)
    expected_ = isnothing(expected) ? C_NULL : row_major(Float64, expected)
    out_ = Pixels(undef)
    require_length(:divisors, divisors_, count_bins(matrix_, chrom_, bin_bp_))
    require_length(:expected, expected_, count_diagonals(matrix_, chrom_, bin_bp_, width_))
    check(Raw.giloop_matrix_pixels, ctx_, matrix_, chrom_, bin_bp_, width_, divisors_, expected_, Place(out_))
    return out_
end

"""
    pixels_count(pixels::Pixels)
"""
function pixels_count(pixels::Pixels)
    pixels_ = pixels::Pixels
    result_ = Raw.giloop_pixels_count(pixels_)
    return Int(result_)
end

"""
    pixels_table(pixels::Pixels; context::Context=default_context())

A row for each pixel, with the columns "row", "column" and "value".
"""
function pixels_table(pixels::Pixels; context::Context=default_context())
    ctx_ = context
    pixels_ = pixels::Pixels
    out_ = Table(undef)
    check(Raw.giloop_pixels_table, ctx_, pixels_, Place(out_))
    return columns(out_)
end

"""
    pixels_rows(pixels::Pixels)

The three arrays are borrowed from `pixels`.
"""
function pixels_rows(pixels::Pixels)
    pixels_ = pixels::Pixels
    result_ = Raw.giloop_pixels_rows(pixels_)
    return GC.@preserve pixels_ copied(result_, Raw.giloop_pixels_count(pixels_))
end

"""
    pixels_columns(pixels::Pixels)
"""
function pixels_columns(pixels::Pixels)
    pixels_ = pixels::Pixels
    result_ = Raw.giloop_pixels_columns(pixels_)
    return GC.@preserve pixels_ copied(result_, Raw.giloop_pixels_count(pixels_))
end

"""
    pixels_values(pixels::Pixels)
"""
function pixels_values(pixels::Pixels)
    pixels_ = pixels::Pixels
    result_ = Raw.giloop_pixels_values(pixels_)
    return GC.@preserve pixels_ copied(result_, Raw.giloop_pixels_count(pixels_))
end

"""
    matrix_balance_kr(matrix, chrom, bin_bp; context::Context=default_context())

Juicer's KR vector: rows of equal sum over all cis pixels, and the total unchanged. As in Juicer, the faintest bins are
left out if it does not converge with them.

- `divisors`: One per bin; NaN for a bin left out.
- Fails as NUMERIC: It does not converge even without the faintest tenth.
"""
function matrix_balance_kr(matrix, chrom, bin_bp; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    chrom_ = chrom_number(matrix_, chrom; context)
    bin_bp_ = UInt32(bin_bp)
    divisors_ = blank(Float64, count_bins(matrix_, chrom_, bin_bp_))
    check(Raw.giloop_matrix_balance_kr, ctx_, matrix_, chrom_, bin_bp_, divisors_)
    return column_major(divisors_)
end

"""
    matrix_balance_ice(matrix, bin_bp; cis_only::Bool=false, context::Context=default_context())

ICE with cooler's default settings: balanced rows sum to about 1. It holds every pixel in memory, at 16 bytes each, and
logs a warning if 200 rounds do not converge.

- `cis_only`: Nonzero balances each chromosome alone. Zero needs a stored resolution of a .hic or cooler file.
- `divisors`: One per bin of every chromosome in turn: the reciprocals of cooler's weights. NaN where masked.
"""
function matrix_balance_ice(matrix, bin_bp; cis_only::Bool=false, context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    bin_bp_ = UInt32(bin_bp)
    cis_only_ = Int32(cis_only)
    divisors_ = blank(Float64, count_genome_bins(matrix_, bin_bp_))
    check(Raw.giloop_matrix_balance_ice, ctx_, matrix_, bin_bp_, cis_only_, divisors_)
    return column_major(divisors_)
end

"""
    matrix_write_cooler(matrix, bin_bp, path; context::Context=default_context())

Writes the cis pixels as a .cool, without weights. It holds one chromosome in memory at a time.

- Fails as UNSUPPORTED: This build has no HDF5.
"""
function matrix_write_cooler(matrix, bin_bp, path; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    bin_bp_ = UInt32(bin_bp)
    path_ = String(path)
    check(Raw.giloop_matrix_write_cooler, ctx_, matrix_, bin_bp_, path_)
    return nothing
end

"""
    model_load(path; context::Context=default_context())

- Fails as FORMAT: The file is damaged, of another kind, or from a later libgiloop.
"""
function model_load(path; context::Context=default_context())
    ctx_ = context
    path_ = String(path)
    out_ = Model(undef)
    check(Raw.giloop_model_load, ctx_, path_, Place(out_))
    return out_
end

"""
    model_load_memory(content; context::Context=default_context())

As `model_load`, from a file's bytes, which are not kept.
"""
function model_load_memory(content; context::Context=default_context())
    ctx_ = context
    content_ = row_major(UInt8, content)
    size_ = length(content_)
    out_ = Model(undef)
    check(Raw.giloop_model_load_memory, ctx_, content_, size_, Place(out_))
    return out_
end

"""
    model_save(model, path; context::Context=default_context())

An old file at `path` stays whole unless the new one is complete.
"""
function model_save(model, path; context::Context=default_context())
    ctx_ = context
    model_ = as_model(model; context)
    path_ = String(path)
    check(Raw.giloop_model_save, ctx_, model_, path_)
    return nothing
end

"""
    model_property_names(model::Model)

The name of property `index`.
"""
function model_property_names(model::Model)
    model_ = model::Model
    return strings(Raw.giloop_model_property_name, model_)
end

"""
    model_property(model::Model, name)

A property as text, such as "task", "preset" or "resolution"; `nothing` if there is none of that name.
"""
function model_property(model::Model, name)
    model_ = model::Model
    name_ = String(name)
    result_ = Raw.giloop_model_property(model_, name_)
    result_ == C_NULL && return nothing
    return GC.@preserve model_ unsafe_string(result_)
end

"""
    model_parameters(model::Model, output)

The trained parameters behind an output, such as "dots", "fused", "image" or "graph"; 0 if there is none.
"""
function model_parameters(model::Model, output)
    model_ = model::Model
    output_ = String(output)
    result_ = Raw.giloop_model_parameters(model_, output_)
    return Int(result_)
end

"""
    model_tensor_names(model::Model)

The name of tensor `index`.
"""
function model_tensor_names(model::Model)
    model_ = model::Model
    return strings(Raw.giloop_model_tensor_name, model_)
end

"""
    model_tensor_shape(model, name; context::Context=default_context())

- `shape`: Receives four lengths, slowest first; those past the tensor's rank are 1. A convolution's weight is kernel
  rows x kernel columns x outputs x inputs.
"""
function model_tensor_shape(model, name; context::Context=default_context())
    ctx_ = context
    model_ = as_model(model; context)
    name_ = String(name)
    shape_ = blank(UInt32, 4)
    check(Raw.giloop_model_tensor_shape, ctx_, model_, name_, shape_)
    return column_major(shape_)
end

"""
    model_read_tensor(model, name, count; context::Context=default_context())

Copies a tensor out, row-major. `count` must be its number of values.
"""
function model_read_tensor(model, name, count; context::Context=default_context())
    ctx_ = context
    model_ = as_model(model; context)
    name_ = String(name)
    count_ = UInt64(count)
    values_ = blank(Float32, count_)
    check(Raw.giloop_model_read_tensor, ctx_, model_, name_, values_, count_)
    return column_major(values_)
end

"""
    model_write_tensor(model::Model, name, values; context::Context=default_context())

Replaces a tensor. `count` must be its number of values, and all must be finite.
"""
function model_write_tensor(model::Model, name, values; context::Context=default_context())
    ctx_ = context
    model_ = model::Model
    name_ = String(name)
    values_ = row_major(Float32, values)
    count_ = length(values_)
    check(Raw.giloop_model_write_tensor, ctx_, model_, name_, values_, count_)
    return nothing
end

"""
    option_names()

The name of option `index`.
"""
function option_names()
    return strings(Raw.giloop_option_name)
end

"""
    option_help(name)

One line on option `name`; `nothing` if there is none of that name.
"""
function option_help(name)
    name_ = String(name)
    result_ = Raw.giloop_option_help(name_)
    result_ == C_NULL && return nothing
    return unsafe_string(result_)
end

"""
    option_default(name)

The default of option `name` as text; "" where it is unset or depends on the input; `nothing` for an unknown name.
"""
function option_default(name)
    name_ = String(name)
    result_ = Raw.giloop_option_default(name_)
    result_ == C_NULL && return nothing
    return unsafe_string(result_)
end

"""
    option_readers(name)

The name of function `index` of those that read option `name`.
"""
function option_readers(name)
    name_ = String(name)
    return strings(Raw.giloop_option_reader, name_)
end

"""
    pileup_loops(matrix, loops; context::Context=default_context(), options...)

Aggregate peak analysis. Each loop's window is centred on the pixel of its anchors' midpoints. Rows run along the left
anchor and columns along the right one, so the last row's first cell is nearest to the map's diagonal. Masked and
unmeasured pixels, and those under 2 bins from the diagonal, are left out of the means. The metrics are:

- "listed": loops in the list. "piled": those that were chosen and have a measured pixel in their window.
- "centre": the value of the central cell.
- "z_score": the centre less the mean of the lower left corner, over that corner's sample standard deviation. The
  corner's side is 0.6 of the flank: 6 cells by default.
- "p2ll": Juicer's ratio of the centre to that corner's mean. As there, it is of balanced contacts, not divided by
  expected, and of loops at least 3 flanks long. "p2ll_loops" counts those; without any it is NaN.

Reads the options "chrom", "region", "blacklist", "resolution", "pileup_bins", "min_distance" and "max_distance". Unset,
"resolution" is the nearest to 10 kb.

- Fails as MISMATCH: No loop can be piled up; the message says why.
"""
function pileup_loops(matrix, loops; context::Context=default_context(), options...)
    ctx_ = context
    matrix_ = as_matrix(matrix; context, options...)
    loops_ = as_labels(loops; context, options...)
    opts_ = make_options(context, options)
    out_ = Pileup(undef)
    check(Raw.giloop_pileup_loops, ctx_, matrix_, loops_, opts_, Place(out_))
    return out_
end

"""
    pileup_domains(matrix, domains; context::Context=default_context(), options...)

Aggregate domains. Each domain, with its own length to either side, is rescaled by area to 90 x 90 cells, of which it
fills cells 30 to 59. The square is symmetric, and each domain weighs the same. The metrics are:

- "listed", "piled": as for loops. A domain needs 3 bins.
- "strength": the mean inside the domain, over the mean between the domain and its two neighbouring stretches.

Reads the options "chrom", "region", "blacklist", "resolution" and "max_size". Unset, "resolution" is the nearest to 10
kb.

- Fails as MISMATCH: No domain can be piled up; the message says why.
"""
function pileup_domains(matrix, domains; context::Context=default_context(), options...)
    ctx_ = context
    matrix_ = as_matrix(matrix; context, options...)
    domains_ = as_domains(domains; context, options...)
    opts_ = make_options(context, options)
    out_ = Pileup(undef)
    check(Raw.giloop_pileup_domains, ctx_, matrix_, domains_, opts_, Place(out_))
    return out_
end

"""
    pileup_side(pileup::Pileup)

Cells along each side.
"""
function pileup_side(pileup::Pileup)
    pileup_ = pileup::Pileup
    result_ = Raw.giloop_pileup_side(pileup_)
    return Int(result_)
end

"""
    pileup_resolution(pileup::Pileup)

The bin size in bp at which the map was read. For loops it is also the size of a cell.
"""
function pileup_resolution(pileup::Pileup)
    pileup_ = pileup::Pileup
    result_ = Raw.giloop_pileup_resolution(pileup_)
    return Int(result_)
end

"""
    pileup_values(pileup::Pileup)

Side x side values, row-major; NaN in a cell that no measured pixel fell in.
"""
function pileup_values(pileup::Pileup)
    pileup_ = pileup::Pileup
    result_ = Raw.giloop_pileup_values(pileup_)
    return GC.@preserve pileup_ copied(result_, Raw.giloop_pileup_side(pileup_), Raw.giloop_pileup_side(pileup_))
end

"""
    pileup_figures(pileup::Pileup)
"""
function pileup_figures(pileup::Pileup)
    pileup_ = pileup::Pileup
    result_ = Raw.giloop_pileup_figures(pileup_)
    return lent(Figures, result_, pileup_)
end

"""
    pileup_write(pileup::Pileup, path; context::Context=default_context())

Writes the values as tab-separated rows, without a header. NaN is written as "nan".
"""
function pileup_write(pileup::Pileup, path; context::Context=default_context())
    ctx_ = context
    pileup_ = pileup::Pileup
    path_ = String(path)
    check(Raw.giloop_pileup_write, ctx_, pileup_, path_)
    return nothing
end

"""
    picture_region(matrix; context::Context=default_context(), options...)

The contact map of one region, or of a whole chromosome. Masked and unmeasured pixels are grey. "view" makes it a square
or a triangle, which "max_distance" cuts off.

Reads the options "chrom", "region", "blacklist", "resolution", "show", "view", "max_distance", "arcs", "colour_min",
"colour_max", "title", "picture_width" and "font". A map of one chromosome needs neither "region" nor "chrom".
"resolution" is coarsened where it would give over 2000 bins; unset, it is 5 kb or more, for at most 400 bins.
"""
function picture_region(matrix; context::Context=default_context(), options...)
    ctx_ = context
    matrix_ = as_matrix(matrix; context, options...)
    opts_ = make_options(context, options)
    out_ = Picture(undef)
    check(Raw.giloop_picture_region, ctx_, matrix_, opts_, Place(out_))
    return out_
end

"""
    picture_pair(first, second; first_name=nothing, second_name=nothing, context::Context=default_context(), options...)

As `picture_region`, for two maps on one colour scale. The deeper is scaled down to the depth of the other on that
chromosome. "layout" splits them across the diagonal with the first above, stacks them, or shows the ratio of the second
to the first. Loops and domains are marked on both.

- `first_name`: `nothing` for "First".
- `second_name`: `nothing` for "Second".

Reads the options "chrom", "region", "blacklist", "resolution", "show", "view", "max_distance", "arcs", "colour_min",
"colour_max", "title", "picture_width", "font" and "layout".

- Fails as MISMATCH: The maps share no resolution, or are of different assemblies.
"""
function picture_pair(first, second; first_name=nothing, second_name=nothing, context::Context=default_context(), options...)
    ctx_ = context
    first_ = as_matrix(first; context, options...)
    second_ = as_matrix(second; context, options...)
    first_name_ = isnothing(first_name) ? C_NULL : String(first_name)
    second_name_ = isnothing(second_name) ? C_NULL : String(second_name)
    opts_ = make_options(context, options)
    out_ = Picture(undef)
    check(Raw.giloop_picture_pair, ctx_, first_, second_, first_name_, second_name_, opts_, Place(out_))
    return out_
end

"""
    picture_stretch(matrix; context::Context=default_context(), options...)

The number of the chromosome, and the stretch of it in bp, that `picture_region` would show.

Reads the options "chrom" and "region".
"""
function picture_stretch(matrix; context::Context=default_context(), options...)
    ctx_ = context
    matrix_ = as_matrix(matrix; context, options...)
    opts_ = make_options(context, options)
    chrom_ = Ref{UInt32}()
    start_ = Ref{Int64}()
    end_ = Ref{Int64}()
    check(Raw.giloop_picture_stretch, ctx_, matrix_, opts_, chrom_, start_, end_)
    return (; chrom=Int(chrom_[]), start=Int(start_[]), stop=Int(end_[]))
end

"""
    picture_window(preparation::Preparation, start, stop; context::Context=default_context(), options...)

As `picture_region`, from `start` to `end` of a prepared chromosome, with its browser's blacklist. Up to 2 Mb, at the
browser's resolution, it reads only the rows that it shows; otherwise it reads the chromosome.

Reads the options "resolution", "show", "view", "max_distance", "arcs", "colour_min", "colour_max", "title",
"picture_width" and "font".
"""
function picture_window(preparation::Preparation, start, stop; context::Context=default_context(), options...)
    ctx_ = context
    preparation_ = preparation::Preparation
    start_ = Int64(start)
    end_ = Int64(stop)
    opts_ = make_options(context, options)
    out_ = Picture(undef)
    check(Raw.giloop_picture_window, ctx_, preparation_, start_, end_, opts_, Place(out_))
    return out_
end

"""
    picture_add_loops(picture::Picture, loops; name=nothing, context::Context=default_context())

Marks any caller's loops above a region's diagonal. Each of up to 6 lists has its own shape and colour.

- `name`: For the legend; `nothing` for "Loops".
"""
function picture_add_loops(picture::Picture, loops; name=nothing, context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    loops_ = as_labels(loops; context)
    name_ = isnothing(name) ? C_NULL : String(name)
    check(Raw.giloop_picture_add_loops, ctx_, picture_, loops_, name_)
    return nothing
end

"""
    picture_add_domains(picture::Picture, domains; name=nothing, context::Context=default_context())

Outlines domains above a region's diagonal; up to 6 lists.

- `name`: For the legend; `nothing` for "Domains".
"""
function picture_add_domains(picture::Picture, domains; name=nothing, context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    domains_ = as_domains(domains; context)
    name_ = isnothing(name) ? C_NULL : String(name)
    check(Raw.giloop_picture_add_domains, ctx_, picture_, domains_, name_)
    return nothing
end

"""
    picture_call_domains(picture::Picture, matrix; context::Context=default_context(), options...)

Calls domains with the bundled model, on a region and 8 Mb to either side, and outlines them. So domains that leave the
picture are drawn too.

Reads the options "blacklist", "resolution", "domain_resolution", "caller", "max_size", "max_level", "strictness",
"backend" and "precision".

- Fails as MISMATCH: The map's bins are too coarse for domains.
"""
function picture_call_domains(picture::Picture, matrix; context::Context=default_context(), options...)
    ctx_ = context
    picture_ = picture::Picture
    matrix_ = as_matrix(matrix; context, options...)
    opts_ = make_options(context, options)
    check(Raw.giloop_picture_call_domains, ctx_, picture_, matrix_, opts_)
    return nothing
end

"""
    picture_add_changes(picture::Picture, changes; name=nothing, context::Context=default_context())

Shows a table of giloop/comparison.h in its colours: loops as one list of marks, or boundaries as a track.

- `name`: `nothing`, or what the legend calls the second group. A pair of maps then gives its second name.
"""
function picture_add_changes(picture::Picture, changes; name=nothing, context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    changes_ = as_table(changes; context)
    name_ = isnothing(name) ? C_NULL : String(name)
    check(Raw.giloop_picture_add_changes, ctx_, picture_, changes_, name_)
    return nothing
end

"""
    picture_add_signal(picture::Picture, signal; name=nothing, context::Context=default_context(), options...)

Adds a track below a region, with the signal's means in 500 bins. A picture takes up to 16 tracks of all kinds.

- `name`: `nothing`, or the text above the track.

Reads the options "signal_max".
"""
function picture_add_signal(picture::Picture, signal; name=nothing, context::Context=default_context(), options...)
    ctx_ = context
    picture_ = picture::Picture
    signal_ = as_signal(signal; context, options...)
    name_ = isnothing(name) ? C_NULL : String(name)
    opts_ = make_options(context, options)
    check(Raw.giloop_picture_add_signal, ctx_, picture_, signal_, name_, opts_)
    return nothing
end

"""
    picture_add_peaks(picture::Picture, peaks; name=nothing, context::Context=default_context())

Adds a track of peaks, or of any other intervals that `domains_read` reads.

- `name`: `nothing` for "Peaks".
"""
function picture_add_peaks(picture::Picture, peaks; name=nothing, context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    peaks_ = as_domains(peaks; context)
    name_ = isnothing(name) ? C_NULL : String(name)
    check(Raw.giloop_picture_add_peaks, ctx_, picture_, peaks_, name_)
    return nothing
end

"""
    picture_add_genes(picture::Picture, genes; context::Context=default_context())

Adds a track of genes, with their exons and directions. Where there are many, only the longest are named.
"""
function picture_add_genes(picture::Picture, genes; context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    genes_ = as_genes(genes; context)
    check(Raw.giloop_picture_add_genes, ctx_, picture_, genes_)
    return nothing
end

"""
    picture_add_motifs(picture::Picture, features; context::Context=default_context())

Sets a region's motif track to the CTCF hits of `features`, as arrowheads that point along their strand.

- Fails as MISMATCH: None of the motifs is CTCF.
"""
function picture_add_motifs(picture::Picture, features; context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    features_ = as_features(features; context)
    check(Raw.giloop_picture_add_motifs, ctx_, picture_, features_)
    return nothing
end

"""
    picture_add_probabilities(picture::Picture, preparation::Preparation; context::Context=default_context())

Scores a region, and shows each pixel's probability of a loop below the diagonal, in place of the contacts. Pixels that
are not scored are grey. Where they are too many to draw, each cell shows its greatest.

- Fails as MISMATCH: The preparation is of another chromosome, or the picture of two maps.
- Fails as LIMIT: The region has over 4096 of the browser's bins.
"""
function picture_add_probabilities(picture::Picture, preparation::Preparation; context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    preparation_ = preparation::Preparation
    check(Raw.giloop_picture_add_probabilities, ctx_, picture_, preparation_)
    return nothing
end

"""
    picture_pileup(pileup::Pileup; context::Context=default_context(), options...)

A pile-up of loops (APA) or of domains, with its main metrics.

Reads the options "colour_min", "colour_max", "title", "picture_width" and "font".
"""
function picture_pileup(pileup::Pileup; context::Context=default_context(), options...)
    ctx_ = context
    pileup_ = pileup::Pileup
    opts_ = make_options(context, options)
    out_ = Picture(undef)
    check(Raw.giloop_picture_pileup, ctx_, pileup_, opts_, Place(out_))
    return out_
end

"""
    picture_saddle(saddle; metrics=nothing, context::Context=default_context(), options...)

The saddle of `compartments`.

- `metrics`: `nothing`, or those of the same call, whose strength is then shown.

Reads the options "colour_min", "colour_max", "title", "picture_width" and "font".
"""
function picture_saddle(saddle; metrics=nothing, context::Context=default_context(), options...)
    ctx_ = context
    saddle_ = as_table(saddle; context, options...)
    metrics_ = isnothing(metrics) ? C_NULL : metrics::Figures
    opts_ = make_options(context, options)
    out_ = Picture(undef)
    check(Raw.giloop_picture_saddle, ctx_, saddle_, metrics_, opts_, Place(out_))
    return out_
end

"""
    picture_curves(; kind::Curves=CURVES_PR, context::Context=default_context(), options...)

Empty axes for curves of one `kind`. They take up to 24 lines.

Reads the options "title", "picture_width" and "font".
"""
function picture_curves(; kind::Curves=CURVES_PR, context::Context=default_context(), options...)
    ctx_ = context
    kind_ = Int32(kind)
    opts_ = make_options(context, options)
    out_ = Picture(undef)
    check(Raw.giloop_picture_curves, ctx_, kind_, opts_, Place(out_))
    return out_
end

"""
    picture_add_curve(picture::Picture, curve; name=nothing, context::Context=default_context())

Adds one caller's PR, ROC or recovery curve, from a table of giloop/evaluation.h.

- `name`: For the legend; may be `nothing`.
- Fails as MISMATCH: The table lacks the columns of this kind of curve.
"""
function picture_add_curve(picture::Picture, curve; name=nothing, context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    curve_ = as_table(curve; context)
    name_ = isnothing(name) ? C_NULL : String(name)
    check(Raw.giloop_picture_add_curve, ctx_, picture_, curve_, name_)
    return nothing
end

"""
    picture_add_training(picture::Picture, log_path; name=nothing, context::Context=default_context())

Adds the loss and validation score of each stage of a training run, from a file whose rows start with the stage, epoch,
loss and score of giloop_epoch_fn, as giloop-train's log. An epoch that comes again replaces the first.

- `name`: Stands before each stage's name in the legend; may be `nothing`.
"""
function picture_add_training(picture::Picture, log_path; name=nothing, context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    log_path_ = String(log_path)
    name_ = isnothing(name) ? C_NULL : String(name)
    check(Raw.giloop_picture_add_training, ctx_, picture_, log_path_, name_)
    return nothing
end

"""
    picture_activation(matrix; model=nothing, context::Context=default_context(), options...)

A region's contacts beside its two class activation maps. Takes what `domain_activation` takes.

- `model`: `nothing` for the bundled SE-FCN.

Reads the options "region", "blacklist", "resolution", "max_size", "show", "backend", "precision", "colour_min",
"colour_max", "title", "picture_width" and "font".
"""
function picture_activation(matrix; model=nothing, context::Context=default_context(), options...)
    ctx_ = context
    model_ = isnothing(model) ? C_NULL : as_model(model; context, options...)
    matrix_ = as_matrix(matrix; context, options...)
    opts_ = make_options(context, options)
    out_ = Picture(undef)
    check(Raw.giloop_picture_activation, ctx_, model_, matrix_, opts_, Place(out_))
    return out_
end

"""
    picture_write(picture::Picture, path; context::Context=default_context(), options...)

Writes PNG, SVG or PDF, by the ending of `path`. An old file stays whole if this fails.

Reads the options "picture_format" and "dpi".
"""
function picture_write(picture::Picture, path; context::Context=default_context(), options...)
    ctx_ = context
    picture_ = picture::Picture
    opts_ = make_options(context, options)
    path_ = String(path)
    check(Raw.giloop_picture_write, ctx_, picture_, opts_, path_)
    return nothing
end

"""
    picture_size(picture::Picture; context::Context=default_context(), options...)

The size in pixels that a PNG would have.

Reads the options "dpi".

- Fails as LIMIT: It is over 16384 pixels a side, or 2^26 in all.
"""
function picture_size(picture::Picture; context::Context=default_context(), options...)
    ctx_ = context
    picture_ = picture::Picture
    opts_ = make_options(context, options)
    width_ = Ref{UInt32}()
    height_ = Ref{UInt32}()
    check(Raw.giloop_picture_size, ctx_, picture_, opts_, width_, height_)
    return (; width=Int(width_[]), height=Int(height_[]))
end

"""
    picture_rgba(picture::Picture, width, height; context::Context=default_context())

Draws the picture as large as it fits, from the top left of a white buffer. The limits are those of a PNG.

- `rgba`: Receives `height` rows of `width` pixels, from the top: sRGB red, green and blue, and alpha 255.
"""
function picture_rgba(picture::Picture, width, height; context::Context=default_context())
    ctx_ = context
    picture_ = picture::Picture
    width_ = UInt32(width)
    height_ = UInt32(height)
    rgba_ = blank(UInt8, height_, width_, 4)
    check(Raw.giloop_picture_rgba, ctx_, picture_, width_, height_, rgba_)
    return column_major(rgba_)
end

"""
    quality_loops(matrix, loops::Loops; context::Context=default_context(), options...)

Also gives "centre", "z_score" and "p2ll", as `pileup_loops` does by default.

- `loops`: Called on `matrix`.

Reads the options "chrom", "region", "blacklist", "resolution" and "min_distance". Give those of the call that found the
loops.
"""
function quality_loops(matrix, loops::Loops; context::Context=default_context(), options...)
    ctx_ = context
    matrix_ = as_matrix(matrix; context, options...)
    loops_ = loops::Loops
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_quality_loops, ctx_, matrix_, loops_, opts_, Place(out_))
    return out_
end

"""
    quality_domains(matrix, domains; context::Context=default_context(), options...)

Also gives "strength", as `pileup_domains` does, of at most 200 evenly spaced domains of up to 2 Mb on each sampled
chromosome.

- `domains`: Called on `matrix`.

Reads the options "chrom", "region" and "blacklist". Give those of the call that found the domains.
"""
function quality_domains(matrix, domains; context::Context=default_context(), options...)
    ctx_ = context
    matrix_ = as_matrix(matrix; context, options...)
    domains_ = as_domains(domains; context, options...)
    opts_ = make_options(context, options)
    out_ = Figures(undef)
    check(Raw.giloop_quality_domains, ctx_, matrix_, domains_, opts_, Place(out_))
    return out_
end

"""
    quantify_loops(lists::AbstractVector, maps::AbstractVector; list_names=nothing, map_names=nothing, genes=nothing, enhancers=nothing, context::Context=default_context(), options...)

Counts within 10 kb of each loop's pixel, against a ring out to 50 kb. The table starts as BEDPE does, with a bin around
each anchor's middle: "chrom1", "start1", "end1", "chrom2", "start2", "end2", "distance" and "score".

- `genes`: `nothing`, or the genes whose start sites are promoters. Adds "genes1" and "genes2", those that start within
  "anchor_reach" of each anchor's middle, separated by commas, or "."; and "regulation", with the words of
  `loops_annotate`.
- `enhancers`: `nothing`, or peaks, as `domains_read` reads them, that make an anchor without a promoter an enhancer. It
  needs `genes`.

Reads the options "chrom", "region", "blacklist", "resolution", "tolerance", "min_distance", "max_distance" and
"anchor_reach".
"""
function quantify_loops(lists::AbstractVector, maps::AbstractVector; list_names=nothing, map_names=nothing, genes=nothing, enhancers=nothing, context::Context=default_context(), options...)
    ctx_ = context
    lists_ = Handle[as_labels(each; context, options...) for each in (lists...,)]
    list_names_ = isnothing(list_names) ? C_NULL : String[String(each) for each in list_names]
    maps_ = Handle[as_matrix(each; context, options...) for each in (maps...,)]
    map_names_ = isnothing(map_names) ? C_NULL : String[String(each) for each in map_names]
    genes_ = isnothing(genes) ? C_NULL : as_genes(genes; context, options...)
    enhancers_ = isnothing(enhancers) ? C_NULL : as_domains(enhancers; context, options...)
    opts_ = make_options(context, options)
    list_count_ = length(lists)
    map_count_ = length(maps)
    out_ = Table(undef)
    require_length(:list_names, list_names_, list_count_)
    require_length(:map_names, map_names_, map_count_)
    check(Raw.giloop_quantify_loops, ctx_, list_count_, lists_, list_names_, map_count_, maps_, map_names_, genes_, enhancers_, opts_, Place(out_))
    return columns(out_)
end

"""
    quantify_domains(lists::AbstractVector, maps::AbstractVector; list_names=nothing, map_names=nothing, context::Context=default_context(), options...)

Counts inside each domain, against the contacts that cross one of its ends at the same distances. The table starts with
"chrom", "start" and "end".

Reads the options "chrom", "region", "blacklist", "resolution", "tolerance", "min_distance" and "max_distance".
"""
function quantify_domains(lists::AbstractVector, maps::AbstractVector; list_names=nothing, map_names=nothing, context::Context=default_context(), options...)
    ctx_ = context
    lists_ = Handle[as_domains(each; context, options...) for each in (lists...,)]
    list_names_ = isnothing(list_names) ? C_NULL : String[String(each) for each in list_names]
    maps_ = Handle[as_matrix(each; context, options...) for each in (maps...,)]
    map_names_ = isnothing(map_names) ? C_NULL : String[String(each) for each in map_names]
    opts_ = make_options(context, options)
    list_count_ = length(lists)
    map_count_ = length(maps)
    out_ = Table(undef)
    require_length(:list_names, list_names_, list_count_)
    require_length(:map_names, map_names_, map_count_)
    check(Raw.giloop_quantify_domains, ctx_, list_count_, lists_, list_names_, map_count_, maps_, map_names_, opts_, Place(out_))
    return columns(out_)
end

"""
    quantify_boundaries(lists::AbstractVector, maps::AbstractVector; list_names=nothing, map_names=nothing, context::Context=default_context(), options...)

Counts beside each boundary, up to 200 kb apart, against the contacts that cross it at the same distances. Rows give
boundaries as in `compare_boundaries`. The table starts with "chrom", "start" and "end": a bin around each.

Reads the options "chrom", "region", "blacklist", "resolution" and "tolerance".
"""
function quantify_boundaries(lists::AbstractVector, maps::AbstractVector; list_names=nothing, map_names=nothing, context::Context=default_context(), options...)
    ctx_ = context
    lists_ = Handle[as_domains(each; context, options...) for each in (lists...,)]
    list_names_ = isnothing(list_names) ? C_NULL : String[String(each) for each in list_names]
    maps_ = Handle[as_matrix(each; context, options...) for each in (maps...,)]
    map_names_ = isnothing(map_names) ? C_NULL : String[String(each) for each in map_names]
    opts_ = make_options(context, options)
    list_count_ = length(lists)
    map_count_ = length(maps)
    out_ = Table(undef)
    require_length(:list_names, list_names_, list_count_)
    require_length(:map_names, map_names_, map_count_)
    check(Raw.giloop_quantify_boundaries, ctx_, list_count_, lists_, list_names_, map_count_, maps_, map_names_, opts_, Place(out_))
    return columns(out_)
end

"""
    report_write(maps::AbstractVector, folder; names=nothing, features=nothing, genes=nothing, orientation=nothing, context::Context=default_context(), options...)

Analyses each of up to 24 maps by itself, with the bundled models, and writes into `folder`, which is made if its parent
exists: NAME.loops.bedpe, NAME.domains.bed, NAME.insulation.bedgraph, NAME.compartments.bedgraph, NAME.saddle.tsv and
NAME.decay.tsv for each map, and then report.html, which needs no other file. A step that a map's bins do not allow is
left out, with a warning.

- `names`: `nothing` numbers the maps from 1. In the names of files, bytes other than ASCII letters, digits and "+-._"
  become "_"; the results must differ, and have 1 to 100 bytes.
- `features`: `nothing`, or motifs for calling loops and for the pictures.
- `genes`: `nothing`, or genes for the pictures.
- `orientation`: `nothing`, or as for `compartments`. Without it the density of `genes` serves; without either, the
  signs of later maps follow those of the first.

Reads the options "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch",
"seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr", "backend",
"precision", "caller", "max_size", "max_level", "strictness", "domain_resolution", "insulation_window",
"compartment_resolution", "title" and "font". "resolution" is that of the loops.

- Fails as UNSUPPORTED: This build has no cairo.
"""
function report_write(maps::AbstractVector, folder; names=nothing, features=nothing, genes=nothing, orientation=nothing, context::Context=default_context(), options...)
    ctx_ = context
    maps_ = Handle[as_matrix(each; context, options...) for each in (maps...,)]
    names_ = isnothing(names) ? C_NULL : String[String(each) for each in names]
    features_ = isnothing(features) ? C_NULL : as_features(features; context, options...)
    genes_ = isnothing(genes) ? C_NULL : as_genes(genes; context, options...)
    orientation_ = isnothing(orientation) ? C_NULL : as_signal(orientation; context, options...)
    opts_ = make_options(context, options)
    folder_ = String(folder)
    map_count_ = length(maps)
    require_length(:names, names_, map_count_)
    check(Raw.giloop_report_write, ctx_, map_count_, maps_, names_, features_, genes_, orientation_, opts_, folder_)
    return nothing
end

"""
    simulate(; context::Context=default_context(), options...)

A simulated cis map. It holds only its truth: contacts are drawn when they are read, the same ones each time.

Reads the options "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist", "chrom_sizes",
"contacts", "structures", "replicate" and "dispersion". Unset, there are two chromosomes of 30 and 20 Mb, in bins of 10
kb.
"""
function simulate(; context::Context=default_context(), options...)
    ctx_ = context
    opts_ = make_options(context, options)
    out_ = ContactMap(undef)
    check(Raw.giloop_simulate, ctx_, opts_, Place(out_))
    return out_
end

"""
    simulate_write_loops(matrix, path; context::Context=default_context())

The planted loops as BEDPE, one bin per anchor. Column 8 is the strength: about the enrichment of a 10 kb pixel.

- Fails as ARGUMENT: The map does not come from `simulate`; likewise below.
"""
function simulate_write_loops(matrix, path; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    path_ = String(path)
    check(Raw.giloop_simulate_write_loops, ctx_, matrix_, path_)
    return nothing
end

"""
    simulate_write_domains(matrix, path; context::Context=default_context())

The domains as BED: chrom, start, end, name, enrichment, strand, nesting level (1 is outermost).
"""
function simulate_write_domains(matrix, path; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    path_ = String(path)
    check(Raw.giloop_simulate_write_domains, ctx_, matrix_, path_)
    return nothing
end

"""
    simulate_write_motifs(matrix, path; context::Context=default_context())

The motifs, at anchors and elsewhere, as BED: chrom, start, end, CTCF, -log10 p, strand.
"""
function simulate_write_motifs(matrix, path; context::Context=default_context())
    ctx_ = context
    matrix_ = as_matrix(matrix; context)
    path_ = String(path)
    check(Raw.giloop_simulate_write_motifs, ctx_, matrix_, path_)
    return nothing
end

"""
    figures_names(figures::Figures)

The name of figure `index`. Later versions may add figures.
"""
function figures_names(figures::Figures)
    figures_ = figures::Figures
    return strings(Raw.giloop_figures_name, figures_)
end

"""
    figures_value(figures::Figures, name)

NaN if there is no figure of that name.
"""
function figures_value(figures::Figures, name)
    figures_ = figures::Figures
    name_ = String(name)
    result_ = Raw.giloop_figures_value(figures_, name_)
    return Float64(result_)
end

"""
    table_rows(table::Table)
"""
function table_rows(table::Table)
    table_ = table::Table
    result_ = Raw.giloop_table_rows(table_)
    return Int(result_)
end

"""
    table_column_names(table::Table)

The name of column `index`. Later versions may add columns at the end.
"""
function table_column_names(table::Table)
    table_ = table::Table
    return strings(Raw.giloop_table_column_name, table_)
end

"""
    table_column(table::Table, name)

A column's `table_rows` numbers; `nothing` if there is none of that name. In a column of words, such as "chrom", each
number is the index of a word.
"""
function table_column(table::Table, name)
    table_ = table::Table
    name_ = String(name)
    result_ = Raw.giloop_table_column(table_, name_)
    result_ == C_NULL && return nothing
    return GC.@preserve table_ copied(result_, Raw.giloop_table_rows(table_))
end

"""
    table_words(table::Table, name)

Word `index` of a column of words, and for any other column.
"""
function table_words(table::Table, name)
    table_ = table::Table
    name_ = String(name)
    return strings(Raw.giloop_table_word, table_, name_)
end

"""
    table_word_count(table::Table, name)

How many words `table_words` has for a column.
"""
function table_word_count(table::Table, name)
    table_ = table::Table
    name_ = String(name)
    result_ = Raw.giloop_table_word_count(table_, name_)
    return Int(result_)
end

"""
    table_column_type(table::Table, name)
"""
function table_column_type(table::Table, name)
    table_ = table::Table
    name_ = String(name)
    result_ = Raw.giloop_table_column_type(table_, name_)
    return ColumnType(result_)
end

"""
    table_read_f64(table, name; context::Context=default_context())

Copies a column of any type. `count` is the length of `values`, and must be `table_rows`.
"""
function table_read_f64(table, name; context::Context=default_context())
    ctx_ = context
    table_ = as_table(table; context)
    name_ = String(name)
    count_ = Raw.giloop_table_rows(table_)
    values_ = blank(Float64, Raw.giloop_table_rows(table_))
    check(Raw.giloop_table_read_f64, ctx_, table_, name_, values_, count_)
    return column_major(values_)
end

"""
    table_read_i64(table, name; context::Context=default_context())

As `table_read_f64`, for whole numbers and the indices of words.

- Fails as MISMATCH: The column holds real numbers.
"""
function table_read_i64(table, name; context::Context=default_context())
    ctx_ = context
    table_ = as_table(table; context)
    name_ = String(name)
    count_ = Raw.giloop_table_rows(table_)
    values_ = blank(Int64, Raw.giloop_table_rows(table_))
    check(Raw.giloop_table_read_i64, ctx_, table_, name_, values_, count_)
    return column_major(values_)
end

"""
    figures_table(figures::Figures; context::Context=default_context())

The metrics as one row, with a column for each.
"""
function figures_table(figures::Figures; context::Context=default_context())
    ctx_ = context
    figures_ = figures::Figures
    out_ = Table(undef)
    check(Raw.giloop_figures_table, ctx_, figures_, Place(out_))
    return columns(out_)
end

"""
    table_write(table, path; context::Context=default_context())

Writes tab-separated text under one header line, which starts with "#". NaN is written as "nan". A path that ends in
".gz" is bgzipped, or GILOOP_ERR_UNSUPPORTED in a build without htslib.
"""
function table_write(table, path; context::Context=default_context())
    ctx_ = context
    table_ = as_table(table; context)
    path_ = String(path)
    check(Raw.giloop_table_write, ctx_, table_, path_)
    return nothing
end

"""
    genes_read(path; context::Context=default_context())

Reads GTF, or BED of 6 or 12 columns; plain or gzipped. Rows of one name and strand that overlap become one gene.

- Fails as FORMAT: A row is malformed, and the message names its line; or the file has no gene.
"""
function genes_read(path; context::Context=default_context())
    ctx_ = context
    path_ = String(path)
    out_ = Genes(undef)
    check(Raw.giloop_genes_read, ctx_, path_, Place(out_))
    return out_
end

"""
    genes_table(genes; context::Context=default_context())

A row for each gene, by position: "chrom", "start", "end", "name", "strand" (+, - or .) and its number of "exons".
"""
function genes_table(genes; context::Context=default_context())
    ctx_ = context
    genes_ = as_genes(genes; context)
    out_ = Table(undef)
    check(Raw.giloop_genes_table, ctx_, genes_, Place(out_))
    return columns(out_)
end

"""
    signal_open(path; context::Context=default_context())

Opens bigWig, which must then stay in place, or reads bedGraph, plain or gzipped, into memory. It goes by content.

- Fails as FORMAT: The file is malformed or cut short, or two rows overlap.
- Fails as UNSUPPORTED: It is bigWig, and this build has no libBigWig.
"""
function signal_open(path; context::Context=default_context())
    ctx_ = context
    path_ = String(path)
    out_ = Signal(undef)
    check(Raw.giloop_signal_open, ctx_, path_, Place(out_))
    return out_
end

"""
    signal_from_table(table, column; context::Context=default_context())

One column of a table that has "chrom", "start" and "end", such as that of `insulation`.
"""
function signal_from_table(table, column; context::Context=default_context())
    ctx_ = context
    table_ = as_table(table; context)
    column_ = String(column)
    out_ = Signal(undef)
    check(Raw.giloop_signal_from_table, ctx_, table_, column_, Place(out_))
    return out_
end

"""
    signal_gc_content(genome_path; context::Context=default_context())

The share of G and C among the known bases of each 5 kb of a genome: FASTA, plain or gzipped, or .2bit.
"""
function signal_gc_content(genome_path; context::Context=default_context())
    ctx_ = context
    genome_path_ = String(genome_path)
    out_ = Signal(undef)
    check(Raw.giloop_signal_gc_content, ctx_, genome_path_, Place(out_))
    return out_
end

"""
    signal_gene_density(genes; context::Context=default_context())

The number of genes that start in each 5 kb.
"""
function signal_gene_density(genes; context::Context=default_context())
    ctx_ = context
    genes_ = as_genes(genes; context)
    out_ = Signal(undef)
    check(Raw.giloop_signal_gene_density, ctx_, genes_, Place(out_))
    return out_
end

"""
    signal_table(signal, chrom, start, stop, bins; context::Context=default_context())

The signal from `start` to `end` in `bins` equal bins, at most 2^24: their "start", "end" and "mean". The mean is over
the positions that have a value, and NaN if none has.

- Fails as MISMATCH: The signal has no such chromosome.
"""
function signal_table(signal, chrom, start, stop, bins; context::Context=default_context())
    ctx_ = context
    signal_ = as_signal(signal; context)
    chrom_ = String(chrom)
    start_ = Int64(start)
    end_ = Int64(stop)
    bins_ = UInt32(bins)
    out_ = Table(undef)
    check(Raw.giloop_signal_table, ctx_, signal_, chrom_, start_, end_, bins_, Place(out_))
    return columns(out_)
end

"""
    table_write_track(table, column, path; context::Context=default_context())

Writes one column of a table that has "chrom", "start" and "end", without its NaN rows. A path that ends in ".bw" or
".bigWig" gets bigWig, and any other bedGraph, which is bgzipped and indexed if the path ends in ".gz".

- Fails as UNSUPPORTED: This build lacks libBigWig or htslib, and the path asks for it.
"""
function table_write_track(table, column, path; context::Context=default_context())
    ctx_ = context
    table_ = as_table(table; context)
    column_ = String(column)
    path_ = String(path)
    check(Raw.giloop_table_write_track, ctx_, table_, column_, path_)
    return nothing
end

"""
    browser_new(matrix; loop_model=nothing, domain_model=nothing, features=nothing, context::Context=default_context(), options...)

Reads no contacts. The models, the matrix and the features are borrowed for as long as the browser or one of its
preparations is in use, and must not change meanwhile.

- `loop_model`: `nothing` for the bundled one.
- `domain_model`: `nothing` for the bundled one.
- `features`: `nothing` to call from the map alone.

Reads the options "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch", "seed", "min_distance",
"max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr", "backend", "precision", "with_domains",
"domain_resolution", "caller", "max_size", "max_level" and "strictness". They are copied.

- Fails as MISMATCH: As for `loops_call` and `domains_call`.
"""
function browser_new(matrix; loop_model=nothing, domain_model=nothing, features=nothing, context::Context=default_context(), options...)
    ctx_ = context
    loop_model_ = isnothing(loop_model) ? C_NULL : as_model(loop_model; context, options...)
    domain_model_ = isnothing(domain_model) ? C_NULL : as_model(domain_model; context, options...)
    matrix_ = as_matrix(matrix; context, options...)
    features_ = isnothing(features) ? C_NULL : as_features(features; context, options...)
    opts_ = make_options(context, options)
    out_ = Browser(undef, loop_model_, domain_model_, matrix_, features_)
    check(Raw.giloop_browser_new, ctx_, loop_model_, domain_model_, matrix_, features_, opts_, Place(out_))
    return out_
end

"""
    browser_resolution(browser::Browser)

The bin size of its windows, in bp.
"""
function browser_resolution(browser::Browser)
    browser_ = browser::Browser
    result_ = Raw.giloop_browser_resolution(browser_)
    return Int(result_)
end

"""
    preparation_new(browser::Browser, chrom; context::Context=default_context())

Reads the band of the map's chromosome number `chrom`, fits it, checks its motifs, and calls its domains.
"""
function preparation_new(browser::Browser, chrom; context::Context=default_context())
    ctx_ = context
    browser_ = browser::Browser
    chrom_ = chrom_number(browser_, chrom; context)
    out_ = Preparation(undef, browser_)
    check(Raw.giloop_preparation_new, ctx_, browser_, chrom_, Place(out_))
    return out_
end

"""
    preparation_save(preparation::Preparation, path; context::Context=default_context())

An old file at `path` stays whole unless the new one is complete.
"""
function preparation_save(preparation::Preparation, path; context::Context=default_context())
    ctx_ = context
    preparation_ = preparation::Preparation
    path_ = String(path)
    check(Raw.giloop_preparation_save, ctx_, preparation_, path_)
    return nothing
end

"""
    preparation_load(browser::Browser, path; context::Context=default_context())

Loads a preparation for `browser`. The .hic file that it was made from is known by its index, so no contacts are read;
of any other map a few rows are compared.

- Fails as FORMAT: The file is damaged or of another kind.
- Fails as MISMATCH: It was made with another map, model, features, options or version of the library. The message says
  which.
"""
function preparation_load(browser::Browser, path; context::Context=default_context())
    ctx_ = context
    browser_ = browser::Browser
    path_ = String(path)
    out_ = Preparation(undef, browser_)
    check(Raw.giloop_preparation_load, ctx_, browser_, path_, Place(out_))
    return out_
end

"""
    preparation_load_memory(browser::Browser, content; context::Context=default_context())

As `preparation_load`, from a file's bytes, which are not kept.
"""
function preparation_load_memory(browser::Browser, content; context::Context=default_context())
    ctx_ = context
    browser_ = browser::Browser
    content_ = row_major(UInt8, content)
    size_ = length(content_)
    out_ = Preparation(undef, browser_)
    check(Raw.giloop_preparation_load_memory, ctx_, browser_, content_, size_, Place(out_))
    return out_
end

"""
    preparation_chrom(preparation::Preparation)

Its chromosome's number in the map.
"""
function preparation_chrom(preparation::Preparation)
    preparation_ = preparation::Preparation
    result_ = Raw.giloop_preparation_chrom(preparation_)
    return Int(result_)
end

"""
    preparation_depth(preparation::Preparation)

As `matrix_depth`, but without the blacklist's bins. Where it is 0, nothing is scored.
"""
function preparation_depth(preparation::Preparation)
    preparation_ = preparation::Preparation
    result_ = Raw.giloop_preparation_depth(preparation_)
    return Float64(result_)
end

"""
    preparation_doubts_motifs(preparation::Preparation)

1 if the chromosome's loops contradict its motifs, so that it is called from the map alone; else 0.
"""
function preparation_doubts_motifs(preparation::Preparation)
    preparation_ = preparation::Preparation
    result_ = Raw.giloop_preparation_doubts_motifs(preparation_)
    return Bool(result_)
end

"""
    preparation_domains(preparation::Preparation, start, stop; context::Context=default_context())

The domains, boundaries and bins of the track that overlap `start` to `end`, uncut. It reads nothing.

- Fails as MISMATCH: "with_domains" was 0.
"""
function preparation_domains(preparation::Preparation, start, stop; context::Context=default_context())
    ctx_ = context
    preparation_ = preparation::Preparation
    start_ = Int64(start)
    end_ = Int64(stop)
    out_ = Domains(undef)
    check(Raw.giloop_preparation_domains, ctx_, preparation_, start_, end_, Place(out_))
    return out_
end

"""
    window_score(preparation::Preparation, start1, end1, start2, end2; context::Context=default_context())

Reads and scores a window. Its rows are the bins that overlap `start1` to `end1`, and its columns those that overlap
`start2` to `end2`. It may lie on either side of the diagonal, or reach past the chromosome's ends.

- Fails as MISMATCH: The contacts read are not those that the preparation was made from.
"""
function window_score(preparation::Preparation, start1, end1, start2, end2; context::Context=default_context())
    ctx_ = context
    preparation_ = preparation::Preparation
    start1_ = Int64(start1)
    end1_ = Int64(end1)
    start2_ = Int64(start2)
    end2_ = Int64(end2)
    out_ = Window(undef)
    check(Raw.giloop_window_score, ctx_, preparation_, start1_, end1_, start2_, end2_, Place(out_))
    return out_
end

"""
    window_read(preparation::Preparation, start1, end1, start2, end2; context::Context=default_context())

As `window_score`, but runs no network: it is quicker, and the window has only contacts.
"""
function window_read(preparation::Preparation, start1, end1, start2, end2; context::Context=default_context())
    ctx_ = context
    preparation_ = preparation::Preparation
    start1_ = Int64(start1)
    end1_ = Int64(end1)
    start2_ = Int64(start2)
    end2_ = Int64(end2)
    out_ = Window(undef)
    check(Raw.giloop_window_read, ctx_, preparation_, start1_, end1_, start2_, end2_, Place(out_))
    return out_
end

"""
    window_rows(window::Window)
"""
function window_rows(window::Window)
    window_ = window::Window
    result_ = Raw.giloop_window_rows(window_)
    return Int(result_)
end

"""
    window_columns(window::Window)
"""
function window_columns(window::Window)
    window_ = window::Window
    result_ = Raw.giloop_window_columns(window_)
    return Int(result_)
end

"""
    window_first_row(window::Window)

The bin of the first row; negative if the window starts before the chromosome.
"""
function window_first_row(window::Window)
    window_ = window::Window
    result_ = Raw.giloop_window_first_row(window_)
    return Int(result_)
end

"""
    window_first_column(window::Window)

The bin of the first column.
"""
function window_first_column(window::Window)
    window_ = window::Window
    result_ = Raw.giloop_window_first_column(window_)
    return Int(result_)
end

"""
    window_contacts(window::Window; kind::Band=BAND_COUNTS, context::Context=default_context())

Fills `values`, rows x columns and row-major, as `matrix_band` would. A pixel is NaN where it is missing, masked or off
the chromosome, or further from the diagonal than both 2 Mb and "max_distance".

- `kind`: GILOOP_BAND_COUNTS, GILOOP_BAND_BALANCED or GILOOP_BAND_OVER_EXPECTED.
"""
function window_contacts(window::Window; kind::Band=BAND_COUNTS, context::Context=default_context())
    ctx_ = context
    window_ = window::Window
    kind_ = Int32(kind)
    values_ = blank(Float32, Raw.giloop_window_rows(window_), Raw.giloop_window_columns(window_))
    check(Raw.giloop_window_contacts, ctx_, window_, kind_, values_)
    return column_major(values_)
end

"""
    window_probabilities(window::Window; context::Context=default_context())

Fills `values`, rows x columns and row-major, with each pixel's probability of holding a loop. It is NaN where the
contacts are, and outside "min_distance" to "max_distance".

- Fails as MISMATCH: The window was only read.
"""
function window_probabilities(window::Window; context::Context=default_context())
    ctx_ = context
    window_ = window::Window
    values_ = blank(Float32, Raw.giloop_window_rows(window_), Raw.giloop_window_columns(window_))
    check(Raw.giloop_window_probabilities, ctx_, window_, values_)
    return column_major(values_)
end

"""
    window_loops(window::Window; context::Context=default_context(), options...)

The loops whose summits lie in the window, above the diagonal or below it.

Reads the options "threshold", "min_ctcf", "min_fold", "max_p_value" and "max_fdr". Those unset are the browser's. They
need no new window.

- Fails as MISMATCH: The window was only read.
"""
function window_loops(window::Window; context::Context=default_context(), options...)
    ctx_ = context
    window_ = window::Window
    opts_ = make_options(context, options)
    out_ = Loops(undef)
    check(Raw.giloop_window_loops, ctx_, window_, opts_, Place(out_))
    return out_
end

export BAND_BALANCED
export BAND_COUNTS
export BAND_OVER_EXPECTED
public BOUNDARIES
public Band
public Browser
export COLUMN_NONE
export COLUMN_REAL
export COLUMN_WHOLE
export COLUMN_WORD
export CURVES_PR
export CURVES_RECOVERY
export CURVES_ROC
export CURVES_TRAINING
public ColumnType
public ContactMap
public Crops
public Curves
public DOMAINS
public DomainTable
public Domains
export EMPTY_MASKED
export EMPTY_THRESHOLD
export EMPTY_TOO_SHALLOW
export EMPTY_TOO_SHORT
public EmptyReason
public Features
public Figures
public Genes
public Labels
public Loops
public Model
export NOT_EMPTY
public Patches
public Picture
public Pileup
public Pixels
public Prediction
public Preparation
public Signal
public States
public TRACK
public Table
public Window
export browser_new
export browser_resolution
export compare_boundaries
export compare_loops
export compare_read
public compartments
export crops_add
export crops_count
export crops_cross_validate
export crops_exchange
export crops_get
export crops_new
export depth_as_cis_pairs
export domain_activation
export domain_model_bundled
export domain_model_bundled_se_fcn
export domain_model_calibrate
export domain_model_new
export domain_model_test
export domain_model_train
export domains_call
export domains_chrom_names
export domains_classify
export domains_column
export domains_count
export domains_evaluate
export domains_from_arrays
export domains_match_peaks
export domains_peak_profile
export domains_read
export domains_resolution
export domains_table
export domains_write
export domains_write_bedpe
export domains_write_ucsc
export features_chrom_count
export features_chrom_length
export features_chrom_names
export features_columns
export features_from_hits
export features_hit_count
export features_hits
export features_load
export features_motif_count
export features_motif_names
export features_open
export features_read_hits
export features_recipe
export features_save
export features_scan
export features_scan_for
export features_table
export features_write_hits
export figures_names
export figures_table
export figures_value
export genes_read
export genes_table
public insulation
export labels_arrays
export labels_chrom_count
export labels_chrom_names
export labels_count
export labels_from_arrays
export labels_read
export labels_table
export loop_model_bundled
export loop_model_new
export loop_model_quantise
export loop_model_smoothness
export loop_model_train
export loops_annotate
export loops_as_labels
export loops_call
export loops_chrom_names
export loops_column
export loops_count
export loops_curve
export loops_distances
export loops_evaluate
export loops_match
export loops_overlap
export loops_paired_test
export loops_peak_profile
export loops_select
export loops_table
export loops_write
export loops_write_as
export matrix_balance_ice
export matrix_balance_kr
export matrix_band
export matrix_chrom_count
export matrix_chrom_length
export matrix_chrom_names
export matrix_counts
export matrix_default_resolution
export matrix_depth
export matrix_expected
export matrix_find_chrom
export matrix_format
export matrix_from_arrays
export matrix_open
export matrix_open_callbacks
export matrix_open_sum
export matrix_pixels
export matrix_resolution
export matrix_resolution_count
export matrix_totals
export matrix_weights
export matrix_write_cooler
export model_load
export model_load_memory
export model_parameters
export model_property
export model_property_names
export model_read_tensor
export model_save
export model_tensor_names
export model_tensor_shape
export model_write_tensor
export option_default
export option_help
export option_names
export option_readers
export patches_add
export patches_label_count
export patches_new
export picture_activation
export picture_add_changes
export picture_add_curve
export picture_add_domains
export picture_add_genes
export picture_add_loops
export picture_add_motifs
export picture_add_peaks
export picture_add_probabilities
export picture_add_signal
export picture_add_training
export picture_call_domains
export picture_curves
export picture_pair
export picture_pileup
export picture_region
export picture_rgba
export picture_saddle
export picture_size
export picture_stretch
export picture_window
export picture_write
export pileup_domains
export pileup_figures
export pileup_loops
export pileup_resolution
export pileup_side
export pileup_values
export pileup_write
export pixels_columns
export pixels_count
export pixels_rows
export pixels_table
export pixels_values
public predict
export prediction_loops
export prediction_pixels
export prediction_resolution
export prediction_table
export prediction_write
export preparation_chrom
export preparation_depth
export preparation_domains
export preparation_doubts_motifs
export preparation_load
export preparation_load_memory
export preparation_new
export preparation_save
export quality_domains
export quality_loops
export quantify_boundaries
export quantify_domains
export quantify_loops
export report_write
export runs_paired_test
export signal_from_table
export signal_gc_content
export signal_gene_density
export signal_open
export signal_table
export signed_rank_test
public simulate
export simulate_write_domains
export simulate_write_loops
export simulate_write_motifs
export states_read
export table_column
export table_column_names
export table_column_type
export table_read_f64
export table_read_i64
export table_rows
export table_word_count
export table_words
export table_write
export table_write_track
public version
export window_columns
export window_contacts
export window_first_column
export window_first_row
export window_loops
export window_probabilities
export window_read
export window_rows
export window_score
