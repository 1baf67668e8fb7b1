library_sources += files('loop_evaluation.c')
