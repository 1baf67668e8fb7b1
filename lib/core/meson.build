library_sources += files('context.c', 'memory.c', 'metrics.c', 'numerals.c', 'options.c', 'pipeline.c', 'random.c',
                         'result_table.c', 'sort.c', 'workers.c')
