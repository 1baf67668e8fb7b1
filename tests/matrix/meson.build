matrix_fixtures = declare_dependency(
  link_with: static_library('matrix_fixtures', 'fixtures.c', dependencies: [internals_dep, check]),
  dependencies: internals_dep)
foreach name : ['balance', 'band', 'counts', 'enrichment', 'fit', 'hic', 'samples', 'simulate', 'text'] + (
    hdf5.found() ? ['cooler'] : [])
  suites += [['matrix_' + name, files(name + '.c'), matrix_fixtures]]
endforeach
if hdf5.found()
  test('matrix_programs', find_program('programs.sh'), args: [programs['info'], programs['simulate']])
endif
