# The linker keeps only what these functions reach, which leaves training out.
exports = custom_target(output: 'exports.txt', input: files('src/map.js', 'src/runtime.js'), capture: true,
  command: ['grep', '--only-matching', '--no-filename', '--word-regexp', '-E', '_(giloop_[a-z0-9_]+|malloc|free)',
            '@INPUT@'])

executable('libgiloop', library_sources, name_suffix: 'js',
  include_directories: [public_include, private_include],
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  link_depends: exports,
  link_args: [
    # Higher levels run Binaryen over the linked code, and conda-forge's is too old for its Emscripten.
    '-O1', '-Wno-version-check',
    '-sMODULARIZE', '-sEXPORT_ES6', '-sENVIRONMENT=web,worker', '-sDYNAMIC_EXECUTION=0', '--no-entry',
    '-sDEFAULT_TO_CXX=0', '-sINCOMING_MODULE_JS_API=wasmBinary', '-sEXPORTED_FUNCTIONS=@' + exports.full_path(),
    '-sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,UTF8ToString,addFunction', '-sFORCE_FILESYSTEM',
    '-sALLOW_MEMORY_GROWTH', '-sMAXIMUM_MEMORY=2GB', '-sSTACK_SIZE=2MB', '-sALLOW_TABLE_GROWTH',
  ])
