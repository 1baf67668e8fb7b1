foreach name : ['calling', 'dots', 'training', 'model_files', 'smoothness']
  suites += [['loops_' + name, files(name + '.c', 'fixture.c'), api_dep]]
endforeach
suites += [['loops_inputs', files('inputs.c'), internals_dep]]
test('programs', find_program('programs.sh'), args: meson.project_build_root() / 'examples',
     depends: all_programs, timeout: 600)
