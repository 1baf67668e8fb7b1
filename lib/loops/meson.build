library_sources += files('batch.c', 'caller.c', 'dots_example.c', 'feed.c', 'held_out.c', 'loop_files.c', 'loop_list.c',
                         'motif_check.c', 'networks/band_network.c', 'networks/compact_inputs.c',
                         'networks/compact_network.c', 'networks/dots_inputs.c', 'networks/dots_network.c',
                         'networks/motif_inputs.c', 'networks/paper_inputs.c', 'networks/paper_network.c', 'patches.c',
                         'peaks.c', 'planting.c', 'prediction.c', 'recipe.c', 'resolutions.c', 'scorer.c', 'setup.c',
                         'smoothness.c', 'tiles.c', 'training.c', 'validation.c', 'view.c')
