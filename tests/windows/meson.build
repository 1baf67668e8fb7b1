foreach name : ['equality', 'preparations']
  suites += [['windows_' + name, files(name + '.c', 'fixture.c', '../loops/fixture.c'), matrix_fixtures]]
endforeach
if hdf5.found()
  test('windows_programs', find_program('programs.sh'), args: meson.project_build_root() / 'examples',
       depends: [programs['simulate'], programs['loops'], programs['domains'], programs['window']])
endif
