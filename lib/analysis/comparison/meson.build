library_sources += files('comparison.c', 'counting.c', 'samples.c', 'statistics.c', 'table.c')
