# rattler-build build --recipe lib/bindings/conda -c conda-forge -c bioconda
context:
  version: "0.2.0"

recipe:
  name: giloop
  version: ${{ version }}

# For Bioconda, give the url and sha256 of a release's tarball here.
source:
  path: ../../..

build:
  number: 0

outputs:
  - package:
      name: libgiloop
    build:
      skip: not linux
      script:
        - >-
          meson setup "$SRC_DIR/build-conda" $MESON_ARGS -Dauto_features=enabled -Dtests=disabled
          ${{ "-Dhtslib=disabled -Dbigwig=disabled" if libraries != "bioconda" }}
        - meson install -C "$SRC_DIR/build-conda"
        - rm "$PREFIX/lib/libgiloop.a" "$PREFIX/lib/pkgconfig/giloop-static.pc"
    requirements:
      build:
        - ${{ compiler("c") }}
        - ${{ stdlib("c") }}
        - meson
        - ninja
        - pkg-config
      host:
        - cairo
        - expat # The pkg-config file of cairo names this and the next two.
        - glib
        - xorg-xorgproto
        - fontconfig
        - freetype
        - hdf5
        - libdeflate
        - libgomp
        - libpng
        - onednn
        - openblas
        - zlib
        - zstd
        - if: libraries == "bioconda"
          then: [htslib, libbigwig]
      ignore_run_exports:
        from_package: [expat, glib]
      run_exports:
        - ${{ pin_subpackage("libgiloop", upper_bound="x.x") }}
    tests:
      - script:
          - giloop-simulate -o map.cool --contacts 3M
          - giloop-loops map.cool -o loops.bedpe
          - grep -q ^chr1 loops.bedpe
      - package_contents:
          include: [giloop/giloop.h, giloop/giloop.hpp]

  - package:
      name: giloop
    build:
      noarch: python
      script:
        # The library comes from the package above.
        - HATCH_BUILD_NO_HOOKS=1 python -m pip install . --no-deps --no-build-isolation
    requirements:
      host: [python >=3.11, pip, hatchling]
      run:
        - libgiloop >=${{ version }}
        - python >=3.11
        - numpy >=1.26
        - pandas >=2.1
        - tqdm >=4.66
    tests:
      - python:
          imports: [giloop]

about:
  summary: Finds chromatin loops and domains (TADs) in Hi-C maps
  license: MIT
  license_file: LICENSE
