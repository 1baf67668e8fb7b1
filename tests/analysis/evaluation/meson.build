suites += [['evaluation_loops', files('loops.c', '../../loops/fixture.c'), api_dep]]
