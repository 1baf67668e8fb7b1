library_sources += files('band_network.c', 'batch.c', 'caller.c', 'compact_inputs.c', 'compact_network.c',
                         'dots_example.c', 'dots_inputs.c', 'dots_network.c', 'feed.c', 'held_out.c', 'loop_files.c',
                         'loop_list.c', 'motif_check.c', 'motif_inputs.c', 'paper_inputs.c', 'paper_network.c',
                         'patches.c', 'peaks.c', 'planting.c', 'prediction.c', 'recipe.c', 'resolutions.c',
                         'scorer.c', 'setup.c', 'smoothness.c', 'tiles.c', 'training.c', 'validation.c', 'view.c')
