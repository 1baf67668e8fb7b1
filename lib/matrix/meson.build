library_sources += files('band.c', 'bin_choice.c', 'capture.c', 'clumps.c', 'counts.c', 'depth.c', 'discovery_rates.c',
                         'enrichment.c', 'estimates.c', 'fit.c', 'flatness.c', 'insulation.c', 'matrix.c', 'open.c',
                         'pixels.c', 'rescale.c', 'selection.c', 'transforms.c', 'views.c')
library_sources += files('balance/balance.c', 'balance/ice.c', 'balance/kr.c')
library_sources += files('simulate/confounders.c', 'simulate/contacts.c', 'simulate/layout.c', 'simulate/truth.c')
library_sources += files('formats/arrays.c', 'formats/bg2.c', 'formats/contact_list.c', 'formats/dense.c',
                         'formats/dump.c', 'formats/formats.c', 'formats/hic.c', 'formats/hic_blocks.c', 'formats/hic_index.c',
                         'formats/hicpro.c', 'formats/side_vectors.c', 'formats/source.c', 'formats/store.c', 'formats/sum.c',
                         'formats/text_map.c', 'formats/text_rows.c', 'formats/triangles.c')
if hdf5.found()
  library_sources += files('formats/cooler.c', 'formats/cooler_pixels.c', 'formats/cooler_write.c', 'formats/h5.c')
endif
