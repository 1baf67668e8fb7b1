"Owns one of the library's objects. As the argument of a `ccall` it is kept alive until that returns."
mutable struct Handle{Kind}
    pointer::Ptr{Cvoid}
    # What the object goes on using.
    const kept::Vector{Any}
    # Ownership starts before the call that fills the pointer in, so that an interrupt leaks nothing.
    Handle{Kind}(::UndefInitializer, kept...) where {Kind} = finalizer(free, new{Kind}(C_NULL, Any[kept...]))
    global lent(::Type{Handle{Kind}}, pointer, owner) where {Kind} = new{Kind}(pointer, Any[owner])
end

Base.unsafe_convert(::Type{Ptr{Cvoid}}, handle::Handle) = handle.pointer
Base.cconvert(::Type{Ptr{Ptr{Cvoid}}}, handles::Vector{Handle}) = (handles, [handle.pointer for handle in handles])
Base.unsafe_convert(::Type{Ptr{Ptr{Cvoid}}}, both::Tuple{Vector{Handle},Vector{Ptr{Cvoid}}}) = pointer(both[2])
Base.show(io::IO, ::Handle{Kind}) where {Kind} = print(io, "GILoop ", Kind)
# A copy would outlive the pointer.
Base.deepcopy_internal(::Handle{Kind}, ::IdDict) where {Kind} = throw(ArgumentError("a $Kind handle cannot be copied"))

"Where a call leaves its new handle."
struct Place
    handle::Handle
end
Base.cconvert(::Type{Ptr{Ptr{Cvoid}}}, place::Place) = place
Base.unsafe_convert(::Type{Ptr{Ptr{Cvoid}}}, place::Place) = Ptr{Ptr{Cvoid}}(pointer_from_objref(place.handle))

function strings(by_index, arguments...)
    found = String[]
    GC.@preserve arguments while (text = by_index(arguments..., length(found))) != C_NULL
        push!(found, unsafe_string(text))
    end
    return found
end
