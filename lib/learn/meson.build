library_sources += files('holdout.c')
