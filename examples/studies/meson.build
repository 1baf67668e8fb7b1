executable('giloop-mad', 'mad.c', link_with: cli, dependencies: giloop_dep)
