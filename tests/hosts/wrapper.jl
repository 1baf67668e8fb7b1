# wrapper.jl MAP: what the Julia host's commands do not reach.
using GILoop

ctx = Context()
matrix = open_map(ctx, ARGS[1])
expected = loops(ctx, matrix)
@assert !isempty(expected.score)

# A callback's exception comes out of the call.
ctx.on_progress = (_...) -> throw(DomainError(0))
@assert try loops(ctx, matrix) catch error error end isa DomainError

# The context is still usable, and a collection within a call frees nothing that the call holds.
collections = 0
ctx.on_progress = (_...) -> (global collections += 1) <= 2 && GC.gc()
@assert loops(ctx, open_map(Context(), ARGS[1])) == expected
@assert collections > 0
