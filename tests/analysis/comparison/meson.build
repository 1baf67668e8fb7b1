suites += [['comparison', files('comparison.c', 'groups.c'), internals_dep],
           ['comparison_statistics', files('statistics.c'), internals_dep]]
test('comparison_programs', find_program('programs.sh'), args: meson.project_build_root() / 'examples',
     depends: all_programs, timeout: 600)
