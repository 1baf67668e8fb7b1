library_sources += files('interval_search.c', 'sites.c')
foreach part : ['evaluation', 'annotation', 'pileup', 'comparison']
  subdir(part)
endforeach
