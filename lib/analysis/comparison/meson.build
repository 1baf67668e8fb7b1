library_sources += files('comparison.c', 'report.c', 'samples.c', 'statistics.c', 'tally.c')
