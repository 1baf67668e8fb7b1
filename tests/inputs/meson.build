sample_makers = declare_dependency(
  link_with: static_library('sample_makers', 'hic_writer.c', 'small_models.c', dependencies: internals_dep),
  dependencies: internals_dep)
foreach name : ['containers', 'limits', 'pitfalls', 'writes']
  suites += [['inputs_' + name, files(name + '.c', '../loops/fixture.c'), [sample_makers, matrix_fixtures]]]
endforeach
stored_files = declare_dependency(compile_args: '-DVERSION1="@0@/version1/"'.format(meson.current_source_dir()))
suites += [['inputs_version1', files('version1.c'), [sample_makers, stored_files]]]
foreach name : ['degenerate', 'other_tools', 'checkpoints']
  test('inputs_' + name, find_program(name + '.sh'), args: meson.project_build_root() / 'examples',
       depends: all_programs, timeout: 600)
endforeach
