library_sources += files('holdout.c', 'training.c')
