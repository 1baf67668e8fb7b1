suites += [['annotation_classes', files('classes.c'), api_dep]]
