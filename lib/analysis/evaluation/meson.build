library_sources += files('curves.c', 'distances.c', 'matching.c', 'overlap.c', 'paired.c', 'pixel_set.c', 'scope.c',
                         'signed_rank.c')
library_sources += files('../../core/track_file.c', '../../loops/loop_files.c')
