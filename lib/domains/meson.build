library_sources += files('agreement.c', 'caller.c', 'compact_lessons.c', 'crops.c', 'domain_list.c', 'folds.c',
                         'nested.c', 'nesting.c', 'networks/compact_inputs.c', 'networks/compact_network.c',
                         'networks/narrow_start.c', 'networks/published.c', 'preset.c', 'scorecard.c', 'tadl.c',
                         'training.c', 'view.c')
