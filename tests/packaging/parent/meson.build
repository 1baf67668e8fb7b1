# A host whose settings the library could not be built with.
project('parent', 'c', default_options: ['c_std=c99', 'werror=true', 'buildtype=debug', 'unity=on'])
add_global_arguments('-ffast-math', '-Wconversion', language: 'c')
executable('minimal', 'minimal.c', dependencies: dependency('giloop'), install: true)
