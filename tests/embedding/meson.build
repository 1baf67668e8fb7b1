test('package', find_program('package.sh'), args: [meson.project_source_root(), meson.project_build_root()],
     depends: [all_programs, get_variable('archive', [])], suite: 'interface', timeout: 300)
list_options = executable('list_options', 'list_options.c', dependencies: giloop_dep)
foreach part : ['api', 'options', 'exports', 'abi']
  test('fresh_' + part, find_program('refresh'), args: ['--check', part, meson.project_build_root()],
       depends: list_options, suite: 'interface', timeout: 120)
endforeach

test('fresh_headers', find_program('python3'), args: [files('option_lists.py'), '--check'], suite: 'interface')
test('include_directions', find_program('python3'), args: files('include_directions.py'), suite: 'interface')
suites += [['embedding_jobs', files('jobs.c'), api_dep]]

scenario_library = static_library('scenario', 'scenario.c', 'scenario_inputs.c', 'scenario_calls.c', 'scenario_analyses.c',
                              include_directories: test_include, dependencies: dependency('zlib'))
scenario = declare_dependency(link_with: scenario_library, dependencies: dependency('threads'))
executable('bench_cancel', '../benchmarks/bench_cancel.c', dependencies: [scenario, api_dep])
suites += [['embedding_threads', files('threads.c'), [scenario, api_dep]]]
if host_machine.system() != 'linux'
  subdir_done()
endif

suites += [['embedding_offline', files('offline.c'), [scenario, api_dep]]]

# The linker sends the library's own calls of these, and no dependency's, through the test.
foreach name, functions : {'allocations': ['calloc', 'realloc', 'aligned_alloc'],
                           'cancels': ['gil_poll', 'gil_progress_add']}
  wrapped = declare_dependency(link_args: '-Wl,--wrap=' + ',--wrap='.join(functions))
  suites += [['embedding_' + name, files(name + '.c', 'disturbed.c'), [scenario, internals_dep, wrapped]]]
endforeach

scenario_module = shared_module('scenario_module', link_whole: scenario_library, dependencies: [giloop_dep, dependency('zlib')])
host_basics = [cc.find_library('dl', required: false), dependency('threads'), cc.find_library('m')]
foreach name, own : {'demanding': declare_dependency(compile_args: '-DHOST_OWNS_DEPENDENCIES',
                                                     dependencies: library_dependencies),
                     'bare': []}
  host = executable(name + '_host', 'host.c', include_directories: private_include, dependencies: [host_basics, own])
  test('embedding_@0@_host'.format(name), find_program('host.sh'), args: [host, scenario_module], timeout: 600)
endforeach
