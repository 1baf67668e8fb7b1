library_sources += files('bundled.c')
