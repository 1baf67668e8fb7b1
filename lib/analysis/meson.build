library_sources += files('rising.c', 'sites.c')
foreach part : ['evaluation', 'annotation', 'pileup', 'comparison']
  subdir(part)
endforeach
