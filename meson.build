project('libgiloop', 'c', version: '0.2.0', license: 'MIT', meson_version: '>= 1.0',
        default_options: ['buildtype=release', 'warning_level=3', 'werror=false'])

cc = meson.get_compiler('c')
if cc.version().version_compare({'gcc': '< 16', 'clang': '< 22', 'emscripten': '< 4.0.9'}.get(cc.get_id(), '< 0'))
  error('libgiloop is written in C23, and needs GCC 16, Clang 22 or Emscripten 4.0.9; this is',
        cc.get_id(), cc.version())
endif
# These let loops with square roots, comparisons and marked sums vectorise. NaN keeps its meaning.
arithmetic_arguments = cc.get_supported_arguments('-fno-math-errno', '-fno-trapping-math', '-fopenmp-simd')
# Unlike GCC in ISO C, Clang fuses products with sums. The 8-bit network must see the same inputs everywhere.
if cc.get_id() == 'clang'
  arithmetic_arguments += '-ffp-contract=off'
endif
add_project_arguments(
  '-std=c23', '-D_GNU_SOURCE', '-D_FILE_OFFSET_BITS=64',
  cc.get_supported_arguments(
    '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla', '-Wformat=2', '-Wundef', '-Wwrite-strings',
    '-Wpointer-arith',
    # Sanitizers keep clang from vectorising, which it would otherwise report for each marked loop.
    '-Wno-pass-failed'),
  arithmetic_arguments, language: 'c')

is_wasm = host_machine.system() == 'emscripten'
public_include = include_directories('include')
install_subdir('include/giloop', install_dir: get_option('includedir'))

subdir('lib')
# A parent project gets the library alone, unless it asks for more. The tests run the programs.
with_tests = get_option('tests').disable_auto_if(meson.is_subproject())
with_programs = get_option('programs').disable_auto_if(meson.is_subproject()).allowed()
if with_programs or with_tests.enabled()
  subdir('examples')
  if with_tests.allowed()
    subdir('tests')
  endif
endif
