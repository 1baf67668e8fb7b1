if cairo.found()
  library_dependencies += [dependency('cairo-ft', include_type: 'system'), dependency('fontconfig', include_type: 'system'),
                           dependency('freetype2', include_type: 'system'), dependency('libpng', include_type: 'system')]
  library_sources += files('activation.c', 'aggregate.c', 'axis.c', 'canvas.c', 'chart.c', 'colour.c', 'contacts.c',
                           'curves.c', 'font.c', 'heat.c', 'mark_drawing.c', 'markup.c', 'pair.c', 'picture.c',
                           'region.c', 'region_drawing.c', 'render.c', 'track_drawing.c', 'tracks.c')
  library_sources += files('report/loci.c', 'report/page.c', 'report/report.c', 'report/sample.c')
else
  library_sources += files('absent.c')
endif
