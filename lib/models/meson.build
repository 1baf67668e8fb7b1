embed = find_program('embed.py')
library_sources += [
  files('bundled.c'),
  custom_target(input: 'loops/dots.giloop', output: 'loop_weights.c',
                command: [embed, 'gil_loop_weights', '@INPUT@', '@OUTPUT@']),
  custom_target(input: 'domains/compact.giloop', output: 'domain_weights.c',
                command: [embed, 'gil_domain_weights', '@INPUT@', '@OUTPUT@']),
]
