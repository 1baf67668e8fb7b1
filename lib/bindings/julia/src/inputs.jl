# The library's handles, from paths, Julia's arrays, and anything whose properties are columns.

as_matrix(matrix::ContactMap; ignored...) = matrix
as_matrix(path::AbstractString; options...) = matrix_open(path; options...)
as_matrix(paths::AbstractVector{<:AbstractString}; options...) = matrix_open_sum(paths; options...)

function as_matrix(square::AbstractMatrix; resolution=nothing, chrom="chr1", options...)
    size(square, 1) == size(square, 2) || throw(DimensionMismatch("a map must be square, not of size $(size(square))"))
    resolution isa Integer || throw(ArgumentError("a matrix needs `resolution`, its bin size as a whole number of bp"))
    Base.require_one_based_indexing(square)
    at = findall(value -> !isequal(value, 0), square)  # A sparse matrix does this by its entries.
    rows, columns, values = getindex.(at, 1) .- 1, getindex.(at, 2) .- 1, [coalesce(square[k], NaN) for k in at]
    return matrix_from_arrays([chrom], [size(square, 1) * resolution], resolution, rows, columns, values; options...)
end

chrom_number(source, chrom::Integer; ignored...) = UInt32(chrom)
chrom_number(matrix::ContactMap, chrom::AbstractString; context) = UInt32(matrix_find_chrom(matrix, chrom; context))
chrom_number(browser::Browser, chrom::AbstractString; context) =
    chrom_number(only(filter(kept -> kept isa ContactMap, browser.kept)), chrom; context)

"The names in a column of chromosomes, and each row's number among them."
function numbered(chroms)
    names = unique(chroms)
    numbers = Dict(zip(names, 0:length(names)-1))
    return string.(names), UInt32[numbers[chrom] for chrom in chroms]
end

middles(starts, ends) = starts .+ (ends .- starts) .÷ 2

"""
    as_labels(source)

Any caller's loops: a file, or a table of `chrom`, `start1`, `end1`, `start2`, `end2` and optionally `score`. With
`chrom1` and `chrom2` in place of `chrom`, rows that join two chromosomes are dropped, as in a file.
"""
function as_labels(table; context=default_context(), ignored...)
    chroms, kept = hasproperty(table, :chrom1) ? (table.chrom1, table.chrom1 .== table.chrom2) : (table.chrom, :)
    left, right = hasproperty(table, :left) ? (table.left, table.right) :
                  (middles(table.start1, table.end1), middles(table.start2, table.end2))
    score = hasproperty(table, :score) ? table.score[kept] : nothing
    return labels_from_arrays(numbered(chroms[kept])..., left[kept], right[kept]; score, context)
end
as_labels(labels::Labels; ignored...) = labels
as_labels(found::Loops; context=default_context(), ignored...) = loops_as_labels(found; context)
as_labels(path::AbstractString; options...) = labels_read(path; options...)

"""
    as_domains(source)

Domains, peaks or any other regions: a BED-like file, or a table of `chrom`, `start` and `end`.
"""
as_domains(table; context=default_context(), ignored...) =
    domains_from_arrays(numbered(table.chrom)..., table.start, table.end; context)
as_domains(regions::Domains; ignored...) = regions
as_domains(path::AbstractString; context=default_context(), ignored...) = domains_read(path; context)

"""
    as_features(source)

Motif hits: a file, or a table of CTCF's with `chrom`, `start`, `end`, `score` (-log10 p) and `strand` ("+" or "-").
"""
function as_features(table; context=default_context(), ignored...)
    strands = string.(table.strand)
    all(in(("+", "-")), strands) || throw(ArgumentError("each strand must be + or -"))
    positions = middles(table.start, table.end)
    return features_from_hits(numbered(table.chrom)..., positions, table.score, strands .== "-"; context)
end
as_features(features::Features; ignored...) = features
as_features(path::AbstractString; options...) = features_open(path; options...)

as_model(model::Model; ignored...) = model
as_model(path::AbstractString; context, ignored...) = model_load(path; context)
as_states(states::States; ignored...) = states
as_states(path::AbstractString; context, ignored...) = states_read(path; context)
as_genes(genes::Genes; ignored...) = genes
as_genes(path::AbstractString; context, ignored...) = genes_read(path; context)
as_signal(signal::Signal; ignored...) = signal
as_signal(path::AbstractString; context, ignored...) = signal_open(path; context)
