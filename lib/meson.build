hdf5 = dependency('hdf5', language: 'c', required: get_option('hdf5'), include_type: 'system')
cairo = dependency('cairo', required: get_option('cairo'), include_type: 'system')
htslib = dependency('htslib', required: get_option('htslib'), include_type: 'system')
# oneDNN ships no pkg-config file. Its OpenMP runtime is linked so that each worker can ask it for one thread.
onednn = cc.find_library('dnnl', has_headers: 'oneapi/dnnl/dnnl.h', required: get_option('onednn'))
library_dependencies = [
  dependency('threads'),
  cc.find_library('m', required: false),
  dependency('openblas', include_type: 'system'),
  dependency('lapacke', include_type: 'system'),
  dependency('libzstd'),
  dependency('libdeflate'),
  dependency('zlib'),
  hdf5,
  cairo,
  htslib,
  onednn.found() ? [onednn, cc.find_library('gomp')] : [],
]

config = configuration_data()
config.set_quoted('GIL_VERSION', meson.project_version())
config.set10('GIL_HAVE_CAIRO', cairo.found())
config.set10('GIL_HAVE_HTSLIB', htslib.found())
config.set10('GIL_HAVE_HDF5', hdf5.found())
config.set10('GIL_HAVE_ONEDNN', onednn.found())
configure_file(output: 'config.h', configuration: config)

library_sources = []
foreach room : ['core', 'nn', 'genome', 'matrix', 'loops', 'domains', 'windows', 'analysis', 'plot', 'models']
  subdir(room)
endforeach

private_include = include_directories('.')
version_script = meson.current_source_dir() / 'giloop.map'
libgiloop = library('giloop', library_sources,
  include_directories: [public_include, private_include],
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  link_args: host_machine.system() == 'darwin' ? [] : ['-Wl,--version-script=' + version_script],
  link_depends: version_script,
  version: '1.0.0', soversion: '1', install: true)

giloop_dep = declare_dependency(link_with: libgiloop, include_directories: public_include)
meson.override_dependency('giloop', giloop_dep)
import('pkgconfig').generate(libgiloop, name: 'giloop', filebase: 'giloop',
                             description: 'Finds chromatin loops in Hi-C maps')
