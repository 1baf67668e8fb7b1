suites += [['nn_fit', files('fit.c'), internals_dep]]
foreach variant : [['openblas', 'fp32'], ['onednn', 'fp32'], ['onednn', 'bf16'], ['simd', 'fp32']]
  chosen = declare_dependency(dependencies: internals_dep,
                              compile_args: ['-DBACKEND="@0@"'.format(variant[0]), '-DPRECISION="@0@"'.format(variant[1])])
  suites += [['nn_kernels_' + '_'.join(variant), files('kernels.c'), chosen]]
  if variant[1] == 'fp32' and variant[0] != 'simd'
    suites += [['nn_gradients_' + variant[0], files('gradients.c'), chosen]]
  endif
endforeach
foreach name, kernels : {'portable': '&gil_portable_int8_kernels', 'simd': '&gil_simd_int8_kernels',
                         'vector': 'gil_vector_int8_kernels()'}
  chosen = declare_dependency(dependencies: internals_dep, compile_args: '-DKERNELS=' + kernels)
  suites += [['nn_int8_' + name, files('int8.c'), chosen]]
endforeach
