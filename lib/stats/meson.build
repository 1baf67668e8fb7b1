library_sources += files('distributions.c')
