suites += [['evaluation_loops', files('loops.c', '../../loops/fixture.c'), api_dep]]
suites += [['evaluation_loop_files', files('loop_files.c'), internals_dep]]
