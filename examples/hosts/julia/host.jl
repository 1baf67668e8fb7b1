# julia --project=FOLDER FOLDER/host.jl loops MAP
get!(ENV, "GILOOP_LIBRARY", "libgiloop.so.1")  # The installed library, so that the package need not build one.
import GILoopHost
exit(GILoopHost.main(ARGS))
