library_sources += files('holdout.c', 'preset.c', 'training.c')
