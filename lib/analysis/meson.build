library_sources += files('agreement.c', 'columns.c', 'interval_search.c', 'sites.c', 'stencil.c')
foreach part : ['evaluation', 'annotation', 'pileup', 'comparison', 'quantification', 'tracks']
  subdir(part)
endforeach
