foreach name : ['archive', 'options', 'output', 'pipeline', 'random', 'result_table', 'text', 'workers']
  suites += [['core_' + name, files(name + '.c'), internals_dep]]
endforeach
