library_sources += files('distributions.c', 'lanczos.c', 'ranking.c', 'signed_rank.c')
