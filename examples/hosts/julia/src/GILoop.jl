"""
libgiloop through `ccall`. Keyword arguments are the library's options. Results are named tuples of columns, which
Tables.jl and DataFrames.jl take as they are.
"""
module GILoop

export Context, GILoopError, open_map, loops, domains, fine_tune, save

const LIB = "libgiloop.so.1"
const DOMAINS_TABLE = 0
const P = Ptr{Cvoid}

"A call failed. `status` is the library's number for the kind of failure."
struct GILoopError <: Exception
    status::Int32
    message::String
end
Base.showerror(io::IO, error::GILoopError) = print(io, error.message)

"Owns a pointer. As the argument of a `ccall` it is kept alive until that returns."
mutable struct Handle{Kind}
    pointer::P
    Handle{Kind}(pointer) where {Kind} = finalizer(free, new{Kind}(pointer))
end
Base.unsafe_convert(::Type{P}, handle::Handle) = handle.pointer

for kind in (:context, :options, :matrix, :model, :loops, :domains, :labels, :patches)
    name = Symbol(:giloop_, kind, :_free)
    @eval free(handle::Handle{$(QuoteNode(kind))}) = @ccall LIB.$name(handle::P)::Cvoid
end

"""
    Context(; threads=0, on_progress=(stage, done, total) -> nothing, on_log=line -> nothing)

Runs one call at a time. Ctrl-C, or an exception from a callback, cancels the call and is then thrown from it.
A callback must not use its own context.
"""
mutable struct Context
    const handle::Handle{:context}
    const turn::Base.Semaphore
    on_progress::Any
    on_log::Any
    on_epoch::Any
    thrown::Any
end

# An exception must not unwind through C, so it waits in the context. Nonzero cancels.
function report(ctx::Context, callback, arguments...)::Int32
    try
        isnothing(ctx.thrown) && reenable_sigint(() -> callback(arguments...))
    catch error
        ctx.thrown = error
    end
    return !isnothing(ctx.thrown)
end
report_progress(ctx, stage, done, total) = report(ctx, ctx.on_progress, unsafe_string(stage), Int(done), Int(total))
report_line(ctx, _, line) = (report(ctx, ctx.on_log, unsafe_string(line)); nothing)
report_epoch(ctx, _, epoch, loss, score, _) = report(ctx, ctx.on_epoch, (; epoch=Int(epoch), loss, score))

function Context(; threads=0, on_progress=Returns(nothing), on_log=Returns(nothing))
    out = Ref{P}()
    status = @ccall LIB.giloop_context_new(threads::UInt32, out::Ptr{P})::Int32
    status == 0 || throw(GILoopError(status, "cannot make a context of $threads threads"))
    ctx = Context(Handle{:context}(out[]), Base.Semaphore(1), on_progress, on_log, nothing, nothing)
    progress = @cfunction(report_progress, Int32, (Ref{Context}, Cstring, UInt64, UInt64))
    log = @cfunction(report_line, Cvoid, (Ref{Context}, Int32, Cstring))
    @ccall LIB.giloop_context_set_progress(ctx::P, progress::P, ctx::Ref{Context})::Cvoid
    @ccall LIB.giloop_context_set_log(ctx::P, log::P, ctx::Ref{Context})::Cvoid
    return ctx
end
Base.unsafe_convert(::Type{P}, ctx::Context) = ctx.handle.pointer

# Runs a call that returns a status. Ctrl-C is held back until a callback can catch it.
function check(call, ctx::Context)
    Base.acquire(ctx.turn) do
        disable_sigint() do
            status = call()
            thrown, ctx.thrown = ctx.thrown, nothing
            isnothing(thrown) || throw(thrown)
            message = GC.@preserve ctx unsafe_string(@ccall LIB.giloop_context_message(ctx::P)::Cstring)
            status == 0 || throw(GILoopError(status, message))
        end
    end
    return nothing
end

# The same, for a call that fills in a new handle.
function make(call, ::Type{H}, ctx::Context) where {H<:Handle}
    handle = H(C_NULL)
    GC.@preserve handle check(() -> call(pointer_from_objref(handle)), ctx)
    return handle
end

function make_options(ctx, pairs)
    options = make(out -> @ccall(LIB.giloop_options_new(ctx::P, out::P)::Int32), Handle{:options}, ctx)
    for (name, value) in pairs
        text = string(value isa Bool ? Int(value) : value)::String
        check(() -> @ccall(LIB.giloop_options_set_string(ctx::P, options::P, name::Cstring, text::Cstring)::Int32), ctx)
    end
    return options
end

"A contact map of any supported format. Tasks may share it."
function open_map(ctx::Context, path::AbstractString; options...)
    settings = make_options(ctx, options)
    return make(Handle{:matrix}, ctx) do out
        @ccall LIB.giloop_matrix_open(ctx::P, path::Cstring, settings::P, out::P)::Int32
    end
end

function chrom_names(map::Handle{:matrix}, indexes)
    name(index) = GC.@preserve map unsafe_string(@ccall LIB.giloop_matrix_chrom_name(map::P, index::UInt32)::Cstring)
    return name.(indexes)
end

function column(ctx, found::Handle{:loops}, name)
    values = Vector{Float64}(undef, @ccall LIB.giloop_loops_count(found::P)::UInt64)
    check(() -> @ccall(LIB.giloop_loops_column(ctx::P, found::P, name::Cstring, values::Ptr{Float64})::Int32), ctx)
    return values
end

function column(ctx, found::Handle{:domains}, name)
    values = Vector{Float64}(undef, @ccall LIB.giloop_domains_count(found::P, DOMAINS_TABLE::Int32)::UInt64)
    check(ctx) do
        @ccall LIB.giloop_domains_column(ctx::P, found::P, DOMAINS_TABLE::Int32, name::Cstring, values::P)::Int32
    end
    return values
end

function table(ctx, map, found, ::Val{WholeNumbers}) where {WholeNumbers}
    chrom = chrom_names(map, column(ctx, found, :chrom))
    middle = NamedTuple{WholeNumbers}(Base.map(name -> Int.(column(ctx, found, name)), WholeNumbers))
    return (; chrom, middle..., score=column(ctx, found, :score))
end

"The loops of a map, by the bundled model unless another is given. Coordinates are in bp, 0-based and half-open."
function loops(ctx::Context, map::Handle{:matrix}, model::Union{Handle{:model},Nothing}=nothing; options...)
    settings, chosen = make_options(ctx, options), something(model, C_NULL)
    found = make(Handle{:loops}, ctx) do out
        @ccall LIB.giloop_loops_call(ctx::P, chosen::P, map::P, C_NULL::P, settings::P, out::P)::Int32
    end
    return table(ctx, map, found, Val((:start1, :end1, :start2, :end2)))
end

"The nested domains of a map; level 1 is outermost."
function domains(ctx::Context, map::Handle{:matrix}; options...)
    settings = make_options(ctx, options)
    found = make(Handle{:domains}, ctx) do out
        @ccall LIB.giloop_domains_call(ctx::P, C_NULL::P, map::P, settings::P, out::P)::Int32
    end
    return table(ctx, map, found, Val((:start, :end, :level)))
end

"The bundled loop model, trained further on a BEDPE of known loops. `on_epoch` gets `(; epoch, loss, score)`."
function fine_tune(on_epoch, ctx::Context, map::Handle{:matrix}, label_path::AbstractString; options...)
    settings = make_options(ctx, options)
    labels = make(Handle{:labels}, ctx) do out
        @ccall LIB.giloop_labels_read(ctx::P, label_path::Cstring, settings::P, out::P)::Int32
    end
    model = make(out -> @ccall(LIB.giloop_loop_model_bundled(ctx::P, out::P)::Int32), Handle{:model}, ctx)
    patches = make(out -> @ccall(LIB.giloop_patches_new(ctx::P, model::P, out::P)::Int32), Handle{:patches}, ctx)
    check(ctx) do
        @ccall LIB.giloop_patches_add(ctx::P, patches::P, map::P, C_NULL::P, labels::P, settings::P)::Int32
    end
    check(ctx) do
        ctx.on_epoch = on_epoch
        epoch = @cfunction(report_epoch, Int32, (Ref{Context}, Cstring, UInt32, Float64, Float64, Float64))
        @ccall LIB.giloop_loop_model_train(
            ctx::P, model::P, patches::P, settings::P, epoch::P, ctx::Ref{Context})::Int32
    end
    return model
end

save(ctx::Context, model::Handle{:model}, path::AbstractString) =
    check(() -> @ccall(LIB.giloop_model_save(ctx::P, model::P, path::Cstring)::Int32), ctx)

include("command_line.jl")

end
