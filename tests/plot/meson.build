if not cairo.found()
  suites += [['plot_absent', files('absent.c'), api_dep]]
  subdir_done()
endif
suites += [['plot_colours', files('colours.c', 'image.c'), internals_dep],
           ['plot_files', files('files.c', 'image.c'), [api_dep, cairo, dependency('threads')]]]
foreach name : ['pairs', 'regions', 'results']
  suites += [['plot_' + name, files(name + '.c', 'image.c'), api_dep]]
endforeach
foreach name : ['programs', 'report']
  test('plot_' + name, find_program(name + '.sh'), args: meson.project_build_root() / 'examples',
       depends: all_programs, timeout: 600)
endforeach
