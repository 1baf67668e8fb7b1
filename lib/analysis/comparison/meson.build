library_sources += files('comparison.c', 'distributions.c', 'report.c', 'samples.c', 'statistics.c', 'tally.c')
