suites += [['quantification', files('quantification.c'), api_dep]]
