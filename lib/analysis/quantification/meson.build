library_sources += files('anchor_genes.c', 'measure.c', 'quantification.c')
