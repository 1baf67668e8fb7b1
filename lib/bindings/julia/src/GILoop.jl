"""
Chromatin loops and domains (TADs) in Hi-C maps.

    found = loops("map.mcool"; genome="hg38.fa")

Tables are named tuples of vectors, which Tables.jl and DataFrames.jl take as they are. Coordinates are in bp, 0-based
and half-open, and chromosomes are numbered from 0. Further keyword arguments are the library's options. The C function
`giloop_matrix_open` is `matrix_open` here, and so on.
"""
module GILoop

export Context, GILoopError, open_map, loops, domains, fine_tune, save
public Raw, cancel, columns, threads, as_domains, as_features, as_labels

include("raw.jl")
include("library.jl")
include("handles.jl")
include("arrays.jl")
include("calls.jl")
include("api.jl")
include("tables.jl")
include("inputs.jl")
include("short.jl")

__init__() = Raw.library = get(built_library, ENV, "GILOOP_LIBRARY")

end
