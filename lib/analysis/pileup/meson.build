library_sources += files('domain_pile.c', 'loop_pile.c', 'pileup.c', 'quality.c')
