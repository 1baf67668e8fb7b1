# julia --project=FOLDER FOLDER/host.jl loops MAP
import GILoop
exit(GILoop.main(ARGS))
