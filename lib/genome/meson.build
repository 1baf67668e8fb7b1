library_sources += files('bedpe.c', 'chromosomes.c', 'fasta.c', 'feature_arrays.c', 'feature_file.c', 'feature_store.c',
                         'features.c', 'hit_tables.c', 'intervals.c', 'kmers.c', 'labels.c', 'loop_scores.c',
                         'matcher.c', 'motif_scores.c', 'motifs.c', 'rows.c', 'scan.c', 'table.c',
                         'twobit.c')
