# The C++ header and the CMake package go with the library. The other languages' own tools install theirs.
install_headers('cpp/giloop.hpp', 'cpp/handles.hpp', subdir: 'giloop')
installation = {'version': meson.project_version()}
foreach folder : ['includedir', 'libdir']
  installation += {folder: get_option('prefix') / get_option(folder)}
endforeach
foreach name : ['giloopConfig.cmake', 'giloopConfigVersion.cmake']
  configure_file(input: 'cpp' / name + '.in', output: name, configuration: installation,
                 install_dir: get_option('libdir') / 'cmake/GILoop', install_tag: 'devel')
endforeach
