"A call failed. `status` is the library's number for the kind of failure."
struct GILoopError <: Exception
    status::Int32
    message::String
end
Base.showerror(io::IO, error::GILoopError) = print(io, error.message)

free(handle::Handle{:context}) = Raw.giloop_context_free(handle)
free(handle::Handle{:options}) = Raw.giloop_options_free(handle)

"""
    Context(; threads=0, on_progress=(stage, done, total) -> nothing, on_log=nothing)

Worker threads and callbacks. Calls that share one take turns, and each task has its own by default. `on_log` gets each
line of the log; without it, warnings go to `@warn` once the call has returned.

Ctrl-C, or an exception from a callback, cancels the call and is then thrown from it. A callback must not use its own
context.
"""
mutable struct Context
    const handle::Handle{:context}
    const turn::ReentrantLock
    const warnings::Vector{String}
    on_progress::Any
    on_log::Any
    thrown::Any
end
Base.unsafe_convert(::Type{Ptr{Cvoid}}, context::Context) = context.handle.pointer
Base.show(io::IO, context::Context) = print(io, "Context(threads=", threads(context), ")")

# An exception must not unwind through C, so it waits in the context. Nonzero cancels.
function report(context::Context, callback, arguments...)::Int32
    try
        isnothing(context.thrown) && reenable_sigint(() -> callback(arguments...))
    catch error
        context.thrown = error
    end
    return !isnothing(context.thrown)
end

report_progress(context, stage, done, total) =
    report(context, context.on_progress, unsafe_string(stage), Int(done), Int(total))

function report_line(context, level, line)
    if !isnothing(context.on_log)
        report(context, context.on_log, unsafe_string(line))
    elseif level == Raw.GILOOP_LOG_WARNING
        push!(context.warnings, unsafe_string(line))
    end
    return nothing
end

function Context(; threads=0, on_progress=Returns(nothing), on_log=nothing)
    context = Context(Handle{:context}(undef), ReentrantLock(), String[], on_progress, on_log, nothing)
    status = Raw.giloop_context_new(threads, Place(context.handle))
    status == 0 || throw(GILoopError(status, "cannot make a context of $threads threads"))
    progress = @cfunction(report_progress, Int32, (Ref{Context}, Cstring, UInt64, UInt64))
    log = @cfunction(report_line, Cvoid, (Ref{Context}, Int32, Cstring))
    Raw.giloop_context_set_progress(context, progress, pointer_from_objref(context))
    Raw.giloop_context_set_log(context, log, pointer_from_objref(context))
    return context
end

function default_context()::Context
    context = get!(Context, task_local_storage(), :giloop_context)
    return islocked(context.turn) ? Context() : context
end

threads(context::Context) = Int(Raw.giloop_context_threads(context))
"From another thread, makes the call that is running fail."
cancel(context::Context) = Raw.giloop_context_cancel(context)

"The `user` of a callback that is a parameter."
mutable struct Callback
    const callback::Any
    const context::Context
end
Base.unsafe_convert(::Type{Ptr{Cvoid}}, user::Callback) = pointer_from_objref(user)

report_epoch(user, stage, epoch, loss, score, learning_rate) =
    report(user.context, user.callback, (; stage=unsafe_string(stage), epoch=Int(epoch), loss, score, learning_rate))
epoch_fn(::Callback) = @cfunction(report_epoch, Int32, (Ref{Callback}, Cstring, UInt32, Float64, Float64, Float64))

# It runs on the library's workers, and gives the bytes at an offset: read(offset, size).
function read_bytes(user, offset, size, destination)::Int32
    try
        bytes = convert(Vector{UInt8}, user.callback(Int(offset), Int(size)))
        require_length(:read, bytes, size)
        GC.@preserve bytes unsafe_copyto!(destination, pointer(bytes), size)
        return 0
    catch
        return 1
    end
end
read_fn(::Callback) = @cfunction(read_bytes, Int32, (Ref{Callback}, UInt64, UInt64, Ptr{UInt8}))

"Runs a call that returns a status. Ctrl-C is held back until a callback can catch it."
function check(call, context::Context, arguments...)
    context.turn.locked_by === current_task() && error("a callback must not use its own context")
    @lock context.turn begin
        status, thrown = disable_sigint(() -> (call(context, arguments...), swapfield!(context, :thrown, nothing)))
        isempty(context.warnings) || foreach(warn, unique(splice!(context.warnings, eachindex(context.warnings))))
        isnothing(thrown) || throw(thrown)
        status == 0 || throw(GILoopError(status, unsafe_string(Raw.giloop_context_message(context))))
    end
    return nothing
end

warn(line) = @warn line

function make_options(context::Context, values)
    options = Handle{:options}(undef)
    isempty(values) || check(Raw.giloop_options_new, context, Place(options))
    for (name, value) in values
        set_option(context, options, String(name), value)
    end
    return options
end

set_option(context, options, name, value::Bool) = check(Raw.giloop_options_set_i64, context, options, name, value)
set_option(context, options, name, value::Float64) = check(Raw.giloop_options_set_f64, context, options, name, value)
set_option(context, options, name, value) = check(Raw.giloop_options_set_string, context, options, name, as_text(value))
as_text(value)::String = string(value)
as_text(values::Union{AbstractVector,Tuple}) = join(values, ',')
as_text(::Nothing) = ""
