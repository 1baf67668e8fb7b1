# The short ways in, each a few of the library's calls. Each may take a context first.

"""
    open_map([context], source; options...)

Opens a map once, for many calls. `source` is a path; a vector of them, to add up; or one chromosome's square matrix,
dense or sparse, for which `resolution` gives the bin size and `chrom` the name. Every call that takes a map
takes these.
"""
open_map(context::Context, source; options...) = as_matrix(source; context, options...)

function sequence_features(motifs, genome, model; options...)
    isnothing(genome) && return motifs
    isnothing(motifs) || throw(ArgumentError("give motifs or genome, not both"))
    recipe = isnothing(model) ? nothing : model_property(model, "features")
    return isnothing(recipe) ? features_scan(genome; options...) : features_scan_for(recipe, genome; options...)
end

"""
    loops([context], map, [model]; motifs=nothing, genome=nothing, options...)

The table of a map's loops, by the bundled model unless another is given. CTCF `motifs` (a file or a table), or a
`genome` to find them in, improve the calls. `loops_table` describes the columns.
"""
function loops(context::Context, map, model=nothing; motifs=nothing, genome=nothing, options...)
    matrix, chosen = as_matrix(map; context, options...), isnothing(model) ? nothing : as_model(model; context)
    features = sequence_features(motifs, genome, chosen; context, options...)
    found = loops_call(matrix; model=chosen, features, context, options...)
    loops_count(found) == 0 && quality_loops(matrix, found; context, options...)  # It warns of the cause.
    matrix === map || finalize(matrix)  # It closes the file.
    return loops_table(found; context)
end

"""
    domains([context], map, [model]; options...)

The table of a map's nested domains; level 1 is outermost. `domains_call` also gives boundaries and their track.
"""
function domains(context::Context, map, model=nothing; options...)
    matrix = as_matrix(map; context, options...)
    found = domains_call(matrix; model, context, options...)
    domains_count(found) == 0 && quality_domains(matrix, found; context, options...)  # It warns of the cause.
    matrix === map || finalize(matrix)  # It closes the file.
    return domains_table(found; context)
end

"""
    fine_tune(on_epoch, [context], map, labels; motifs=nothing, genome=nothing, options...)

The bundled loop model, trained further on known loops. `on_epoch` gets `(; stage, epoch, loss, score, learning_rate)`.
"""
function fine_tune(on_epoch, context::Context, map, labels; motifs=nothing, genome=nothing, options...)
    model = loop_model_bundled(; context)
    patches = patches_new(model; context)
    features = sequence_features(motifs, genome, model; context, options...)
    patches_add(patches, map; features, labels, context, options...)
    loop_model_train(model, patches; on_epoch, context, options...)
    return model
end

"""
    save([context], model, path)

Writes a model's file.
"""
save(context::Context, model::Model, path) = model_save(model, path; context)

open_map(source; context=default_context(), options...) = open_map(context, source; options...)
loops(map, model=nothing; context=default_context(), options...) = loops(context, map, model; options...)
domains(map, model=nothing; context=default_context(), options...) = domains(context, map, model; options...)
fine_tune(on_epoch, map, labels; context=default_context(), options...) =
    fine_tune(on_epoch, context, map, labels; options...)
save(model::Model, path; context=default_context()) = save(context, model, path)

for call in (loops, domains), map in (String, ContactMap)
    precompile(call, (map,))
    precompile(call, (Context, map))
end
