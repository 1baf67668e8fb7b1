library_sources += files('comparison.c', 'counting.c', 'reading.c', 'samples.c', 'statistics.c', 'table.c')
