check = dependency('check', required: get_option('tests'), include_type: 'system')
if not check.found()
  subdir_done()
endif

shared_data = meson.project_source_root() / get_option('shared_data')
test_environment = {'GILOOP_SHARED_DATA': shared_data}
test_include = [public_include, private_include, include_directories('.')]
test_support = static_library('test_support', 'support/support.c', include_directories: test_include,
                              dependencies: check)
# Tests of internals link the library's objects; tests of the API link the shared library.
internals_dep = declare_dependency(
  link_with: static_library('internals', objects: libgiloop.extract_all_objects(recursive: true)),
  include_directories: test_include, dependencies: library_dependencies)
api_dep = declare_dependency(include_directories: test_include,
                             dependencies: [giloop_dep, cc.find_library('m', required: false)])

# Each folder appends [name, sources, dependencies].
suites = []
foreach folder : ['core', 'nn', 'genome', 'matrix', 'loops', 'domains', 'windows', 'analysis', 'plot', 'inputs', 'fuzz',
                'embedding', 'hosts', 'studies', 'oracles', 'benchmarks']
  subdir(folder)
endforeach
foreach suite : suites
  test(suite[0], executable('test_' + suite[0], suite[1], link_with: test_support, dependencies: [suite[2], check]),
       env: test_environment, timeout: 600)
endforeach
