library_sources += files('archive.c', 'bgzf.c', 'blas_guard.c', 'context.c', 'figures.c', 'file_kind.c',
                         'memory.c', 'numerals.c',
                         'options.c', 'output.c', 'pipeline.c', 'random.c', 'ranking.c', 'result_table.c',
                         'row_writer.c', 'sort.c', 'text.c', 'track_file.c', 'workers.c')
