library_sources += files('backends/backend.c', 'backends/simd.c', 'graph/graph.c',
                         'int8/avx2.c', 'int8/compile.c', 'int8/dynamic.c', 'int8/forward.c', 'int8/portable.c',
                         'int8/ranges.c', 'int8/simd.c', 'int8/weights.c',
                         'model.c', 'model_file.c', 'ops/batch_norm.c', 'ops/layers.c', 'ops/layers_edges.c',
                         'ops/layers_grid.c', 'ops/layers_pointwise.c', 'runtime/engine.c', 'runtime/plan.c',
                         'train/backward.c', 'train/fit.c', 'train/loss.c', 'train/trainer.c')
if openblas.found()
  library_sources += files('backends/blas_guard.c', 'backends/openblas.c')
endif
if onednn.found()
  library_sources += files('backends/onednn.c')
endif
