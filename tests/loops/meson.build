foreach name : ['calling', 'dots', 'training', 'model_files', 'smoothness']
  suites += [['loops_' + name, files(name + '.c', 'fixture.c'), api_dep]]
endforeach
version1 = declare_dependency(compile_args: '-DVERSION1="@0@/"'.format(meson.project_source_root() / 'tests/inputs/version1'))
suites += [['loops_quantise', files('quantise.c', 'fixture.c'), [api_dep, version1]]]
suites += [['loops_inputs', files('inputs.c'), internals_dep]]
test('programs', find_program('programs.sh'), args: meson.project_build_root() / 'examples',
     depends: all_programs, timeout: 600)
