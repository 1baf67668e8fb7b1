library_sources += files('bedpe.c', 'bigwig.c', 'bigwig_check.c', 'chromosomes.c', 'fasta.c', 'feature_arrays.c',
                         'feature_file.c', 'feature_store.c', 'features.c', 'genes.c', 'hit_tables.c', 'intervals.c',
                         'kmers.c', 'labels.c', 'loop_scores.c', 'matcher.c', 'motif_scores.c', 'motifs.c', 'rows.c',
                         'scan.c', 'signal.c', 'signal_files.c', 'signal_sources.c', 'table.c', 'twobit.c')
