library_sources += files('browser.c', 'preparation.c', 'preparation_file.c', 'provenance.c', 'window.c')
