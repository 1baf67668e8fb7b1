# Unless GILOOP_LIBRARY names an installed library, the first `using GILoop` builds this package's own.

const TOP = normpath(@__DIR__, "../../../..")

"The library's path. It is kept in the depot, under a name that changes with the sources."
function built_library()
    folders = Iterators.flatten(walkdir(joinpath(TOP, top)) for top in ("lib", "include"))
    sources = [joinpath(folder, name) for (folder, _, names) in folders for name in names]
    kept = joinpath(first(DEPOT_PATH), "scratchspaces", string(Base.PkgId(GILoop).uuid))
    library = joinpath(kept, "libgiloop-$(string(hash((sources, mtime.(sources))); base=16)).so")
    isfile(library) || build_library(library)
    return library
end

function build_library(library)
    @info "Building libgiloop, which takes a minute or two"
    mktempdir(mkpath(dirname(library))) do build
        for command in (`meson setup $build $TOP -Dtests=disabled -Dprograms=disabled`, `meson compile -C $build`)
            log = IOBuffer()
            success(pipeline(command; stdout=log, stderr=log)) || error("$command failed:\n", String(take!(log)))
        end
        # Another process may be doing the same.
        Base.rename(realpath(joinpath(build, "lib/libgiloop.so")), library)
    end
end
