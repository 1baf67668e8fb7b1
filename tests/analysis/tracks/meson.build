suites += [['tracks_compartments', files('compartments.c'), internals_dep], ['tracks_files', files('files.c'), api_dep]]
