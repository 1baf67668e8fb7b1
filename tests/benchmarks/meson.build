foreach name : ['bench_paper', 'bench_tad']
  executable(name, name + '.c', 'timing.c', dependencies: internals_dep)
endforeach
executable('bench_windows', 'bench_windows.c', dependencies: api_dep)
executable('bench_stages', 'bench_stages.c', dependencies: internals_dep)
