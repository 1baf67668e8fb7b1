library_sources += files('bin_table.c', 'cis_matrix.c', 'compartments.c', 'decay.c', 'insulation.c', 'product.c',
                         'weights.c')
