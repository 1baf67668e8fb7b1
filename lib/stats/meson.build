library_sources += files('distributions.c', 'ranking.c', 'signed_rank.c')
