library_sources += files('classes.c', 'marks.c', 'profile.c', 'states.c')
