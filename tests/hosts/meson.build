# A sanitised or cross-built library does not run in this machine's interpreters.
skipped = get_option('b_sanitize') != 'none' or meson.is_cross_build()
foreach name : ['cpp', 'rust', 'rust_hic', 'julia', 'python', 'notebook', 'workflow']
  test('host_' + name, find_program('run.py'), args: skipped ? ['skip'] : [name, meson.project_build_root()],
       env: test_environment, depends: [all_programs, get_variable('archive', [])], suite: 'hosts', timeout: 600)
endforeach
executable('timer', 'timers/timer.c', dependencies: giloop_dep)
test('fresh_bindings', find_program('../../lib/bindings/generate'), args: '--check', suite: 'interface')
