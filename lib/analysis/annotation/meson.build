library_sources += files('classes.c', 'profile.c', 'states.c')
