library_sources += files('curves.c', 'distances.c', 'matching.c', 'merge.c', 'overlap.c', 'paired.c', 'pixel_set.c',
                         'scope.c')
