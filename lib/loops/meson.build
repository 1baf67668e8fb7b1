library_sources += files('call.c', 'dots_example.c', 'fit.c', 'held_out.c', 'job.c', 'loop_files.c', 'loop_list.c',
                         'motif_check.c', 'patches.c', 'peaks.c', 'pick.c', 'planting.c', 'prediction.c', 'preset.c',
                         'quantise.c', 'read.c', 'resolutions.c', 'score.c', 'smoothness.c', 'tiles.c', 'training.c', 'validation.c',
                         'view.c', 'networks/band_network.c', 'networks/compact_inputs.c', 'networks/compact_network.c',
                         'networks/dots_inputs.c', 'networks/dots_network.c', 'networks/motif_inputs.c',
                         'networks/paper_inputs.c', 'networks/paper_network.c')
