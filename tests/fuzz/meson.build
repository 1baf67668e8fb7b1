if not hdf5.found()
  subdir_done()
endif
fuzz_targets = declare_dependency(
  link_with: static_library('fuzz_targets', 'targets.c', 'cooler.c', 'hic.c', 'sequences.c', 'stored.c', 'tables.c',
                            'text_maps.c', dependencies: sample_makers),
  dependencies: sample_makers)
suites += [['fuzz_seeds', files('seeds.c'), fuzz_targets]]

# Only the parsers are compiled again, to report coverage. The linker takes the rest from the library's objects.
if cc.get_id() == 'clang' and get_option('b_sanitize') != 'none'
  listing = 'find "$0" -name "*.c" | grep -E "/($1)[^/]*$" | grep -vE "/(kmers|matcher|motif_scores)[.]c" | sort'
  parsers = run_command('sh', '-c', listing, meson.project_source_root() / 'lib',
                        'core/(archive|options|text)|genome/|matrix/formats/|nn/(fit|graph|model|plan)|windows/pr',
                        check: true).stdout().strip().split('\n')
  executable('fuzzer', 'fuzzer.c', parsers, c_args: '-fsanitize=fuzzer-no-link', link_args: '-fsanitize=fuzzer',
             dependencies: fuzz_targets, build_by_default: false)
endif
