library_sources += files('agreement.c', 'caller.c', 'classification.c', 'crops.c', 'domain_list.c', 'evidence.c',
                         'folds.c', 'nested.c', 'nesting.c', 'preset.c', 'resolution.c', 'tadl.c', 'training.c',
                         'view.c', 'networks/compact_examples.c', 'networks/compact_inputs.c',
                         'networks/compact_network.c', 'networks/narrow_start.c', 'networks/published.c')
