suites += [['evaluation_loops', files('loops.c', '../../loops/fixture.c'), api_dep]]
foreach name : ['curves', 'matching', 'loop_files']
  suites += [['evaluation_' + name, files(name + '.c'), internals_dep]]
endforeach
test('evaluation_programs', find_program('programs.sh'), args: meson.project_build_root() / 'examples',
     depends: all_programs)
