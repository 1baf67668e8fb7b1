test('studies', find_program('programs.sh'), args: meson.project_build_root() / 'examples', depends: all_programs,
     timeout: 600)
