library_sources += files('batch.c', 'caller.c', 'compact_inputs.c', 'compact_network.c', 'feed.c', 'loop_files.c',
                         'loop_list.c',
                         'motif_check.c', 'paper_inputs.c', 'paper_network.c', 'patches.c', 'peaks.c', 'prediction.c',
                         'recipe.c', 'scorer.c', 'setup.c', 'smoothness.c', 'tiles.c', 'training.c', 'validation.c',
                         'view.c')
