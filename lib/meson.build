hdf5 = dependency('hdf5', language: 'c', required: get_option('hdf5'), include_type: 'system')
cairo = dependency('cairo', required: get_option('cairo'), include_type: 'system')
htslib = dependency('htslib', required: get_option('htslib'), include_type: 'system')
bigwig = cc.find_library('BigWig', has_headers: 'bigWig.h', required: get_option('bigwig'))
# oneDNN ships no pkg-config file. Its OpenMP runtime is linked so that each worker can ask it for one thread.
onednn = cc.find_library('dnnl', has_headers: 'oneapi/dnnl/dnnl.h', required: get_option('onednn'))
# Threads in a web page would need special HTTP headers, and its arithmetic is the library's own.
threads = dependency(is_wasm ? '' : 'threads', required: not is_wasm)
openblas = dependency(is_wasm ? '' : 'openblas', required: not is_wasm, include_type: 'system')
library_dependencies = [
  threads,
  cc.find_library('m', required: false),
  openblas,
  dependency('libzstd', default_options: 'werror=false'),
  dependency('libdeflate'),
  dependency('zlib', default_options: 'werror=false'),
  hdf5,
  cairo,
  htslib,
  bigwig,
  onednn.found() ? [onednn, cc.find_library('gomp')] : [],
]

config = configuration_data()
config.set_quoted('GIL_VERSION', meson.project_version())
config.set10('GIL_HAVE_BIGWIG', bigwig.found())
config.set10('GIL_HAVE_CAIRO', cairo.found())
config.set10('GIL_HAVE_HTSLIB', htslib.found())
config.set10('GIL_HAVE_HDF5', hdf5.found())
config.set10('GIL_HAVE_ONEDNN', onednn.found())
config.set10('GIL_HAVE_OPENBLAS', openblas.found())
config.set10('GIL_HAVE_THREADS', threads.found())
configure_file(output: 'config.h', configuration: config)

library_sources = []
private_include = include_directories('.')
foreach folder : ['core', 'io', 'stats', 'nn', 'genome', 'matrix', 'models', 'learn', 'loops', 'domains', 'windows']
  subdir(folder)
endforeach
if is_wasm
  subdir('bindings/js')
  subdir_done()
endif
subdir('analysis')
subdir('plot')

# A parent project's choices would otherwise reach this code, which needs C23, NaN, and an optimiser to be usable.
own_options = meson.is_subproject() ? ['c_std=none', 'optimization=3', 'unity=off'] : []
own_arguments = []
if meson.is_subproject() or cc.get_define('__FINITE_MATH_ONLY__') == '1'
  own_arguments = ['-fno-fast-math', arithmetic_arguments]
endif

version_script = meson.current_source_dir() / 'giloop.map'
# HDF5 leaves a destructor on each thread that used it, so unloading it would crash the host when that thread ends.
stay_loaded = '-Wl,-z,nodelete'
libgiloop = shared_library('giloop', library_sources,
  include_directories: [public_include, private_include],
  dependencies: library_dependencies,
  c_args: own_arguments, override_options: own_options,
  gnu_symbol_visibility: 'hidden',
  link_args: host_machine.system() == 'darwin' ? [] : ['-Wl,--version-script=' + version_script, stay_loaded],
  link_depends: version_script,
  version: '1.0.0', soversion: '1', install: true)
giloop_dep = declare_dependency(link_with: libgiloop, include_directories: public_include)

description = 'Finds chromatin loops and domains in Hi-C maps'
pkgconfig = import('pkgconfig')
pkgconfig.generate(libgiloop, name: 'giloop', description: description)

# The archive holds one object, linked from the shared library's, in which only the interface stays global.
if host_machine.system() != 'darwin'
  finish_lto = get_option('b_lto') ? ['-flto', cc.get_supported_arguments('-flinker-output=nolto-rel')] : []
  linked = custom_target(input: libgiloop.extract_all_objects(recursive: true), output: 'linked.o',
    command: [cc.cmd_array(), finish_lto, '-r', '-nostdlib', '-Wl,--force-group-allocation', '-o', '@OUTPUT@', '@INPUT@'])
  sealed = custom_target(input: linked, output: 'giloop.o',
    command: [find_program('objcopy'), '--wildcard', '--keep-global-symbol=giloop_*', '@INPUT@', '@OUTPUT@'])
  archive = static_library('giloop', sealed, install: true)
  pkgconfig.generate(name: 'giloop-static', description: description + ' (the archive, over shared dependencies)',
                     libraries: ['${libdir}/libgiloop.a', library_dependencies, stay_loaded])
  if get_option('default_library') == 'static'
    giloop_dep = declare_dependency(link_with: archive, include_directories: public_include,
                                    dependencies: library_dependencies, link_args: stay_loaded)
  endif
endif
meson.override_dependency('giloop', giloop_dep)
subdir('bindings')
