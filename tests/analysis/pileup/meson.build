foreach name : ['pileup', 'quality']
  suites += [['analysis_' + name, files(name + '.c', '../../loops/fixture.c'), api_dep]]
endforeach
test('pileup_programs', find_program('programs.sh'), args: meson.project_build_root() / 'examples',
     depends: all_programs, timeout: 600)
