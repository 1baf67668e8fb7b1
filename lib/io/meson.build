library_sources += files('archive.c', 'bgzf.c', 'file_kind.c', 'output.c', 'row_writer.c', 'table_file.c', 'text.c',
                         'track_file.c')
