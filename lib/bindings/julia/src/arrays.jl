# The library's arrays are row-major. Here they are turned, so that the indices come in the order that its manual gives.

column_major(values::Vector) = values
column_major(values::AbstractArray) = permutedims(values, ndims(values):-1:1)
row_major(::Type{T}, values::AbstractVector) where {T} = convert(Vector{T}, values)
row_major(::Type{T}, values::AbstractArray) where {T} = convert(Vector{T}, vec(column_major(values)))

blank(::Type{T}, shape...) where {T} = Array{T}(undef, reverse(Int.(shape)))

function copied(first::Ptr{T}, shape...) where {T}
    values = blank(T, shape...)
    isempty(values) || GC.@preserve values unsafe_copyto!(pointer(values), first, length(values))
    return column_major(values)
end

require_length(name, ::Ptr, _) = nothing
require_length(name, values, count) =
    length(values) == count || throw(DimensionMismatch("$name has $(length(values)) values, and must have $count"))

"0 where the library will refuse the chromosome or the bin size."
count_bins(matrix, chrom, bin_bp) = bin_bp == 0 ? 0 : cld(Raw.giloop_matrix_chrom_length(matrix, chrom), bin_bp)
count_genome_bins(matrix, bin_bp) =
    sum(chrom -> count_bins(matrix, chrom, bin_bp), 0:Int(Raw.giloop_matrix_chrom_count(matrix))-1; init=0)
count_diagonals(matrix, chrom, bin_bp, width) =
    min(width == 0 ? typemax(Int) : width, count_bins(matrix, chrom, bin_bp))
