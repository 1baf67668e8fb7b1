sample_makers = declare_dependency(
  link_with: static_library('sample_makers', 'hic_writer.c', 'small_models.c', dependencies: internals_dep),
  dependencies: internals_dep)
foreach name : ['containers', 'limits', 'writes']
  suites += [['inputs_' + name, files(name + '.c', '../loops/fixture.c'), [sample_makers, matrix_fixtures]]]
endforeach
test('inputs_degenerate', find_program('degenerate.sh'), args: meson.project_build_root() / 'examples',
     depends: all_programs, timeout: 600)
