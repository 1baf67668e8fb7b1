cli = static_library('cli', 'cli.c', 'cli_process.c', include_directories: public_include)
# Outside /usr, the installed programs must be told where their library is.
installed_library = get_option('prefix') == '/usr' ? '' : get_option('prefix') / get_option('libdir')
programs = {}
all_programs = []
foreach name : ['info', 'simulate', 'features', 'train', 'loops', 'domains', 'evaluate', 'annotate', 'pileup', 'compare',
                'quantify', 'compartments', 'plot', 'report', 'window']
  programs += {name: executable('giloop-' + name, name + '.c', link_with: cli, dependencies: giloop_dep,
                                install: true, install_rpath: installed_library)}
  all_programs += programs[name]
endforeach
alias_target('programs', all_programs)
executable('minimal', 'minimal.c', dependencies: giloop_dep)
subdir('studies')
