sample_makers = declare_dependency(
  link_with: static_library('sample_makers', 'hic_writer.c', 'small_models.c', dependencies: internals_dep),
  dependencies: internals_dep)
